//! Says what one line of input is: a whole board, a row, a border, or text to skip.

use crate::board::{BLANK, Layout, Symbols};
use crate::error::{InputError, quote, suggest};

/// Spellings of an empty cell, unless they are symbols.
const BLANKS: [&str; 8] = [".", "0", "-1", "_", "*", "x", "X", "?"];

/// In the byte table, a byte that is not a cell.
const NOT_A_CELL: u8 = 0x80;

pub enum Line {
    /// A whole board, or a faulty attempt at one.
    Board(Result<Vec<u8>, InputError>),
    /// Cells too few for a board. Separators leave room for several readings; the row's length decides.
    Row(Result<Vec<Vec<u8>>, InputError>),
    /// A short number alone, which may be a title or a faulty row.
    Number(Result<Vec<Vec<u8>>, InputError>),
    Border,
    /// An empty line, a comment, a title or a header.
    Text,
}

/// The spellings and sizes that one model's boards have.
pub struct Grammar<'m> {
    symbols: &'m Symbols,
    cells: usize,
    pub row_lengths: Vec<usize>,
    /// Whether cells may run together, one character each.
    runs: bool,
    /// Whether letters stand for 10 and up.
    letters: bool,
    bytes: [u8; 256],
}

impl<'m> Grammar<'m> {
    pub fn new(layout: &Layout, symbols: &'m Symbols) -> Self {
        let counting = symbols.names().iter().zip(1..).all(|(name, number)| *name == number.to_string());
        let letters = counting && (10..=35).contains(&symbols.len());
        let mut grammar = Self {
            symbols,
            cells: layout.len(),
            row_lengths: layout.rows().map(<[_]>::len).collect(),
            runs: letters || symbols.are_single_characters(),
            letters,
            bytes: [NOT_A_CELL; 256],
        };
        if grammar.runs {
            for byte in 0..128u8 {
                grammar.bytes[usize::from(byte)] = grammar.character(byte.into()).unwrap_or(NOT_A_CELL);
            }
        }
        grammar
    }

    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The common case in bulk files: a board of one byte per cell, and nothing else on the line.
    pub fn plain_board(&self, line: &[u8]) -> Option<Vec<u8>> {
        if line.len() != self.cells || self.cells <= 2 {
            return None;
        }
        let cells: Vec<u8> = line.iter().map(|&byte| self.bytes[usize::from(byte)]).collect();
        cells.iter().fold(true, |good, &cell| good & (cell != NOT_A_CELL)).then_some(cells)
    }

    fn word(&self, word: &str) -> Option<u8> {
        let letter = || {
            let number = word.parse::<char>().ok()?.to_digit(36)? as usize;
            (self.letters && (10..=self.symbols.len()).contains(&number)).then(|| number as u8 - 1)
        };
        let blank = || (word.is_empty() || BLANKS.contains(&word)).then_some(BLANK);
        self.symbols.find(word).or_else(letter).or_else(blank)
    }

    fn character(&self, c: char) -> Option<u8> {
        self.word(c.encode_utf8(&mut [0; 4]))
    }

    /// The cells that a word stands for: one, or several run together.
    fn run(&self, word: &str) -> Option<Vec<u8>> {
        let together = || word.chars().map(|c| self.character(c)).collect();
        self.word(word).map(|cell| vec![cell]).or_else(|| self.runs.then(together)?)
    }

    fn is_in_a_symbol(&self, c: char) -> bool {
        self.symbols.names().iter().any(|name| name.contains(c))
    }

    fn is_separator(&self, c: char) -> bool {
        let drawn = matches!(c, '\u{2500}'..='\u{257f}' | ':' | '"');
        c.is_whitespace() || matches!(c, ',' | ';' | '|' | '\u{feff}') || drawn && !self.is_in_a_symbol(c)
    }

    fn words<'t>(&self, text: &'t str) -> Vec<&'t str> {
        text.split(|c| self.is_separator(c)).filter(|word| !word.is_empty()).collect()
    }

    /// The line as the fields of a spreadsheet, where an empty field is a blank.
    fn fields(&self, text: &str) -> Option<Vec<u8>> {
        let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| text.contains(delimiter))?;
        let fields =
            text.split(delimiter).map(|field| self.word(field.trim_matches(|c| self.is_separator(c))));
        Some(fields.map_while(|cell| cell).collect())
    }

    pub fn classify(&self, text: &str) -> Line {
        let text =
            text.split_once(" #").filter(|_| !self.is_in_a_symbol('#')).map_or(text, |(before, _)| before);
        let digits = text.trim();
        let is_number = (1..=5).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
        match self.classify_cells(text) {
            Line::Row(row)
                if is_number && self.row_lengths.iter().all(|&length| length > digits.len() + 2) =>
            {
                Line::Number(row)
            }
            line => line,
        }
    }

    fn classify_cells(&self, text: &str) -> Line {
        let words = self.words(text);
        let runs: Vec<Vec<u8>> = words.iter().map_while(|word| self.run(word)).collect();
        let all_cells = runs.len() == words.len();
        let fields = self.fields(text).unwrap_or_default();
        let has_empty_field = fields.len() > runs.len();
        if let Some(board) = self.whole_board(text, &words, &runs, has_empty_field.then_some(&fields)) {
            return Line::Board(Ok(board));
        }
        if !all_cells {
            return self.not_cells(text, &words, runs.len());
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
                return self.faulty(words.len(), self.unknown_symbol(words[joined]));
            }
            readings.push(cells);
        }
        let size = readings[0].len();
        if self.is_board_sized(size) && !readings.iter().any(|cells| self.is_row_length(cells.len())) {
            let size = runs.first().map(Vec::len).filter(|&run| self.is_board_sized(run)).unwrap_or(size);
            let cause = format!("the puzzle has {size} cells, but the model has {}", self.cells);
            return Line::Board(Err(InputError::new(
                cause,
                "give every cell, with `.` for a blank; or check --model",
            )));
        }
        Line::Row(Ok(readings))
    }

    /// The board that the line starts with, if it does.
    fn whole_board(
        &self,
        text: &str,
        words: &[&str],
        runs: &[Vec<u8>],
        fields: Option<&Vec<u8>>,
    ) -> Option<Vec<u8>> {
        if let Some(fields) = fields.filter(|fields| fields.len() >= self.cells && !text.trim().is_empty()) {
            return self.may_follow(fields.len() - self.cells).then(|| fields[..self.cells].to_vec());
        }
        let mut total = 0;
        let used = 1 + runs.iter().position(|run| {
            total += run.len();
            total >= self.cells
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
        (total == self.cells && regular && !borrowed && (ends || further == used || runs.len() < words.len()))
            .then(|| runs[..used].concat())
    }

    /// Whether so many cell-like fields after a board are a rating or a solution, not a larger board.
    fn may_follow(&self, further: usize) -> bool {
        further <= 3 || (self.cells..=self.cells + 3).contains(&further)
    }

    fn is_row_length(&self, cells: usize) -> bool {
        self.row_lengths.contains(&cells)
    }

    fn is_board_sized(&self, cells: usize) -> bool {
        let longest = self.row_lengths.iter().copied().max().unwrap_or(0);
        cells > (2 * longest).min((longest + self.cells) / 2) || self.row_lengths.len() == 1
    }

    /// Tells prose and borders from cells with a mistake in word `bad`.
    fn not_cells(&self, text: &str, words: &[&str], bad: usize) -> Line {
        let drawn = |c: char| self.is_separator(c) || "-=+*.'~".contains(c);
        if text.chars().all(drawn) && ["--", "==", "~~", "+"].iter().any(|rule| text.contains(rule)) {
            return Line::Border;
        }
        if (bad == 0 || words[bad].chars().count() > 3)
            && ["#", "//", "%"].iter().any(|mark| words[0].starts_with(mark))
        {
            return Line::Text;
        }
        if words[bad..]
            .iter()
            .any(|word| self.cells >= 12 && self.run(word).is_some_and(|run| run.len() == self.cells))
        {
            let cure = "start the line with the puzzle, or with `#` to skip it";
            return Line::Board(Err(InputError::new(
                format!("{} comes before the puzzle", quote(words[bad])),
                cure,
            )));
        } else if !self.runs && words[bad].chars().count() >= self.cells.max(30) {
            let cause =
                "the cells run together, but some of the model's symbols are longer than one character";
            return Line::Board(Err(InputError::new(
                cause,
                "put spaces between the cells; or check --model",
            )));
        }
        let length = |word: &str| if self.runs { word.chars().count() } else { 1 };
        let cell_like = |word: &str| {
            let cells = word.chars().filter(|&c| self.runs && self.character(c).is_some()).count();
            let numeral = word.bytes().all(|byte| byte.is_ascii_digit());
            self.word(word).is_some() || 2 * cells > length(word) || numeral
        };
        let is_prose = |word: &str| word.chars().count() > 3 && !cell_like(word);
        let first = length(words[0]);
        let one_run = first == self.cells && (self.cells >= 16 || !words[0].contains(char::is_alphabetic))
            || self.is_board_sized(first) && first > 1 && cell_like(words[0]);
        let fits = words.len() == self.cells || self.is_row_length(words.len());
        let mostly_cells = 2 * words.iter().filter(|word| cell_like(word)).count() > words.len();
        let terse = words.len() == self.cells && !words.iter().any(|word| is_prose(word));
        if !(one_run || terse || mostly_cells && (fits || !is_prose(words[0]))) {
            return Line::Text;
        }
        let run_together = 2 * words.iter().filter(|word| self.word(word).is_some()).count() < words.len();
        let stray = words[bad].chars().find(|&c| self.runs && run_together && self.character(c).is_none());
        let error = self.unknown_symbol(&stray.map_or_else(|| words[bad].to_owned(), String::from));
        self.faulty(
            if run_together { words.iter().map(|word| length(word)).sum() } else { words.len() },
            error,
        )
    }

    fn faulty(&self, cells: usize, error: InputError) -> Line {
        if self.is_board_sized(cells) { Line::Board(Err(error)) } else { Line::Row(Err(error)) }
    }

    fn unknown_symbol(&self, word: &str) -> InputError {
        let known = self.symbols.names().iter().map(String::as_str).chain(["."]);
        let cure = if word.parse::<i64>().is_ok() { suggest("", known) } else { suggest(word, known) };
        InputError::new(format!("{} is not one of the model's symbols", quote(word)), cure)
    }
}
