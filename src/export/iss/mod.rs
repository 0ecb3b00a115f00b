//! Writes a puzzle as the text of Interactive Sudoku Solver (ISS).
//!
//! A rule becomes one of ISS's named constraints if reading that constraint gives the rule back. Any other is written
//! from what it compiles to.

mod areas;
mod chaos;
mod flat;
mod forms;
mod header;
mod keys;
mod named;
mod plan;
mod templates;
mod writer;

pub use writer::write;
