//! A sum that is too large for the matrix is refused only where the matrix is needed.

use xsolve::{End, Engine, ErrorKind, Generate, GenerateError, Search, Solver, Verdict};

use crate::support::{EASY, EASY_SOLVED, model, run};

/// The first row, read as a number, is what it is in the easy puzzle's solution or more.
const RULE: &str = "{cells: r1c1-r1c9, start: {t: 0}, step: {t: 10 * t + x}, holds: t >= 483921657}";

fn yaml() -> String {
    format!("extends: sudoku\nrules:\n- thermo: r1c6 r1c5\n- {RULE}\ngivens: {EASY}\n")
}

#[test]
fn all_that_needs_no_matrix_works() {
    let solver = Solver::new(&model(&yaml())).unwrap();
    let puzzle = solver.model().givens();
    for engine in [Engine::Auto, Engine::Dfs] {
        let outcome = solver.solve(puzzle, &Search::new().engine(engine));
        assert!(outcome.is_unique());
        assert_eq!(solver.model().line(&outcome.solution.unwrap()), EASY_SOLVED);
    }
    assert_eq!(solver.model().line(&solver.explain(puzzle, &Search::new()).reached), EASY_SOLVED);
    let broken = Solver::new(&model(&yaml().replace(">=", ">"))).unwrap();
    assert_eq!(broken.grade(puzzle, &Search::new()).unwrap_err(), Verdict::None);
    assert_eq!(solver.generate(&Generate::new(1).verify(false)).unwrap().len(), 1);
}

#[test]
fn a_count_that_would_turn_to_the_matrix_lists_instead() {
    let solver = Solver::new(&model(&format!(
        "{{symbols: 9, grid: 1x9, groups: [rows], rules: [{}]}}",
        RULE.replace("483921657", "500000000")
    )))
    .unwrap();
    assert!(solver.check_matrix().is_err());
    let outcome = solver.solve(solver.model().givens(), &Search::new().count_only());
    // Five first digits, and any order of the other eight.
    assert_eq!((outcome.count.to_u64(), outcome.end), (Some(5 * 40_320), End::Finished));
}

#[test]
fn the_library_says_that_the_matrix_is_too_large() {
    let model = model(&yaml());
    let (solver, shard) = (Solver::new(&model).unwrap(), "1/2".parse().unwrap());
    let error = solver.check_matrix().unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Limit, Some(4)));
    for search in
        [Search::new().engine(Engine::Dlx), Search::new().engine(Engine::Sat), Search::new().shard(shard)]
    {
        assert_eq!(solver.solve(model.givens(), &search).end, End::TooLarge);
        assert_eq!(Solver::new_within(&model, &search).err().unwrap().line(), Some(4));
    }
    let ending = solver.explain(model.givens(), &Search::new().engine(Engine::Dlx)).ending;
    assert!(ending.contains("too large"), "{ending}");
    assert_eq!(solver.fingerprint(model.givens(), shard), "");
    assert!(
        solver.export_dlx(model.givens(), Vec::new()).is_err()
            && solver.export_cnf(model.givens(), Vec::new()).is_err()
    );
    assert!(
        matches!(solver.generate(&Generate::new(1)), Err(GenerateError::Settings(error)) if error.line() == Some(4))
    );
}

#[test]
fn commands_that_need_the_matrix_name_the_rule() {
    assert_eq!(run("count -m /dev/stdin", &yaml()).out, "1\n");
    for command in [
        "count --engine dlx",
        "solve --engine sat",
        "grade --engine dlx",
        "count --shard 1/2",
        "count --estimate",
        "export --to dlx",
        "bench",
        "generate",
    ] {
        let ran = run(&format!("{command} -m /dev/stdin"), &yaml());
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{command}");
        assert!(ran.err.contains(":4: ") && ran.err.contains("transitions"), "{command}: {}", ran.err);
    }
}
