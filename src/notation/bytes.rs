//! Cells of one byte each, translated in bulk.

use super::blanks::{DASH, is_blank};
use super::spelling::Spelling;
use crate::board::BLANK;

/// In the byte table, a byte that is not a cell. It lies between the symbols and the blanks.
const NOT_A_CELL: u8 = 0x80;

/// The bytes in the narrowest vector register. Left to itself, the compiler takes twice as many at a time, and
/// then a fifth of a 9x9 board singly.
const LANES: usize = 16;

#[derive(Clone, Debug)]
pub struct ByteCells {
    /// Each byte as a cell.
    cells: [u8; 256],
    /// The first symbol's byte and the number of symbols, if their bytes are consecutive, as digits are.
    range: Option<(u8, u8)>,
}

pub struct Translated {
    pub cells: Vec<u8>,
    /// The mark of the blanks' spelling, if there are any.
    pub blank: Option<u8>,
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

    /// Turns bytes into cells, if they are symbols and one kind of blank. Every blank becomes `BLANK`.
    #[inline(always)]
    pub fn translate(&self, mut bytes: Vec<u8>) -> Option<Translated> {
        // Arithmetic in place of the table lets the compiler translate a vector of bytes at a time.
        let (lowest, highest) = match self.range {
            Some((first, symbols)) => translate_with(&mut bytes, symbols, |byte| byte.wrapping_sub(first)),
            None => translate_with(&mut bytes, NOT_A_CELL, |byte| self.cell(byte)),
        };
        if lowest > highest {
            return Some(Translated { cells: bytes, blank: None });
        }
        let mark = self.cell(lowest);
        (lowest == highest && is_blank(mark)).then_some(Translated { cells: bytes, blank: Some(mark) })
    }

    #[inline]
    fn cell(&self, byte: u8) -> u8 {
        self.cells[usize::from(byte)]
    }

    #[inline]
    pub fn symbol(&self, byte: u8) -> Option<u8> {
        Some(self.cell(byte)).filter(|&cell| cell < NOT_A_CELL)
    }

    /// Whether the text could hold so many cells, beside a full board at its start.
    #[inline]
    pub fn has_room(&self, mut text: &[u8], cells: usize) -> bool {
        if text.len() < cells {
            return false;
        }
        // A delimiter comes first, with perhaps a quote on either side.
        let start = text.iter().take(3).take_while(|&&byte| self.cell(byte) == NOT_A_CELL).count();
        if text.get(start..start + cells).is_some_and(|board| self.are_symbols(board)) {
            text = &text[start + cells..];
        }
        let may_be_a_cell = |&&byte: &&u8| self.cell(byte) != NOT_A_CELL || b"-,".contains(&byte);
        text.len() >= cells && text.iter().filter(may_be_a_cell).count() >= cells
    }

    #[inline]
    pub fn are_symbols(&self, bytes: &[u8]) -> bool {
        match self.range {
            Some((first, symbols)) => {
                bytes.iter().fold(0, |most, byte| most.max(byte.wrapping_sub(first))) < symbols
            }
            None => bytes.iter().all(|&byte| self.symbol(byte).is_some()),
        }
    }
}

/// Gives the lowest and the highest of the bytes that are not symbols, which `symbol` maps to `symbols` or more.
#[inline(always)]
fn translate_with(bytes: &mut [u8], symbols: u8, symbol: impl Fn(u8) -> u8) -> (u8, u8) {
    let translate = |byte: &mut u8, lowest: &mut u8, highest: &mut u8| {
        let symbol = symbol(*byte);
        // All ones for a blank, and so `BLANK` itself.
        let blank = if symbol < symbols { 0 } else { BLANK };
        *lowest = (*lowest).min(*byte | !blank);
        *highest = (*highest).max(*byte & blank);
        *byte = symbol | blank;
    };
    let (vectors, rest) = bytes.as_chunks_mut::<LANES>();
    let (mut lowest, mut highest) = (u8::MAX, u8::MIN);
    // A row is shorter than a vector.
    if !vectors.is_empty() {
        let (mut lows, mut highs) = ([lowest; LANES], [highest; LANES]);
        for vector in vectors {
            for lane in 0..LANES {
                translate(&mut vector[lane], &mut lows[lane], &mut highs[lane]);
            }
        }
        lowest = lows.into_iter().fold(lowest, u8::min);
        highest = highs.into_iter().fold(highest, u8::max);
    }
    for byte in rest {
        translate(byte, &mut lowest, &mut highest);
    }
    (lowest, highest)
}
