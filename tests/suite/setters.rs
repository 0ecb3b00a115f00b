//! The kinds that setters expect, each against the same statement in Rust.

use std::collections::BTreeSet;

use xsolve::{Engine, Search, Solver};

use crate::support::model;

type Meaning = fn(&[i64]) -> bool;

/// Each engine must find just the fillings that the meaning accepts, which are neither all nor none.
fn assert_means(board: &str, rules: &str, meaning: Meaning) {
    let model = model(&format!("{{{board}, rules: [{rules}]}}"));
    let mut fillings = vec![Vec::new()];
    for _ in model.cells() {
        let longer = |filling: &Vec<i64>| -> Vec<Vec<i64>> {
            model.values().iter().map(|&value| [&filling[..], &[value]].concat()).collect()
        };
        fillings = fillings.iter().flat_map(longer).collect();
    }
    let expected: BTreeSet<Vec<i64>> = fillings.iter().filter(|filling| meaning(filling)).cloned().collect();
    assert!(!expected.is_empty() && expected.len() < fillings.len(), "{rules}");
    for engine in [Engine::Auto, Engine::Dlx, Engine::Dfs] {
        let solutions = Solver::new(&model).unwrap().solutions(model.givens(), &Search::new().engine(engine));
        let found =
            solutions.map(|board| board.symbols().map(|symbol| model.values()[symbol.unwrap()]).collect());
        assert_eq!(found.collect::<BTreeSet<Vec<i64>>>(), expected, "{rules} on {engine}");
    }
}

fn differ(values: impl IntoIterator<Item = i64>) -> bool {
    let mut seen = BTreeSet::new();
    values.into_iter().all(|value| seen.insert(value))
}

fn count(values: &[i64], wanted: i64) -> i64 {
    values.iter().filter(|&&value| value == wanted).count() as i64
}

fn between(values: &[i64], first: i64, second: i64) -> Option<i64> {
    let ends = [values.iter().position(|&x| x == first)?, values.iter().position(|&x| x == second)?];
    Some(values[ends[0].min(ends[1]) + 1..ends[0].max(ends[1])].iter().sum())
}

fn lunch(values: &[i64]) -> Option<i64> {
    let (lowest, highest) = (*values.iter().min()?, *values.iter().max()?);
    differ(values.to_vec()).then(|| between(values, lowest, highest))?
}

#[test]
fn lines_say_what_the_manual_says() {
    fn stretches_of_seven(v: &[i64]) -> bool {
        v.is_empty()
            || (1..=v.len()).any(|end| v[..end].iter().sum::<i64>() == 7 && stretches_of_seven(&v[end..]))
    }
    let kinds: [(&str, Meaning); 18] = [
        ("palindrome", |v| v[0] == v[4] && v[1] == v[3]),
        ("zipper", |v| v[0] + v[4] == v[2] && v[1] + v[3] == v[2]),
        ("entropic", |v| v.windows(3).all(|run| differ(run.iter().map(|x| (x - 1) / 2)))),
        ("modular", |v| v.windows(3).all(|run| differ(run.iter().map(|x| x % 3)))),
        ("modular, clue: 4", |v| v.windows(4).all(|run| differ(run.iter().map(|x| x % 4)))),
        ("parity", |v| v.windows(2).all(|two| (two[0] + two[1]) % 2 == 1)),
        ("lockout, clue: 2", |v| {
            let ends = v[0].min(v[4])..=v[0].max(v[4]);
            ends.end() - ends.start() >= 2 && !v[1..4].iter().any(|x| ends.contains(x))
        }),
        ("slow-thermo", |v| v.is_sorted()),
        ("sum-line, clue: 7", stretches_of_seven),
        ("double-arrow", |v| v[0] + v[4] == v[1] + v[2] + v[3]),
        ("quadruple, clue: [2, 5, 2]", |v| count(v, 2) >= 2 && count(v, 5) >= 1),
        ("x", |v| v.windows(2).all(|two| two[0] + two[1] == 10)),
        ("v", |v| v.windows(2).all(|two| two[0] + two[1] == 5)),
        ("numbered-room, clue: 3", |v| v.get(v[0] as usize - 1) == Some(&3)),
        ("hidden-skyscraper, clue: 2", |v| {
            v.windows(2).find(|two| two[1] <= two[0]).is_some_and(|two| two[1] == 2)
        }),
        ("counting-circles", |v| v.iter().all(|&x| count(v, x) == x)),
        ("lunchbox, clue: 7", |v| lunch(v) == Some(7)),
        ("lunchbox, clue: 0", |v| lunch(v) == Some(0)),
    ];
    for (kind, meaning) in kinds {
        assert_means("symbols: 6, grid: 1x5", &format!("{{cells: r1c1-r1c5, kind: {kind}}}"), meaning);
    }
    assert_means("symbols: 9, grid: 1x2", "entropic: grid", |v| (v[0] - 1) / 3 != (v[1] - 1) / 3);
    assert_means("symbols: 7, grid: 1x3", "nabner: grid", |v| {
        [(0, 1), (0, 2), (1, 2)].iter().all(|&(a, b)| (v[a] - v[b]).abs() > 1)
    });
    assert_means("symbols: 4, grid: 1x4", "zipper: grid", |v| v[0] + v[3] == v[1] + v[2]);
    assert_means("symbols: -3-2, grid: 1x5", "{lunchbox: grid, clue: -1}", |v| lunch(v) == Some(-1));
}

#[test]
fn kinds_with_parts_say_what_the_manual_says() {
    assert_means("symbols: 6, grid: 1x5", "pill-arrow: r1c1 r1c2 | r1c3-r1c5", |v| {
        10 * v[0] + v[1] == v[2] + v[3] + v[4]
    });
    assert_means("symbols: 2, grid: 3x2", "clone: r1c1 r1c2 | r2c1 r2c2 | r3c2 r3c1", |v| {
        v[..2] == v[2..4] && v[..2] == [v[5], v[4]]
    });
    // The line leaves the first box, and comes back.
    assert_means("symbols: 4, grid: 1x6, groups: [boxes: 1x3]", "region-sum: r1c1 r1c2 r1c4 r1c3", |v| {
        v.chunks(3).all(|cells| differ(cells.to_vec())) && v[0] + v[1] == v[3] && v[3] == v[2]
    });
    assert_means("symbols: 3, grid: 2x3", "fortress: r1c1 r1c2", |v| {
        v[0] > v[3] && v[1] > v[2] && v[1] > v[4]
    });
    assert_means("symbols: 3, grid: 2x3", "indexing: r2c2", |v| v[2 + v[4] as usize] == 2);
    assert_means("symbols: 3, grid: 3x2", "row-indexing: r3c1", |v| v[2 * (v[4] as usize - 1)] == 3);
}

#[test]
fn a_negative_form_spares_the_pairs_that_are_marked() {
    fn is_white(a: i64, b: i64) -> bool {
        (a - b).abs() == 1
    }
    fn is_black(a: i64, b: i64) -> bool {
        a == 2 * b || b == 2 * a
    }
    let rules = |marks, kind| format!("{{kind: {kind}, every: orthogonal}}, {marks}");
    let (board, dots) = ("symbols: 6, grid: 1x5", "white-dot: r1c3-r1c1, black-dot: r1c3 r1c4");
    fn has_dots(v: &[i64]) -> bool {
        is_white(v[0], v[1]) && is_white(v[1], v[2]) && is_black(v[2], v[3])
    }
    assert_means(board, &rules(dots, "no-dot"), |v| {
        has_dots(v) && !is_white(v[3], v[4]) && !is_black(v[3], v[4])
    });
    assert_means(board, &rules(dots, "no-white-dot"), |v| has_dots(v) && !is_white(v[3], v[4]));
    assert_means(board, &rules(dots, "no-black-dot"), |v| has_dots(v) && !is_black(v[3], v[4]));
    let (board, marks) = ("symbols: 7, grid: 1x4", "x: r1c1 r1c2, v: r1c2 r1c3");
    fn has_marks(v: &[i64]) -> bool {
        v[0] + v[1] == 10 && v[1] + v[2] == 5
    }
    assert_means(board, &rules(marks, "no-xv"), |v| has_marks(v) && ![5, 10].contains(&(v[2] + v[3])));
    assert_means(board, &rules(marks, "no-x"), |v| has_marks(v) && v[2] + v[3] != 10);
    assert_means(board, &rules(marks, "no-v"), |v| has_marks(v) && v[2] + v[3] != 5);
}

#[test]
fn a_sandwich_lies_between_the_extremes_unless_the_values_have_its_usual_crusts() {
    let rule = "{sandwich: grid, clue: 3}";
    assert_means("symbols: 0-4, grid: 1x5", rule, |v| between(v, 0, 4) == Some(3));
    assert_means("symbols: 5, values: [1, 2, 3, 5, 8], grid: 1x4", rule, |v| between(v, 1, 5) == Some(3));
}

#[test]
fn a_rules_own_total_wins_over_a_name_of_its_kind() {
    let totals = "start: {low_crust: 0}, step: {low_crust: low_crust + x}";
    let rule = format!("{{sandwich: grid, clue: 5, {totals}, holds: low_crust == clue}}");
    assert_means("symbols: 4, grid: 1x2", &rule, |v| v[0] + v[1] == 5);
}
