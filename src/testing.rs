//! Random models and puzzles for the property tests.

use std::ops::Range;

use proptest::test_runner::{Config, RngSeed};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::board::BLANK;
use crate::{Board, Model, Search, Solver};

/// The same cases on every run.
pub fn config(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn roll(&mut self, range: Range<usize>) -> usize {
        self.0.random_range(range)
    }

    pub fn one_in(&mut self, n: usize) -> bool {
        self.roll(0..n) == 0
    }

    /// `count` different numbers below `bound`, in random order.
    pub fn distinct(&mut self, count: usize, bound: usize) -> Vec<usize> {
        let mut all: Vec<usize> = (0..bound).collect();
        (0..count.min(bound)).map(|_| all.swap_remove(self.roll(0..all.len()))).collect()
    }
}

pub fn cell_list(cells: &[usize], columns: usize) -> String {
    cells
        .iter()
        .map(|cell| format!("r{}c{}", cell / columns + 1, cell % columns + 1))
        .collect::<Vec<_>>()
        .join(" ")
}

/// A small grid with groups of every size, full ones most often.
pub fn groups_yaml(dice: &mut Dice) -> String {
    let (symbols, rows, columns) = (dice.roll(2..6), dice.roll(1..4), dice.roll(2..5));
    let mut groups = Vec::new();
    groups.extend((columns <= symbols && dice.one_in(2)).then(|| "rows".to_owned()));
    groups.extend((rows <= symbols && dice.one_in(2)).then(|| "columns".to_owned()));
    for _ in 0..dice.roll(0..7) {
        let size = if dice.one_in(2) { symbols } else { dice.roll(2..symbols + 1) };
        groups.push(cell_list(&dice.distinct(size, rows * columns), columns));
    }
    format!("symbols: {symbols}\ngrid: {rows}x{columns}\ngroups: [{}]\n", groups.join(", "))
}

/// Parts of a solution, some with a wrong given added.
pub fn puzzles(model: &Model, dice: &mut Dice, count: usize) -> Vec<Board> {
    let solved = Solver::new(model).unwrap().solve(model.givens(), &Search::new().limit(1)).solution;
    let whole = solved.unwrap_or_else(|| model.givens().clone());
    let cells = whole.cells.len();
    let puzzle = |_| {
        let mut puzzle = whole.clone();
        let hidden =
            if cells > 40 { dice.roll(cells / 3..cells * 3 / 5) } else { dice.roll(cells / 2..cells + 1) };
        dice.distinct(hidden, cells).into_iter().for_each(|cell| puzzle.cells[cell] = BLANK);
        if dice.one_in(4) {
            puzzle.cells[dice.roll(0..cells)] = dice.roll(0..model.symbols.len()) as u8;
        }
        puzzle
    };
    (0..count).map(puzzle).collect()
}
