//! Reads a line whose cells each hold one symbol or a blank.

use super::line::{Grammar, Line};
use super::rows::Fields;
use crate::board::Board;

impl Grammar<'_> {
    pub(super) fn classify_cells(&self, text: &str, words: &[&str]) -> Line {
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
    pub(super) fn may_follow(&self, further: usize) -> bool {
        further <= 3 || (self.size.cells..=self.size.cells + 3).contains(&further)
    }
}
