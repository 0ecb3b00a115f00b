//! Writes a board on one line.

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
