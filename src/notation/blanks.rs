//! Blanks, as they were spelled.
//!
//! The spelling tells a row of blanks from a border, and a blank `0` from a symbol. So each spelling has a mark
//! of its own among the cells until the board is whole, and only then do they all become `BLANK`.

use crate::board::{BLANK, Board, Symbols};
use crate::error::{Advice, InputError};

/// Spellings of an empty cell, unless they are symbols. The marks count down from `BLANK` in this order.
const SPELLINGS: [&str; 12] = [".", "0", "", "-", " ", "-1", "_", "*", "x", "X", "?", "·"];

pub const ZERO: u8 = BLANK - 1;
pub const EMPTY: u8 = BLANK - 2;
pub const DASH: u8 = BLANK - 3;
/// A space is a blank only by its position between bars.
pub const SPACE: u8 = BLANK - 4;

pub fn mark(word: &str) -> Option<u8> {
    let index = SPELLINGS.iter().position(|&spelling| spelling == word)?;
    Some(BLANK - index as u8).filter(|&mark| mark != SPACE)
}

#[inline]
pub fn is_blank(cell: u8) -> bool {
    cell > BLANK - SPELLINGS.len() as u8
}

/// The spellings of blanks that some cells use.
#[derive(Clone, Copy, Default)]
pub struct Blanks(u16);

impl Blanks {
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a u8>) -> Self {
        let bit = |&cell: &u8| if is_blank(cell) { 1 << (BLANK - cell) } else { 0 };
        Self(cells.into_iter().map(bit).fold(0, |set, bit| set | bit))
    }

    pub fn has(self, mark: u8) -> bool {
        self.0 >> (BLANK - mark) & 1 == 1
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// A dash is a blank only where nothing else is. Otherwise it belongs to a date, a range or a border.
    pub fn has_stray_dash(self) -> bool {
        self.has(DASH) && self.count() > 1
    }
}

/// The whole board with every blank as `BLANK`, unless its zeros look like a symbol.
pub fn settled(mut board: Board, symbols: &Symbols) -> Result<Board, InputError> {
    if counts_from_zero(&board.cells, symbols) {
        return Err(zero_or_blank(symbols));
    }
    for cell in &mut board.cells {
        *cell = if is_blank(*cell) { BLANK } else { *cell };
    }
    Ok(board)
}

/// Whether `0` stands beside another blank, no more often than a symbol can, while the last symbol is missing.
fn counts_from_zero(cells: &[u8], symbols: &Symbols) -> bool {
    let zeros = cells.iter().filter(|&&cell| cell == ZERO).count();
    let last_symbol = (symbols.len() - 1) as u8;
    (1..=cells.len().div_ceil(symbols.len())).contains(&zeros)
        && symbols.name(0) == "1"
        && Blanks::of(cells).count() == 2
        && !cells.contains(&last_symbol)
}

fn zero_or_blank(symbols: &Symbols) -> InputError {
    InputError::advising(
        "`0` stands beside another kind of blank, so it may be a symbol, but the model's symbols start at 1",
        "list the file's symbols, as in {}; or write every blank the same way",
        [from_zero(symbols)],
    )
}

pub fn stray_dash(symbols: &Symbols) -> InputError {
    let cause = "`-` is not one of the model's symbols, and stands beside another kind of blank";
    if symbols.name(0) != "1" {
        return InputError::new(cause, "write every blank the same way");
    }
    let cure = "write every blank the same way; or, if `0` is a symbol, add {}";
    InputError::advising(cause, cure, [from_zero(symbols)])
}

/// The spelling that has as many symbols start at 0.
fn from_zero(symbols: &Symbols) -> Advice {
    let name = |number: usize| match char::from_digit(number as u32, 36) {
        Some(digit) if symbols.len() <= 36 => digit.to_ascii_uppercase().to_string(),
        _ => number.to_string(),
    };
    let names: Vec<String> = (0..symbols.len()).map(name).collect();
    Advice::Symbols(names.join(","))
}
