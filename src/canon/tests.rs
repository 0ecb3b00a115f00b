//! Forms and keys, held against a trial of every symmetry and against the oracle.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::Canon;
use crate::board::{BLANK, SymbolSet, members, set_of};
use crate::meter::Watch;
use crate::testing::{self, Dice};
use crate::{Board, Model, Search, Solver};

fn model(yaml: &str) -> Model {
    Model::from_yaml("test.yaml", yaml).unwrap_or_else(|error| panic!("{error}"))
}

fn canon(model: &Model) -> Canon {
    Solver::new(model).unwrap().canon(&Search::new()).unwrap()
}

fn form(canon: &Canon, puzzle: &Board) -> Board {
    canon.form(puzzle, &Search::new()).unwrap()
}

/// Without the swaps of twins.
fn symmetries(yaml: &str) -> f64 {
    let canon = canon(&model(yaml));
    assert!(canon.warning().is_none(), "{yaml}");
    canon.chain.order()
}

fn factorial(number: u32) -> f64 {
    (1..=number).map(f64::from).product()
}

#[test]
fn finds_the_groups_of_the_bundled_models() {
    let found = |name| symmetries(&format!("extends: {name}"));
    assert_eq!(found("sudoku"), 3_359_232.0 * factorial(9));
    assert_eq!(found("sudoku-x"), 96.0 * factorial(9));
    assert_eq!(found("hexagram"), 48.0 * 24.0);
    assert_eq!(found("miracle"), 8.0 * 2.0);
    assert_eq!(found("binary"), 8.0 * 2.0);
    assert_eq!(found("magic-hexagram"), 48.0 * 2.0);
    let sixteen = 2.0 * 24f64.powi(10) * factorial(16);
    assert!((found("sudoku16") / sixteen - 1.0).abs() < 1e-9);
}

#[test]
fn finds_relabellings_that_hold_only_with_a_move() {
    let found = |rest| symmetries(&format!("{{symbols: 9, grid: 2x6, {rest}, groups: [r2c1-r2c6]}}"));
    assert_eq!(found("rules: [thermo: r1c1-r1c6]"), 2.0);
    assert_eq!(found("rules: [{sum: r1c1-r1c3, clue: 14}, {sum: r1c4-r1c6, clue: 16}]"), 2.0);
    assert_eq!(found("givens: {r1c1: 1, r1c2: 2}"), 2.0 * factorial(7));
    assert_eq!(found("rules: [odd: r1c1]"), factorial(5) * factorial(4));
    // A ring of the symbols may be turned and reflected.
    assert_eq!(found("rules: [{cells: r1c1 r1c2, holds: (a - b) % 9 == 1 or (b - a) % 9 == 1}]"), 18.0);
}

#[test]
fn a_rule_is_recognised_in_any_of_its_readings() {
    let key = |rule: &str| {
        let model = model(&format!("{{extends: sudoku6, givens: {{r1c1: 2}}, rules: [{rule}]}}"));
        let key = Solver::new(&model).unwrap().key(model.givens(), &Search::new()).unwrap();
        assert!(key.warning.is_none(), "{rule}");
        key.digest
    };
    assert_eq!(key("{sandwich: r1c1-r1c6, clue: 5}"), key("{sandwich: r1c6-r1c1, clue: 5}"));
    assert_eq!(key("{sandwich: r1c1-r1c6, clue: 0}"), key("{sandwich: r1c6-r1c1, clue: 0}"));
    assert_eq!(key("between: r1c1-r1c5"), key("between: r1c5 r1c3 r1c2 r1c4 r1c1"));
    assert_eq!(key("arrow: r1c1-r1c3"), key("{cells: r1c3 r1c2 r1c1, holds: a + b == c}"));
    assert_eq!(key("thermo: r1c1 r1c2"), key("{cells: r1c2 r1c1, holds: a > b}"));
    assert_ne!(key("{sandwich: r1c1-r1c6, clue: 5}"), key("{sandwich: r1c1-r1c6, clue: 4}"));
    assert_ne!(key("arrow: r1c1-r1c3"), key("arrow: r1c3-r1c1"));
}

#[test]
fn warns_of_a_rule_whose_symmetries_it_may_miss() {
    let ring = "holds: a == b or b == c or c == d or d == e or e == f or f == a";
    for yaml in
        [&format!("{{symbols: 3, grid: 1x7, rules: [{{cells: r1c1-r1c6, {ring}}}]}}"), "extends: chaos"]
    {
        let canon = canon(&model(yaml));
        assert!(canon.warning().is_some_and(|warning| warning.line().is_some()), "{yaml}");
    }
}

#[test]
fn twins_cost_nothing() {
    let model = model("{symbols: 3, grid: 100x100}");
    let puzzle = |cells: [usize; 3], symbols: [u8; 3]| {
        let mut puzzle = Board::blank(&model);
        cells.into_iter().zip(symbols).for_each(|(cell, symbol)| puzzle.cells[cell] = symbol);
        form(&canon(&model), &puzzle)
    };
    assert_eq!(puzzle([5, 77, 9000], [0, 0, 1]), puzzle([1, 2, 3], [2, 1, 2]));
    assert_ne!(puzzle([5, 77, 9000], [0, 0, 1]), puzzle([1, 2, 3], [0, 1, 2]));
}

/// All words of so many numbers below a bound.
fn words(length: usize, bound: usize) -> Vec<Vec<usize>> {
    let longer = |all: Vec<Vec<usize>>, _| {
        all.iter().flat_map(|word| (0..bound).map(move |last| [word, &[last][..]].concat())).collect()
    };
    (0..length).fold(vec![Vec::new()], longer)
}

fn permutations(length: usize) -> Vec<Vec<usize>> {
    words(length, length).into_iter().filter(|word| BTreeSet::from_iter(word).len() == length).collect()
}

/// One rule on all of a few cells, so that its symmetries are just those of its solutions.
fn lone_rule_yaml(dice: &mut Dice) -> String {
    let (symbols, cells) = (dice.roll(2..4), dice.roll(2..5));
    let (turns, reflects) = (dice.roll(1..cells + 1), dice.one_in(2));
    let mut allowed = BTreeSet::new();
    for _ in 0..dice.roll(1..4) {
        let mut word: Vec<usize> = (0..cells).map(|_| dice.roll(0..symbols)).collect();
        while allowed.insert(word.clone()) {
            word.rotate_left(turns);
            if reflects {
                word = word.iter().rev().map(|symbol| symbols - 1 - symbol).collect();
            }
        }
    }
    let spelled =
        |word: &Vec<usize>| word.iter().map(|symbol| (symbol + 1).to_string()).collect::<Vec<_>>().join(" ");
    let pattern = allowed.iter().map(spelled).collect::<Vec<_>>().join(" | ");
    format!(
        "{{symbols: {symbols}, grid: 1x{cells}, rules: [{{cells: r1c1-r1c{cells}, matches: '{pattern}'}}]}}"
    )
}

fn solutions(model: &Model) -> BTreeSet<Board> {
    let solver = Solver::new(model).unwrap();
    solver.solutions(&Board::blank(model), &Search::new().threads(1)).collect()
}

fn moved(board: &Board, cells: &[usize], symbols: &[usize]) -> Board {
    let relabelled = |symbol: u8| if symbol == BLANK { BLANK } else { symbols[usize::from(symbol)] as u8 };
    Board::new(cells.iter().map(|&cell| relabelled(board.cells[cell])).collect())
}

/// Every puzzle must get a form from its own class, and each class one form.
fn assert_forms_are_classes(model: &Model, keeps_the_model: impl Fn(&[usize], &[usize]) -> bool) {
    let (cells, symbols) = (model.layout.len(), model.symbols.len());
    let mut group = Vec::new();
    for places in permutations(cells) {
        let labels = permutations(symbols).into_iter().filter(|labels| keeps_the_model(&places, labels));
        group.extend(labels.map(|labels| (places.clone(), labels)));
    }
    let mut canon = canon(model);
    for few in [None, Some(Watch::unlimited(|watch| canon.chain.members(watch)))] {
        canon.few = few;
        let mut forms = BTreeMap::new();
        for word in words(cells, symbols + 1) {
            let puzzle = Board::from_symbols(model, word.iter().map(|symbol| symbol.checked_sub(1))).unwrap();
            let form = form(&canon, &puzzle);
            if !forms.contains_key(&puzzle) {
                forms.extend(
                    group.iter().map(|(places, labels)| (moved(&puzzle, places, labels), form.clone())),
                );
            }
            assert_eq!((forms.get(&puzzle), forms.get(&form)), (Some(&form), Some(&form)));
        }
        let classes = BTreeSet::from_iter(forms.values());
        let least = |form: &&Board| group.iter().map(|(places, labels)| moved(form, places, labels)).min();
        assert_eq!(classes.iter().map(least).collect::<BTreeSet<_>>().len(), classes.len());
    }
}

fn candidates(canon: &Canon, board: &Board) -> Vec<SymbolSet> {
    canon.frame.alphabets.candidates(board)
}

/// A random symmetry, as the frame takes it.
fn symmetry(canon: &Canon, dice: &mut Dice) -> Vec<u32> {
    let points = canon.frame.points();
    let labels: Vec<u32> = dice.distinct(points, points).into_iter().map(|label| label as u32).collect();
    Watch::unlimited(|watch| canon.chain.least(&labels, watch))
}

proptest! {
    #![proptest_config(testing::config(100))]

    #[test]
    fn forms_under_one_rule_agree_with_a_trial_of_all_symmetries(seed: u64) {
        let model = model(&lone_rule_yaml(&mut Dice::new(seed)));
        let all = solutions(&model);
        assert_forms_are_classes(&model, |cells, symbols| all.iter().all(|one| all.contains(&moved(one, cells, symbols))));
    }

    #[test]
    fn forms_under_groups_and_givens_agree_with_a_trial_of_all_symmetries(seed: u64) {
        let dice = &mut Dice::new(seed);
        let mut group = |_| {
            let size = dice.roll(2..4);
            set_of(dice.distinct(size, 5))
        };
        let mut groups: BTreeSet<SymbolSet> = (0..seed % 5).map(&mut group).collect();
        let lists: Vec<String> = groups.iter().map(|&set| testing::cell_list(&Vec::from_iter(members(set)), 5)).collect();
        let givens = ["{}", "{}", "{r1c1: 1}", "{r1c1: 1, r1c2: 2}"][dice.roll(0..4)];
        let model = model(&format!("{{symbols: 3, grid: 1x5, groups: [{}], givens: {givens}}}", lists.join(", ")));
        let listed = groups.clone();
        groups.retain(|&set| listed.iter().all(|&other| other == set || set & !other != 0));
        assert_forms_are_classes(&model, |cells, symbols| {
            let keeps = |&set: &SymbolSet| groups.contains(&set_of(members(set).map(|cell| cells[cell])));
            groups.iter().all(keeps) && moved(model.givens(), cells, symbols) == *model.givens()
        });
    }
}

proptest! {
    #![proptest_config(testing::config(300))]

    #[test]
    fn a_form_has_the_puzzles_count_and_is_that_of_its_copies(seed: u64) {
        let dice = &mut Dice::new(seed);
        let yaml = [testing::groups_yaml, testing::rules_yaml, testing::language_yaml][dice.roll(0..3)](dice);
        let model = model(&yaml);
        let (solver, canon, search) = (Solver::new(&model).unwrap(), canon(&model), Search::new().threads(1).limit(200));
        let copy = |board: &Board, dice: &mut Dice| {
            Board::of_candidates(&canon.frame.moved(&candidates(&canon, board), &symmetry(&canon, dice)))
        };
        for solution in solver.solutions(model.givens(), &search).take(20) {
            prop_assert!(model.is_solution(&copy(&solution, dice)), "{}", yaml);
        }
        for puzzle in testing::puzzles(&model, dice, 3) {
            let puzzle = if dice.one_in(2) { testing::pencilled(&model, &puzzle, dice) } else { puzzle };
            let (own, copy) = (form(&canon, &puzzle), copy(&puzzle, dice));
            prop_assert_eq!(solver.solve(&own, &search).count, solver.solve(&puzzle, &search).count, "{}", yaml);
            prop_assert_eq!((&form(&canon, &own), &form(&canon, &copy)), (&own, &own), "{}", yaml);
            let key = |board| solver.key(board, &search).unwrap().digest;
            prop_assert_eq!(key(&puzzle), key(&own), "{}", yaml);
        }
    }
}
