//! The puzzles of f-puzzles: their JSON, and the compressed form that its links and SudokuPad's carry.

mod constraints;
mod decoration;
mod field;
pub(crate) mod geometry;
mod grid;
pub(crate) mod keys;
mod link;
pub(crate) mod lz;
mod negatives;
mod prose;
mod puzzle;

pub use link::{read as read_link, starts};
pub use puzzle::{is_json, read as read_json};
