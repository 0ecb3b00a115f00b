//! Published and brute-forced counts, on every engine.

use std::time::Duration;

use xsolve::{End, Engine, Model, Search, Solver};

use crate::support::{count, model, small, solver, table};

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Dlx, Engine::Dfs];

fn assert_count(model: &Model, expected: u64) {
    for engine in ENGINES {
        assert_eq!(count(model, &Search::new().engine(engine)), expected, "{} on {engine}", model.name());
    }
}

#[test]
fn published_counts_hold() {
    let latin =
        |n, more| model(&format!("{{extends: latin, symbols: {n}, grid: {n}x{n}, groups: [{more}]}}"));
    assert_count(&Model::bundled("hexagram").unwrap(), 48);
    assert_count(&Model::bundled("sudoku4").unwrap(), 288);
    assert_count(&latin(4, ""), 576);
    assert_count(&latin(5, ""), 161_280);
    for (order, expected) in [(3, 0), (4, 48), (5, 960)] {
        assert_count(&latin(order, "diagonals"), expected);
    }
}

#[test]
fn small_models_have_their_counts() {
    for row in table(&small("expected.tsv")) {
        assert_count(&Model::from_path(small(&row[0])).unwrap(), row[1].parse().unwrap());
    }
}

#[test]
fn hexagram_puzzles_have_their_counts() {
    let solver = solver("hexagram");
    for row in table(&small("hexagram.tsv")) {
        let puzzle = solver.model().parse_board(&row[0]).unwrap();
        for engine in ENGINES {
            assert_eq!(solver.solve(&puzzle, &Search::new().engine(engine)).count.to_string(), row[1]);
        }
    }
}

#[test]
fn every_bundled_model_has_a_solution_and_a_description() {
    for name in Model::bundled_names() {
        let solver = solver(name);
        let solution = solver.solve(solver.model().givens(), &Search::new().limit(1)).solution;
        assert!(solver.model().is_solution(&solution.unwrap()), "{name}");
        assert!(!solver.model().description().is_empty(), "{name}");
    }
}

#[test]
fn a_stopped_search_is_never_exact() {
    let solver = solver("sudoku");
    for engine in ENGINES {
        let search = Search::new().engine(engine);
        let limited = solver.solve(solver.model().givens(), &search.clone().limit(1));
        assert_eq!((limited.end, limited.is_unique()), (End::Limit, false));
        let timed = solver.solve(solver.model().givens(), &search.timeout(Duration::from_millis(20)));
        assert_eq!(timed.end, End::TimedOut);
    }
}

#[test]
fn a_long_count_is_the_same_on_many_threads() {
    let wide = "{symbols: 17, grid: 1x5, groups: [rows]}";
    let sums = "{extends: sudoku6, rules: [{cage: r1c1-r1c3, clue: 7}, thermo: r3c1-r3c4]}";
    for (yaml, expected) in
        [("{extends: sudoku6, givens: {r1c1: 1, r1c2: 2}}", 940_032), (wide, 742_560), (sums, 0)]
    {
        let (model, many) = (model(yaml), Search::new().threads(4));
        let expected =
            if expected > 0 { expected } else { count(&model, &Search::new().engine(Engine::Dlx)) };
        assert_eq!(count(&model, &many), expected);
        let limited = Solver::new(&model).unwrap().solve(model.givens(), &many.limit(expected - 1));
        assert_eq!((limited.count.to_u64(), limited.end), (Some(expected - 1), End::Limit));
    }
}

#[test]
fn clause_learning_counts_and_can_be_stopped() {
    let sat = Search::new().engine(Engine::Sat);
    for (name, expected) in [("hexagram", 48), ("sudoku4", 288), ("kenken", 1), ("thermo", 1)] {
        assert_eq!(count(&Model::bundled(name).unwrap(), &sat), expected);
    }

    assert_eq!(
        solver("sudoku")
            .solve(solver("sudoku").model().givens(), &sat.timeout(Duration::from_millis(50)))
            .end,
        End::TimedOut
    );
}

#[test]
fn the_deepest_search_needs_no_deep_stack() {
    let model = model("{symbols: 2, grid: 256x256}");
    for engine in [Engine::Auto, Engine::Dfs] {
        assert_eq!(
            Solver::new(&model).unwrap().solve(model.givens(), &Search::new().engine(engine).limit(3)).count,
            3
        );
    }
}

#[test]
fn cell_lists_run_from_their_first_corner() {
    let clash = |group| {
        let model = model(&format!("{{symbols: 9, grid: 3x3, groups: [{group}], givens: '111111111'}}"));
        model.clash(model.givens()).unwrap().to_string()[..13].to_owned()
    };
    assert_eq!(clash("r3c1-r1c1"), "r3c1 and r2c1");
    assert_eq!(clash("R3C3-R2C2"), "r3c3 and r3c2");
    assert_eq!(clash("r3c1..r1c3"), "r3c1 and r2c2");
}

#[test]
fn a_child_replaces_keys_and_appends_groups() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    let parent = "{name: Parent, symbols: 3, layout: a b c, groups: [rows], givens: {a: 1}}";
    std::fs::write(folder.path().join("parent.yml"), parent).unwrap();
    std::fs::write(
        folder.path().join("sub/child.yaml"),
        "{extends: ../parent.yml, grid: 3x3, groups: [columns]}",
    )
    .unwrap();
    let child = Model::from_path(folder.path().join("sub/child.yaml")).unwrap();
    assert_eq!(child.name(), "child");
    assert_count(&child, 12);
}
