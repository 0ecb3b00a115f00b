//! Variables, and the symbols that they range over.

use std::sync::Arc;

use crate::board::{Cell, SymbolSet, all_symbols};

/// A variable's number in a problem. A model's cells are its first variables, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable(u16);

impl Variable {
    pub fn new(index: usize) -> Self {
        debug_assert!(u16::try_from(index).is_ok());
        Self(index as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// For a variable that stands for a cell.
    pub fn cell(self) -> Cell {
        Cell::new(self.index())
    }
}

impl From<Cell> for Variable {
    fn from(cell: Cell) -> Self {
        Self::new(cell.index())
    }
}

/// From 1 to 128 symbols, numbered from 0, each with the value that sums see.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Domain(Arc<[i64]>);

impl Domain {
    pub fn new(values: &[i64]) -> Self {
        assert!((1..=SymbolSet::BITS as usize).contains(&values.len()));
        Self(values.into())
    }

    #[inline(always)]
    pub fn values(&self) -> &[i64] {
        &self.0
    }

    pub fn shared_values(&self) -> Arc<[i64]> {
        Arc::clone(&self.0)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn all(&self) -> SymbolSet {
        all_symbols(self.len())
    }
}
