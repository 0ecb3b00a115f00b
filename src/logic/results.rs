//! What reasoning reports.

use std::fmt;

use super::state::deduction::Mark;
use super::state::technique::{Level, Score, Technique};
use crate::board::Board;
use crate::search::{End, Outcome};

/// How many solutions a puzzle has. It displays in lower case.
///
/// [`Solver::verdict`](crate::Solver::verdict) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Exactly one.
    Unique,
    /// Two or more.
    Multiple,
    /// None.
    None,
    /// The time or the nodes ran out, the work was cancelled, or the engine needs a matrix that is too large.
    Unknown,
}

impl Verdict {
    /// The verdict of a count to 2.
    pub(crate) fn of(outcome: &Outcome) -> Self {
        match (outcome.count.to_u64(), outcome.end) {
            (Some(0), End::Finished) => Self::None,
            (Some(1), End::Finished) => Self::Unique,
            (Some(0 | 1), _) => Self::Unknown,
            _ => Self::Multiple,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::None => "none",
            Self::Unknown => "unknown",
        })
    }
}

/// How hard a puzzle is, from [`Solver::grade`](crate::Solver::grade), which has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The level of the hardest step.
    pub level: Level,
    /// From 1.0 to 12.0, or 0 for a full board. A higher level always scores higher.
    pub score: f64,
    /// The name of the hardest step's technique, or `none`.
    pub technique: &'static str,
}

impl Grade {
    pub(super) fn new(score: Score, technique: Option<Technique>) -> Self {
        let level = technique.map_or(Level::Beginner, Technique::level);
        Self { level, score: f64::from(score) / 10.0, technique: technique.map_or("none", Technique::name) }
    }
}

/// A symbol in a cell.
///
/// [`Solver::hint`](crate::Solver::hint) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// The cell's place in reading order, from 0; see [`Model::cell_name`](crate::Model::cell_name).
    pub cell: usize,
    /// The symbol's place in [`Model::symbols`](crate::Model::symbols).
    pub symbol: usize,
}

impl From<Mark> for Candidate {
    fn from(mark: Mark) -> Self {
        Self { cell: mark.cell.index(), symbol: mark.symbol.into() }
    }
}

/// One step of an [`Explanation`].
///
/// [`Solver::hint`](crate::Solver::hint) has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The technique's name.
    pub technique: &'static str,
    /// The argument, in plain words.
    pub text: String,
    /// The start of the text, up to its conclusion. It is empty if no sentence comes before that.
    pub argument: String,
    /// What the step places. That also takes the symbol from the other cells of its groups.
    pub place: Vec<Candidate>,
    /// The candidates that the step rules out.
    pub remove: Vec<Candidate>,
    /// The cells that the argument rests on, by their places in reading order from 0.
    pub cells: Vec<usize>,
    /// The candidates of those that it speaks of, as they are before the step. A filled cell has its symbol.
    pub candidates: Vec<Candidate>,
    /// The groups that it names, by their places in [`Model::groups`](crate::Model::groups).
    pub groups: Vec<usize>,
    /// The rules that it uses, by their places in [`Model::placed_rules`](crate::Model::placed_rules).
    pub rules: Vec<usize>,
}

/// Reasoning about a puzzle, from [`Solver::explain`](crate::Solver::explain), which has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The steps, in order. One that only rules out candidates is left out unless a later one relies on it.
    pub steps: Vec<Step>,
    /// The board after the last step.
    pub reached: Board,
    /// How many solutions the puzzle has.
    pub verdict: Verdict,
    /// A sentence that says why the steps end here.
    pub ending: String,
}
