//! Says what one line of input is: a whole board, a row, a border, or text to skip.

use super::size::Size;
use super::spelling::Spelling;
use crate::board::{Board, Layout, Symbols};
use crate::error::InputError;

/// In the byte table, a byte that is not a cell.
const NOT_A_CELL: u8 = 0x80;

pub enum Line {
    /// A whole board, or a faulty attempt at one.
    Board(Result<Board, InputError>),
    /// Cells too few for a board. Separators leave room for several readings; the row's length decides.
    Row(Result<Vec<Board>, InputError>),
    /// A short number alone, which may be a title or a faulty row.
    Number(Result<Vec<Board>, InputError>),
    Border,
    /// An empty line, a comment, a title or a header.
    Text,
}

/// The spellings and sizes that one model's boards have.
pub struct Grammar<'m> {
    pub spelling: Spelling<'m>,
    pub size: Size,
    pub row_lengths: Vec<usize>,
    /// Whether each cell lists its candidates.
    pub pencilmarks: bool,
    bytes: [u8; 256],
}

impl<'m> Grammar<'m> {
    pub fn new(layout: &Layout, symbols: &'m Symbols, size: Size) -> Self {
        let spelling = Spelling::new(symbols);
        let is_plain = |c: &char| spelling.runs && c.is_ascii() && !spelling.is_two_faced(*c);
        let cell =
            |byte: usize| Some(char::from(byte as u8)).filter(is_plain).and_then(|c| spelling.character(c));
        let bytes = std::array::from_fn(|byte| cell(byte).unwrap_or(NOT_A_CELL));
        Self {
            spelling,
            size,
            row_lengths: layout.rows().map(<[_]>::len).collect(),
            pencilmarks: false,
            bytes,
        }
    }

    /// The common cases in bulk files: a board or a row of one byte per cell, run together or with the same byte
    /// between the cells, and a board that runs together with fields after it. They read as `classify` has it.
    #[inline]
    pub fn plain(&self, line: &[u8]) -> Option<Line> {
        let (cells, is_separator) = (self.size.cells, |byte: &u8| b" ,;\t".contains(byte));
        let read = |bytes: &[u8], step: usize| {
            let cell = |&byte: &u8| self.bytes[usize::from(byte)];
            let read: Vec<u8> = if step == 1 {
                bytes.iter().map(cell).collect()
            } else {
                bytes.iter().step_by(step).map(cell).collect()
            };
            read.iter().fold(true, |good, &cell| good & (cell != NOT_A_CELL)).then(|| Board::new(read))
        };
        if line.len() <= 2 || self.pencilmarks {
            None
        } else if line.len() >= cells && !is_separator(&line[1]) && line.get(cells).is_none_or(is_separator) {
            read(&line[..cells], 1).map(|board| Line::Board(Ok(board)))
        } else {
            let is_spaced = line.len() % 2 == 1
                && is_separator(&line[1])
                && line[1..].iter().step_by(2).all(|&byte| byte == line[1]);
            let (step, count) = if is_spaced { (2, line.len().div_ceil(2)) } else { (1, line.len()) };
            let read = (count == cells || self.is_row_length(count)).then(|| read(line, step))??;
            Some(if count == cells { Line::Board(Ok(read)) } else { Line::Row(Ok(vec![read])) })
        }
    }

    pub fn classify(&self, text: &str) -> Line {
        let text = text
            .split_once(" #")
            .filter(|_| !self.spelling.is_in_a_symbol('#'))
            .map_or(text, |(before, _)| before);
        let digits = text.trim();
        let is_number = (1..=5).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
        let (text, is_doubtful) = self.spelling.settle_x(text);
        let (text, words) = (&*text, self.spelling.words(&text));
        if matches!(words[..], [_, word @ ("solution" | "solutions")] if self.spelling.word(word).is_none()) {
            return Line::Text;
        }
        match self.candidates(&words).unwrap_or_else(|| self.classify_cells(text, &words)) {
            Line::Board(Ok(_)) if is_doubtful => Line::Board(Err(two_faced())),
            Line::Row(Ok(readings)) if self.fits_a_row(&readings) => {
                Line::Row(if is_doubtful { Err(two_faced()) } else { Ok(readings) })
            }
            Line::Row(Ok(_)) if self.is_title(words.first().unwrap_or(&"")) => Line::Text,
            Line::Board(Err(_)) if self.lists_candidates(&words, self.size.cells) => {
                Line::Board(Err(needs_pencilmarks()))
            }
            Line::Row(_) | Line::Board(Err(_))
                if self.row_lengths.iter().any(|&cells| self.lists_candidates(&words, cells)) =>
            {
                Line::Row(Err(needs_pencilmarks()))
            }
            Line::Board(Err(_)) if self.is_another_model(text) => {
                Line::Board(Err(self.size.error(self.width(text))))
            }
            Line::Row(row)
                if is_number && self.row_lengths.iter().all(|&length| length > digits.len() + 2) =>
            {
                Line::Number(row)
            }
            line => line,
        }
    }

    pub fn fits_a_row(&self, readings: &[Board]) -> bool {
        readings.iter().any(|reading| self.is_row_length(reading.cells.len()))
    }

    pub fn is_row_length(&self, cells: usize) -> bool {
        self.row_lengths.contains(&cells)
    }

    pub fn is_board_sized(&self, cells: usize) -> bool {
        let longest = self.row_lengths.iter().copied().max().unwrap_or(0);
        cells > (2 * longest).min((longest + self.size.cells) / 2) || self.row_lengths.len() == 1
    }
}

fn two_faced() -> InputError {
    InputError::new(
        "an `x` or `X` here may be a symbol or a blank",
        "write the symbol in the model's letter case, and `.` for a blank",
    )
}

fn needs_pencilmarks() -> InputError {
    InputError::new(
        "some cells hold several symbols",
        "add --pencilmarks if they are candidates; else give each cell one",
    )
}
