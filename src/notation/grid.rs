//! Turns a run of lines into puzzles, holding back those whose meaning depends on what follows.

use std::mem::take;

use super::faults::{missing_puzzle, unreadable_link};
use super::line::{Grammar, Line, NumberedBoard, Queue, Row};
use super::plain::Plain;
use super::rows::{Gap, PlacedRow, Rows, Spare};
use super::spares::{self, Block};
use crate::board::{BLANK, Board};
use crate::error::InputError;

/// The most rows that wait for the end of their block, which keeps memory flat.
const BLOCK_ROWS: usize = 1 << 14;

pub struct Grid {
    /// Lines of one width that fit nothing. As many as they are wide make one puzzle of another size.
    misfits: Vec<(usize, Line)>,
    misfit_width: usize,
    /// Rows from the start of a board on, once one of them may be a spare.
    block: Vec<PlacedRow>,
    rows: Rows,
    /// The gap since the last row.
    gap: Gap,
    /// A lone number: a title if rows follow it, and otherwise a puzzle that is far too short.
    number: Option<PlacedRow>,
    /// A board labelled as a solution, whose puzzle may come next.
    solution: Option<NumberedBoard>,
    /// Links and voids, which are errors if a one-line board comes next.
    stand_ins: Vec<InputError>,
    /// How many captions have come one after another.
    captions: usize,
    /// Whether the last puzzle was on one line and, if so, whether its solution may follow.
    awaits_solution: Option<bool>,
    /// Whether the very last line was a board.
    follows_a_board: bool,
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            misfits: Vec::new(),
            misfit_width: 0,
            block: Vec::new(),
            rows: Rows::default(),
            gap: Gap::Text,
            number: None,
            solution: None,
            stand_ins: Vec::new(),
            captions: 0,
            awaits_solution: None,
            follows_a_board: false,
        }
    }
}

impl Grid {
    pub fn take_text(&mut self, grammar: &Grammar, number: usize, text: &str, out: &mut Queue) {
        self.take_classified(grammar, number, grammar.classify(text), text, out);
    }

    /// Holds back a line that may be a row of a grid of another size.
    pub fn take_classified(
        &mut self,
        grammar: &Grammar,
        number: usize,
        line: Line,
        text: &str,
        out: &mut Queue,
    ) {
        let is_misfit = match &line {
            Line::Row(row) => !grammar.fits_a_row(row) && !self.may_start_a_framed_grid(row),
            Line::Board(Err(_)) | Line::Number(_) => true,
            Line::Border if !self.misfits.is_empty() => return,
            _ => false,
        };
        let width = if is_misfit { grammar.width(text) } else { 0 };
        if width != self.misfit_width {
            self.release_misfits(grammar, out);
        }
        if self.has_rows() || grammar.is_row_length(width) || !grammar.size.may_be_a_side(width) {
            return self.place(grammar, number, line, out);
        }
        self.follows_a_board = false;
        self.misfit_width = width;
        self.misfits.push((number, line));
        if self.misfits.len() == width {
            let first = take(&mut self.misfits)[0].0;
            self.place(grammar, first, Line::Board(Err(grammar.size.error(width * width))), out);
        }
    }

    /// As [`take`](Self::take), but a board that follows a board has nothing to wait for.
    #[inline]
    pub fn take_plain(&mut self, grammar: &Grammar, line: usize, plain: Plain, out: &mut Queue) {
        match plain {
            Plain::Board { board, has_blanks } if self.follows_a_board => {
                self.awaits_solution = Some(has_blanks);
                out.push_back(Ok(NumberedBoard { board, line }));
            }
            Plain::Board { board, .. } => self.take(grammar, line, Line::Board(Ok(board)), out),
            Plain::Row(cells) => self.take(grammar, line, Line::row(Ok(vec![cells])), out),
        }
    }

    /// Takes a line that is known to be no misfit.
    pub fn take(&mut self, grammar: &Grammar, number: usize, line: Line, out: &mut Queue) {
        self.release_misfits(grammar, out);
        self.place(grammar, number, line, out);
    }

    /// Takes a lone number for the title of what comes next.
    pub fn accept_title(&mut self) {
        self.number = None;
    }

    /// Ends the board being read, because the input ended or something other than a row came.
    #[inline]
    pub fn close(&mut self, grammar: &Grammar, out: &mut Queue) {
        self.release_misfits(grammar, out);
        if let Some(solution) = self.solution.take() {
            out.push_back(Ok(solution));
        }
        if !self.block.is_empty() {
            self.settle(grammar, self.block.len(), out);
        }
        if let Some(number) = self.number.take() {
            self.rows.rows.push(number);
        }
        self.rows.close(grammar, out);
        self.gap = Gap::Text;
    }

    fn has_rows(&self) -> bool {
        !self.rows.rows.is_empty() || !self.block.is_empty()
    }

    fn may_start_a_framed_grid(&self, row: &Row) -> bool {
        self.misfits.is_empty() && row.framed.iter().any(|framed| framed.label.is_none_or(|label| label <= 1))
    }

    #[inline]
    fn release_misfits(&mut self, grammar: &Grammar, out: &mut Queue) {
        if !self.misfits.is_empty() {
            for (number, line) in take(&mut self.misfits) {
                self.place(grammar, number, line, out);
            }
        }
    }

    fn place(&mut self, grammar: &Grammar, number: usize, line: Line, out: &mut Queue) {
        self.follows_a_board = matches!(line, Line::Board(_));
        match line {
            Line::Board(board) => self.board(grammar, number, board, out),
            Line::Solution(_) if self.awaits_solution == Some(true) => self.awaits_solution = Some(false),
            Line::Solution(board) => {
                self.close(grammar, out);
                self.solution = Some(NumberedBoard { board, line: number });
            }
            Line::Row(row) => self.row(grammar, number, row, out),
            Line::Number(row) => self.lone_number(grammar, number, row, out),
            Line::Caption => self.caption(grammar, number, out),
            Line::Link if self.awaits_solution.is_some() => {
                self.stand_in(grammar, unreadable_link().on_line(number), out)
            }
            Line::Void if self.awaits_solution.is_some() => {
                self.board(grammar, number, Err(missing_puzzle()), out)
            }
            Line::Void => self.stand_in(grammar, missing_puzzle().on_line(number), out),
            Line::Border => self.widen_gap(grammar, Gap::Border, out),
            Line::Link | Line::Text => self.widen_gap(grammar, Gap::Text, out),
        }
    }

    #[inline]
    fn board(&mut self, grammar: &Grammar, line: usize, board: Result<Board, InputError>, out: &mut Queue) {
        let has_blanks = board.as_ref().map_or(true, |board| board.cells.contains(&BLANK));
        let had_solution = self.solution.take_if(|_| has_blanks).is_some();
        self.close(grammar, out);
        if !self.stand_ins.is_empty() {
            out.extend(self.stand_ins.drain(..).map(Err));
        }
        self.captions = 0;
        self.awaits_solution = Some(has_blanks && !had_solution);
        out.push_back(board.map(|board| NumberedBoard { board, line }).map_err(|error| error.on_line(line)));
    }

    fn stand_in(&mut self, grammar: &Grammar, error: InputError, out: &mut Queue) {
        if self.stand_ins.len() < BLOCK_ROWS {
            self.stand_ins.push(error);
        }
        self.widen_gap(grammar, Gap::Text, out);
    }

    fn row(&mut self, grammar: &Grammar, line: usize, row: Row, out: &mut Queue) {
        out.extend(self.solution.take().map(Ok));
        self.number = None;
        self.stand_ins.clear();
        self.captions = 0;
        self.awaits_solution = None;
        let row = PlacedRow::new(line, take(&mut self.gap), row);
        if self.block.is_empty() {
            if row.spare.is_none() {
                return self.rows.push(grammar, row, out);
            }
            self.block = take(&mut self.rows.rows);
        }
        self.block.push(row);
        let height = grammar.row_lengths.len();
        if self.block.len() >= BLOCK_ROWS + 2 * height {
            self.settle(grammar, self.early_cut(height), out);
        }
    }

    fn lone_number(&mut self, grammar: &Grammar, line: usize, row: Row, out: &mut Queue) {
        self.widen_gap(grammar, Gap::Text, out);
        if self.block.iter().all(|row| row.spare.is_some()) {
            self.settle(grammar, self.block.len(), out);
        }
        if self.has_rows() {
            return self.row(grammar, line, row, out);
        }
        self.close(grammar, out);
        // Collections often start with how many puzzles they hold.
        self.number = (line > 1).then(|| PlacedRow::new(line, Gap::Text, row));
    }

    fn caption(&mut self, grammar: &Grammar, line: usize, out: &mut Queue) {
        self.widen_gap(grammar, Gap::Text, out);
        self.captions += 1;
        if self.captions == grammar.row_lengths.len() {
            let error = InputError::new(
                "each row of the grid that ends here has a word in front of it",
                "remove the words, or number the rows in order",
            );
            self.board(grammar, line, Err(error), out);
        }
    }

    fn widen_gap(&mut self, grammar: &Grammar, gap: Gap, out: &mut Queue) {
        self.gap = self.gap.max(gap);
        // Where every row has an empty line after it, one more does not end the block.
        let ends_block = self.gap == Gap::Text
            && self.block.len() >= grammar.row_lengths.len()
            && self.block.last().is_some_and(|row| row.gap_before < Gap::Text);
        if ends_block {
            self.settle(grammar, self.block.len(), out);
        }
        self.rows.end_at(grammar, self.gap, out);
    }

    /// Where to cut a block that goes on: the last end of a run of rows that leaves whole boards above it.
    fn early_cut(&self, height: usize) -> usize {
        let ends_a_run =
            |&cut: &usize| self.block[cut].spare.is_some() && self.block[cut - 1].spare.is_none();
        let cuts = (self.block.len() / 2..self.block.len()).rev().filter(ends_a_run);
        let sound = cuts.take(height).find(|&cut| Block::new(&self.block[..cut], height).kept().is_ok());
        let header = usize::from(self.block[0].spare == Some(Spare::Ruler { from_zero: true }));
        sound.unwrap_or(self.block.len() - (self.block.len() - header) % height)
    }

    /// Decides which of the block's first `count` rows are spares, and passes the others on.
    fn settle(&mut self, grammar: &Grammar, count: usize, out: &mut Queue) {
        let height = grammar.row_lengths.len();
        let mut rows = spares::without_borders(self.block.drain(..count).collect());
        if rows.is_empty() {
            return;
        }
        // A fault in one grid must not spoil those that a title or an empty line sets apart from it.
        let is_sound = Block::new(&rows, height).kept().is_ok();
        let parts = rows.chunk_by(|_, next| is_sound || next.gap_before < Gap::Text).map(<[_]>::len);
        let parts: Vec<usize> = parts.collect();
        let mut rows = rows.drain(..);
        for length in parts {
            self.pass_on(grammar, rows.by_ref().take(length).collect(), out);
        }
        // What stood after the last row is known only to be at least a border.
        self.rows.end_at(grammar, Gap::Border, out);
    }

    fn pass_on(&mut self, grammar: &Grammar, rows: Vec<PlacedRow>, out: &mut Queue) {
        let has_spares = rows.iter().any(|row| row.spare.is_some());
        let block = Block::new(&rows, grammar.row_lengths.len());
        let kept = match if has_spares { block.kept() } else { Ok(vec![true; rows.len()]) } {
            Ok(kept) => kept,
            Err(error) => {
                self.rows.close(grammar, out);
                return out.push_back(Err(error));
            }
        };
        let mut gap = Gap::None;
        for (mut row, is_kept) in rows.into_iter().zip(kept) {
            gap = gap.max(row.gap_before);
            if is_kept {
                row.gap_before = take(&mut gap);
                self.rows.push(grammar, row, out);
            } else {
                gap = gap.max(Gap::Border);
            }
        }
    }
}
