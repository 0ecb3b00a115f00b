//! What an item says, before the layers are settled and cells can be written as words.

use rustc_hash::FxHashSet;

use super::board::Cell;
use crate::spec::{ConditionSpec, RuleSpec};

#[derive(Clone, Debug)]
pub enum Rule {
    /// A condition on some cells, which come in parts.
    On { condition: Box<ConditionSpec>, parts: Vec<Vec<Cell>> },
    /// The same, wherever cells lie like these.
    Every { condition: Box<ConditionSpec>, parts: Vec<Vec<Cell>> },
    /// No value repeats. It is a group, unless it is an alternative.
    Different { cells: Vec<Cell>, name: Option<String> },
    /// The cell has one of these values.
    Among { cell: Cell, values: Vec<i64> },
    /// All the rules of at least one list hold.
    Any(Vec<Vec<Rule>>),
    /// The same, where a picture says some words of some cells, and does not spell the alternatives out.
    AnyInWords { branches: Vec<Vec<Rule>>, cells: Vec<Cell>, words: String },
    /// A rule with a place of its own, such as `every: knight`.
    Placed(Box<RuleSpec>),
}

/// Each cell where it first comes.
pub fn without_repeats(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut seen = FxHashSet::default();
    cells.retain(|&cell| seen.insert(cell));
    cells
}

impl Rule {
    pub fn on(condition: ConditionSpec, cells: Vec<Cell>) -> Self {
        Self::on_parts(condition, vec![cells])
    }

    pub fn on_parts(condition: ConditionSpec, parts: Vec<Vec<Cell>>) -> Self {
        Self::On { condition: Box::new(condition), parts }
    }

    pub fn placed(rule: RuleSpec) -> Self {
        Self::Placed(Box::new(rule))
    }

    /// A rule that nothing satisfies.
    pub fn never() -> Self {
        Self::Any(Vec::new())
    }

    /// Visits the rule or, if it has alternatives, the rules in those.
    pub fn visit(&self, visitor: &mut impl FnMut(&Self)) {
        match self {
            Self::Any(branches) | Self::AnyInWords { branches, .. } => {
                branches.iter().flatten().for_each(|rule| rule.visit(visitor))
            }
            _ => visitor(self),
        }
    }

    /// Its own cells, which those of its alternatives are not.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::On { parts, .. } | Self::Every { parts, .. } => parts.concat(),
            Self::Different { cells, .. } | Self::AnyInWords { cells, .. } => cells.clone(),
            Self::Among { cell, .. } => vec![*cell],
            Self::Any(_) | Self::Placed(_) => Vec::new(),
        }
    }
}
