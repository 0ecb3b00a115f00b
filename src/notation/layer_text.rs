//! How one layer's cells are spelled.

use super::spelling::{delimiter, is_separator_unless_a_symbol};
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

    pub(super) fn end(&self) -> usize {
        self.first + self.layout.len()
    }

    /// Whether a board that is being read stops before this layer.
    pub(super) fn is_lacking_in(&self, board: &Board) -> bool {
        board.cells.len() <= self.first
    }

    pub(super) fn is_row_length(&self, cells: usize) -> bool {
        self.layout.rows().any(|row| row.len() == cells)
    }

    /// Whether the text is all cells.
    pub(super) fn reads(&self, text: &str) -> bool {
        self.words(text).iter().all(Result::is_ok)
    }

    /// The cells of a whole line. In a spreadsheet's row, an empty field is a blank.
    pub(super) fn row(&self, text: &str) -> Vec<Result<u8, InputError>> {
        let fields = delimiter(text).into_iter().flat_map(|mark| text.split(mark));
        let cells: Vec<_> = fields.map(|field| self.cell(field.trim())).collect();
        let is_row = self.is_row_length(cells.len()) && cells.iter().all(Result::is_ok);
        if is_row { cells } else { self.words(text) }
    }

    /// The cells of some text. A border has none.
    pub(super) fn words(&self, text: &str) -> Vec<Result<u8, InputError>> {
        let is_separator = |c: char| c.is_whitespace() || is_separator_unless_a_symbol(c) && !self.has(c);
        let is_drawn = |c: char| is_separator(c) || "-=+".contains(c) && !self.has(c);
        if text.chars().all(is_drawn) {
            return Vec::new();
        }
        let words = text.split(is_separator).filter(|word| !word.is_empty());
        words.flat_map(|word| self.word(word)).collect()
    }

    /// The whole layer, from as many words as it needs. Without any, it is blank.
    pub(super) fn take<'t>(&self, words: impl Iterator<Item = &'t str>) -> Result<Board, InputError> {
        let mut cells = Vec::new();
        for word in words {
            for cell in self.word(word) {
                cells.push(cell?);
            }
            if cells.len() >= self.layout.len() {
                break;
            }
        }
        match cells.len() {
            0 => Ok(Board::empty(self.layout.len())),
            given if given == self.layout.len() => Ok(Board::new(cells)),
            given => Err(self.miscount(given)),
        }
    }

    /// A word is one cell or, if every symbol is one character, several that run together.
    fn word(&self, word: &str) -> Vec<Result<u8, InputError>> {
        match self.cell(word) {
            Err(_) if self.symbols.are_single_characters() => {
                word.matches(|_| true).map(|character| self.cell(character)).collect()
            }
            cell => vec![cell],
        }
    }

    fn has(&self, c: char) -> bool {
        self.symbols.names().iter().any(|name| name.contains(c))
    }

    /// The grid's other blanks, such as `x` and `*`, are as likely to mean a shaded cell.
    fn cell(&self, word: &str) -> Result<u8, InputError> {
        let blank = ["", ".", "_", "0", "?"].contains(&word).then_some(BLANK);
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
