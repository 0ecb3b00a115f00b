//! What a player sees and reads in a link says the same as the model, whichever way it is converted.

use serde_json::{Value, json};
use xsolve::{Model, Target};

use crate::exports::{export, read_back, small, unpacked};
use crate::support::model;

fn written(model: &Model) -> Value {
    unpacked(&export(model, Target::SudokuPad).text)
}

fn rules_text(model: &Model) -> String {
    written(model)["ruleset"].as_str().unwrap().to_owned()
}

fn assert_says(cases: &[(&str, &str)]) {
    for (rules, words) in cases {
        let text = rules_text(&small(rules));
        assert!(text.contains(words), "{rules}\n{words}\n{text}");
    }
}

#[test]
fn lines_that_meet_or_cover_each_other_are_named() {
    let meeting = "(on r1c1 and r1c2; on r1c2 and r1c3): ";
    for kind in ["renban", "region-sum", "palindrome", "thermo", "slow-thermo", "arrow", "parity", "zipper"] {
        assert_says(&[(&format!("{kind}: r1c1 r1c2, {kind}: r1c2 r1c3"), meeting)]);
    }
    assert_says(&[
        ("renban: r1c1-r1c4, {whisper: r1c1-r1c4, clue: 2}", "On a purple line (from r1c1 to r1c4): "),
        ("renban: r1c1-r1c4, {whisper: r1c3 r1c2, clue: 2}", "On a green line (on r1c3 and r1c2): "),
        ("thermo: r1c1 r1c2, palindrome: r1c2 r2c3", "On a grey line (on r1c2 and r2c3): "),
        ("thermo: r1c1-r1c3, thermo: r1c1 r1c2", "bulb (from r1c1 to r1c3; on r1c1 and r1c2): "),
        ("palindrome: r1c2 r2c3 r3c2 r2c1 r1c2", "line (on r1c2 r2c3 r3c2 r2c1 r1c2): "),
        ("{cells: r1c3 r1c2 r1c1, holds: a == b + 2 * c, draw: line}", "line (from r1c3 to r1c1): "),
    ]);
}

#[test]
fn a_line_on_another_is_narrower() {
    let widths = |rules: &str| -> Value {
        written(&small(rules))["line"].as_array().unwrap().iter().map(|line| line["width"].clone()).collect()
    };
    let three = "renban: r1c1-r1c4, {whisper: r1c4-r1c1, clue: 2}, parity: r1c2 r1c3";
    assert_eq!(widths(three), json!([0.35, 0.21, 0.13]));
    assert_eq!(widths("double-arrow: r1c1-r1c4, renban: r1c1-r1c3"), json!([0.35, 0.15]));
    assert_eq!(widths("slow-thermo: r1c2 r2c3, palindrome: r1c2 r2c3"), json!([0.3]));
    assert_eq!(widths("renban: r1c1-r1c3, parity: r1c2 r2c2"), json!([0.35, 0.35]));
}

#[test]
fn sets_of_cells_that_look_alike_are_named() {
    assert_says(&[
        (
            "counting-circles: r1c1 r2c3, counting-circles: r3c2 r4c4",
            "In the empty circles, taken as separate sets (r1c1 r2c3; r3c2 r4c4): ",
        ),
        ("fortress: r1c1 r1c2, fortress: r2c1", "cells, taken as separate sets (r1c1 r1c2; r2c1): "),
        ("counting-circles: r1c1 r2c3, arrow: r4c1-r4c3", "In the empty circles (r1c1 r2c3): "),
        ("odd: r1c1 r3c3, thermo: r1c1 r1c2", "In the filled grey circles (r1c1 r3c3): "),
        ("{cage: r1c1 r3c3, clue: 5}", "In a cage (on r1c1 and r3c3): "),
        ("white-dot: r2c2 r3c3", "At a white dot (on r2c2 and r3c3): "),
        ("{sum: r1c2 r2c2 r2c3, clue: 7, draw: black-dot}", "At a black dot (on r1c2 r2c2 r2c3): "),
    ]);
    let beside_region = model(
        "extends: sudoku4\ngroups: [{cells: r2c2-r3c3}]\nrules: [{counting-circles: r1c1 r4c4, draw: shading}]",
    );
    assert!(rules_text(&beside_region).contains("In the grey cells (r1c1 r4c4): "));
}

#[test]
fn a_clue_that_may_be_covered_is_repeated() {
    assert_says(&[
        (
            "{quadruple: r2c2-r3c3, clue: [1, 2]}, {quadruple: r2c2-r3c3, clue: [3]}",
            "(on r2c2 r2c3 r3c2 r3c3, showing 1 2; on r2c2 r2c3 r3c2 r3c3, showing 3): ",
        ),
        (
            "{cage: r1c1 r1c2, clue: 3}, {cage: r1c1 r2c1, clue: 4}",
            "(on r1c1 and r1c2, showing 3; on r1c1 and r2c1, showing 4): ",
        ),
        ("white-dot: r1c1 r1c2, black-dot: r1c2 r1c1", "At a white dot (on r1c1 and r1c2): "),
        ("v: r1c1-r1c3, white-dot: r1c2 r1c3", "At a mark V (from r1c1 to r1c3): "),
        ("{cells: r1c1 r1c2, holds: abs(a - b) == clue + 1, clue: 1}", "and clue is 1."),
    ]);
}

#[test]
fn marks_that_are_clear_need_no_cells() {
    for rules in [
        "renban: r1c1 r1c2, renban: r1c3 r1c4, parity: r1c2 r2c2",
        "odd: r1c1, odd: r2c3, even: r4c4, white-dot: r1c1-r1c3, black-dot: r1c1 r2c1, greater: r3c1-r3c3",
        "counting-circles: r1c1 r2c3, fortress: r4c1 r4c2",
        "indexing: r1c1 r2c1, indexing: r4c1, odd: r4c1, {cage: r1c1 r1c2, clue: 3}, {cage: r2c1 r2c2, clue: 7}",
    ] {
        let text = rules_text(&small(rules));
        assert!(!text.contains('('), "{text}");
    }
}

#[test]
fn a_clue_keeps_its_sign() {
    let kenken = written(&Model::bundled("kenken").unwrap());
    let cage =
        kenken["cage"].as_array().unwrap().iter().find(|cage| cage["cells"] == json!(["R2C5", "R3C5"]));
    assert_eq!(cage.unwrap()["value"], "8+");
    assert!(kenken["killercage"].is_null());
    let sandwich = written(&small("{sandwich: r1c1-r1c4, clue: 5, text: 'S{clue}'}"));
    assert_eq!((&sandwich["text"][0]["value"], &sandwich["sandwichsum"]), (&json!("S5"), &Value::Null));
}

/// Whether an empty puzzle with these keys gets a warning.
fn warns(mut keys: Value) -> bool {
    (keys["size"], keys["grid"]) = (json!(4), json!(vec![vec![json!({}); 4]; 4]));
    !Model::from_text("puzzle", &keys.to_string()).unwrap().warnings().is_empty()
}

#[test]
fn a_constraint_accounts_for_one_line() {
    let cells = ["R1C1", "R1C2", "R1C3"];
    let line = |marker: Option<&str>| json!({"lines": [cells], "fromConstraint": marker});
    let (own, plain, foreign) = (line(Some("Renban")), line(None), line(Some("Parity Line")));
    let part = json!({"lines": [cells[..2]], "isNewConstraint": true});
    let one = json!([{"lines": [cells]}]);
    for (keys, is_loose) in [
        (json!({"renban": one, "line": [own, plain]}), true),
        (json!({"renban": one, "line": [own, foreign]}), true),
        (json!({"renban": one, "line": [own, part]}), true),
        (json!({"renban": one, "line": [foreign]}), true),
        (json!({"renban": one, "circle": [{"cells": ["R1C1"], "fromConstraint": "Counting Circles"}]}), true),
        (json!({"renban": one, "whispers": one, "line": [plain, own]}), false),
        (json!({"renban": one, "line": [plain, {"lines": [cells], "fromRangskSolver": true}]}), false),
        (json!({"whispers": one, "line": [line(Some("Whispers"))]}), false),
    ] {
        assert_eq!(warns(keys.clone()), is_loose, "{keys}");
    }
    let stacked =
        small("renban: r1c1-r1c3, renban: r1c1-r1c3, {whisper: r1c1-r1c3, clue: 1}, zipper: r1c1-r1c3");
    assert!(read_back(&export(&stacked, Target::SudokuPad)).warnings().is_empty());
}

#[test]
fn a_negative_constraint_in_prose_needs_its_key() {
    let pair = json!([{"cells": ["R1C1", "R1C2"]}]);
    let white = json!({"difference": pair});
    let all_white = json!({"difference": pair, "ratio": pair, "nonconsecutive": true});
    let xv =
        |negative: &[&str]| json!({"xv": [{"cells": ["R1C1", "R1C2"], "value": "V"}], "negative": negative});
    for (keys, text, is_loose) in [
        (&white, "All possible dots are given.", true),
        (&white, "The negative constraint applies.", true),
        (&white, "Not all dots are necessarily given.", false),
        (&white, "All dots are not necessarily given.", false),
        (&white, "Not all possible dots are given (no negative constraint).", false),
        (&json!({"difference": pair, "nonconsecutive": true}), "All possible dots are given.", false),
        (&all_white, "All white dots are given, but not all black dots are given.", false),
        (&all_white, "All Kropki dots have been given.", true),
        (&xv(&[]), "All Xs and Vs are given.", true),
        (&xv(&["foglight"]), "Not all dots are given, but all X's and V's are shown.", true),
        (&xv(&["xv"]), "All Xs and Vs are given.", false),
    ] {
        let mut keys = keys.clone();
        keys["ruleset"] = text.into();
        assert_eq!(warns(keys), is_loose, "{text}");
    }
}
