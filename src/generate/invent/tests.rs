//! Random templates, whose puzzles the plain search checks.

use proptest::prelude::*;

use crate::testing::{self, Dice};
use crate::{Engine, Generate, GenerateError, Level, Model, Pattern, Search, Solver};

const BOARDS: [&str; 5] = [
    "extends: sudoku4",
    "extends: latin, symbols: 4, grid: 4x4",
    "extends: latin, symbols: 4, grid: 4x4, groups: [regions: '?']",
    "extends: hexagram",
    "extends: latin, symbols: [a, b, c, d], values: [-2, 0, 3, 5], grid: 3x4",
];

const CONDITIONS: [&str; 12] = [
    "kind: cage, clue: '?'",
    "kind: [sum, product, difference, quotient], clue: '?'",
    "kind: thermo",
    "kind: [renban, whisper], clue: 2",
    "kind: arrow",
    "kind: zipper",
    "kind: skyscraper, clue: '?'",
    "kind: fortress",
    "holds: sum % 3 == clue, clue: '?'",
    "holds: 'row() + a > last'",
    "any: [kind: thermo, kind: parity]",
    "distinct: true",
];

const PLACES: [&str; 7] = [
    "tiles: 1-3",
    "areas: 2-3",
    "lines: 2-4",
    "outside: [left, bottom, slants]",
    "every: orthogonal",
    "every: r1c1 r2c2, count: all",
    "each: rows",
];

fn template(dice: &mut Dice) -> String {
    let rule = |dice: &mut Dice| {
        format!(
            "{{{}, random: {{{}}}}}",
            CONDITIONS[dice.roll(0..CONDITIONS.len())],
            PLACES[dice.roll(0..PLACES.len())]
        )
    };
    let mut rules: Vec<String> = (0..dice.roll(1..3)).map(|_| rule(dice)).collect();
    rules.extend(dice.one_in(4).then(|| "{each: rows, holds: a + b == clue, clue: '?'}".to_owned()));
    rules.extend(
        dice.one_in(4).then(|| "{every: orthogonal, holds: a + b != 7, unless: [thermo, cage]}".to_owned()),
    );
    format!("{{{}, rules: [{}]}}", BOARDS[dice.roll(0..BOARDS.len())], rules.join(", "))
}

proptest! {
    #![proptest_config(testing::config(100))]

    #[test]
    fn an_invented_puzzle_is_unique_and_has_its_level(seed: u64) {
        let dice = &mut Dice::new(seed);
        let yaml = template(dice);
        let Ok(model) = Model::from_yaml("random.yaml", &yaml) else { return Ok(()) };
        let pattern = [Pattern::None, Pattern::Rotate180, Pattern::Mirror][dice.roll(0..3)];
        let level = [None, Some(Level::Beginner), Some(Level::Easy)][dice.roll(0..3)];
        let settings = Generate::new(seed).count(2).pattern(pattern).difficulties(level).threads(1);
        let made = match Solver::new(&model).unwrap().generate(&settings) {
            Err(error @ GenerateError::Disagreement(_)) => panic!("{yaml}: {error}"),
            made => made.unwrap_or_default(),
        };
        for made in made {
            let copy = Model::from_yaml("copy.yaml", &made.model.unwrap().to_yaml(&made.puzzle)).unwrap();
            let solver = Solver::new(&copy).unwrap();
            let outcome = solver.solve(copy.givens(), &Search::new().engine(Engine::Dfs).limit(2));
            prop_assert!(outcome.is_unique() && outcome.solution == Some(made.solution), "{yaml}");
            prop_assert!(level.is_none_or(|level| solver.grade(copy.givens(), &Search::new()).unwrap().level == level), "{yaml}");
        }
    }
}
