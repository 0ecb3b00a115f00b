//! What a search found.

use super::count::Count;
use crate::board::Board;
use crate::meter::{Account, Stop};

/// Why a search ended.
///
/// [`Outcome`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// It saw everything, so the count is exact.
    Finished,
    /// It reached the limit, or the visitor stopped it.
    Limit,
    /// Its time ran out.
    TimedOut,
    /// Its monitor was cancelled.
    Cancelled,
    /// It used up its [budget](crate::Search::nodes).
    OutOfNodes,
    /// It needs a matrix, and the model's is [too large](crate::Solver::check_matrix).
    TooLarge,
}

impl From<Option<Stop>> for End {
    fn from(stop: Option<Stop>) -> Self {
        match stop {
            None => Self::Finished,
            Some(Stop::Limit) => Self::Limit,
            Some(Stop::Cancelled) => Self::Cancelled,
            Some(Stop::TooLarge) => Self::TooLarge,
            Some(Stop::TimedOut) => Self::TimedOut,
            Some(Stop::OutOfNodes | Stop::Stalled) => Self::OutOfNodes,
        }
    }
}

/// The result of one search.
///
/// ```
/// use xsolve::{End, Engine, Model, Search, Solver};
/// let model = Model::bundled("hexagram")?;
/// let outcome = Solver::new(&model)?.solve(model.givens(), &Search::new().engine(Engine::Dlx).limit(10));
/// assert_eq!((outcome.count.to_u64(), outcome.end), (Some(10), End::Limit));
/// assert!(!outcome.is_exact() && model.is_solution(&outcome.solution.unwrap()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome<S = Board> {
    /// The solutions found. Unless the search finished, there may be more.
    pub count: Count,
    /// Why the search ended.
    pub end: End,
    /// One solution, if any was found and wanted.
    pub solution: Option<S>,
    /// The engine's own measure of work: symbols tried by `dfs`, items chosen by `dlx`, guesses by `auto`,
    /// clauses learnt by `sat`.
    pub nodes: u64,
}

impl<S> Outcome<S> {
    pub(crate) fn new(account: Account, solution: Option<S>) -> Self {
        Self { count: account.count.into(), end: account.stop.into(), solution, nodes: account.nodes }
    }

    pub(crate) fn map<T>(self, convert: impl FnOnce(S) -> T) -> Outcome<T> {
        Outcome { count: self.count, end: self.end, solution: self.solution.map(convert), nodes: self.nodes }
    }

    /// Whether the count is the whole count.
    pub fn is_exact(&self) -> bool {
        self.end == End::Finished
    }

    /// Whether the search proved that there is just one solution.
    pub fn is_unique(&self) -> bool {
        self.is_exact() && self.count == 1
    }
}
