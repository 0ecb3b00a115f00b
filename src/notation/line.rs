//! Says what one line of input is: a whole board, a row, a border, or text to skip.

use super::pencilmarks;
use super::rows::Fields;
use super::size::Size;
use super::spelling::Spelling;
use crate::board::{Board, Layout, Symbols};
use crate::error::{InputError, quote};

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

    /// The line as the fields of a spreadsheet, where an empty field is a blank.
    fn fields(&self, text: &str) -> Option<Vec<u8>> {
        let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| text.contains(delimiter))?;
        let fields = text
            .split(delimiter)
            .map(|field| self.spelling.word(field.trim_matches(|c| self.spelling.is_separator(c))));
        Some(fields.map_while(|cell| cell).collect())
    }

    pub fn fields_of(&self, text: &str) -> Fields {
        match self.fields(text).map(|fields| (fields.len(), self.spelling.words(text).len())) {
            Some((_, 0)) => Fields::AllEmpty,
            Some((fields, words)) if fields > words => Fields::SomeEmpty,
            _ => Fields::Filled,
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

    /// How many cells the line has, in whichever model it belongs to.
    pub fn width(&self, text: &str) -> usize {
        let lengths: Vec<usize> = self.spelling.words(text).iter().map(|word| word.chars().count()).collect();
        match lengths[..] {
            [first, ..] if first >= 12 => first,
            [_, _, _, ..] if lengths.iter().all(|&length| length <= 2) && lengths.contains(&1) => {
                lengths.len()
            }
            _ => lengths.iter().sum(),
        }
    }

    fn is_another_model(&self, text: &str) -> bool {
        let width = self.width(text);
        width != self.size.cells && (self.size.fitting)(width).is_some()
    }

    /// A capitalised word is more likely a title than cells, where letters are symbols.
    fn is_title(&self, word: &str) -> bool {
        let mut letters = word.chars();
        word.len() > 2
            && letters.next().is_some_and(char::is_uppercase)
            && letters.all(char::is_lowercase)
            && self.spelling.word(word).is_none()
    }

    /// Whether the words would make sense as this many cells with pencil marks.
    fn lists_candidates(&self, words: &[&str], cells: usize) -> bool {
        if self.pencilmarks || words.len() != cells || cells < 4 {
            return false;
        }
        let rises = |word: &&&str| {
            self.spelling.run(word).is_some_and(|run| {
                run.len() > 1
                    && run.is_sorted_by(|a, b| a < b && usize::from(*b) < self.spelling.symbols.len())
            })
        };
        let long = words.iter().filter(|word| self.spelling.word(word).is_none());
        long.clone().count() > 1
            && long.into_iter().all(|word| rises(&word))
            && (words.iter().any(|word| word.len() > 2)
                || !words.iter().any(|word| [".", "0"].contains(word)))
    }

    /// The line as pencil marks, if it is written so.
    fn candidates(&self, words: &[&str]) -> Option<Line> {
        let cells = self.size.cells;
        if let Some(board) = pencilmarks::spelled_out(&self.spelling, cells, words.first()?) {
            return Some(Line::Board(Ok(board)));
        }
        // A board that runs together has no room for pencil marks, and is read as ever.
        let is_plain = self.spelling.run(words[0]).is_some_and(|run| {
            run.len() > self.spelling.symbols.len() || words.len() == 1 && !self.is_row_length(1)
        });
        if !self.pencilmarks || is_plain {
            return None;
        }
        let is_whole = words.len() >= cells;
        let words =
            &words[..if is_whole && self.may_follow(words.len() - cells) { cells } else { words.len() }];
        match pencilmarks::listed(&self.spelling, words) {
            Ok(read) if read.cells.len() < words.len() => None,
            Ok(read) if read.cells.len() == cells => Some(Line::Board(Ok(read))),
            Ok(read) if self.is_board_sized(words.len()) => {
                Some(Line::Board(Err(self.size.error(read.cells.len()))))
            }
            Ok(read) => Some(Line::Row(Ok(vec![read]))),
            Err(error) => words
                .iter()
                .all(|word| word.contains('/') || self.spelling.run(word).is_some())
                .then(|| self.faulty(words.len(), error)),
        }
    }

    fn classify_cells(&self, text: &str, words: &[&str]) -> Line {
        let runs: Vec<Vec<u8>> = words.iter().map_while(|word| self.spelling.run(word)).collect();
        let all_cells = runs.len() == words.len();
        let fields = self.fields(text).unwrap_or_default();
        let has_empty_field = fields.len() > runs.len();
        if let Some(board) = self.whole_board(text, words, &runs, has_empty_field.then_some(&fields)) {
            return Line::Board(Ok(Board::new(board)));
        }
        if !all_cells {
            return self.not_cells(text, words, runs.len());
        }
        let cells = runs.concat();
        let mut readings = Vec::new();
        if has_empty_field
            && !(words.is_empty() && text.trim().is_empty() && !self.is_row_length(fields.len()))
        {
            // A delimiter may close the last field instead of opening another.
            let closed = text.trim_end().ends_with([',', ';']).then(|| fields[..fields.len() - 1].to_vec());
            readings.push(fields);
            readings.extend(closed);
        } else if words.is_empty() {
            return if text.trim().is_empty() { Line::Text } else { Line::Border };
        }
        if !has_empty_field || !text.contains([',', ';']) {
            // Among separated cells, `10` is a wrong symbol, not two cells.
            let singles = runs.iter().filter(|run| run.len() == 1).count();
            let joined = runs.iter().position(|run| run.len() > 1);
            if let Some(joined) = joined.filter(|_| 2 * singles > runs.len()) {
                return self.faulty(words.len(), self.spelling.unknown_symbol(words[joined]));
            }
            readings.push(cells);
        }
        let size = readings[0].len();
        if self.is_board_sized(size) && !readings.iter().any(|cells| self.is_row_length(cells.len())) {
            let size = runs.first().map(Vec::len).filter(|&run| self.is_board_sized(run)).unwrap_or(size);
            return Line::Board(Err(self.size.error(size)));
        }
        Line::Row(Ok(readings.into_iter().map(Board::new).collect()))
    }

    /// The board that the line starts with, if it does.
    fn whole_board(
        &self,
        text: &str,
        words: &[&str],
        runs: &[Vec<u8>],
        fields: Option<&Vec<u8>>,
    ) -> Option<Vec<u8>> {
        if let Some(fields) =
            fields.filter(|fields| fields.len() >= self.size.cells && !text.trim().is_empty())
        {
            return self
                .may_follow(fields.len() - self.size.cells)
                .then(|| fields[..self.size.cells].to_vec());
        }
        let mut total = 0;
        let used = 1 + runs.iter().position(|run| {
            total += run.len();
            total >= self.size.cells
        })?;
        // Uneven runs would let a short board borrow the field after it.
        let lengths = || runs[..used].iter().map(Vec::len);
        let regular =
            lengths().all(|length| length == runs[0].len()) || lengths().eq(self.row_lengths.iter().copied());
        let separator_after = |word: &str| {
            let end = word.as_ptr() as usize - text.as_ptr() as usize + word.len();
            text[end..].chars().next()
        };
        let further = runs[used..].iter().take_while(|run| run.len() == runs[0].len()).count();
        let ends = used == 1
            || self.may_follow(further)
            || separator_after(words[used - 1]) != separator_after(words[0]);
        let separators: Vec<_> = words[..used - 1].iter().map(|word| separator_after(word)).collect();
        // A last cell that is set off as no other is, is a field after a short board.
        let borrowed = matches!(&separators[..], [rest @ .., last] if rest.len() > 2 && rest.iter().all(|other| *other == rest[0] && other != last));
        (total == self.size.cells
            && regular
            && !borrowed
            && (ends || further == used || runs.len() < words.len()))
        .then(|| runs[..used].concat())
    }

    /// Whether so many cell-like fields after a board are a rating or a solution, not a larger board.
    fn may_follow(&self, further: usize) -> bool {
        further <= 3 || (self.size.cells..=self.size.cells + 3).contains(&further)
    }

    pub fn is_row_length(&self, cells: usize) -> bool {
        self.row_lengths.contains(&cells)
    }

    fn is_board_sized(&self, cells: usize) -> bool {
        let longest = self.row_lengths.iter().copied().max().unwrap_or(0);
        cells > (2 * longest).min((longest + self.size.cells) / 2) || self.row_lengths.len() == 1
    }

    /// Tells prose and borders from cells with a mistake in word `bad`.
    fn not_cells(&self, text: &str, words: &[&str], bad: usize) -> Line {
        let drawn = |c: char| self.spelling.is_separator(c) || "-=+*.'~".contains(c);
        if text.chars().all(drawn) && ["--", "==", "~~", "+"].iter().any(|rule| text.contains(rule)) {
            return Line::Border;
        }
        if (bad == 0 || words[bad].chars().count() > 3)
            && ["#", "//", "%"].iter().any(|mark| words[0].starts_with(mark))
        {
            return Line::Text;
        }
        if words[bad..].iter().any(|word| {
            self.size.cells >= 12 && self.spelling.run(word).is_some_and(|run| run.len() == self.size.cells)
        }) {
            let cure = "start the line with the puzzle, or with `#` to skip it";
            return Line::Board(Err(InputError::new(
                format!("{} comes before the puzzle", quote(words[bad])),
                cure,
            )));
        } else if !self.spelling.runs && words[bad].chars().count() >= self.size.cells.max(30) {
            let cause =
                "the cells run together, but some of the model's symbols are longer than one character";
            return Line::Board(Err(InputError::new(
                cause,
                "put spaces between the cells; or check --model",
            )));
        }
        let length = |word: &str| if self.spelling.runs { word.chars().count() } else { 1 };
        let cell_like = |word: &str| {
            let cells =
                word.chars().filter(|&c| self.spelling.runs && self.spelling.character(c).is_some()).count();
            let numeral = word.bytes().all(|byte| byte.is_ascii_digit());
            self.spelling.word(word).is_some() || 2 * cells > length(word) || numeral
        };
        let is_prose = |word: &str| word.chars().count() > 3 && !cell_like(word);
        let first = length(words[0]);
        let one_run = first == self.size.cells
            && (self.size.cells >= 16 || !words[0].contains(char::is_alphabetic))
            || self.is_board_sized(first) && first > 1 && cell_like(words[0]);
        let fits = words.len() == self.size.cells || self.is_row_length(words.len());
        let mostly_cells = 2 * words.iter().filter(|word| cell_like(word)).count() > words.len();
        let terse = words.len() == self.size.cells && !words.iter().any(|word| is_prose(word));
        if !(one_run || terse || mostly_cells && (fits || !is_prose(words[0]))) {
            return Line::Text;
        }
        let run_together =
            2 * words.iter().filter(|word| self.spelling.word(word).is_some()).count() < words.len();
        let stray = words[bad]
            .chars()
            .find(|&c| self.spelling.runs && run_together && self.spelling.character(c).is_none());
        let error = self.spelling.unknown_symbol(&stray.map_or_else(|| words[bad].to_owned(), String::from));
        self.faulty(
            if run_together { words.iter().map(|word| length(word)).sum() } else { words.len() },
            error,
        )
    }

    fn faulty(&self, cells: usize, error: InputError) -> Line {
        if self.is_board_sized(cells) { Line::Board(Err(error)) } else { Line::Row(Err(error)) }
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
