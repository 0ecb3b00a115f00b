//! Checks a board against its model.

use std::fmt;

use super::checks::{Check, Scratch, checks};
use crate::board::{BLANK, Board, Cell, SymbolSet};
use crate::model::expr::{Fault, Op, Term, Value};
use crate::model::{Model, Rule};

/// Givens that rule each other out. It displays as a sentence that names their cells.
///
/// [`Model::clash`](crate::Model::clash) has an example.
#[derive(Clone, Debug)]
pub struct Clash {
    sentence: String,
    cells: Vec<usize>,
}

impl Clash {
    fn new(sentence: String, cells: &[Cell]) -> Self {
        let mut cells: Vec<usize> = cells.iter().map(|cell| cell.index()).collect();
        cells.sort_unstable();
        cells.dedup();
        Self { sentence, cells }
    }

    /// The cells at fault, by their places in reading order from 0, rising: the two that hold the same symbol, or
    /// those on which a rule fails.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.sentence)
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
    /// assert_eq!(clash.cells(), [0, 3]);
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    ///
    /// # Panics
    /// If the board does not fit this model.
    pub fn clash(&self, board: &Board) -> Option<Clash> {
        self.assert_fits(board);
        self.repeated_symbol(board).or_else(|| self.broken_rule(board))
    }

    fn repeated_symbol(&self, board: &Board) -> Option<Clash> {
        let mut sets = self.distinct_sets().enumerate();
        let (set, (pair, symbol)) = sets.find_map(|(set, cells)| Some((set, repeat(cells, board)?)))?;
        let place = match self.groups.get(set) {
            Some(group) => group.name.clone(),
            None => self.distinct_rules().nth(set - self.groups.len())?.describe(&self.layout),
        };
        let [first, second] = pair.map(|cell| self.layout.describe(cell));
        let symbol = self.symbols_at(pair[0]).name(symbol);
        Some(Clash::new(format!("{first} and {second} both hold {symbol} in {place}"), &pair))
    }

    fn broken_rule(&self, board: &Board) -> Option<Clash> {
        /// More cells than this would not be read in a sentence.
        const MOST_NAMED: usize = 12;
        let mut scratch = Scratch::default();
        let is_filled = |check: &Check| check.cells().all(|cell| board.cells[cell.index()] != BLANK);
        let broken =
            self.checks().filter(is_filled).find(|check| !check.passes(self, &board.cells, &mut scratch))?;
        let cells = broken.cells().collect::<Vec<_>>();
        let names: Vec<String> =
            cells.iter().take(MOST_NAMED).map(|&cell| self.layout.describe(cell)).collect();
        let rule = broken.rule.describe(&self.layout);
        let given = if names.is_empty() { String::new() } else { format!(", given {}", names.join(" and ")) };
        Some(Clash::new(format!("{rule} cannot hold{given}"), &cells))
    }

    fn distinct_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(|rule| rule.is_active() && rule.condition.distinct)
    }

    /// The cells of each group, then of each `distinct` rule.
    pub(super) fn distinct_sets(&self) -> impl Iterator<Item = &[Cell]> {
        self.groups
            .iter()
            .map(|group| &group.cells[..])
            .chain(self.distinct_rules().map(|rule| &rule.cells[..]))
    }

    pub(super) fn checks(&self) -> impl Iterator<Item = Check<'_>> {
        self.rules.iter().filter(|rule| rule.is_active()).flat_map(|rule| checks(rule, rule.clues(&[])))
    }

    /// Whether a rule's expressions would hold on a full board with this clue, unless its own is a list. `sides`
    /// is shown the two operands of each operator in its tests.
    pub(crate) fn holds_with(
        &self,
        rule: &Rule,
        clue: i64,
        board: &[u8],
        mut sides: impl FnMut(Op, Value, Value),
    ) -> bool {
        let clue = [clue];
        let clues = rule.condition.clues.as_deref().unwrap_or(&clue);
        let (mut scratch, mut holds) = (Scratch::default(), true);
        for check in checks(rule, clues) {
            holds &= check.passes(self, board, &mut scratch);
            let value = |term: usize| scratch.terms.get(term).copied().unwrap_or(Err(Fault::Overflow));
            for term in check.test().iter().flat_map(|test| &test.terms) {
                if let Term::Binary(op, a, b) = *term {
                    sides(op, value(a), value(b));
                }
            }
        }
        holds
    }
}

/// The first two cells that hold the same symbol.
fn repeat(cells: &[Cell], board: &Board) -> Option<([Cell; 2], u8)> {
    let mut seen: SymbolSet = 0;
    let symbol = |cell: &&Cell| board.cells[cell.index()];
    let second = cells.iter().filter(|cell| symbol(cell) != BLANK).find(|cell| {
        let before = seen;
        seen |= 1 << symbol(cell);
        seen == before
    })?;
    Some(([*cells.iter().find(|cell| symbol(cell) == symbol(&second))?, *second], symbol(&second)))
}
