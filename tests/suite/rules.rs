//! What rules mean, and how mistakes in them are reported.

use xsolve::{Engine, ErrorKind, Generate, Model, Search, Solver};

use crate::generate::checked;
use crate::model_errors::{assert_refused, refusal};
use crate::support::{count, model, solver};

fn assert_count(yaml: &str, expected: u64) {
    for engine in [Engine::Auto, Engine::Dlx, Engine::Dfs] {
        assert_eq!(count(&model(yaml), &Search::new().engine(engine)), expected, "{yaml} on {engine}");
    }
}

/// Each kind against the same statement in Rust, on every filling of four cells with 1 to 5.
#[test]
fn bundled_kinds_say_what_the_manual_says() {
    fn pairs(v: [i64; 4], holds: fn(i64, i64) -> bool) -> bool {
        v.windows(2).all(|two| holds(two[0], two[1]))
    }
    fn distinct(v: [i64; 4]) -> bool {
        (0..4).all(|i| !v[..i].contains(&v[i]))
    }
    fn sandwiched(v: [i64; 4]) -> Option<i64> {
        let ends = [v.iter().position(|&x| x == 1)?, v.iter().position(|&x| x == 5)?];
        Some(v[ends[0].min(ends[1]) + 1..ends[0].max(ends[1])].iter().sum())
    }
    type Meaning = fn([i64; 4]) -> bool;
    let kinds: [(&str, Meaning); 19] = [
        ("cage, clue: 11", |v| distinct(v) && v.iter().sum::<i64>() == 11),
        ("sum, clue: 11", |v| v.iter().sum::<i64>() == 11),
        ("little-killer, clue: 7", |v| v.iter().sum::<i64>() == 7),
        ("product, clue: 12", |v| v.iter().product::<i64>() == 12),
        ("thermo", |v| pairs(v, |a, b| a < b)),
        ("greater", |v| pairs(v, |a, b| a > b)),
        ("equal", |v| pairs(v, |a, b| a == b)),
        ("arrow", |v| v[0] == v[1] + v[2] + v[3]),
        ("whisper", |_| false),
        ("whisper, clue: 3", |v| pairs(v, |a, b| (a - b).abs() >= 3)),
        ("renban", |v| distinct(v) && (!v.contains(&1) || !v.contains(&5))),
        ("white-dot", |v| pairs(v, |a, b| (a - b).abs() == 1)),
        ("black-dot", |v| pairs(v, |a, b| a == 2 * b || b == 2 * a)),
        ("between", |v| v[1..3].iter().all(|&x| v[0].min(v[3]) < x && x < v[0].max(v[3]))),
        ("even", |v| v.iter().all(|x| x % 2 == 0)),
        ("odd", |v| v.iter().all(|x| x % 2 == 1)),
        ("sandwich, clue: 4", |v| sandwiched(v) == Some(4)),
        ("skyscraper, clue: 2", |v| (0..4).filter(|&i| v[..i].iter().all(|&x| x < v[i])).count() == 2),
        ("x-sum, clue: 7", |v| v.get(..v[0] as usize).is_some_and(|first| first.iter().sum::<i64>() == 7)),
    ];
    for (kind, meaning) in kinds {
        let yaml = format!("{{symbols: 5, grid: 1x4, rules: [{{each: rows, kind: {kind}}}]}}");
        let row = model(&yaml);
        let fillings = (0..625).map(|n| [n / 125, n / 25, n / 5, n].map(|digit| digit % 5 + 1));
        let holds = |v: &[i64; 4]| {
            row.is_solution(&row.parse_board(&format!("{}{}{}{}", v[0], v[1], v[2], v[3])).unwrap())
        };
        assert!(fillings.clone().all(|v| holds(&v) == meaning(v)), "{kind}");
        assert_count(&yaml, fillings.filter(holds).count() as u64);
    }
    assert_count("{symbols: 6, grid: 1x2, rules: [{difference: r1c1 r1c2, clue: 4}]}", 4);
    assert_count("{symbols: 0-6, grid: 1x2, rules: [{quotient: r1c1 r1c2, clue: 3}]}", 4);
}

#[test]
fn places_are_where_the_manual_says() {
    let binary = |grid, rule| format!("{{symbols: 0-1, grid: {grid}, rules: [{{{rule}}}]}}");
    assert_count(&binary("1x5", "every: orthogonal, holds: a + b < 2"), 13);
    assert_count(&binary("1x5", "every: orthogonal, holds: a + b < 2, wrap: true"), 11);
    assert_count(&binary("1x4", "every: r1c1 r1c2, holds: a + b < 2, except: [r1c3 r1c2]"), 9);
    assert_count(&binary("3x3", "every: king, holds: a + b < 2"), 35);
    assert_count(&binary("3x3", "every: knight, holds: a + b < 2"), 94);
    assert_count(&binary("2x2", "every: diagonal, holds: a < b"), 1);
    assert_count(&binary("2x2", "each: {regions: AABB}, holds: sum == 1"), 4);
    assert_count(&binary("1x3", "cells: r1c1 r1c2 r1c3 r1c1, along: a != b"), 0);
    assert_count("{symbols: 3, grid: 2x2, groups: [rows], rules: [{each: groups, holds: sum == 4}]}", 4);
}

#[test]
fn values_definitions_and_open_clues() {
    let pair = |rest| format!("{{grid: 1x2, {rest}}}");
    assert_count(&pair("symbols: [a, b, c], rules: [{sum: r1c1 r1c2, clue: 4}]"), 3);
    assert_count(&pair("symbols: [a, b, c], values: [5, 5, -1], rules: [{sum: r1c1 r1c2, clue: 4}]"), 4);
    assert_count(&pair("symbols: 3, rules: [{cage: r1c1 r1c2, clue: '?'}]"), 9);
    assert_count(&pair("symbols: 3, rules: [{cage: r1c1 r1c2, clue: 4, distinct: false}]"), 3);
    assert_count(&pair("symbols: 3, define: {cage: {kind: cage, clue: 4}}, rules: [cage: r1c1 r1c2]"), 2);
    assert_count(&pair("symbols: 0-2, rules: [{each: rows, holds: a / b >= 0}]"), 6);
    // Eight letters are 9^8 fillings, but the compiler keeps only what the products need.
    let products =
        "{symbols: 9, grid: 1x8, groups: [rows], rules: [{each: rows, holds: a*b*c*d == e*f*g*h + 2}]}";
    assert_eq!(
        count(&model(products), &Search::new()),
        count(&model(products), &Search::new().engine(Engine::Dfs))
    );
}

#[test]
fn a_bad_expression_has_a_caret_under_the_place() {
    let error =
        refusal("extends: sudoku\nrules:\n  - {cells: r1c1 r1c2, holds: \"max(a, b) == cleu\"}").to_string();
    let lines: Vec<&str> = error.lines().collect();
    assert_eq!((lines[1].find("cleu"), lines[3]), (lines[2].find('^'), "help: did you mean `clue`?"));
}

#[test]
fn mistakes_get_a_line_and_a_cure() {
    for (rule, words) in [
        ("{cgae: r1c1 r1c2, clue: 3}", "did you mean `cage`?"),
        ("{cage: r1c1 r1c2}", "needs a clue"),
        ("{cage: r1c1 r1c1, clue: 3}", "listed twice"),
        ("{cage: r1c1-r2c9, clue: 3}", "18 distinct cells"),
        ("{difference: r1c1-r1c3, clue: 3}", "needs 2"),
        ("{holds: a == 1}", "where it applies"),
        ("{cells: r1c1, each: rows, holds: a == 1}", "more than one place"),
        ("{cells: r1c1}", "says nothing"),
        ("{cells: r1c1, start: {t: 0}, step: {t: t + x}}", "says nothing"),
        ("{every: [r1c1, r1c2], along: a < b}", "list of one cell"),
        ("{every: king, holds: a != b, except: [r1c1, r1c2]}", "list of one cell"),
        ("{cells: r1c1, holds: b == 1}", "uses `b`"),
        ("{cells: r1c1, holds: a = 1}", "compare with `==`"),
        ("{cells: r1c1, holds: 1 < a < 3}", "cannot be chained"),
        ("{cells: r1c1, holds: x == 1}", "no meaning under this key"),
        ("{cells: r1c1, holds: max(a, 2) == 3}", "quotes"),
        ("{cells: r1c1, start: {sum: 0}}", "cannot be called `sum`"),
        ("{cells: r1c1, step: {t: x}}", "has no `start`"),
        ("{cells: r1c1, holds: a, draw: lien}", "did you mean `line`?"),
        ("{every: knigt, holds: a != b}", "did you mean `knight`?"),
        ("{every: r1c1-r1c10, holds: a != b}", "fits nowhere"),
        ("{cells: r1c1, holds: a * 4611686018427387904 > 0}", "overflows"),
    ] {
        assert_refused(&[(&format!("extends: sudoku\nrules:\n- {rule}"), 3, words)]);
    }
}

#[test]
fn a_rule_that_is_too_large_for_an_automaton_is_solved() {
    let rule = "{cells: r1c1-r1c9, start: {t: 0}, step: {t: 10 * t + x}, holds: t % 997 == 0}";
    let row = model(&format!("{{symbols: 9, grid: 1x9, groups: [rows], rules: [{rule}]}}"));
    // The multiples of 997 among the numbers that have each digit from 1 to 9 once.
    assert_eq!(count(&row, &Search::new()), 337);
}

#[test]
fn a_pattern_past_the_size_limit_is_refused() {
    let error = refusal("symbols: 2\ngrid: 100x100\nrules:\n- {cells: grid, matches: '.*1.{900}'}");
    assert_eq!((error.kind(), error.line()), (ErrorKind::Limit, Some(4)));
    assert!(error.summary().contains("moves of one pattern"));
}

#[test]
fn givens_that_break_a_rule_are_named() {
    let thermo = model("{extends: sudoku4, rules: [thermo: r1c1-r1c3], givens: {r1c2: 3, r1c3: 2}}");
    assert_eq!(
        thermo.clash(thermo.givens()).unwrap().to_string(),
        "the thermo from r1c1 to r1c3 cannot hold, given r1c2 and r1c3"
    );
}

#[test]
fn the_example_puzzles_are_unique() {
    for name in ["killer", "thermo", "arrow", "futoshiki", "kenken", "skyscrapers", "kakuro"] {
        for engine in [Engine::Auto, Engine::Dlx] {
            assert_eq!(
                count(&Model::bundled(name).unwrap(), &Search::new().engine(engine)),
                1,
                "{name} on {engine}"
            );
        }
    }
    assert_eq!(count(&Model::bundled("miracle").unwrap(), &Search::new()), 72);
    assert_eq!(count(&Model::bundled("binary").unwrap(), &Search::new()), 11_222);
}

#[test]
fn puzzles_with_rules_are_generated() {
    for name in ["miracle", "magic-hexagram", "binary", "kenken"] {
        assert_eq!(checked(&solver(name), &Generate::new(1)).len(), 1);
    }
    let lines = model(
        "{extends: sudoku6, rules: [thermo: r1c1..r3c3, arrow: r6c1-r4c1, {sandwich: r2c1-r2c6, clue: 5}]}",
    );
    assert_eq!(checked(&Solver::new(&lines).unwrap(), &Generate::new(1).count(10)).len(), 10);
}
