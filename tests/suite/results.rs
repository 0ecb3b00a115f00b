//! The library's results, serialised, are the command line's `json`.

use serde::Serialize;
use serde_json::{Value, json};
use xsolve::{End, Generate, Graded, Level, Named, Search, ShardCount};

use crate::support::{EASY, run, solver};

fn assert_prints(args: &str, stdin: &str, result: &impl Serialize) {
    let printed = run(&format!("{args} --format json"), stdin).out;
    assert_eq!(printed, serde_json::to_string(result).unwrap() + "\n", "{args}");
}

#[test]
fn results_of_a_puzzle() {
    let (solver, search) = (solver("sudoku"), Search::new());
    let model = solver.model();
    let (clashing, ambiguous) = (EASY.replacen('.', "3", 1), EASY.replace(['1', '2'], "."));
    for text in [EASY, &clashing, &ambiguous] {
        let puzzle = model.parse_board(text).unwrap();
        let outcome = solver.solve(&puzzle, &search);
        assert_prints("count", text, &outcome);
        assert_prints("grade", text, &Graded(solver.grade(&puzzle, &search)));
        assert_prints("explain", text, &Named::new(model, &solver.explain(&puzzle, &search)));
        assert_prints("check", text, &Named::new(model, &solver.diagnose(&puzzle, &search)));
        if text != ambiguous {
            assert_prints("solve", text, &Named::new(model, &outcome));
            assert_prints("solve --all", text, &Named::new(model, &outcome));
        }
    }
}

#[test]
fn generated_puzzles() {
    for (name, level) in [("sudoku", Some(Level::Easy)), ("skyscrapers-template", None)] {
        let solver = solver(name);
        let settings = level.into_iter().fold(Generate::new(5), Generate::difficulty);
        let made = solver.generate(&settings).unwrap().remove(0);
        let named = Named::new(solver.model(), &made);
        let flag = level.map_or_else(String::new, |level| format!("--difficulty {level}"));
        assert_prints(&format!("generate -m {name} --seed 5 {flag}"), "", &named.with_settings(5, level));
        assert_eq!(serde_json::to_value(named).unwrap().get("seed"), None);
    }
}

#[test]
fn a_shard_reads_back() {
    let printed = run("count -m sudoku4 --shard 2/3 --format json", "").out;
    let share: ShardCount = serde_json::from_str(&printed).unwrap();
    assert!(share.exact && share.shard.index() == 2);
    assert_eq!(serde_json::to_string(&share).unwrap() + "\n", printed);
}

#[test]
fn an_estimate_is_a_number_while_it_fits_one() {
    let estimate = |cells: usize| {
        let model = crate::support::model(&format!("{{symbols: 10, grid: 1x{cells}, groups: []}}"));
        let found = xsolve::Solver::new(&model).unwrap().estimate(model.givens(), &Search::new());
        serde_json::to_value(found).unwrap()["estimate"].clone()
    };
    assert_eq!([3, 20, 400].map(estimate), [Value::from(1000), 1e20.into(), "1.0000e400".into()]);

    let solver = solver("sudoku4");
    let found = solver.estimate(solver.model().givens(), &Search::new());
    assert_prints("count -m sudoku4 --estimate", "", &found);
}

#[test]
fn the_command_line_prints_an_estimate_as_it_displays() {
    for cells in [20, 400] {
        let yaml = format!("{{symbols: 10, grid: 1x{cells}, groups: []}}");
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("m.yaml"), yaml).unwrap();
        let args = ["count", "-m", "m.yaml", "--estimate", "--format", "json"];
        let printed = crate::support::run_in(folder.path(), &args, "").out;
        assert!(printed.starts_with(&format!(r#"{{"estimate":1.0000e{cells},"low":"#)), "{printed}");
    }
}

#[test]
fn an_end_and_a_clash() {
    assert_eq!(json!([End::Finished, End::OutOfNodes]), json!(["finished", "out_of_nodes"]));

    let solver = solver("sudoku4");
    let model = solver.model();
    let clash = model.clash(&model.parse_board("1..1 .... .... ....").unwrap()).unwrap();
    let expected = json!({"cells": ["r1c1", "r1c4"], "text": "r1c1 and r1c4 both hold 1 in row 1"});
    assert_eq!(json!(Named::new(model, &clash)), expected);
}
