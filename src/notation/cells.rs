//! Reads a line that is one row of a board, with one symbol or a blank in each cell.

use super::blanks::{Blanks, DASH, EMPTY, SPACE};
use super::line::{Grammar, Line, Row};
use super::spelling::delimiter;
use crate::board::Board;

/// The upright lines of a table or a drawn grid.
const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// A word of more characters than this is no slip of the finger.
const MISTYPED_CELL: usize = 2;

impl Grammar<'_> {
    /// A line that is only drawn. Dashes as many as a row's cells are left for the rows around them to decide.
    pub(super) fn border(&self, text: &str, words: &[&str]) -> Option<Line> {
        let is_drawn = |c: char| self.spelling.is_separator(c) || "-=+*.'~".contains(c);
        if words.is_empty() || !text.chars().all(is_drawn) {
            return None;
        }
        let runs: Option<Vec<Vec<u8>>> = words.iter().map(|word| self.spelling.run(word)).collect();
        let has_rule = ["--", "==", "~~", "+"].iter().any(|rule| text.contains(rule));
        match runs.map(|runs| runs.concat()) {
            Some(cells) if !cells.contains(&DASH) => None,
            Some(cells) if cells.iter().all(|&cell| cell == DASH) && self.is_row_length(cells.len()) => {
                Some(if cells.len() < self.size.cells {
                    Line::row(Ok(vec![Board::new(cells)]))
                } else {
                    Line::Border
                })
            }
            Some(_) => Some(Line::Border),
            None => has_rule.then_some(Line::Border),
        }
    }

    pub(super) fn row(&self, text: &str, words: &[&str]) -> Line {
        let runs: Vec<Vec<u8>> = words.iter().map_while(|word| self.spelling.run(word)).collect();
        if runs.len() < words.len() {
            return self.not_cells(text, words, runs.len());
        }
        let cells = runs.concat();
        if Blanks::of(&cells).has_stray_dash() {
            let bad = runs.iter().position(|run| run.contains(&DASH));
            return self.not_cells(text, words, bad.unwrap_or(0));
        }

        let mut readings = self.with_empty_fields(text);
        if words.is_empty() {
            // A row with a margin is longer, and one that lacks a field must not vanish.
            let is_nearly_a_row =
                |cells: usize| self.side().is_some_and(|side| side > 2 && cells + 1 >= side);
            let is_row = |cells: &Vec<u8>| self.is_row_length(cells.len()) || is_nearly_a_row(cells.len());
            if text.trim().is_empty() && !readings.iter().any(|cells| self.is_row_length(cells.len())) {
                return Line::Text;
            } else if !readings.iter().any(is_row) || self.is_board_sized(readings[0].len()) {
                return Line::Border;
            }
        } else if readings.is_empty() || !text.contains([',', ';']) {
            // Among separated cells, `10` is a wrong symbol, not two cells.
            let singles = runs.iter().filter(|run| run.len() == 1).count();
            let joined = runs.iter().position(|run| run.len() > 1);
            if let Some(joined) = joined.filter(|_| 2 * singles > runs.len()) {
                let wrong_symbol = || self.faulty(words.len(), self.spelling.unknown_symbol(words[joined]));
                return self.long_fault(words).unwrap_or_else(wrong_symbol);
            }
            // Tabs and bars may also be there only to line the cells up.
            readings.push(cells);
        }

        let size = readings[0].len();
        if self.is_board_sized(size) && !readings.iter().any(|cells| self.is_row_length(cells.len())) {
            let longest = runs.iter().map(Vec::len).max().filter(|&run| self.is_board_sized(run));
            return self
                .long_fault(words)
                .unwrap_or(Line::Board(Err(self.size.error(longest.unwrap_or(size)))));
        }
        Line::row(Ok(readings.into_iter().map(Board::new).collect()))
    }

    /// A row of mostly empty fields with a symbol or only short words in it is a row, sound or not, or else a title.
    pub(super) fn with_sparse_fields(&self, line: Line, text: &str, words: &[&str]) -> Line {
        let is_short = |word: &&str| word.chars().count() <= MISTYPED_CELL;
        let is_sparse = self
            .side_with_margins()
            .is_some_and(|side| (1..side).contains(&words.len()) && text.len() >= side);
        if !is_sparse {
            return line;
        }
        let fields = self.fields(text);
        let has_symbol = fields.iter().any(|field| !field.is_empty() && self.spelling.word(field).is_some());
        if self.side() != Some(fields.len()) || !has_symbol && !words.iter().all(is_short) {
            return line;
        }
        let bad = words.iter().position(|word| self.spelling.word(word).is_none());
        let may_be_a_title = !fields[0].is_empty() && (words.len() == 1 || bad == Some(0));
        match (line, bad) {
            (Line::Row(row), _) => Line::Row(Row { may_be_a_title, ..row }),
            (Line::Text, Some(bad)) => {
                let readings = Err(self.spelling.unknown_symbol(words[bad]));
                Line::Row(Row { readings, framed: Vec::new(), may_be_a_title })
            }
            (line, _) => line,
        }
    }

    /// The line as the fields of a spreadsheet or a table, trimmed.
    pub(super) fn fields<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let trim = |field: &'t str| field.trim_matches(|c| self.spelling.is_separator(c));
        // Tabs beside as many bars only line the cells up.
        let is_padding = || text.matches('\t').count() <= 2 * text.matches(BARS).count();
        match delimiter(text).filter(|&delimiter| delimiter != '\t' || !is_padding()) {
            Some(delimiter) => text.split(delimiter).map(trim).collect(),
            None => self.between_bars(text).into_iter().map(trim).collect(),
        }
    }

    fn between_bars<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let is_bar = |c: char| BARS.contains(&c) && self.spelling.is_separator(c);
        let text = text.trim();
        if !text.contains(is_bar) {
            return Vec::new();
        }
        let text = text.strip_prefix(is_bar).unwrap_or(text);
        text.strip_suffix(is_bar).unwrap_or(text).split(is_bar).collect()
    }

    /// The readings in which an empty field is a blank.
    fn with_empty_fields(&self, text: &str) -> Vec<Vec<u8>> {
        let as_cells = |fields: &[&str]| fields.iter().map(|field| self.spelling.word(field)).collect();
        let fields: Option<Vec<u8>> = as_cells(&self.fields(text));
        let by_position = self.by_position(text);
        // Boxes of several cells are no fields.
        let are_cells = |cells: &Vec<u8>| by_position.is_none() || self.is_row_length(cells.len());
        let mut readings = Vec::from_iter(fields.filter(|cells| cells.contains(&EMPTY) && are_cells(cells)));
        // A delimiter may close the last field instead of opening another. Where empty fields are blanks, that
        // is a margin, which every row must have.
        if let [fields] = &readings[..]
            && let [closed @ .., EMPTY] = &fields[..]
            && text.trim_end().ends_with([',', ';'])
            && (!closed.contains(&EMPTY) || self.side_with_margins().is_none())
        {
            readings.push(closed.to_vec());
        }
        readings.extend(by_position);
        readings
    }

    /// A drawn row with spaces for blanks, such as `| 5 3   |   7   |       |` or `|53 | 7 |   |`.
    fn by_position(&self, text: &str) -> Option<Vec<u8>> {
        let mut boxes = self.between_bars(text);
        // A double bar stands between boxes.
        boxes.retain(|field| !field.is_empty());
        let width = boxes.first()?.chars().count();
        let cells_in_a_box = self.side()? / boxes.len();
        let is_padded = width == 2 * cells_in_a_box + 1;
        if cells_in_a_box * boxes.len() != self.side()? || !is_padded && width != cells_in_a_box {
            return None;
        }
        let mut cells = Vec::new();
        for field in boxes {
            if field.chars().count() != width {
                return None;
            }
            for (place, c) in field.chars().enumerate() {
                match c {
                    ' ' if is_padded && place % 2 == 0 => {}
                    _ if is_padded && place % 2 == 0 => return None,
                    ' ' => cells.push(SPACE),
                    _ => cells.push(self.spelling.character(c)?),
                }
            }
        }
        // Where blanks are spelled out, a space is a cell that is missing.
        let blanks = Blanks::of(&cells);
        (blanks.has(SPACE) && blanks.count() == 1).then_some(cells)
    }
}
