//! A group of a model.

use crate::board::Cell;

/// Cells in which no symbol repeats.
#[derive(Clone, Debug)]
pub struct Group {
    pub cells: Vec<Cell>,
    /// What explanations call it.
    pub name: String,
}
