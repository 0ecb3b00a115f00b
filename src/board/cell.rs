//! The index of a cell.

/// A cell's place in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u16);

impl Cell {
    pub fn new(index: usize) -> Self {
        debug_assert!(index < crate::limits::CELLS);
        Self(index as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The first of a few cells, or of their variables, that comes a second time.
pub(crate) fn first_repeated<T: Copy + PartialEq>(cells: &[T]) -> Option<T> {
    (0..cells.len()).find(|&place| cells[..place].contains(&cells[place])).map(|place| cells[place])
}
