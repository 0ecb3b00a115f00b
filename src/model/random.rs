//! The entries of a template whose places the generator invents.

use std::ops::RangeInclusive;

use crate::board::Cell;
use crate::spec::{Amount, Located, RuleSpec};

/// Cells that a rule may be put on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub cells: Vec<Cell>,
    /// Where each part ends, if there are parts.
    pub ends: Vec<usize>,
}

impl Place {
    /// Without its parts.
    pub fn reversed(&self) -> Self {
        self.cells.iter().rev().copied().collect::<Vec<_>>().into()
    }
}

impl From<Vec<Cell>> for Place {
    fn from(cells: Vec<Cell>) -> Self {
        Self { cells, ends: Vec::new() }
    }
}

/// How many cells a place has.
pub type Sizes = RangeInclusive<usize>;

#[derive(Debug)]
pub enum Laying {
    Tiles(Sizes),
    Areas(Sizes),
    Lines(Sizes),
    Runs(Sizes),
    /// Some of these, which may also be read backwards unless they are seen from outside.
    Among {
        places: Vec<Place>,
        is_outside: bool,
    },
}

#[derive(Debug)]
pub struct RandomEntry {
    /// The entry, once for each kind that it may choose.
    pub kinds: Vec<RandomKind>,
    pub laying: Laying,
    pub count: Option<Amount>,
    /// Whether another rule skips its places, by `unless`.
    pub is_spared: bool,
}

#[derive(Debug)]
pub struct RandomKind {
    pub entry: Located<RuleSpec>,
    /// The names that `unless` knows it by: its own, and those of the kinds that it or its alternatives build on.
    pub names: Vec<String>,
    pub is_distinct: bool,
    /// Whether the clue is taken from the solution.
    pub is_open: bool,
    /// Whether it takes only one number of cells.
    pub has_length: bool,
}

impl RandomKind {
    pub fn name(&self) -> Option<&str> {
        self.entry.condition.kind.as_ref().map(|name| name.as_str())
    }
}

impl RandomEntry {
    /// Whether it is laid in each of a list of places in which it holds.
    pub fn lays_all(&self) -> bool {
        self.is_spared || self.count == Some(Amount::All)
    }

    /// Whether no symbol repeats in any of its places.
    pub fn is_distinct(&self) -> bool {
        self.kinds.iter().all(|kind| kind.is_distinct)
    }

    /// Whether it covers the board, and so cannot be thinned out.
    pub fn covers(&self) -> bool {
        matches!(self.laying, Laying::Tiles(_) | Laying::Runs(_))
    }
}
