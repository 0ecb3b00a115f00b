//! Boards as text: every notation that is read, and the two that are written.
//!
//! One pipeline reads them all, in four stages.
//!
//! 1. `source` unpacks and decodes the bytes, and `reader` and `lines` hand the text to whatever can read it.
//! 2. `json`, `xml`, `literal` and `csv` (for `table`, its `columns` and `numbered`) parse structured text. Its
//!    fields become `value`s, which `tree` nests and `numbering` orders, and among which `choice` finds the puzzle.
//!    `missed` keeps the places of records without one. `saved` knows the files of sudoku programs.
//! 3. `classify` says what `line` a field or a plain line is: a whole board (`boards`, `words`), a row (`cells`,
//!    `margins`, `pencilmarks`) or a mistake (`faults`, `size`). `spelling` and `blanks` know the cells. `plain`
//!    and `bytes` are a short cut for bulk files.
//! 4. `grid` puts the lines together: `spares` drops what only looks like a row, and `rows` makes boards.
//!
//! All of that knows only the grid. `layers` takes what follows it on its line, `layer_blocks` what stands below
//! it, and the reader leaves the rest blank.

mod blanks;
mod board_line;
mod boards;
mod bytes;
mod cells;
mod choice;
mod classify;
mod columns;
mod csv;
mod faults;
mod grid;
mod json;
mod layer_blocks;
mod layer_text;
mod layers;
mod line;
mod lines;
mod literal;
mod margins;
mod marked_line;
mod missed;
mod numbered;
mod numbering;
mod pencilmarks;
mod picture;
mod plain;
mod reader;
mod rows;
mod saved;
mod size;
mod source;
mod spares;
mod spelling;
mod table;
mod tree;
mod value;
mod words;
mod xml;

pub(crate) use board_line::{write_layers, write_line};
pub(crate) use bytes::ByteCells;
pub(crate) use layer_text::LayerText;
pub use line::NumberedBoard;
pub(crate) use line::{FEWEST_CELLS_AMID_TEXT, Grammar};
pub(crate) use marked_line::write_marked;
pub(crate) use picture::{layer_pictures, picture};
pub use reader::BoardReader;
pub(crate) use reader::parse_one;
pub(crate) use size::OtherModels;
