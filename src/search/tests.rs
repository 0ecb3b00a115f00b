//! Holds every kernel against the plain search, on random models.

use std::ops::ControlFlow;

use proptest::prelude::*;

use super::compiled::Unfolded;
use super::route::Kernel;
use super::{Compiled, Engines};
use crate::board::{BLANK, Board};
use crate::engine::learner::{self, Progress};
use crate::engine::sharing::Sharing;
use crate::meter::{Account, Alarm, Goal, Stop, Visitor, Watch};
use crate::model::Model;
use crate::options::Engine;
use crate::platform::cpu::Cpu;
use crate::problem::{Problem, Query};
use crate::testing::{self, Dice};

/// A search stops at this many solutions.
pub(super) const LIMIT: u64 = 3000;

/// `sat` and the learner rule out solutions one by one, which is slow, so they stop sooner.
const SAT_LIMIT: u64 = 100;
const LEARNER_LIMIT: u64 = 1000;

pub(super) fn compile(model: &Model, cpu: Cpu) -> Compiled {
    Watch::unlimited(|watch| Compiled::new(model.clone(), cpu, watch)).unwrap()
}

fn up_to(limit: u64) -> Goal {
    Goal { shown: u64::MAX, ..Goal::count(limit, Alarm::default()) }
}

/// The solutions that a search shows up to `limit`, sorted.
pub(super) fn solutions(limit: u64, run: impl FnOnce(Goal, Visitor<u8>) -> Account) -> Vec<Board> {
    let mut shown = Vec::new();
    let account = run(up_to(limit), &mut |cells| {
        shown.push(Board::new(cells.to_vec()));
        ControlFlow::Continue(())
    });
    assert_eq!(shown.len() as u64, account.count);
    assert_eq!(account.stop, (account.count == limit).then_some(Stop::Limit));
    shown.sort();
    shown
}

/// The learner alone, which is made to pause before every third guess.
pub(super) fn learn(problem: &Problem, query: Query, goal: Goal, visit: Visitor<u8>) -> Account {
    let plan = learner::plan(problem);
    let mut learner = plan.learner();
    learner.start(query);
    let mut may_guess = [true, true, false].into_iter().cycle();
    let mut count = 0;
    while count < goal.limit {
        match learner.advance(&Watch::default(), &mut || may_guess.next().unwrap()) {
            Progress::Solution => {
                count += 1;
                assert!(visit(learner.solution()).is_continue());
            }
            Progress::Exhausted => return Account { count, ..Account::default() },
            progress => assert_eq!(progress, Progress::Paused),
        }
    }
    Account { count, ..Stop::Limit.into() }
}

fn unfolded(compiled: &Compiled) -> &Unfolded {
    compiled.unfolded(&Watch::default()).unwrap()
}

/// Checks that the sorted boards differ, and that each solves the puzzle.
pub(super) fn assert_solve(model: &Model, puzzle: &Board, boards: &[Board], kernel: &str) {
    assert!(boards.is_sorted_by(|a, b| a < b), "{kernel} repeats a solution");
    for board in boards {
        assert!(model.is_solution(board), "{kernel}");
        assert!(board.filled().all(|(cell, symbol)| puzzle.marks_of(cell) >> symbol & 1 == 1), "{kernel}");
        assert!(puzzle.filled().all(|(cell, symbol)| board.cells[cell.index()] == symbol), "{kernel}");
    }
}

/// Holds each kernel to the plain search on one puzzle, and gives the plain search's solutions.
fn check_puzzle(model: &Model, workers: &mut [Engines], puzzle: &Board) -> Vec<Board> {
    let query = Query::of(puzzle);
    let expected = solutions(LIMIT, |goal, visit| {
        if model.clash(puzzle).is_some() {
            Account::default()
        } else {
            workers[0].run(Engine::Dfs, query, goal, visit)
        }
    });
    assert_solve(model, puzzle, &expected, "dfs");
    let check = |kernel: &str, limit: u64, run: &mut dyn FnMut(Goal, Visitor<u8>) -> Account| {
        let found = solutions(limit, run);
        if (expected.len() as u64) < limit {
            assert_eq!(found, expected, "{kernel}");
        } else {
            // Kernels search in different orders, so each stops with other solutions.
            assert_eq!(found.len() as u64, limit, "{kernel}");
            assert_solve(model, puzzle, &found, kernel);
        }
    };
    check("dlx", LIMIT, &mut |goal, visit| workers[0].run(Engine::Dlx, query, goal, visit));
    check("sat", SAT_LIMIT, &mut |goal, visit| workers[0].run(Engine::Sat, query, goal, visit));
    check("tight", LIMIT, &mut |goal, visit| {
        workers[0].run_kernel(Kernel::TightLinks, query, goal, Sharing::alone(), visit)
    });
    let compiled = workers[0].compiled;
    check("learner", LEARNER_LIMIT, &mut |goal, visit| learn(&compiled.problem, query, goal, visit));
    if compiled.problem.is_sketch {
        let problem = &unfolded(compiled).problem;
        check("learner, unfolded", LEARNER_LIMIT, &mut |goal, visit| learn(problem, query, goal, visit));
    }
    for worker in workers {
        check("auto", LIMIT, &mut |goal, visit| worker.run(Engine::Auto, query, goal, visit));
        for stage in [Kernel::QuickLanes, Kernel::ThoroughLanes, Kernel::Propagator] {
            let kernel = format!("{stage:?}");
            check(&kernel, LIMIT, &mut |goal, visit| {
                worker.run_kernel(stage, query, goal, Sharing::alone(), visit)
            });
        }
    }
    expected
}

/// The puzzle with a third of its blanks filled in from a solution.
fn narrowed(puzzle: &Board, solution: &Board) -> Board {
    let mut narrowed = puzzle.clone();
    let blanks = (0..puzzle.cells.len()).filter(|&cell| puzzle.cells[cell] == BLANK);
    for cell in blanks.step_by(3) {
        narrowed.cells[cell] = solution.cells[cell];
    }
    narrowed
}

fn check_kernels(model: &Model, puzzles: &[Board]) {
    let compiled = [Cpu::detect(), Cpu::PORTABLE].map(|cpu| compile(model, cpu));
    let mut workers = compiled.each_ref().map(Engines::new);
    let mut counts = Vec::new();
    for puzzle in puzzles {
        let mut found = check_puzzle(model, &mut workers, puzzle);
        counts.push(found.len() as u64);
        // Only a whole list shows that no solution is missed, so givens are added until there is one.
        let mut puzzle = puzzle.clone();
        while found.len() as u64 == LIMIT {
            puzzle = narrowed(&puzzle, &found[found.len() / 2]);
            found = check_puzzle(model, &mut workers, &puzzle);
        }
    }
    let queries: Vec<_> = puzzles.iter().map(Query::of).collect();
    for worker in &mut workers {
        for (tally, &count) in worker.batch(&queries, up_to(LIMIT), true).into_iter().zip(&counts) {
            if tally.account.stop == Some(Stop::Stalled) {
                continue;
            }
            assert_eq!(tally.account.count, count, "batch");
            assert_eq!(tally.first.is_some_and(|cells| model.is_solution(&Board::new(cells))), count > 0);
        }
    }
}

proptest! {
    #![proptest_config(testing::config(300))]

    #[test]
    fn kernels_agree_on_random_rules(seed: u64) {
        let mut dice = Dice::new(seed);
        let yaml = testing::rules_yaml(&mut dice);
        println!("{yaml}");
        let model = Model::from_yaml("random.yaml", &yaml).unwrap();
        check_kernels(&model, &testing::puzzles(&model, &mut dice, 3));
    }

    #[test]
    fn kernels_agree_on_the_whole_language(seed: u64) {
        let dice = &mut Dice::new(seed);
        let yaml = testing::language_yaml(dice);
        println!("{yaml}");
        let model = Model::from_yaml("random.yaml", &yaml).unwrap();
        let marked = testing::pencilled(&model, model.givens(), dice);
        check_kernels(&model, &[vec![model.givens().clone(), marked], testing::puzzles(&model, dice, 1)].concat());
    }

    #[test]
    fn kernels_agree_where_sums_imply_others(seed: u64) {
        let mut dice = Dice::new(seed);
        let model = Model::from_yaml("random.yaml", &testing::sums_yaml(&mut dice)).unwrap();
        check_kernels(&model, &testing::puzzles(&model, &mut dice, 1));
    }

    #[test]
    fn kernels_agree_on_pencil_marks(seed: u64) {
        let dice = &mut Dice::new(seed);
        let yaml = [testing::groups_yaml, testing::rules_yaml, |_: &mut Dice| "extends: sudoku".to_owned()][dice.roll(0..3)](dice);
        let model = Model::from_yaml("random.yaml", &yaml).unwrap();
        let puzzles = testing::puzzles(&model, dice, 2);
        check_kernels(&model, &puzzles.iter().map(|puzzle| testing::pencilled(&model, puzzle, dice)).collect::<Vec<_>>());
    }

    #[test]
    fn kernels_agree_on_random_groups(seed: u64) {
        let mut dice = Dice::new(seed);
        let model = Model::from_yaml("random.yaml", &testing::groups_yaml(&mut dice)).unwrap();
        check_kernels(&model, &testing::puzzles(&model, &mut dice, 4));
    }
}

proptest! {
    #![proptest_config(testing::config(80))]

    #[test]
    fn kernels_agree_on_random_rules_over_many_symbols(seed: u64) {
        let mut dice = Dice::new(seed);
        let planted = testing::Planted::new(&mut dice);
        println!("{}", planted.model.to_yaml(&planted.solution));
        let puzzles = [(); 2].map(|()| planted.puzzle(&mut dice));
        check_kernels(&planted.model, &puzzles);
    }
}

#[test]
fn kernels_agree_on_bundled_boards() {
    let mut dice = Dice::new(1);
    for name in ["hexagram", "sudoku4", "sudoku6", "sudoku", "sudoku-x", "jigsaw", "latin"] {
        let model = Model::bundled(name).unwrap();
        check_kernels(&model, &testing::puzzles(&model, &mut dice, 40));
    }
}

#[test]
fn kernels_agree_where_the_symbols_outgrow_a_word() {
    for symbols in [1, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128] {
        let yaml = format!(
            "{{symbols: {symbols}, grid: 2x{symbols}, groups: [rows{}]}}",
            if symbols > 1 { ", columns" } else { "" }
        );
        let model = Model::from_yaml("wide.yaml", &yaml).unwrap();
        let shifted = |row: usize| (0..symbols).map(move |column| ((column + row) % symbols) as u8);
        let mut puzzle = Board::new(shifted(0).chain(shifted(1)).collect());
        for cell in [0, symbols / 2, symbols - 1, symbols, 2 * symbols - 2, 2 * symbols - 1] {
            puzzle.cells[cell] = BLANK;
        }
        check_kernels(&model, &[puzzle]);
    }
}

/// The classic structure under a random renaming of its cells, with its groups in a random order.
#[test]
fn the_classic_structure_is_recognised_in_any_disguise() {
    let is_classic =
        |model: &Model| unfolded(&compile(model, Cpu::detect())).lanes.as_ref().unwrap().is_classic();
    let (sudoku, mut dice) = (Model::bundled("sudoku").unwrap(), Dice::new(2));
    for spoilt in [false, false, true] {
        let places = dice.distinct(81, 81);
        let moved = |group: usize| {
            sudoku.groups[group].cells.iter().map(|cell| places[cell.index()]).collect::<Vec<_>>()
        };
        let groups: Vec<_> = dice
            .distinct(27 - usize::from(spoilt), 27)
            .into_iter()
            .map(|group| testing::cell_list(&moved(group), 27))
            .collect();
        let model = Model::from_yaml(
            "disguised.yaml",
            &format!("{{symbols: 0-8, grid: 3x27, groups: [{}]}}", groups.join(", ")),
        )
        .unwrap();
        assert_eq!(is_classic(&model), !spoilt);
        check_kernels(&model, &testing::puzzles(&model, &mut dice, 6));
    }
    for name in ["jigsaw", "sudoku-x", "latin"] {
        assert!(!is_classic(&Model::bundled(name).unwrap()));
    }
}
