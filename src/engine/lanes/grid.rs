//! The lanes of a board's cells, indexed without bounds checks, which would be a third of a sweep.
#![allow(unsafe_code)]

use super::vector::{Lanes, Vector};
use crate::constraint::Variable;

/// Only a problem's own groups and constraints index it, and their cells all lie on its board.
pub struct Grid<'c>(&'c mut [Lanes]);

impl<'c> Grid<'c> {
    /// `board` is the number of cells of the problem whose constraints will be applied.
    #[inline(always)]
    pub fn new(cells: &'c mut [Lanes], board: usize) -> Self {
        assert_eq!(cells.len(), board);
        Self(cells)
    }

    #[inline(always)]
    pub fn cells(&mut self) -> &mut [Lanes] {
        self.0
    }

    #[inline(always)]
    pub fn get<V: Vector>(&self, cell: Variable) -> V {
        debug_assert!(cell.index() < self.0.len());
        // SAFETY: the cell is on the board, and `new` checked that there are lanes for the whole board.
        V::load(unsafe { self.0.get_unchecked(cell.index()) })
    }

    #[inline(always)]
    pub fn set<V: Vector>(&mut self, cell: Variable, candidates: V) {
        debug_assert!(cell.index() < self.0.len());
        // SAFETY: as in `get`.
        *unsafe { self.0.get_unchecked_mut(cell.index()) } = candidates.store();
    }

    #[inline(always)]
    pub fn keep<V: Vector>(&mut self, cell: Variable, allowed: V) {
        self.set(cell, self.get::<V>(cell) & allowed);
    }
}
