//! The solution checker and the plain search. They read the [`Model`] directly and share nothing with
//! the compiler, so they are a witness against it.

mod covers;

use std::fmt;

pub use covers::search_covers;

use crate::board::{BLANK, Board, Cell, SymbolSet};
use crate::meter::{Meter, Visitor};
use crate::model::expr::{Fault, Op, Term, Value, Var};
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
        let symbol = self.symbols.name(symbol);
        Some(Clash::new(format!("{first} and {second} both hold {symbol} in {place}"), &pair))
    }

    fn broken_rule(&self, board: &Board) -> Option<Clash> {
        /// More cells than this would not be read in a sentence.
        const MOST_NAMED: usize = 12;
        let mut scratch = Scratch::default();
        let is_filled =
            |check: &Check| check.cells(self).iter().all(|cell| board.cells[cell.index()] != BLANK);
        let broken =
            self.checks().filter(is_filled).find(|check| !check.passes(self, &board.cells, &mut scratch))?;
        let cells = broken.cells(self);
        let names: Vec<String> =
            cells.iter().take(MOST_NAMED).map(|&cell| self.layout.describe(cell)).collect();
        let rule = self.rules[broken.rule].describe(&self.layout);
        Some(Clash::new(format!("{rule} cannot hold, given {}", names.join(" and ")), cells))
    }

    fn distinct_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(|rule| rule.is_active() && rule.condition.distinct)
    }

    /// The cells of each group, then of each `distinct` rule.
    fn distinct_sets(&self) -> impl Iterator<Item = &[Cell]> {
        self.groups
            .iter()
            .map(|group| &group.cells[..])
            .chain(self.distinct_rules().map(|rule| &rule.cells[..]))
    }

    fn checks(&self) -> impl Iterator<Item = Check> + '_ {
        let active = self.rules.iter().enumerate().filter(|(_, rule)| rule.is_active());
        active.flat_map(|(index, rule)| self.checks_of(index, rule.clue()))
    }

    fn checks_of(&self, index: usize, clue: i64) -> impl Iterator<Item = Check> + use<> {
        let (logic, cells) = (&self.rules[index].condition.logic, self.rules[index].cells.len());
        let length = logic.along.as_ref().map_or(usize::MAX, |along| along.letters());
        let runs = (0..(cells + 1).saturating_sub(length)).map(move |start| Some(start..start + length));
        let whole = (logic.holds.is_some() || !logic.totals.is_empty()).then_some(None);
        runs.chain(whole).map(move |run| Check { rule: index, clue, run })
    }

    /// Whether a rule's expressions would hold on a full board with this clue. `sides` is shown the two
    /// operands of each operator in its tests.
    pub(crate) fn holds_with(
        &self,
        rule: usize,
        clue: i64,
        board: &[u8],
        mut sides: impl FnMut(Op, Value, Value),
    ) -> bool {
        let (logic, mut scratch, mut holds) = (&self.rules[rule].condition.logic, Scratch::default(), true);
        for check in self.checks_of(rule, clue) {
            holds &= check.passes(self, board, &mut scratch);
            let value = |term: usize| scratch.terms.get(term).copied().unwrap_or(Err(Fault::Overflow));
            for term in if check.run.is_some() { &logic.along } else { &logic.holds }
                .iter()
                .flat_map(|test| &test.terms)
            {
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

/// One run of a rule's `along`, or else its totals and `holds`.
#[derive(Clone)]
struct Check {
    rule: usize,
    clue: i64,
    run: Option<std::ops::Range<usize>>,
}

#[derive(Default)]
struct Scratch {
    terms: Vec<Value>,
    totals: Vec<i64>,
    stepped: Vec<i64>,
}

impl Check {
    fn cells<'m>(&self, model: &'m Model) -> &'m [Cell] {
        let cells = &model.rules[self.rule].cells;
        self.run.clone().map_or(cells, |run| &cells[run])
    }

    /// Its cells must be filled.
    fn passes(&self, model: &Model, board: &[u8], scratch: &mut Scratch) -> bool {
        self.evaluate(model, board, scratch).is_ok_and(|result| result != 0)
    }

    fn evaluate(
        &self,
        model: &Model,
        board: &[u8],
        Scratch { terms, totals, stepped }: &mut Scratch,
    ) -> Result<i64, Fault> {
        let (rule, cells) = (&model.rules[self.rule], self.cells(model));
        let logic = &rule.condition.logic;
        let value = |place: usize| model.values[usize::from(board[cells[place].index()])];
        let fold = |op: Op| {
            (1..cells.len()).try_fold(value(0), |so_far, place| op.apply(Ok(so_far), Ok(value(place))))
        };
        let read = |var: Var, place: usize, totals: &[i64]| match var {
            Var::Letter(letter) => Ok(value(letter)),
            Var::Total(total) => Ok(totals[total]),
            Var::X | Var::Last => Ok(value(place)),
            Var::I => Ok(place as i64 + 1),
            Var::Sum => fold(Op::Add),
            Var::Product => fold(Op::Multiply),
            Var::Lowest => fold(Op::Min),
            Var::Highest => fold(Op::Max),
            Var::Clue => Ok(self.clue),
            Var::N => Ok(rule.cells.len() as i64),
            Var::Size => Ok(model.symbols.len() as i64),
        };
        totals.clear();
        if self.run.is_none() {
            totals.extend(logic.totals.iter().map(|total| total.start));
            for place in 0..cells.len() {
                stepped.clear();
                for total in &logic.totals {
                    stepped.push(total.step.evaluate(terms, |var| read(var, place, totals))?);
                }
                std::mem::swap(totals, stepped);
            }
        }
        let test = if self.run.is_some() { &logic.along } else { &logic.holds };
        test.as_ref().map_or(Ok(1), |test| test.evaluate(terms, |var| read(var, cells.len() - 1, totals)))
    }
}

/// The plain search: cells in order, symbols in order, a used-flag per group and symbol, no look-ahead.
/// A rule is evaluated when the last of its cells is filled.
pub struct Dfs {
    groups_of: Vec<Vec<usize>>,
}

impl Dfs {
    pub fn new(model: &Model) -> Self {
        let mut groups_of = vec![Vec::new(); model.layout.len()];
        for (index, cells) in model.distinct_sets().enumerate() {
            cells.iter().for_each(|cell| groups_of[cell.index()].push(index));
        }
        Self { groups_of }
    }

    /// The puzzle's givens must not clash.
    pub fn search(&self, model: &Model, puzzle: &Board, meter: &mut Meter, visit: Visitor<u8>) {
        let symbols = model.symbols.len();
        let mut used = vec![false; model.distinct_sets().count() * symbols];
        let mark = |used: &mut [bool], cell: usize, symbol: usize, flag: bool| {
            self.groups_of[cell].iter().for_each(|group| used[group * symbols + symbol] = flag);
        };
        puzzle.filled().for_each(|(cell, symbol)| mark(&mut used, cell.index(), symbol.into(), true));
        let mut board = puzzle.cells.clone();
        let open: Vec<usize> = (0..board.len()).filter(|&cell| board[cell] == BLANK).collect();
        let mut checks_at = vec![Vec::new(); board.len()];
        for check in model.checks() {
            let last =
                check.cells(model).iter().map(|cell| cell.index()).filter(|&cell| board[cell] == BLANK).max();
            last.into_iter().for_each(|last| checks_at[last].push(check.clone()));
        }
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
                if let Some(symbol) = (from..symbols).find(free) {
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
