//! The learner on problems that are too large for the plain search, and as the rival of several threads.

use std::ops::ControlFlow;

use proptest::prelude::*;

use super::Engines;
use super::route::Kernel;
use super::tests::{LIMIT, assert_solve, compile, learn, solutions};
use crate::board::BLANK;
use crate::engine::sharing::Sharing;
use crate::platform::cpu::Cpu;
use crate::problem::Query;
use crate::testing::{self, Dice};
use crate::{Engine, Model, Search, Solver};

/// A board whose regions are to be found, with rules on which cells share one.
fn regions_yaml(dice: &mut Dice) -> String {
    let (rows, columns, regions) = [(4, 4, 4), (3, 4, 3), (3, 4, 4), (4, 5, 4), (5, 5, 5)][dice.roll(0..5)];
    let groups = ["rows, columns, regions: found", "rows, regions: found", "rows, columns"][dice.roll(0..3)];
    let rule = |_| {
        let cells = testing::cell_list(&dice.distinct(2, rows * columns), columns);
        let (one, other) = cells.split_once(' ').unwrap();
        match dice.roll(0..4) {
            0 => format!("{{equal: found.{one} found.{other}}}"),
            1 => format!("{{cells: found.{one} found.{other}, distinct: true}}"),
            2 => format!(
                "{{cells: {one} {other} found.{one} found.{other}, holds: '(at(0) < at(1)) == (at(2) == at(3))'}}"
            ),
            _ => format!("{{cells: {one} found.{other}, pairs: a != b}}"),
        }
    };
    let rules: Vec<String> = (0..3).map(rule).collect();
    format!(
        "{{symbols: {columns}, grid: {rows}x{columns}, layers: {{found: {{regions: {regions}}}}}, groups: [{groups}], rules: [{}]}}",
        rules.join(", ")
    )
}

proptest! {
    #![proptest_config(testing::config(60))]

    #[test]
    fn the_learner_finds_the_regions_that_the_propagator_does(seed: u64) {
        let dice = &mut Dice::new(seed);
        let yaml = regions_yaml(dice);
        println!("{yaml}");
        let model = Model::from_yaml("random.yaml", &yaml).unwrap();
        let compiled = compile(&model, Cpu::detect());
        let learnt = |limit, query| solutions(limit, |goal, visit| learn(&compiled.problem, query, goal, visit));
        let mut puzzle = learnt(20, Query::of(model.givens())).pop().unwrap_or_else(|| model.givens().clone());
        // The regions' numbers go, and up to half of the symbols.
        let cells = puzzle.cells.len() / 2;
        let hidden = dice.roll(0..cells / 2);
        for cell in dice.distinct(hidden, cells).into_iter().chain(cells..2 * cells) {
            puzzle.cells[cell] = BLANK;
        }
        let query = Query::of(&puzzle);
        let found = learnt(LIMIT, query);
        assert_solve(&model, &puzzle, &found, "learner");
        if (found.len() as u64) < LIMIT && puzzle.clues() > 0 {
            let engines = &mut Engines::new(&compiled);
            let expected = solutions(LIMIT, |goal, visit| engines.run_kernel(Kernel::Propagator, query, goal, Sharing::alone(), visit));
            prop_assert_eq!(found, expected);
        }
    }
}

fn model_with_rules(dice: &mut Dice) -> Model {
    let yaml = [testing::language_yaml, testing::rules_yaml, testing::sums_yaml][dice.roll(0..3)](dice);
    println!("{yaml}");
    Model::from_yaml("random.yaml", &yaml).unwrap()
}

proptest! {
    #![proptest_config(testing::config(200))]

    #[test]
    fn a_listing_ends_exactly_where_it_is_told_to(seed: u64) {
        let dice = &mut Dice::new(seed);
        let model = model_with_rules(dice);
        let solver = Solver::new(&model).unwrap();
        let all = solver.solve(model.givens(), &Search::new().limit(500)).count.to_string().parse().unwrap();
        for wanted in (1..=all).step_by(1 + all as usize / 20) {
            // By the limit, and by the visitor.
            for (limit, enough) in [(wanted, u64::MAX), (u64::MAX, wanted)] {
                let mut shown = 0;
                let outcome = solver.for_each_solution(model.givens(), &Search::new().limit(limit), |_| {
                    shown += 1;
                    if shown < enough { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
                prop_assert_eq!((shown, outcome.count), (wanted, wanted.into()));
            }
        }
    }

    #[test]
    fn threads_and_their_rival_count_as_the_plain_search_does(seed: u64) {
        let dice = &mut Dice::new(seed);
        let model = model_with_rules(dice);
        let solver = Solver::new(&model).unwrap();
        let search = Search::new().limit([2, 40, 5000][dice.roll(0..3)]);
        let expected = solver.solve(model.givens(), &search.clone().engine(Engine::Dfs));
        let found = solver.solve(model.givens(), &search.threads(3));
        prop_assert_eq!((&found.count, found.end), (&expected.count, expected.end));
        prop_assert_eq!(found.solution.is_some_and(|board| model.is_solution(&board)), expected.solution.is_some());
    }
}
