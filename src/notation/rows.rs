//! Gathers rows into boards, so that a missing or faulty row spoils only its own puzzle.
//!
//! Borders and empty lines occur both inside boards and between them. A board is accepted only if
//! what follows it separates at least as strongly as anything inside it. Otherwise its rows came from
//! two puzzles, and they are cut apart at the strongest gap.

use std::collections::VecDeque;

use super::reader::NumberedBoard;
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
    readings: Result<Vec<Vec<u8>>, InputError>,
}

impl Row {
    fn cells(&self, length: usize) -> Result<&[u8], InputError> {
        let readings = self.readings.as_ref().map_err(|error| error.clone().on_line(self.line))?;
        readings.iter().map(Vec::as_slice).find(|cells| cells.len() == length).ok_or_else(|| {
            let cause =
                format!("the line has {} cells, but this row of the board has {length}", readings[0].len());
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
}

impl Rows {
    pub fn new(lengths: Vec<usize>) -> Self {
        Self { lengths, rows: Vec::new(), gap: Gap::None, number: None }
    }

    pub fn push(&mut self, line: usize, readings: Result<Vec<Vec<u8>>, InputError>, out: &mut Queue) {
        self.number = None;
        if self.rows.len() == self.lengths.len() {
            self.give_up(self.strongest_gap().0, out);
        }
        self.rows.push(Row { line, gap_before: std::mem::take(&mut self.gap), readings });
        self.gap(Gap::None, out);
    }

    pub fn number(&mut self, line: usize, readings: Result<Vec<Vec<u8>>, InputError>, out: &mut Queue) {
        self.gap(Gap::Text, out);
        if !self.rows.is_empty() {
            return self.push(line, readings, out);
        }
        self.close(out);
        // Collections often start with how many puzzles they hold.
        self.number = (line > 1).then_some(Row { line, gap_before: Gap::Text, readings });
    }

    pub fn gap(&mut self, gap: Gap, out: &mut Queue) {
        self.gap = self.gap.max(gap);
        if self.rows.len() == self.lengths.len() && self.gap >= self.strongest_gap().1 {
            let cells: Result<Vec<_>, _> =
                self.rows.iter().zip(&self.lengths).map(|(row, &n)| row.cells(n)).collect();
            let line = self.rows[0].line;
            out.push_back(cells.map(|cells| NumberedBoard { board: Board::new(cells.concat()), line }));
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
        let cells: usize = self.lengths.iter().sum();
        if faults.len() == rows.len() {
            // Not one of them is a row, so each was meant as a board of its own.
            out.extend(rows.into_iter().map(|row| {
                let cause = |size| format!("the puzzle has {size} cells, but the model has {cells}");
                let cure = "give every cell, with `.` for a blank; or check --model";
                let short = |readings: Vec<Vec<u8>>| InputError::new(cause(readings[0].len()), cure);
                Err(row.readings.map_or_else(|error| error, short).on_line(row.line))
            }));
            return;
        }
        out.push_back(Err(faults.into_iter().next().unwrap_or_else(|| {
            let (given, wanted) = (self.lengths[..count].iter().sum::<usize>(), self.lengths.len());
            let cause = format!(
                "the puzzle has {given} cells in {count} row(s), but the model has {cells} in {wanted}"
            );
            InputError::new(cause, "add the missing rows, or check --model").on_line(rows[0].line)
        })));
    }
}
