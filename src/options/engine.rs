//! The engines that a caller can name.

use std::fmt;
use std::str::FromStr;

use crate::error::{InputError, choose};

/// A way to search. All give the same counts.
///
/// [`Outcome`](crate::Outcome) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest kernel for the model's structure.
    #[default]
    Auto,
    /// Dancing Links on the exact-cover matrix.
    Dlx,
    /// The plain search: cells in order, symbols in order, no look-ahead.
    Dfs,
    /// Clause learning, by CaDiCaL, on the exact-cover matrix.
    Sat,
}

const ENGINES: [(&str, Engine); 4] =
    [("auto", Engine::Auto), ("dlx", Engine::Dlx), ("dfs", Engine::Dfs), ("sat", Engine::Sat)];

impl FromStr for Engine {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        choose("engine", name, &ENGINES)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(ENGINES.iter().find(|(_, engine)| engine == self).map_or("", |(name, _)| name))
    }
}
