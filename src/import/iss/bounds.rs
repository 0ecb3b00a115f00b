//! What both the reader and the writer must know of ISS's boards.

/// The most rows, columns or values that ISS has.
pub const LARGEST: usize = 16;

/// The most cells that it has, with those beside the grid.
pub const MOST_CELLS: usize = 1000;

/// What it calls the cells that say which region each cell of the grid is in.
pub const REGION_PREFIX: &str = "CC";
