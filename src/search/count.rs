//! Numbers of solutions.

use std::fmt;

use num_bigint::BigUint;

use crate::error::{InputError, quote};

/// A number of solutions, of any size. It displays in decimal, and compares with `u64`.
///
/// ```
/// let count: xsolve::Count = "6670903752021072936960".parse()?;
/// assert_eq!(count.to_u64(), None);
/// assert_eq!((count + 1.into()).to_string(), "6670903752021072936961");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl std::ops::Add for Count {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl std::str::FromStr for Count {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let count = text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok()).flatten();
        count
            .map(Self)
            .ok_or_else(|| InputError::new(format!("{} is not a count", quote(text)), "write decimal digits"))
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.to_u64() {
            Some(small) => small.fmt(f),
            None => self.0.fmt(f),
        }
    }
}
