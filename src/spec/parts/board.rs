//! The parts of a spec that make the board: its symbols, its layout and its givens.

use std::ops::RangeInclusive;

use super::cells::Cells;
use super::located::{Located, Text};
use crate::error::{InputError, quote};
use crate::limits;

/// What may go in a cell. [`Spec`](crate::Spec) has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SymbolsSpec {
    /// These whole numbers.
    Numbers(RangeInclusive<i64>),
    /// These spellings, in order.
    Names(Vec<Text>),
}

impl SymbolsSpec {
    /// The symbols with these spellings.
    pub fn names(names: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        Self::Names(names.into_iter().map(Into::into).collect())
    }

    /// A range that is too long is cut just past the limit.
    pub(crate) fn spellings(&self) -> Vec<String> {
        match self {
            Self::Numbers(range) => range.clone().take(limits::SYMBOLS + 1).map(|n| n.to_string()).collect(),
            Self::Names(names) => names.iter().map(|name| name.to_string()).collect(),
        }
    }
}

/// What symbols are worth unless a model says: their numbers if all are integers, and else their places from 1.
pub fn default_values(spellings: &[String]) -> Vec<i64> {
    let numbers: Result<_, _> = spellings.iter().map(|spelling| spelling.parse()).collect();
    numbers.unwrap_or_else(|_| (1..=spellings.len() as i64).collect())
}

/// Where the cells are. [`Spec`](crate::Spec) has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LayoutSpec {
    /// Every place in some rectangles, which may overlap. Each has its own rows, columns and boxes.
    Grid(Vec<Located<Area>>),
    /// A line of words for each row: a word is a cell's name, `_` is a cell without one, and `.` is no cell.
    Picture(Text),
}

impl LayoutSpec {
    /// One rectangle.
    pub fn grid(rows: usize, columns: usize) -> Self {
        Self::grids([Area { top_left: (0, 0), rows, columns }])
    }

    /// Several rectangles, as a samurai has.
    pub fn grids(areas: impl IntoIterator<Item = Area>) -> Self {
        Self::Grid(areas.into_iter().map(Located::from).collect())
    }
}

/// A rectangle of a [grid](LayoutSpec::Grid).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The row and column of its first cell, from 0.
    pub top_left: (usize, usize),
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub columns: usize,
}

impl Area {
    /// The error for text that describes no area, or an empty one.
    pub(crate) fn refusal(text: &str) -> InputError {
        let cure =
            "write rows x columns such as `9x9`, or a list of rectangles such as `[r1c1-r9c9, r7c7-r15c15]`";
        InputError::new(format!("{} is not a grid", quote(text)), cure)
    }
}

/// Cells that the model's own puzzle fills, as [`Spec::given`](crate::Spec::given) adds them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Given {
    /// Mostly just one.
    pub cells: Cells,
    /// The spelling of the symbol that each holds.
    pub symbol: Text,
}
