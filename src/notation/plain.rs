//! The quick way through bulk files: lines of one byte per cell. They read as `classify` has them.

use super::blanks::EMPTY;
use super::bytes::Translated;
use super::line::Grammar;
use crate::board::{BLANK, Board};

pub enum Plain {
    Board {
        board: Board,
        has_blanks: bool,
    },
    /// Its blanks keep their spelling until its board is whole.
    Row(Board),
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b',' | b';' | b'\t')
}

impl Grammar<'_> {
    /// A board or a row, run together or with the same byte between its cells; or a board that runs together
    /// with fields after it. If a header `names_first`, the fields after a puzzle need no look.
    #[inline]
    pub fn plain(&self, line: &[u8], names_first: bool) -> Option<Plain> {
        let size = self.size.cells;
        if line.len() <= 2 || self.pencilmarks || !self.layers.is_empty() {
            return None;
        }
        let quotes = usize::from(line[0] == b'"' && !self.spelling.is_in_a_symbol('"'));
        if let Some((field, rest)) = line.split_at_checked(size + 2 * quotes)
            && !is_separator(&line[1])
            && rest.first().is_none_or(is_separator)
            && let Some(read) = self.bytes.translate(field[quotes..][..size].to_vec())
            && (quotes == 0 || field.ends_with(b"\""))
        {
            let may_be_outranked = match read.blank {
                Some(_) => !names_first && self.bytes.has_room(rest, size),
                // Half a board may be a puzzle that was cut short.
                None => 2 * rest.len() >= size,
            };
            return (!may_be_outranked).then(|| self.board_or_row(read));
        }

        let (pairs, last) = line.as_chunks::<2>();
        let is_spaced = last.len() == 1
            && is_separator(&line[1])
            && pairs.iter().fold(true, |all, pair| all & (pair[1] == line[1]));
        let fits = |cells: usize| cells == size || self.is_row_length(cells);
        let read = if is_spaced && (fits(pairs.len() + 1) || pairs.len() + 1 == 2 * size) {
            let mut bytes = Vec::with_capacity(pairs.len() + 1);
            bytes.extend(pairs.iter().map(|pair| pair[0]));
            bytes.push(last[0]);
            // A solution may follow the puzzle.
            let solution = bytes.split_off(bytes.len().min(size));
            let is_puzzle = |read: &Translated| {
                solution.is_empty() || read.blank.is_some() && self.bytes.are_symbols(&solution)
            };
            self.bytes.translate(bytes).filter(is_puzzle)
        } else if line.len() < size && fits(line.len()) {
            self.bytes.translate(line.to_vec())
        } else {
            None
        };
        read.or_else(|| self.sheet_row(line)).map(|read| self.board_or_row(read))
    }

    /// Symbols and empty fields, as many as a board or a grid's row has.
    fn sheet_row(&self, line: &[u8]) -> Option<Translated> {
        let delimiter = *line[..2].iter().find(|byte| b",;\t".contains(byte))?;
        let cell = |field: &[u8]| match field {
            [] => Some(BLANK),
            &[byte] => self.bytes.symbol(byte),
            _ => None,
        };
        let cells: Vec<u8> = line.split(|&byte| byte == delimiter).map(cell).collect::<Option<_>>()?;
        // With less in it, the line may be a title or an empty row.
        let is_filled = cells[1..].iter().any(|&cell| cell != BLANK);
        let fits = cells.len() == self.size.cells || Some(cells.len()) == self.side();
        let blank = cells.contains(&BLANK).then_some(EMPTY);
        (is_filled && fits).then_some(Translated { cells, blank })
    }

    #[inline]
    fn board_or_row(&self, Translated { mut cells, blank }: Translated) -> Plain {
        if cells.len() == self.size.cells {
            return Plain::Board { board: Board::new(cells), has_blanks: blank.is_some() };
        }
        let mark = blank.unwrap_or(BLANK);
        for cell in &mut cells {
            *cell = (*cell).min(mark);
        }
        Plain::Row(Board::new(cells))
    }
}
