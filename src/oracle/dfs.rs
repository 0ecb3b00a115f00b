//! The plain search of a model.

use super::checks::Scratch;
use crate::board::{BLANK, Board};
use crate::meter::{Meter, Visitor};
use crate::model::Model;

/// The plain search: cells in order, symbols in order, a used-flag per group and symbol, no look-ahead.
/// A rule is evaluated when the last of its cells is filled.
pub struct Dfs {
    groups_of: Vec<Vec<usize>>,
}

impl Dfs {
    pub fn new(model: &Model) -> Self {
        let mut groups_of = vec![Vec::new(); model.layout.total()];
        for (index, cells) in model.distinct_sets().enumerate() {
            cells.iter().for_each(|cell| groups_of[cell.index()].push(index));
        }
        Self { groups_of }
    }

    /// The puzzle's givens must not clash.
    pub fn search(&self, model: &Model, puzzle: &Board, meter: &mut Meter, visit: Visitor<u8>) {
        let symbols = model.most_symbols();
        let mut used = vec![false; model.distinct_sets().count() * symbols];
        let mark = |used: &mut [bool], cell: usize, symbol: usize, flag: bool| {
            self.groups_of[cell].iter().for_each(|group| used[group * symbols + symbol] = flag);
        };
        puzzle.filled().for_each(|(cell, symbol)| mark(&mut used, cell.index(), symbol.into(), true));
        let mut board = puzzle.cells.clone();
        let open: Vec<usize> = (0..board.len()).filter(|&cell| board[cell] == BLANK).collect();
        let mut checks_at = vec![Vec::new(); board.len()];
        for check in model.checks() {
            let last = check.cells().map(|cell| cell.index()).filter(|&cell| board[cell] == BLANK).max();
            if let Some(last) = last {
                checks_at[last].push(check);
            }
        }
        let sizes: Vec<usize> = model.layout.all_cells().map(|cell| model.values_at(cell).len()).collect();
        let mut scratch = Scratch::default();
        let mut depth = 0;
        loop {
            if let Some(&cell) = open.get(depth) {
                let mut from = 0;
                if board[cell] != BLANK {
                    mark(&mut used, cell, board[cell].into(), false);
                    from = usize::from(board[cell]) + 1;
                }
                let free = |&symbol: &usize| {
                    self.groups_of[cell].iter().all(|group| !used[group * symbols + symbol])
                        && puzzle.marks.as_ref().is_none_or(|marks| marks[cell] >> symbol & 1 == 1)
                };
                if let Some(symbol) = (from..sizes[cell]).find(free) {
                    if !meter.node() {
                        return;
                    }
                    board[cell] = symbol as u8;
                    mark(&mut used, cell, symbol, true);
                    depth += usize::from(
                        checks_at[cell].iter().all(|check| check.passes(model, &board, &mut scratch)),
                    );
                    continue;
                }
                board[cell] = BLANK;
            } else if !meter.solution(|| visit(&board)) {
                return;
            }
            let Some(previous) = depth.checked_sub(1) else { return };
            depth = previous;
        }
    }
}
