//! A value that remembers where it was written.

use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::error::InputError;
use crate::spec::yaml::Origin;

/// A part of a spec, with its origin if it was read from a file. It dereferences to the part.
///
/// Changing the part forgets the origin, so that no error points at text that says something else. Origins take no
/// part in comparisons.
///
/// ```
/// let mut spec = xsolve::Model::bundled("killer")?.spec();
/// let origin = spec.rules[0].origin().unwrap();
/// assert_eq!((origin.file(), origin.line(), origin.column()), ("killer.yaml", 5, 5));
/// spec.rules[0].condition.distinct = Some(false);
/// assert!(spec.rules[0].origin().is_none());
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone)]
pub struct Located<T> {
    value: T,
    origin: Option<Origin>,
}

/// A name, an expression or a picture. Any string converts into one.
pub type Text = Located<String>;

impl<T> Located<T> {
    pub(crate) fn new(value: T, origin: Option<&Origin>) -> Self {
        Self { value, origin: origin.cloned() }
    }

    /// Where the part was written, unless it was made or changed in code.
    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    /// Points the error at this part, if it has an origin.
    pub(crate) fn blame(&self, error: InputError) -> InputError {
        match &self.origin {
            Some(origin) => origin.blame(error),
            None => error,
        }
    }

    /// The same, unless the error already points at something within this part.
    pub(crate) fn blame_unplaced(&self, error: InputError) -> InputError {
        if error.has_file() { error } else { self.blame(error) }
    }

    pub(crate) fn error(&self, cause: impl Into<String>, cure: impl Into<String>) -> InputError {
        self.blame(InputError::new(cause, cure))
    }
}

impl Text {
    /// Points at byte `offset` of the text.
    pub(crate) fn blame_at(&self, offset: usize, error: InputError) -> InputError {
        match &self.origin {
            Some(origin) => origin.blame_at(&self.value, offset, error),
            None => error,
        }
    }

    /// Points at `word`, which is a slice of the text.
    pub(crate) fn blame_word(&self, word: &str, error: InputError) -> InputError {
        let offset = word.as_ptr().addr().saturating_sub(self.value.as_ptr().addr());
        self.blame_at(offset, error)
    }
}

impl<T> From<T> for Located<T> {
    fn from(value: T) -> Self {
        Self { value, origin: None }
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Text {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Located<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.origin = None;
        &mut self.value
    }
}

impl<T: PartialEq> PartialEq for Located<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Located<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl<T: fmt::Display> fmt::Display for Located<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.value.fmt(f)
    }
}
