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

mod blanks;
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
mod line;
mod lines;
mod literal;
mod margins;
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

pub(crate) use line::Grammar;
pub use line::NumberedBoard;
pub(crate) use picture::picture;
pub use reader::BoardReader;

use crate::InputError;
use crate::board::{Board, Symbols};

/// Appends the board line: cells in order, run together if every symbol is one character.
pub(crate) fn write_line(symbols: &Symbols, board: &Board, out: &mut Vec<u8>) {
    if let Some(bytes) = symbols.ascii() {
        out.extend(board.cells.iter().map(|&symbol| bytes[usize::from(symbol)]));
        return;
    }
    let spaced = !symbols.are_single_characters();
    for (cell, &symbol) in board.cells.iter().enumerate() {
        if spaced && cell > 0 {
            out.push(b' ');
        }
        out.extend_from_slice(symbols.name(symbol).as_bytes());
    }
}

/// Reads text that holds exactly one board.
pub(crate) fn parse_one(grammar: Grammar, text: &str) -> Result<Board, InputError> {
    let mut boards = BoardReader::new(grammar, None, text.as_bytes());
    let first = boards.next().unwrap_or_else(|| Err(boards.nothing_found()))?;
    match boards.next().transpose()? {
        None => Ok(first.board),
        Some(second) => {
            Err(InputError::new("a second board starts here", "give one board").on_line(second.line))
        }
    }
}
