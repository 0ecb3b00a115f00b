//! Why there is no form or key, and the limit on the work for one.

use crate::error::InputError;
use crate::meter::{Stop, Watch};
use crate::options::Search;

/// Steps for a model's symmetries, or for one puzzle: about ten seconds' worth at most. The 49x49 fits in them.
const MOST_STEPS: u64 = 500_000_000;

/// Why a puzzle has no canonical form or key. [`Canon`](crate::Canon) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CanonError {
    /// The symmetries could not be found within a fixed amount of work and memory, or there are more than 10^308.
    #[error("the rules are too large, or have too many symmetries, to find them all")]
    TooLarge,
    /// The time-out was reached.
    #[error("the time ran out")]
    TimedOut,
    /// The monitor was cancelled.
    #[error("the work was interrupted")]
    Cancelled,
}

impl From<Stop> for CanonError {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::TimedOut => Self::TimedOut,
            Stop::Cancelled => Self::Cancelled,
            _ => Self::TooLarge,
        }
    }
}

/// The watch for a model or a puzzle whose time starts now.
pub fn watch(search: &Search) -> Watch {
    Watch::for_steps(MOST_STEPS, search.alarm())
}

pub fn missed_symmetries() -> InputError {
    InputError::new(
        "not all symmetries of this rule can be found, so equivalent puzzles may pass for different ones",
        "to find them all, say the same with rules on fewer cells",
    )
}
