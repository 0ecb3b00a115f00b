//! The quick way through bulk files: lines of one byte per cell. They read as `classify` has them.

use super::line::{Grammar, Line};
use crate::board::{BLANK, Board};

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b',' | b';' | b'\t')
}

impl Grammar<'_> {
    /// A board or a row, run together or with the same byte between its cells; or a board that runs together
    /// with fields after it. If a header `names_first`, the fields after a puzzle need no look.
    #[inline]
    pub fn plain(&self, line: &[u8], names_first: bool) -> Option<Line> {
        let size = self.size.cells;
        if line.len() <= 2 || self.pencilmarks {
            return None;
        }
        if line.len() >= size && !is_separator(&line[1]) && line.get(size).is_none_or(is_separator) {
            let (first, rest) = line.split_at(size);
            let cells = self.bytes.translate(first, |_| BLANK)?;
            let stands_alone =
                rest.is_empty() || names_first && cells.contains(&BLANK) || self.bytes.outranks(&cells, rest);
            return stands_alone.then(|| Line::Board(Ok(Board::new(cells))));
        }

        let is_spaced = line.len() % 2 == 1
            && is_separator(&line[1])
            && line[1..].iter().step_by(2).all(|&byte| byte == line[1]);
        let count = if is_spaced { line.len().div_ceil(2) } else { line.len() };
        if count != size && !self.is_row_length(count) {
            return None;
        }
        // A row keeps the spelling of its blanks until its board is whole.
        let blank = |mark| if count == size { BLANK } else { mark };
        let cells = if is_spaced {
            self.bytes.translate(&line.iter().step_by(2).copied().collect::<Vec<_>>(), blank)?
        } else {
            self.bytes.translate(line, blank)?
        };
        let read = Board::new(cells);
        Some(if count == size { Line::Board(Ok(read)) } else { Line::row(Ok(vec![read])) })
    }
}
