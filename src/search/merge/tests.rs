//! Holds merging and halves against plain listing, at every stage and wherever the cut is.

use num_bigint::BigUint;
use proptest::prelude::*;

use super::classes::Class;
use super::{Halves, Merger};
use crate::board::Board;
use crate::encode::RuleEncoding;
use crate::matrix::{Item, Matrix, Users, Walk};
use crate::meter::{Alarm, Goal, Watch};
use crate::platform::cpu::Cpu;
use crate::schedule::Scheduler;
use crate::search::tests::compile;
use crate::testing::{self, Dice, linked_count, symmetric_matrix};
use crate::{Engine, Model, Search, Solver};

fn endless() -> Goal {
    Goal::count(u64::MAX, Alarm::default())
}

/// Shows `check` the root and the classes after each stage, of as many items as `length` says.
fn each_stage(
    matrix: &Matrix,
    branchable: usize,
    mut length: impl FnMut() -> usize,
    mut check: impl FnMut(&Walk, &[Class]),
) {
    let users = Users::of(matrix);
    let root = Walk::root(matrix, &users, branchable, &Watch::default()).unwrap();
    Scheduler::new(2, 1 << 28).run(|scheduler| {
        let mut merger = Merger::new(&root, f64::MAX, scheduler, Cpu::detect(), &endless()).unwrap().unwrap();
        while let Some(classes) = merger.force(length()) {
            check(&root, classes);
            if classes.len() > 100 {
                break;
            }
        }
    });
}

/// `None` if `count` has none for some class.
fn weighted_sum(root: &Walk, classes: &[Class], count: impl Fn(&Walk) -> Option<u64>) -> Option<BigUint> {
    classes
        .iter()
        .map(|class| Some(&class.weight * count(&root.after(&class.path, &Watch::default()).unwrap())?))
        .sum()
}

/// A board with interchangeable lines and symbols, and a rule or two that may tell some apart.
fn symmetric_yaml(dice: &mut Dice) -> String {
    let (symbols, rows) = (dice.roll(3..5), dice.roll(2..5));
    let rules = [
        "{cells: r1c1 r2c2, holds: a == b}",
        "{cells: r1c1 r2c2 r1c3, holds: a + b > c}",
        "{sum: r1c1 r2c2 r2c3, clue: 6}",
        "even: r2c1",
        "thermo: r1c1 r2c1",
    ];
    let (count, rows) = (dice.roll(0..3), rows.min(symbols));
    let chosen: Vec<&str> = dice.distinct(count, rules.len()).into_iter().map(|rule| rules[rule]).collect();
    let groups = ["rows, columns", "columns", "rows, columns, r1c1 r2c2"][dice.roll(0..3)];
    format!(
        "{{symbols: {symbols}, grid: {rows}x{symbols}, groups: [{groups}], rules: [{}]}}",
        chosen.join(", ")
    )
}

proptest! {
    #![proptest_config(testing::config(150))]

    #[test]
    fn the_classes_of_a_matrix_add_up_to_its_count(seed: u64) {
        let dice = &mut Dice::new(seed);
        let (matrix, expected) = symmetric_matrix(dice);
        each_stage(&matrix, matrix.primary, || dice.roll(1..5), |root, classes| {
            assert_eq!(weighted_sum(root, classes, |walk| Some(linked_count(walk))), Some(expected.into()));
        });
    }

    /// A class is counted as the puzzle with its givens, by the search that knows no matrix.
    #[test]
    fn the_classes_of_a_puzzle_add_up_to_its_count(seed: u64) {
        let dice = &mut Dice::new(seed);
        let yaml = [symmetric_yaml, symmetric_yaml, testing::groups_yaml, testing::rules_yaml][dice.roll(0..4)](dice);
        println!("{yaml}");
        let model = Model::from_yaml("random.yaml", &yaml).unwrap();
        let solver = Solver::new(&model).unwrap();
        let count = |puzzle: &Board| {
            let outcome = solver.solve(puzzle, &Search::new().engine(Engine::Dfs).threads(1).nodes(20_000));
            outcome.count.to_u64().filter(|_| outcome.is_exact())
        };
        let mut puzzle = model.givens().clone();
        if let Some(solution) = solver.solve(&puzzle, &Search::new().limit(1)).solution {
            let givens = dice.roll(0..3);
            dice.distinct(givens, puzzle.cells.len()).into_iter().for_each(|cell| puzzle.cells[cell] = solution.cells[cell]);
        }
        let Some(expected) = count(&puzzle) else { return Ok(()) };
        let encoding = compile(&model, Cpu::detect()).encode(&puzzle, RuleEncoding::Transitions, &Watch::default()).unwrap();
        let count_class = |walk: &Walk| {
            let mut part = Board::new(encoding.decode(&walk.taken));
            puzzle.filled().for_each(|(cell, symbol)| part.cells[cell.index()] = symbol);
            count(&part)
        };
        each_stage(&encoding.matrix, encoding.board_items, || dice.roll(1..5), |root, classes| {
            assert_eq!(weighted_sum(root, classes, count_class), Some(expected.into()));
        });
    }

    #[test]
    fn any_halves_give_the_count(seed: u64) {
        let dice = &mut Dice::new(seed);
        let plain = std::iter::repeat_with(|| symmetric_matrix(dice)).find(|(matrix, _)| !matrix.has_multiplicities());
        let (matrix, expected) = plain.unwrap();
        let users = Users::of(&matrix);
        let root = Walk::root(&matrix, &users, matrix.primary, &Watch::default()).unwrap();
        let length = dice.roll(0..7);
        let items = dice.distinct(length, matrix.primary).into_iter().map(|item| Item(item as u32)).collect();
        let scheduler = Scheduler::new(1, 1 << 28);
        let total = Halves::new(items, &scheduler, Cpu::detect()).count::<()>(&root, &endless()).unwrap();
        prop_assert_eq!((total.count, total.stop), (expected.into(), None));
    }
}

/// The first rows of a Latin square leave a regular bipartite graph, whose sides may be exchanged.
#[test]
fn states_that_are_the_same_problem_share_a_class() {
    let model = Model::from_yaml("latin.yaml", "{extends: latin, symbols: 7, grid: 7x7}").unwrap();
    let encoding = compile(&model, Cpu::detect())
        .encode(model.givens(), RuleEncoding::Transitions, &Watch::default())
        .unwrap();
    let (mut lengths, mut classes) = ([3, 4, 7, 7, 7, 7].into_iter(), Vec::new());
    each_stage(
        &encoding.matrix,
        encoding.board_items,
        || lengths.next().unwrap_or(0),
        |_, all| classes.push(all.len()),
    );
    assert_eq!(classes, [1, 1, 4, 14, 14, 4]);
}
