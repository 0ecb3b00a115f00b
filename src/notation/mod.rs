//! Boards as text: every notation that is read, and the two that are written.
//!
//! One pipeline reads them all. `reader` cuts the input into lines; `wrappers` takes boards out of XML, JSON,
//! arrays and CSV columns; `line` says what each piece is, with `spelling`, `cells`, `pencilmarks` and
//! `faults`; `size` spots grids of another size; and `rows` gathers rows into boards.

mod cells;
mod faults;
mod line;
mod pencilmarks;
mod picture;
mod reader;
mod rows;
mod size;
mod spelling;
mod wrappers;

pub(crate) use picture::picture;
pub use reader::{BoardReader, NumberedBoard};

use crate::InputError;
use crate::board::{Board, Layout, Symbols};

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
pub(crate) fn parse_one(
    layout: &Layout,
    symbols: &Symbols,
    fitting: size::Fitting,
    text: &str,
) -> Result<Board, InputError> {
    let mut boards = BoardReader::new(layout, symbols, fitting, None, text.as_bytes());
    let first = boards.next().unwrap_or_else(|| Err(boards.nothing_found()))?;
    match boards.next().transpose()? {
        None => Ok(first.board),
        Some(second) => {
            Err(InputError::new("a second board starts here", "give one board").on_line(second.line))
        }
    }
}
