//! How one layer's cells are spelled.

use crate::board::{BLANK, Board, Layout, Symbols};
use crate::error::{InputError, quote, suggest};

/// One layer's name, cells and spellings.
#[derive(Clone, Copy)]
pub struct LayerText<'m> {
    pub name: &'m str,
    pub layout: &'m Layout,
    pub symbols: &'m Symbols,
    /// The number of its first cell.
    pub first: usize,
}

impl LayerText<'_> {
    pub fn cells_in<'b>(&self, board: &'b Board) -> &'b [u8] {
        &board.cells[self.first..][..self.layout.len()]
    }

    pub(super) fn has_comment_signs(&self) -> bool {
        self.symbols.names().iter().any(|name| name.contains(['#', '%', '/']))
    }

    pub(super) fn end(&self) -> usize {
        self.first + self.layout.len()
    }

    /// Appends the cells of some text, which are words or, if every symbol is one character, may run together.
    pub(super) fn read(&self, text: &str, cells: &mut Vec<u8>) -> Result<(), InputError> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        for word in words {
            match self.cell(word) {
                Ok(cell) => cells.push(cell),
                Err(_) if self.symbols.are_single_characters() => {
                    for character in word.matches(|_| true) {
                        cells.push(self.cell(character)?);
                    }
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn cell(&self, word: &str) -> Result<u8, InputError> {
        let blank = [".", "_", "0"].contains(&word).then_some(BLANK);
        self.symbols.find(word).or_else(|| self.symbols.find_alike(word)).or(blank).ok_or_else(|| {
            let cause =
                format!("{} is not one of the symbols of the layer {}", quote(word), quote(self.name));
            InputError::new(cause, suggest(word, self.symbols.names().iter().map(String::as_str)))
        })
    }

    pub(super) fn miscount(&self, cells: usize) -> InputError {
        let cause = format!(
            "the layer {} has {} cell(s), but {cells} are given",
            quote(self.name),
            self.layout.len()
        );
        InputError::new(cause, "give each of its cells, with `.` for a blank")
    }
}
