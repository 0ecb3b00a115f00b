//! Links to f-puzzles and SudokuPad, which both carry f-puzzles' JSON.

mod drawing;
mod globals;
mod layers;
mod link;
mod margin;
mod native;
mod overlaps;
mod relations;
mod rules;
mod seen;
mod sheet;
mod square;
mod words;

pub use link::{FPUZZLES, SUDOKUPAD, write};
