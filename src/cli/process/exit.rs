//! How a command ends.

use std::io;

use xsolve::InputError;

use crate::cli::args::with_flags;

/// The exit status. A run ends with the highest that applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done = 0,
    NoSolution = 1,
    BadInput = 2,
    GaveUp = 3,
}

/// What ends a command early.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// It displays with the command line's words, and keeps its advice for the page to reword.
    #[error("{}", with_flags(.0.clone()))]
    Input(InputError),
    #[error("{cause}\nhelp: {cure}")]
    Usage { cause: String, cure: String },
    #[error("cannot write {target}: {error}\nhelp: check the path, its permissions and the free space")]
    Output { target: String, error: io::Error },
    #[error("{0}")]
    GaveUp(String),
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl Failure {
    pub fn usage(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self::Usage { cause: cause.into(), cure: cure.into() }
    }
}
