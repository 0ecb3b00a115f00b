//! Says what one line of text is: a whole board, a row, a border, or text to skip.

use super::line::{Grammar, Line, Row};
use super::spelling::{delimiter, is_index, is_void, opens_comment};
use crate::error::{Advice, InputError};
use crate::text::offset_in;

/// A number of more digits than this, alone on its line, is no title.
const TITLE_DIGITS: usize = 5;

/// A number of more digits than this after `#` is a puzzle that was commented out.
const SERIAL_DIGITS: usize = 8;

impl Grammar<'_> {
    pub fn classify(&self, text: &str) -> Line {
        if !self.layers.is_empty()
            && let Some(line) = self.with_layers(text, |grid| self.classify_in_any_spelling(grid))
        {
            return line;
        }
        let text = self.without_comment(text);
        // Solvers write `none` under a puzzle that has no solution.
        let is_missing = !text.is_empty() && text != "none" && is_void(text.trim_matches('"'));
        if is_missing && !self.is_row_length(1) {
            return Line::Void;
        }
        match self.classify_in_any_spelling(text) {
            Line::Text | Line::Caption if is_void_record(text) => Line::Void,
            line => line,
        }
    }

    fn classify_in_any_spelling(&self, text: &str) -> Line {
        let line = self.classify_as_written(text);
        let Some(respelled) = self.spelling.respelled(text) else { return line };
        // `5.0` also reads as three cells run together, but nobody writes blanks in two ways side by side.
        let is_float = text.contains(".0");
        if self.fits(&line) && !is_float {
            return line;
        }
        Some(self.classify_as_written(&respelled)).filter(|other| self.fits(other)).unwrap_or(line)
    }

    pub fn is_row(&self, text: &str) -> bool {
        self.is_sound_row(&self.classify(text))
    }

    /// The line up to its comment. In `#7 BOARD` and `Puzzle #7 BOARD` there is none.
    pub fn without_comment<'t>(&self, text: &'t str) -> &'t str {
        let is_serial = |after: &str| {
            let digits = after.bytes().take_while(u8::is_ascii_digit).count();
            let rest = after[digits..].trim_start_matches(['.', ')']);
            (1..=SERIAL_DIGITS).contains(&digits) && rest.starts_with(|c| self.spelling.is_separator(c))
        };
        let Some(first) = self.spelling.split(text).next() else { return text };
        let is_label = || self.spelling.run(first).is_none();
        // A row of empty fields may have a comment too.
        let before = &text[..offset_in(text, first)];
        let follows_fields = before.ends_with(' ') && delimiter(before).is_some() && first.starts_with('#');
        if opens_comment(first) && is_label() && !follows_fields {
            let second = self.spelling.split(text).nth(1);
            let is_numbered = text.trim_start().strip_prefix('#').is_some_and(is_serial)
                && second.is_some_and(|word| self.spelling.run(word).is_some());
            return if is_numbered { text } else { "" };
        }
        if !text.contains(['#', '/', '%']) {
            return text;
        }
        let comment = |mark: &str| {
            let (before, after) = text.split_once(mark)?;
            let is_symbol = mark.trim().contains(|c| self.spelling.is_in_a_symbol(c));
            let is_number = mark == " #" && is_serial(after) && is_label();
            (!is_symbol && !is_number).then_some(before)
        };
        [" #", " //", " %"].into_iter().filter_map(comment).min_by_key(|before| before.len()).unwrap_or(text)
    }

    fn classify_as_written(&self, text: &str) -> Line {
        let (text, is_doubtful) = self.spelling.settle_x(text);
        let (text, words) = (&*text, self.spelling.words(&text));
        if matches!(words[..], [_, word @ ("solution" | "solutions")] if self.spelling.word(word).is_none())
            && words[0].chars().count() < self.size.cells.max(SERIAL_DIGITS)
        {
            return Line::Text;
        }
        let line = self
            .border(text, &words)
            .or_else(|| self.candidates(&words))
            .or_else(|| self.whole_board(text))
            .unwrap_or_else(|| self.row(text, &words));
        let line = self.with_margins(line, text, &words);
        let line = self.with_sparse_fields(line, text, &words);
        match line {
            Line::Board(Ok(_)) | Line::Solution(_) if is_doubtful => Line::Board(Err(ambiguous_x())),
            Line::Row(_) if is_doubtful && self.fits(&line) => Line::row(Err(ambiguous_x())),
            _ if self.fits(&line) => line,
            _ => self.diagnose(line, text, &words),
        }
    }

    /// The likeliest reason why a line does not fit.
    fn diagnose(&self, line: Line, text: &str, words: &[&str]) -> Line {
        let digits = text.trim();
        let is_number =
            (1..=TITLE_DIGITS).contains(&digits.len()) && digits.bytes().all(|b| b.is_ascii_digit());
        match line {
            Line::Row(Row { readings: Ok(_), .. }) if self.is_title(words.first().unwrap_or(&"")) => {
                Line::Text
            }
            Line::Board(Err(_)) if self.lists_candidates(words, self.size.cells) => {
                Line::Board(Err(needs_pencilmarks()))
            }
            Line::Row(_) | Line::Board(Err(_))
                if self.row_lengths.iter().any(|&cells| self.lists_candidates(words, cells)) =>
            {
                Line::row(Err(needs_pencilmarks()))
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
}

/// Whether the fields start with a missing value, perhaps after an index.
fn is_void_record(text: &str) -> bool {
    let Some(delimiter) = delimiter(text) else { return false };
    let mut fields = text.split(delimiter).map(|field| field.trim().trim_matches('"')).peekable();
    fields.next_if(|first| is_index(first));
    fields.next().is_some_and(|field| !field.is_empty() && is_void(field))
}

fn ambiguous_x() -> InputError {
    InputError::new(
        "an `x` or `X` here may be a symbol or a blank",
        "write the symbol in the model's letter case, and `.` for a blank",
    )
}

fn needs_pencilmarks() -> InputError {
    InputError::advising(
        "some cells hold several symbols",
        "add {} if they are candidates; else give each cell one",
        [Advice::Pencilmarks],
    )
}
