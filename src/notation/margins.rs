//! Labels and empty columns beside the rows of a grid.

use super::line::{Framed, Grammar, Line, Row};
use crate::board::Board;
use crate::error::InputError;

/// A spreadsheet with more empty columns than this is more likely to hold a board of another size.
const WIDEST_MARGINS: usize = 26;

impl Grammar<'_> {
    /// Adds the readings that leave a margin out.
    pub(super) fn with_margins(&self, line: Line, text: &str, words: &[&str]) -> Line {
        let Some(side) = self.side_with_margins() else { return line };
        let is_settled = match &line {
            Line::Row(row) => row.readings.as_ref().is_ok_and(|readings| readings[0].cells.len() == side),
            Line::Text | Line::Board(Err(_)) => words.is_empty() || text.len() < side,
            _ => true,
        };
        if is_settled {
            return line;
        }

        let fields = self.fields(text);
        let mut framed = self.framed_fields(&fields, side);
        if !fields.contains(&"") || !text.contains([',', ';']) {
            framed.extend(self.framed_words(words, side));
        }
        match line {
            Line::Text if framed.is_empty() && self.cells_of(&words[1..], side).is_some() => Line::Caption,
            _ if framed.is_empty() => line,
            Line::Row(row) => Line::Row(Row { framed, ..row }),
            Line::Board(Err(error)) => Line::Row(Row { readings: Err(error), framed, may_be_a_title: false }),
            _ => {
                let readings = Err(self.spelling.unknown_symbol(words[0]));
                Line::Row(Row { readings, framed, may_be_a_title: false })
            }
        }
    }

    fn framed_fields(&self, fields: &[&str], side: usize) -> Vec<Framed> {
        let extra = fields.len().saturating_sub(side);
        if !(1..=WIDEST_MARGINS).contains(&extra) {
            return Vec::new();
        }
        let frame = |before: usize| {
            let (left, rest) = fields.split_at(before);
            let (middle, right) = rest.split_at(side);
            let label = label_of(left, right)?;
            let cells = middle.iter().map(|field| self.spelling.word(field)).collect::<Option<_>>()?;
            Some(Framed { margin: (before, right.len()), label, cells: Board::new(cells) })
        };
        (0..=extra).filter_map(frame).collect()
    }

    fn framed_words(&self, words: &[&str], side: usize) -> Vec<Framed> {
        let words = match words {
            [first, rest @ ..] if first.eq_ignore_ascii_case("row") => rest,
            _ => words,
        };
        let frame = |margin: (usize, usize)| {
            let (left, rest) = words.split_at_checked(margin.0)?;
            let (middle, right) = rest.split_at(rest.len().checked_sub(margin.1)?);
            let label = label_of(left, right)?;
            Some(Framed { margin, label, cells: self.cells_of(middle, side)? })
        };
        [(1, 0), (0, 1), (1, 1)].into_iter().filter_map(frame).collect()
    }

    /// The words as a row of `side` cells.
    fn cells_of(&self, words: &[&str], side: usize) -> Option<Board> {
        if let Some(Line::Row(row)) = self.candidates(words) {
            return row.readings.ok()?.pop().filter(|read| read.cells.len() == side);
        }
        let runs: Vec<Vec<u8>> = words.iter().map(|word| self.spelling.run(word)).collect::<Option<_>>()?;
        let is_even = runs.iter().all(|run| run.len() * runs.len() == side);
        (is_even && !runs.is_empty()).then(|| Board::new(runs.concat()))
    }
}

/// The row's number, if the margins hold one. The outer `None` means that they hold something else.
fn label_of(left: &[&str], right: &[&str]) -> Option<Option<usize>> {
    let mut label = None;
    for margin in [left, right] {
        let mut written = margin.iter().filter(|field| !field.is_empty());
        let Some(first) = written.next() else { continue };
        let number = ordinal(first)?;
        if written.next().is_some() || label.is_some_and(|other| other != number) {
            return None;
        }
        label = Some(number);
    }
    Some(label)
}

/// The place that a label such as `3`, `C`, `r3` or `3)` stands for.
fn ordinal(label: &str) -> Option<usize> {
    let label = label.trim_end_matches([')', '.']);
    if let &[letter] = label.as_bytes()
        && letter.is_ascii_alphabetic()
    {
        return Some(usize::from(letter.to_ascii_lowercase() - b'a') + 1);
    }
    label.trim_start_matches(|c: char| c.is_alphabetic() || c == '_' || c == ' ').parse().ok()
}

/// The board that the rows make: as they stand, or without a margin that they share.
pub fn board(rows: &[&Row], as_written: Result<Board, InputError>) -> Result<Board, InputError> {
    let mut boards: Vec<Board> =
        rows[0].framed.iter().filter_map(|first| without(first.margin, rows)).collect();
    if boards.is_empty() {
        return as_written;
    }
    boards.extend(as_written);
    boards.dedup();
    match boards.pop() {
        Some(board) if boards.is_empty() => Ok(board),
        _ => Err(InputError::new(
            "the grid has a column too many, and the extra one may be on either side",
            "remove the extra column; or write `0` or `.` in every blank",
        )),
    }
}

fn without(margin: (usize, usize), rows: &[&Row]) -> Option<Board> {
    let framed = rows.iter().map(|row| row.framed.iter().find(|framed| framed.margin == margin));
    let framed: Vec<&Framed> = framed.collect::<Option<_>>()?;
    let follows = |above: &&Framed, below: &&Framed| match (above.label, below.label) {
        (None, None) => true,
        // Lettered rows often leave out I, which looks like a 1.
        (Some(8), Some(10)) => true,
        (Some(above), Some(below)) => above.abs_diff(below) == 1,
        _ => false,
    };
    let labels: Vec<Option<usize>> = framed.iter().map(|framed| framed.label).collect();
    let is_ordered = labels.is_sorted() || labels.iter().rev().is_sorted();
    let cells: Vec<&Board> = framed.iter().map(|framed| &framed.cells).collect();
    (is_ordered && framed.is_sorted_by(follows)).then(|| Board::joined(&cells))
}
