//! Gathers rows into boards, so that a missing or faulty row spoils only its own puzzle.
//!
//! Borders and empty lines occur both inside boards and between them. A board is accepted only if
//! what follows it separates at least as strongly as anything inside it. Otherwise its rows came from
//! two puzzles, and they are cut apart at the strongest gap.

use std::collections::VecDeque;

use super::reader::NumberedBoard;
use super::size::Size;
use crate::board::BLANK;
use crate::{Board, InputError};

/// What lies between two rows, weakest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    Border,
    Text,
}

struct Row {
    line: usize,
    gap_before: Gap,
    readings: Result<Vec<Board>, InputError>,
    /// Whether it is nothing but delimiters.
    is_hollow: bool,
}

impl Row {
    fn cells(&self, length: usize) -> Result<&Board, InputError> {
        let readings = self.readings.as_ref().map_err(|error| error.clone().on_line(self.line))?;
        readings.iter().find(|reading| reading.cells.len() == length).ok_or_else(|| {
            let cause = format!(
                "the line has {} cells, but this row of the board has {length}",
                readings[0].cells.len()
            );
            InputError::new(cause, "give every cell, with `.` for a blank; or check --model")
                .on_line(self.line)
        })
    }
}

pub type Queue = VecDeque<Result<NumberedBoard, InputError>>;

/// The rows of the board being read.
pub struct Rows {
    lengths: Vec<usize>,
    rows: Vec<Row>,
    /// The gap since the last row.
    gap: Gap,
    /// A lone number: a title if rows follow it, and otherwise a puzzle that is far too short.
    number: Option<Row>,
    size: Size,
    /// Whether the latest rows spell their blanks out, so that a row of empty fields is no row.
    spells_blanks: bool,
    /// Whether a board ended right above the first row.
    follows_a_board: bool,
}

/// How a row writes its blanks.
#[derive(Clone, Copy, PartialEq)]
pub enum Fields {
    Filled,
    SomeEmpty,
    AllEmpty,
}

impl Rows {
    pub fn new(lengths: Vec<usize>, size: Size) -> Self {
        Self {
            lengths,
            rows: Vec::new(),
            gap: Gap::Text,
            number: None,
            size,
            spells_blanks: false,
            follows_a_board: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn push(
        &mut self,
        line: usize,
        readings: Result<Vec<Board>, InputError>,
        fields: Fields,
        out: &mut Queue,
    ) {
        self.number = None;
        let is_hollow = fields == Fields::AllEmpty;
        if is_hollow && self.spells_blanks {
            return self.gap(Gap::Text, out);
        } else if let Ok([reading, ..]) = readings.as_deref()
            && !is_hollow
            && reading.cells.contains(&BLANK)
        {
            self.spells_blanks = fields == Fields::Filled;
            self.rows.retain(|row| !row.is_hollow || fields != Fields::Filled);
        }
        if self.rows.is_empty() {
            self.follows_a_board = self.gap == Gap::None;
        } else if self.rows.len() == self.lengths.len() {
            self.give_up(self.strongest_gap().0, out);
        }
        self.rows.push(Row { line, gap_before: std::mem::take(&mut self.gap), readings, is_hollow });
        self.gap(Gap::None, out);
    }

    pub fn number(&mut self, line: usize, readings: Result<Vec<Board>, InputError>, out: &mut Queue) {
        self.gap(Gap::Text, out);
        if !self.rows.is_empty() {
            return self.push(line, readings, Fields::Filled, out);
        }
        self.close(out);
        // Collections often start with how many puzzles they hold.
        self.number = (line > 1).then_some(Row { line, gap_before: Gap::Text, readings, is_hollow: false });
    }

    pub fn gap(&mut self, gap: Gap, out: &mut Queue) {
        self.gap = self.gap.max(gap);
        if self.rows.len() == self.lengths.len() && self.gap >= self.strongest_gap().1 {
            let cells: Result<Vec<_>, _> =
                self.rows.iter().zip(&self.lengths).map(|(row, &n)| row.cells(n)).collect();
            let line = self.rows[0].line;
            out.push_back(cells.map(|cells| NumberedBoard { board: Board::joined(&cells), line }));
            self.rows.clear();
        }
    }

    /// Ends the board being read, because the input ended or a one-line board came.
    #[inline]
    pub fn close(&mut self, out: &mut Queue) {
        if let Some(number) = self.number.take() {
            self.rows.push(number);
        }
        if !self.rows.is_empty() {
            self.gap(Gap::Text, out);
            self.give_up(self.rows.len(), out);
        }
    }

    /// The last of the strongest gaps between the rows, and the row that follows it.
    fn strongest_gap(&self) -> (usize, Gap) {
        let gaps = self.rows.iter().map(|row| row.gap_before).enumerate().skip(1);
        gaps.max_by_key(|&(_, gap)| gap).unwrap_or((self.rows.len(), Gap::None))
    }

    /// Reports the first `count` rows as a puzzle cut short.
    fn give_up(&mut self, count: usize, out: &mut Queue) {
        let rows: Vec<Row> = self.rows.drain(..count).collect();
        let faults: Vec<_> =
            rows.iter().zip(&self.lengths).filter_map(|(row, &n)| row.cells(n).err()).collect();
        let (size, width) =
            (self.size, |row: &Row| row.readings.as_ref().map_or(0, |readings| readings[0].cells.len()));
        let (cells, given) = (size.cells, rows.iter().map(width).sum::<usize>());
        if rows.iter().all(|row| row.is_hollow) {
            // Spreadsheets end in empty rows.
            return;
        } else if rows.len() > 1
            && !faults.is_empty()
            && given != cells
            && (size.fitting)(given).is_some()
            && rows.iter().any(|row| (size.fitting)(width(row)).is_none())
        {
            return out.push_back(Err(size.error(given).on_line(rows[0].line)));
        } else if faults.len() == rows.len() {
            // Not one of them is a row, so each was meant as a board of its own.
            let error = |row: &Row| {
                row.readings.clone().err().unwrap_or_else(|| size.error(width(row))).on_line(row.line)
            };
            return out.extend(rows.iter().map(error).map(Err));
        }
        out.push_back(Err(faults.into_iter().next().unwrap_or_else(|| {
            let wanted = self.lengths.len();
            let cause = format!(
                "the puzzle has {given} cells in {count} row(s), but the model has {cells} in {wanted}"
            );
            let cure = if self.follows_a_board {
"a row may be missing or extra further up, which would spoil the puzzles after it: put an empty line after each puzzle"
} else { "add the missing rows, or check --model" };
InputError::new(cause, size.cure(given, cure)).on_line(rows[0].line)
        })));
    }
}
