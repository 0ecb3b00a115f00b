//! Gathers rows into boards, so that a missing or faulty row spoils only its own puzzle.
//!
//! Borders and empty lines occur both inside boards and between them. A board is accepted only if
//! what follows it separates at least as strongly as anything inside it. Otherwise its rows came from
//! two puzzles, and they are cut apart at the strongest gap.

use super::blanks::{self, DASH, EMPTY, SPACE, ZERO};
use super::line::{Grammar, NumberedBoard, Queue, Row};
use super::margins;
use crate::board::Board;
use crate::error::{Advice, InputError};

/// What lies between two rows, weakest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    Border,
    Text,
}

/// `1 2` is no ruler, but `1 2 3 4` may be.
const SHORTEST_RULER: usize = 4;

/// What a row may be instead.
#[derive(Clone, Copy, PartialEq)]
pub enum Spare {
    /// Nothing but blanks with this mark.
    AllBlank(u8),
    /// The numbers of the columns.
    Ruler {
        from_zero: bool,
    },
    Title,
}

fn spare(row: &Row) -> Option<Spare> {
    if row.may_be_a_title {
        return Some(Spare::Title);
    }
    let cells = &row.readings.as_ref().ok()?[0].cells[..];
    if let Some(mark) = [EMPTY, DASH, SPACE].into_iter().find(|&mark| cells.iter().all(|&cell| cell == mark))
    {
        return Some(Spare::AllBlank(mark));
    }
    // A ruler has empty fields over the margins.
    let mut cells = cells;
    while let [EMPTY, inner @ ..] | [inner @ .., EMPTY] = cells
        && !row.framed.is_empty()
    {
        cells = inner;
    }
    let from_zero = cells[0] == ZERO;
    let counts =
        cells[usize::from(from_zero)..].iter().zip(0..).all(|(&cell, symbol)| usize::from(cell) == symbol);
    (counts && cells.len() >= SHORTEST_RULER).then_some(Spare::Ruler { from_zero })
}

pub struct PlacedRow {
    pub line: usize,
    pub gap_before: Gap,
    pub spare: Option<Spare>,
    row: Row,
}

impl PlacedRow {
    pub fn new(line: usize, gap_before: Gap, row: Row) -> Self {
        Self { line, gap_before, spare: spare(&row), row }
    }

    /// The cells that show how the row spells its blanks: without a margin, if it may have one.
    pub fn likeliest_cells(&self) -> &[u8] {
        let framed = self.row.framed.iter().map(|framed| &framed.cells);
        let readings = self.row.readings.iter().flatten();
        let side = framed.clone().next().map(|first| first.cells.len());
        let mut readings =
            readings.chain(framed).filter(|reading| side.is_none_or(|side| reading.cells.len() == side));
        readings.next().map_or(&[], |reading| &reading.cells)
    }

    fn width(&self) -> usize {
        self.row.readings.as_ref().map_or(0, |readings| readings[0].cells.len())
    }

    fn cells(&self, length: usize) -> Result<&Board, InputError> {
        let readings = self.row.readings.as_ref().map_err(|error| error.clone().on_line(self.line))?;
        readings.iter().find(|reading| reading.cells.len() == length).ok_or_else(|| {
            let cause =
                format!("the line has {} cells, but this row of the board has {length}", self.width());
            let cure = "give every cell, with `.` for a blank; or check {}";
            InputError::advising(cause, cure, [Advice::Model(None)]).on_line(self.line)
        })
    }
}

/// The rows of the board being read.
#[derive(Default)]
pub struct Rows {
    pub rows: Vec<PlacedRow>,
}

impl Rows {
    pub fn push(&mut self, grammar: &Grammar, row: PlacedRow, out: &mut Queue) {
        self.end_at(grammar, row.gap_before, out);
        if self.rows.len() == grammar.row_lengths.len() {
            self.give_up(grammar, self.strongest_gap().0, out);
        }
        self.rows.push(row);
        self.end_at(grammar, Gap::None, out);
    }

    /// Hands the board over, if it is whole and `gap` is strong enough to end it.
    #[inline]
    pub fn end_at(&mut self, grammar: &Grammar, gap: Gap, out: &mut Queue) {
        if self.rows.len() == grammar.row_lengths.len() && gap >= self.strongest_gap().1 {
            let line = self.rows[0].line;
            let board = self.board(grammar).map_err(|error| match error.line() {
                Some(_) => error,
                None => error.on_line(line),
            });
            out.push_back(board.map(|board| NumberedBoard { board, line }));
            self.rows.clear();
        }
    }

    fn board(&self, grammar: &Grammar) -> Result<Board, InputError> {
        let cells = self.rows.iter().zip(&grammar.row_lengths).map(|(row, &length)| row.cells(length));
        let mut board = cells.collect::<Result<Vec<_>, _>>().map(|cells| Board::joined(&cells));
        if !self.rows[0].row.framed.is_empty() {
            let rows: Vec<&Row> = self.rows.iter().map(|placed| &placed.row).collect();
            board = margins::board(&rows, board);
        }
        blanks::settled(board?, grammar.spelling.symbols)
    }

    /// Ends the board being read, whole or not.
    #[inline]
    pub fn close(&mut self, grammar: &Grammar, out: &mut Queue) {
        if !self.rows.is_empty() {
            self.end_at(grammar, Gap::Text, out);
            self.give_up(grammar, self.rows.len(), out);
        }
    }

    /// The last of the strongest gaps between the rows, and the row that follows it.
    fn strongest_gap(&self) -> (usize, Gap) {
        let gaps = self.rows.iter().map(|row| row.gap_before).enumerate().skip(1);
        gaps.max_by_key(|&(_, gap)| gap).unwrap_or((self.rows.len(), Gap::None))
    }

    /// Reports the first `count` rows as a puzzle cut short.
    fn give_up(&mut self, grammar: &Grammar, count: usize, out: &mut Queue) {
        let rows: Vec<PlacedRow> = self.rows.drain(..count).collect();
        let Some(first) = rows.first() else { return };
        let size = grammar.size;
        let unframed = rows.iter().zip(&grammar.row_lengths).filter(|(row, _)| row.row.framed.is_empty());
        let faults: Vec<InputError> = unframed.filter_map(|(row, &length)| row.cells(length).err()).collect();
        let given: usize = rows.iter().map(|row| row.width().max(row.likeliest_cells().len())).sum();

        let is_another_model = rows.len() > 1
            && !faults.is_empty()
            && given != size.cells
            && size.fitting(given).is_some()
            && rows.iter().any(|row| size.fitting(row.width()).is_none());
        if is_another_model {
            out.push_back(Err(size.error(given).on_line(first.line)));
        } else if faults.len() == rows.len() {
            // Not one of them is a row, so each was meant as a board of its own.
            let error = |row: &PlacedRow| {
                let fault = row.row.readings.clone().err();
                fault.unwrap_or_else(|| size.error(row.width())).on_line(row.line)
            };
            out.extend(rows.iter().map(error).map(Err));
        } else {
            let fault = faults.into_iter().next();
            out.push_back(Err(fault.unwrap_or_else(|| too_few_rows(grammar, &rows, given))));
        }
    }
}

fn too_few_rows(grammar: &Grammar, rows: &[PlacedRow], given: usize) -> InputError {
    let cause = format!(
        "the puzzle has {given} cells in {} row(s), but the model has {} in {}",
        rows.len(),
        grammar.size.cells,
        grammar.row_lengths.len()
    );
    let follows_a_board = rows[0].gap_before == Gap::None;
    let error = if follows_a_board {
        let cure = "a row may be missing or extra further up, which would spoil the puzzles after it: \
                    put an empty line after each puzzle";
        InputError::new(cause, cure)
    } else {
        InputError::advising(cause, "add the missing rows, or check {}", [Advice::Model(None)])
    };
    error.on_line(rows[0].line)
}
