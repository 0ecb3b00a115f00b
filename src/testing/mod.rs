//! Random models and puzzles for the property tests.

mod covers;
mod language;
mod planted;

use std::ops::Range;

use proptest::test_runner::{Config, RngSeed};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::board::BLANK;
use crate::{Board, Model, Search, Solver};

pub use covers::{linked_count, symmetric_matrix};
pub use language::language_yaml;
pub use planted::Planted;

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
            // The symbol is drawn first, from among the board's, and wraps in a layer that has fewer.
            let symbol = dice.roll(0..model.symbols.len());
            let cell = dice.roll(0..cells);
            puzzle.cells[cell] = (symbol % model.symbols_of(cell).len()) as u8;
        }
        puzzle
    };
    (0..count).map(puzzle).collect()
}

/// The puzzle with a symbol or two struck from some blanks.
pub fn pencilled(model: &Model, puzzle: &Board, dice: &mut Dice) -> Board {
    let candidates = |(cell, given): (usize, Option<usize>)| match given {
        Some(symbol) => 1 << symbol,
        None if dice.one_in(4) => {
            let symbols = model.symbols_of(cell).len();
            crate::board::all_symbols(symbols) & !(1 << dice.roll(0..symbols)) & !(1 << dice.roll(0..symbols))
        }
        None => u128::MAX,
    };
    Board::of_candidates(&puzzle.symbols().enumerate().map(candidates).collect::<Vec<_>>())
}

fn pick<'a>(dice: &mut Dice, choices: &[&'a str]) -> &'a str {
    choices[dice.roll(0..choices.len())]
}

/// A number-valued expression over `names`. Half of them are linear.
fn amount(dice: &mut Dice, names: &[&str], depth: usize, linear: bool) -> String {
    if depth == 0 || dice.one_in(4) {
        return if dice.one_in(4) { dice.roll(0..6).to_string() } else { pick(dice, names).to_owned() };
    }
    let [a, b] = [(); 2].map(|()| amount(dice, names, depth - 1, linear));
    match dice.roll(0..if linear { 4 } else { 11 }) {
        0 | 1 => format!("({a} + {b})"),
        2 => format!("({a} - {b})"),
        3 => format!("{} * {a}", dice.roll(2..4)),
        4 => format!("({a} / {b})"),
        5 => format!("({a} % {b})"),
        6 => format!("abs({a} - {b})"),
        7 => format!("{}({a}, {b})", pick(dice, &["min", "max"])),
        8 => format!("({a} * {b} % 7)"),
        9 => format!("if({}, {a}, {b})", test(dice, names, 0)),
        _ => format!("({})", test(dice, names, 0)),
    }
}

fn test(dice: &mut Dice, names: &[&str], depth: usize) -> String {
    if depth > 0 && dice.one_in(3) {
        let [a, b] = [(); 2].map(|()| test(dice, names, depth - 1));
        return format!("{}({a}) {} {b}", pick(dice, &["", "", "not "]), pick(dice, &["and", "or"]));
    }
    let linear = dice.one_in(2);
    let [a, b] = [(); 2].map(|()| amount(dice, names, depth, linear));
    format!("{a} {} {b}", pick(dice, &["==", "==", "!=", "!=", "<", "<=", ">", ">="]))
}

/// A rule's keys, but for its clue, on up to `longest` cells of a grid.
fn rule_keys(dice: &mut Dice, symbols: usize, rows: usize, columns: usize, longest: usize) -> String {
    let size = dice.roll(1..longest + 1).min(rows * columns);
    let mut cells = dice.distinct(size, rows * columns);
    let repeats = dice.one_in(6);
    cells.extend(repeats.then_some(cells[0]));
    let (mut place, mut size) = (format!("cells: {}", cell_list(&cells, columns)), cells.len());
    if dice.one_in(5) {
        (place, size) = [
            ("each: rows".to_owned(), columns),
            ("every: orthogonal".to_owned(), 2),
            ("every: r1c1-r1c2, wrap: true".to_owned(), 2),
        ][dice.roll(0..3)]
        .clone();
    }
    let may_be_distinct = !repeats && size <= symbols;
    let letters = &["a", "b", "c", "d", "e"][..size.min(5)];
    let ends =
        [letters, &["sum", "sum", "last", "lowest", "highest", "product", "clue", "n", "size"]].concat();
    let says = match dice.roll(0..6) {
        0 => {
            let plain = [
                "sum",
                "thermo",
                "arrow",
                "whisper",
                "between",
                "sandwich",
                "skyscraper",
                "x-sum",
                "black-dot",
                "equal",
                "odd",
                "product",
            ];
            format!(
                "kind: {}",
                if may_be_distinct && dice.one_in(3) {
                    pick(dice, &["cage", "renban"])
                } else {
                    pick(dice, &plain)
                }
            )
        }
        1 => format!(
            "along: 'a + {} != 99 and {}'",
            pick(dice, &["a", "b", "c"]),
            test(dice, &["a", "b", "clue", "n"], 1)
        ),
        2 => {
            let steps = [(); 2].map(|()| {
                let linear = dice.one_in(2);
                amount(dice, &["s", "t", "x", "x", "i", "clue"], 1, linear)
            });
            let holds = test(dice, &[&ends[..], &["s", "t", "s", "t", "s", "t"]].concat(), 1);
            format!(
                "start: {{s: 0, t: 1}}, step: {{s: 's + {}', t: '{}'}}, holds: '{holds}'",
                steps[0], steps[1]
            )
        }
        3 => format!("holds: 'sum == {}'", size * (symbols + 1) / 2),
        _ => format!("holds: '{}'", test(dice, &ends, 2)),
    };
    let distinct = if may_be_distinct && dice.one_in(4) { ", distinct: true" } else { "" };
    format!("{place}, {says}{distinct}")
}

/// What the symbols are worth: mostly 1 and up, but sometimes negative, repeated or out of order.
fn values(dice: &mut Dice, symbols: usize) -> Vec<i64> {
    match dice.roll(0..4) {
        0 => (0..symbols).map(|_| dice.roll(0..symbols.max(9)) as i64 - 3).collect(),
        1 => (-1..).take(symbols).collect(),
        _ => (1..).take(symbols).collect(),
    }
}

/// A small grid with groups, rules of every form, and sometimes unusual values.
pub fn rules_yaml(dice: &mut Dice) -> String {
    let groups = groups_yaml(dice);
    let model = Model::from_yaml("groups.yaml", &groups).unwrap();
    let (symbols, area) = (model.symbols.len(), model.layout.rectangles[0]);
    let mut rules = Vec::new();
    for _ in 0..dice.roll(1..4) {
        let keys = rule_keys(dice, symbols, area.rows as usize, area.columns as usize, 5);
        rules.push(format!("{{{keys}, clue: {}}}", dice.roll(0..9)));
    }
    let values = values(dice, symbols);
    format!("{groups}values: {values:?}\nrules: [{}]\n", rules.join(", "))
}

/// A 4x4 or 6x6 sudoku whose sums hold in one solution, so that much follows from them.
pub fn sums_yaml(dice: &mut Dice) -> String {
    let (name, side) = [("sudoku4", 4), ("sudoku6", 6)][dice.roll(0..2)];
    let solver = Solver::new(&Model::bundled(name).unwrap()).unwrap();
    let solution =
        solver.generate(&crate::Generate::new(dice.roll(0..1000) as u64)).unwrap().remove(0).solution;
    let mut rules = Vec::new();
    let mut start = 0;
    while start < side * side {
        let step = [1, 1, 1, side, side + 1][dice.roll(0..5)];
        let cells: Vec<usize> = (start..side * side).step_by(step).take(dice.roll(1..6)).collect();
        let value = |&cell: &usize| i64::from(solution.cells[cell]) + 1;
        let total = cells.iter().map(value).sum::<i64>() + i64::from(dice.one_in(40));
        let (holds, clue) =
            if dice.one_in(5) { ("sum - 3 * a", total - 3 * value(&cells[0])) } else { ("sum", total) };
        rules.push(format!("{{cells: {}, holds: {holds} == clue, clue: {clue}}}", cell_list(&cells, side)));
        start += if step == 1 { cells.len() } else { 1 };
    }
    format!("extends: {name}\nrules: [{}]\n", rules.join(", "))
}
