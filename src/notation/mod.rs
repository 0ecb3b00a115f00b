//! Boards as text: every notation that is read, and the two that are written.
//!
//! `reader` cuts the input into lines, `wrappers` takes boards out of other formats, `classify` says what each
//! line is, and `grid` puts the lines together.

mod blanks;
mod boards;
mod bytes;
mod cells;
mod classify;
mod faults;
mod grid;
mod line;
mod margins;
mod pencilmarks;
mod picture;
mod plain;
mod reader;
mod rows;
mod size;
mod spares;
mod spelling;
mod words;
mod wrappers;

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
