//! One of several independent shares of a job, for other machines to run.

use std::fmt;
use std::str::FromStr;

use crate::error::{InputError, quote};

/// Each shard splits the whole tree, into 48 paths per shard, so their number is bounded.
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
