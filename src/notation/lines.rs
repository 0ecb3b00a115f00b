//! Hands each line to the literal or the table that it belongs to, or else to the grid.

use super::grid::Grid;
use super::layer_blocks::Blocks;
use super::line::{Grammar, Line, Queue};
use super::literal::{self, Literal};
use super::numbered::Numbered;
use super::saved::{ModelText, Progress};
use super::table::Table;
use super::value::Entry;
use crate::error::InputError;
use crate::text;

/// Everything that reads a line at a time, and the puzzles that are ready.
#[derive(Default)]
pub struct Lines {
    progress: Progress,
    model: ModelText,
    literal: Literal,
    table: Option<Table>,
    numbered: Numbered,
    grid: Grid,
    layers: Blocks,
    /// The line on which a document ended. If nothing else is on it, it is not an empty line.
    pub begun_line: usize,
    pub ready: Queue,
}

#[inline]
fn has_open_quote(line: &[u8]) -> bool {
    // Most files have no quotes, and seeking one is quicker than counting them.
    let Some(first) = memchr::memchr(b'"', line) else { return false };
    line[first..].iter().fold(false, |is_open, &byte| is_open ^ (byte == b'"'))
}

impl Lines {
    pub fn is_inside_something(&self) -> bool {
        self.progress.is_skipping
            || self.layers.is_open()
            || self.literal.is_open()
            || self.table.as_ref().is_some_and(Table::needs_every_line)
    }

    /// Says whether the input is worth reading on.
    #[inline]
    pub fn take(&mut self, grammar: &Grammar, number: usize, bytes: &[u8]) -> bool {
        let names_first = self.table.as_ref().is_some_and(Table::names_first);
        let is_free = !self.is_inside_something() && (grammar.column.is_none() || names_first);
        // A quote may open a field that goes on over the next lines.
        let is_whole = || !names_first || !has_open_quote(bytes);
        if is_free
            && is_whole()
            && let Some(plain) = grammar.plain(bytes, names_first)
        {
            self.grid.take_plain(grammar, number, plain, &mut self.ready);
            return true;
        }
        self.take_other(grammar, number, bytes)
    }

    #[inline(never)]
    fn take_other(&mut self, grammar: &Grammar, number: usize, bytes: &[u8]) -> bool {
        if bytes.contains(&0) {
            return self.refuse(grammar, number, bytes);
        } else if let Err(error) = self.model.check(bytes) {
            self.fail(grammar, error.on_line(number));
            return false;
        } else if number == self.begun_line && bytes.trim_ascii().is_empty() {
            return true;
        } else if bytes.is_empty() && !self.is_inside_something() {
            self.grid.take(grammar, number, Line::Text, &mut self.ready);
        } else {
            let written = String::from_utf8_lossy(bytes);
            let is_in_a_field = self.table.as_ref().is_some_and(Table::is_inside_quotes);
            if !is_in_a_field && self.layers.wants(grammar, &written) {
                self.close_grid(grammar);
                self.layers.take(grammar, number, &written, &mut self.ready);
                return true;
            }
            let earlier = self.ready.len();
            self.take_text(grammar, number, &written);
            // The fields of a record are classified without their line.
            let errors = self.ready.iter_mut().skip(earlier).filter_map(|item| item.as_mut().err());
            for error in errors.filter(|error| error.line() == Some(number)) {
                error.locate(|word| grammar.spelling.characters_before(&written, word));
            }
        }
        true
    }

    fn take_text(&mut self, grammar: &Grammar, number: usize, written: &str) {
        let text = &*grammar.spelling.plain(written);
        if self.literal.is_ended_by(grammar, text) {
            let entries = self.literal.close(grammar);
            self.deliver(grammar, entries);
        }
        if !self.literal.is_open() {
            if self.progress.skips(grammar, text) {
                return self.grid.take(grammar, number, Line::Text, &mut self.ready);
            }
            let mut entries = Vec::from_iter(self.numbered.take(grammar, number, text));
            let is_record = !entries.is_empty()
                || self.table.as_mut().is_some_and(|table| table.take(grammar, number, text, &mut entries));
            self.deliver(grammar, entries);
            if is_record {
                return;
            }
        }

        let mut line = grammar.classify(text);
        let is_comment = || grammar.without_comment(text).is_empty();
        if self.literal.is_open() || !grammar.is_sound_row(&line) && !is_comment() {
            if !self.literal.is_open() && literal::has_board_beside_brackets(grammar, text) {
                if !grammar.fits(&line) {
                    line = grammar.classify(&literal::without_brackets(text));
                }
            } else if let Some(entries) = self.literal.take(grammar, number, text) {
                return self.deliver(grammar, entries);
            }
        }
        if let Some(error) = line.error_mut() {
            error.locate(|word| grammar.spelling.characters_before(written, word));
        }
        match Table::with_header(grammar, text, &line).filter(|_| !is_comment()) {
            Some(table) => {
                if table.is_sure || self.table.as_ref().is_none_or(|earlier| !earlier.is_sure) {
                    self.table = Some(table);
                }
                self.grid.take(grammar, number, Line::Text, &mut self.ready);
            }
            None => self.grid.take_classified(grammar, number, line, text, &mut self.ready),
        }
    }

    pub fn deliver(&mut self, grammar: &Grammar, entries: impl IntoIterator<Item = Entry>) {
        for entry in entries {
            entry.deliver(grammar, &mut self.grid, &mut self.ready);
        }
    }

    /// Reports a line that is too long, or no text. Says whether the input is worth reading on.
    pub fn refuse(&mut self, grammar: &Grammar, number: usize, bytes: &[u8]) -> bool {
        let is_binary = bytes.contains(&0);
        let error = match is_binary {
            true if bytes.starts_with(b"PK") => InputError::new(
                "the file is a ZIP archive, as spreadsheets such as .xlsx and .ods are",
                "save the sheet as CSV, or unpack the archive",
            ),
            true => text::not_text(),
            false => InputError::limit("a puzzle line's length", "4 MiB", "put each puzzle on its own line"),
        };
        self.fail(grammar, error.on_line(number));
        // A stray zero byte spoils its line. At the start, or amid other bytes that are no text, it spoils the file.
        !is_binary || number > 1 && !String::from_utf8_lossy(bytes).contains(char::REPLACEMENT_CHARACTER)
    }

    pub fn fail(&mut self, grammar: &Grammar, error: InputError) {
        self.close(grammar);
        self.ready.push_back(Err(error));
    }

    pub fn close(&mut self, grammar: &Grammar) {
        self.layers.close(grammar, &mut self.ready);
        self.close_grid(grammar);
    }

    fn close_grid(&mut self, grammar: &Grammar) {
        let mut entries = self.literal.close(grammar);
        if let Some(table) = &mut self.table {
            table.close(grammar, &mut entries);
        }
        self.deliver(grammar, entries);
        self.grid.close(grammar, &mut self.ready);
    }
}
