//! One of several independent shares of a job, for other machines to run.

use std::fmt;
use std::str::FromStr;

use crate::error::{InputError, quote};
use crate::matrix::Matrix;
use crate::meter::{Stop, Watch};

const MOST: usize = 100_000;

/// Shard `I` of `N`, from 1. It parses from and displays as `I/N`.
///
/// ```
/// use xsolve::{Model, Search, Shard, Solver};
/// let model = Model::bundled("sudoku4")?;
/// let solver = Solver::new(&model)?;
/// let share = |shard: &str| solver.solve(model.givens(), &Search::new().shard(shard.parse::<Shard>().unwrap())).count;
/// assert_eq!(share("1/2") + share("2/2"), 288);
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(crate) index: usize,
    pub(crate) count: usize,
}

impl Shard {
    /// `I`, from 1.
    pub fn index(self) -> usize {
        self.index
    }

    /// `N`.
    pub fn count(self) -> usize {
        self.count
    }

    /// Names a matrix and the way that it is split. It is 128-bit FNV-1a, which never changes.
    pub(super) fn fingerprint(self, matrix: &Matrix, watch: &Watch) -> Result<String, Stop> {
        const SPLITTER_VERSION: u32 = 1;
        let sizes = [SPLITTER_VERSION, self.count as u32, matrix.primary as u32, matrix.secondary as u32];
        let bounds =
            (0..matrix.primary).map(|item| matrix.bounds(item)).flat_map(|bounds| [bounds.low, bounds.high]);
        let options = matrix.options().flat_map(|option| {
            option.iter().flat_map(|entry| [entry.item.0, entry.colour]).chain([u32::MAX])
        });
        let mut hash: u128 = 0x6c62272e07bb014262b821756295c58d;
        sizes.into_iter().chain(bounds).chain(options).try_for_each(|word| {
            for byte in word.to_le_bytes() {
                hash = (hash ^ u128::from(byte)).wrapping_mul(1 << 88 | 0x13b);
            }
            watch.spend(1)
        })?;
        Ok(format!("{hash:032x}"))
    }
}

impl FromStr for Shard {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let shard = text
            .split_once('/')
            .and_then(|(index, count)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? }));
        shard.filter(|shard| (1..=shard.count).contains(&shard.index) && shard.count <= MOST).ok_or_else(
            || {
                InputError::new(
                    format!("{} is not a shard", quote(text)),
                    "write I/N, such as 3/16, with I from 1 to N and N at most 100,000",
                )
            },
        )
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
