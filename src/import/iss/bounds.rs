//! What both the reader and the writer must know of ISS's boards.

/// The most rows, columns or values that ISS has.
pub const LARGEST: usize = 16;

/// The most cells that it has, with those beside the grid.
pub const MOST_CELLS: usize = 1000;

/// What it calls the cells that say which region each cell of the grid is in.
pub const REGION_PREFIX: &str = "CC";

/// The character for a number up to [`LARGEST`], with `a` for 10.
pub fn digit(number: usize) -> char {
    char::from_digit(number as u32, LARGEST as u32 + 1).unwrap_or('?')
}

/// What it calls the cell in this place of a grid, from 0 in reading order.
pub fn cell_name(place: usize, columns: usize) -> String {
    format!("R{}C{}", digit(place / columns + 1), digit(place % columns + 1))
}
