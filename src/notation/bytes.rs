//! Cells of one byte each, translated in bulk.

use super::blanks::{DASH, is_blank};
use super::spelling::Spelling;
use crate::board::BLANK;

/// In the byte table, a byte that is not a cell. It lies between the symbols and the blanks.
const NOT_A_CELL: u8 = 0x80;

pub struct ByteCells {
    /// Each byte as a cell.
    cells: [u8; 256],
    /// The first symbol's byte and the number of symbols, if their bytes are consecutive, as digits are.
    range: Option<(u8, u8)>,
}

impl ByteCells {
    pub fn new(spelling: &Spelling) -> Self {
        let is_plain = |c: &char| spelling.runs && c.is_ascii() && !spelling.is_blank_or_symbol(*c);
        let cell = |byte: usize| {
            let c = Some(char::from(byte as u8)).filter(is_plain)?;
            spelling.character(c).filter(|&cell| cell != DASH)
        };
        let cells: [u8; 256] = std::array::from_fn(|byte| cell(byte).unwrap_or(NOT_A_CELL));

        let symbols = spelling.symbols.len();
        let is_range = |first: &usize| (0..symbols).all(|symbol| cells[first + symbol] == symbol as u8);
        let first = cells.iter().position(|&cell| cell == 0).filter(is_range);
        Self { cells, range: first.map(|first| (first as u8, symbols as u8)) }
    }

    /// The cells, if the bytes are symbols and one kind of blank. `blank` says what that kind's mark becomes.
    #[inline]
    pub fn translate(&self, bytes: &[u8], blank: impl Fn(u8) -> u8) -> Option<Vec<u8>> {
        let cell = |byte: u8| self.cells[usize::from(byte)];
        let Some(&blank_byte) = bytes.iter().find(|&&byte| cell(byte) >= NOT_A_CELL) else {
            return Some(bytes.iter().map(|&byte| cell(byte)).collect());
        };
        let blank = Some(cell(blank_byte)).filter(|&mark| is_blank(mark)).map(blank)?;

        // Arithmetic in place of the table lets the compiler translate a vector of bytes at a time.
        let (cells, symbols): (Vec<u8>, u8) = match self.range {
            Some((first, symbols)) => {
                let symbol = |byte: u8| byte.wrapping_sub(first).min(symbols);
                (
                    bytes.iter().map(|&byte| if byte == blank_byte { blank } else { symbol(byte) }).collect(),
                    symbols,
                )
            }
            None => {
                let symbol = |byte: u8| cell(byte).min(NOT_A_CELL);
                let cells = bytes.iter().map(|&byte| if byte == blank_byte { blank } else { symbol(byte) });
                (cells.collect(), NOT_A_CELL)
            }
        };
        // Any other byte has become the number just past the symbols.
        let has_stray = cells.iter().fold(false, |stray, &cell| stray | (cell == symbols));
        (!has_stray).then_some(cells)
    }

    /// Whether the board is a puzzle, and the rest of its line has no room for another.
    #[inline]
    pub fn outranks(&self, board: &[u8], mut rest: &[u8]) -> bool {
        let size = board.len();
        if rest.len() > size && self.are_symbols(&rest[1..=size]) {
            rest = &rest[size + 1..];
        }
        let may_be_a_cell =
            |byte: &&u8| self.cells[usize::from(**byte)] != NOT_A_CELL || b"-,".contains(byte);
        board.contains(&BLANK) && (rest.len() < size || rest.iter().filter(may_be_a_cell).count() < size)
    }

    #[inline]
    fn are_symbols(&self, bytes: &[u8]) -> bool {
        match self.range {
            Some((first, symbols)) => {
                bytes.iter().fold(true, |all, byte| all & (byte.wrapping_sub(first) < symbols))
            }
            None => bytes.iter().all(|&byte| self.cells[usize::from(byte)] < NOT_A_CELL),
        }
    }
}
