//! One step of reasoning, before it is put into words.

use super::technique::{Score, Technique};
use crate::board::{Cell, SymbolSet, members};

/// A symbol in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Mark {
    pub cell: Cell,
    pub symbol: u8,
}

impl Mark {
    pub fn each(cell: Cell, symbols: SymbolSet) -> impl Iterator<Item = Self> {
        members(symbols).map(move |symbol| Self { cell, symbol: symbol as u8 })
    }
}

/// Something that every solution has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    /// A symbol in this cell.
    Cell(Cell),
    /// A place for this symbol in this house.
    Symbol(u32, u8),
}

/// The last two marks that meet a need: if `off` does not hold, `on` does.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub off: Mark,
    pub on: Mark,
    pub need: Need,
}

/// What follows from an assumption.
#[derive(Clone, Copy, Debug)]
pub enum Consequence {
    Holds(Mark, Need),
    /// A constraint rules the mark out.
    Excluded(Mark, usize),
    /// A net of so many steps rules it out.
    Refuted(Mark, usize),
}

impl Consequence {
    pub fn holding(&self) -> Option<Mark> {
        if let Self::Holds(mark, _) = *self { Some(mark) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Contradiction {
    Clash(Mark, Mark),
    Unmet(Need),
    Constraint(usize),
}

/// That a cell holds one of some symbols.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    pub cell: Cell,
    pub symbols: SymbolSet,
}

/// Cells of a unit that are left with fewer symbols than they are.
#[derive(Clone, Debug)]
pub struct Crowding {
    pub unit: usize,
    pub cells: Vec<Cell>,
    pub symbols: SymbolSet,
}

#[derive(Clone, Debug)]
pub enum Reason {
    Single(Need),
    Constraint(usize),
    /// A house needs the symbol in one of the cells.
    Locked {
        house: usize,
        cells: Vec<Cell>,
    },
    /// A constraint does.
    Needed {
        constraint: usize,
        cells: Vec<Cell>,
    },
    /// All the ways to fill some constraints' cells agree, of those that meet some needs around them.
    Fillings {
        constraints: Vec<usize>,
        needs: Vec<Need>,
    },
    /// By some constraints, all of these classes hold or none does.
    Classes {
        tied: Vec<Class>,
        constraints: Vec<usize>,
        crowding: Crowding,
    },
    Naked {
        unit: Option<usize>,
        cells: Vec<Cell>,
        symbols: SymbolSet,
    },
    Hidden {
        house: usize,
        cells: Vec<Cell>,
        symbols: SymbolSet,
    },
    Fish {
        bases: Vec<u32>,
        covers: Vec<u32>,
    },
    /// Each pincer has the pivot's symbol that forces it.
    Wing {
        pivot: Cell,
        symbols: SymbolSet,
        pincers: Vec<Mark>,
    },
    Chain(Vec<Link>),
    Net(Vec<Consequence>, Contradiction),
    Search,
}

#[derive(Clone, Debug)]
pub struct Deduction {
    pub technique: Technique,
    pub score: Score,
    pub place: Option<Mark>,
    pub remove: Vec<Mark>,
    pub reason: Reason,
}

impl Deduction {
    pub fn placing(technique: Technique, mark: Mark, reason: Reason) -> Self {
        Self { technique, score: technique.least_score(), place: Some(mark), remove: Vec::new(), reason }
    }

    /// `None` if there is nothing to remove.
    pub fn removing(
        technique: Technique,
        remove: Vec<Mark>,
        reason: impl FnOnce() -> Reason,
    ) -> Option<Self> {
        (!remove.is_empty()).then(|| Self {
            technique,
            score: technique.least_score(),
            place: None,
            remove,
            reason: reason(),
        })
    }
}
