//! What `matches` says: a regular expression over values, or an automaton.

use std::ops::RangeInclusive;

/// What one step of a pattern reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    /// A value that lies in one of the ranges or, if negated, in none.
    Values { ranges: Vec<RangeInclusive<i64>>, is_negated: bool },
    /// The end of one part and the start of the next.
    Boundary,
}

impl Atom {
    /// `None` stands for a boundary.
    pub fn fits(&self, value: Option<i64>) -> bool {
        match (self, value) {
            (Self::Values { ranges, is_negated }, Some(value)) => {
                ranges.iter().any(|range| range.contains(&value)) != *is_negated
            }
            (atom, value) => *atom == Self::Boundary && value.is_none(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Regex {
    Atom(Atom),
    Sequence(Vec<Regex>),
    Either(Vec<Regex>),
    /// With no `most`, any number of times.
    Repeat {
        inner: Box<Regex>,
        least: usize,
        most: Option<usize>,
    },
}

/// An automaton whose states are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Machine {
    pub states: usize,
    pub starts: Vec<usize>,
    pub accepting: Vec<usize>,
    pub moves: Vec<(usize, Atom, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    Regex(Regex),
    Machine(Machine),
}

impl Regex {
    fn reads_boundaries(&self) -> bool {
        match self {
            Self::Atom(atom) => *atom == Atom::Boundary,
            Self::Sequence(items) | Self::Either(items) => items.iter().any(Self::reads_boundaries),
            Self::Repeat { inner, .. } => inner.reads_boundaries(),
        }
    }
}

impl Pattern {
    /// If not, it reads a rule's parts as one.
    pub fn reads_boundaries(&self) -> bool {
        match self {
            Self::Regex(regex) => regex.reads_boundaries(),
            Self::Machine(machine) => machine.moves.iter().any(|(_, atom, _)| *atom == Atom::Boundary),
        }
    }
}
