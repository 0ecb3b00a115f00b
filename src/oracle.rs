//! The solution checker and the plain search. They read the [`Model`] directly and share nothing with
//! the compiler, so they are a witness against it.

use std::fmt;

use crate::board::{BLANK, Board, SymbolSet};
use crate::meter::{Meter, Visitor};
use crate::model::Model;

/// Two givens that rule each other out. It displays as a sentence that names both cells.
#[derive(Clone, Debug)]
pub struct Clash(String);

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Model {
    /// Whether the board is full and breaks nothing. This check shares no code with the engines.
    pub fn is_solution(&self, board: &Board) -> bool {
        self.fits(board) && !board.cells.contains(&BLANK) && self.clash(board).is_none()
    }

    /// The first place where the filled cells already break the model.
    ///
    /// ```
    /// let model = xsolve::Model::bundled("sudoku4")?;
    /// let clash = model.clash(&model.parse_board("1..1 .... .... ....")?).unwrap();
    /// assert_eq!(clash.to_string(), "r1c1 and r1c4 both hold 1 in row 1");
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    ///
    /// # Panics
    /// If the board does not fit this model.
    pub fn clash(&self, board: &Board) -> Option<Clash> {
        self.assert_fits(board);
        for group in &self.groups {
            let mut seen: SymbolSet = 0;
            for &cell in &group.cells {
                let symbol = board.cells[cell.index()];
                if symbol == BLANK {
                    continue;
                }
                if seen >> symbol & 1 == 1 {
                    let first = group.cells.iter().find(|other| board.cells[other.index()] == symbol)?;
                    let [first, second] = [*first, cell].map(|cell| self.layout.describe(cell));
                    let symbol = self.symbols.name(symbol);
                    return Some(Clash(format!("{first} and {second} both hold {symbol} in {}", group.name)));
                }
                seen |= 1 << symbol;
            }
        }
        None
    }
}

/// The plain search: cells in order, symbols in order, a used-flag per group and symbol, no look-ahead.
pub struct Dfs {
    groups_of: Vec<Vec<usize>>,
}

impl Dfs {
    pub fn new(model: &Model) -> Self {
        let mut groups_of = vec![Vec::new(); model.layout.len()];
        for (index, group) in model.groups.iter().enumerate() {
            group.cells.iter().for_each(|cell| groups_of[cell.index()].push(index));
        }
        Self { groups_of }
    }

    /// The puzzle's givens must not clash.
    pub fn search(&self, model: &Model, puzzle: &Board, meter: &mut Meter, visit: Visitor<u8>) {
        let symbols = model.symbols.len();
        let mut used = vec![false; model.groups.len() * symbols];
        let mark = |used: &mut [bool], cell: usize, symbol: usize, flag: bool| {
            self.groups_of[cell].iter().for_each(|group| used[group * symbols + symbol] = flag);
        };
        puzzle.filled().for_each(|(cell, symbol)| mark(&mut used, cell.index(), symbol.into(), true));
        let mut board = puzzle.cells.clone();
        let open: Vec<usize> = (0..board.len()).filter(|&cell| board[cell] == BLANK).collect();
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
                };
                if let Some(symbol) = (from..symbols).find(free) {
                    if !meter.node() {
                        return;
                    }
                    board[cell] = symbol as u8;
                    mark(&mut used, cell, symbol, true);
                    depth += 1;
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
