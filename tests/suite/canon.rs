//! `canon` and `generate --distinct`.

use std::collections::BTreeSet;

use xsolve::{Board, Generate, Masking, Model, Search};

use crate::support::{EASY, OTHER, Ran, model, run, run_in, solver};

/// A 9x9's line with its digits, bands and columns turned by amounts that `number` gives, and maybe transposed.
fn disguised(puzzle: &str, number: usize) -> String {
    let cell = |cell: usize| {
        let row = (cell / 9 + 3 * (number / 2)) % 9;
        let column = cell % 9 / 3 * 3 + (cell + number / 6) % 3;
        match puzzle.as_bytes()[if number % 5 < 2 { 9 * column + row } else { 9 * row + column }] {
            b'.' => '.',
            digit => char::from(b'1' + (digit + (number / 18) as u8) % 9),
        }
    };
    (0..81).map(cell).collect()
}

/// The different lines of a run that went well.
fn different(ran: &Ran) -> BTreeSet<&str> {
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out.lines().collect()
}

fn with_model(yaml: &str, args: &str, stdin: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("own.yaml"), yaml).unwrap();
    run_in(folder.path(), &format!("{args} -m own.yaml").split(' ').collect::<Vec<_>>(), stdin)
}

#[test]
fn disguised_copies_share_a_form_which_is_its_own() {
    let copies: String = (0..200).map(|number| disguised([EASY, OTHER][number % 2], number) + "\n").collect();
    let ran = run("canon --threads 3", &copies);
    assert_eq!((different(&ran).len(), ran.err.as_str()), (2, ""));
    assert_eq!(ran.out, run("canon", &format!("{EASY}\n{OTHER}\n")).out.repeat(100));
    assert_eq!(run("canon --threads 1", &ran.out).out, ran.out);
    assert_eq!(run("count", &ran.out).out, "1\n".repeat(200));
}

#[test]
fn every_format_reads_back_and_a_bad_line_keeps_its_place() {
    let form = run("canon", EASY).out;
    assert_eq!(run("canon --format json", EASY).json()[0]["form"], form.trim());
    for format in ["text", "json"] {
        assert_eq!(run("canon", &run(&format!("canon --format {format}"), EASY).out).out, form);
    }
    let ran = run("canon", &format!("{EASY}\n{}\n{EASY}\n", &EASY[1..]));
    assert_eq!((ran.status, ran.out), (2, format!("{form}error\n{form}")));
}

#[test]
fn the_grids_of_small_models_fall_into_the_published_classes() {
    for (name, classes) in [("sudoku4", 2), ("hexagram", 1)] {
        let grids = run(&format!("solve -m {name} --all --format line"), "").out;
        assert_eq!(different(&run(&format!("canon -m {name}"), &grids)).len(), classes, "{name}");
    }
}

#[test]
fn shuffled_grids_share_a_form_on_large_boards_and_under_rules() {
    for name in ["sudoku16", "samurai", "latin", "windoku", "anti-knight", "binary"] {
        let (solver, search) = (solver(name), Search::new());
        let grid = solver.solve(solver.model().givens(), &Search::new().limit(1)).solution.unwrap();
        let whole = Generate::new(1).masking(Masking::Clues(grid.clues())).verify(false);
        let canon = solver.canon(&search).unwrap();
        let form = canon.form(&grid, &search).unwrap();
        assert!(solver.model().is_solution(&form), "{name}");
        for copy in solver.generate(&whole.from_solution(grid).count(2)).unwrap() {
            assert_eq!(canon.form(&copy.puzzle, &search).unwrap(), form, "{name}");
        }
    }
}

#[test]
fn pencil_marks_are_part_of_a_form() {
    let marked = |first: &str, second: &str| format!("{first} {second}{}\n", " .".repeat(14));
    for (symbols, [a, b, c, d]) in
        [("1,2,3,4", ["1", "2", "3", "4"]), ("H,He,Li,Be", ["H", "He", "Li", "Be"])]
    {
        let puzzles = marked(&format!("{a}/{b}"), c)
            + &marked(a, &format!("{c}/{d}"))
            + &marked(&format!("{a}/{b}"), a);
        let args = format!("canon -m sudoku4 --symbols {symbols} --pencilmarks");
        let ran = run(&args, &puzzles);
        assert_eq!(different(&ran).len(), 2, "{}", ran.out);
        assert_eq!(run(&args, &ran.out).out, ran.out);
    }
}

#[test]
fn a_marked_line_reads_back() {
    for name in ["sudoku", "sudoku16", "kadoku", "shading"] {
        let model = Model::bundled(name).unwrap();
        let (mut board, last) = (Board::blank(&model), model.symbols().len() - 1);
        board.set(&model, 0, last).unwrap();
        board.set_candidates(&model, 2, [0, 1, last]).unwrap();
        board.set(&model, model.cells().count() - 1, 1).unwrap();
        let line = model.marked_line(&board);
        assert_eq!(
            model.read_boards("line", line.as_bytes()).pencilmarks().next().unwrap().unwrap().board,
            board
        );
    }
}

#[test]
fn a_form_keeps_the_models_givens_and_a_key_does_not() {
    let yaml = "{extends: sudoku4, givens: {r1c1: 1}}";
    let puzzles = "12..............\n1...3...........\n21..............\n..34............\n";
    let forms = with_model(yaml, "canon", puzzles);
    assert!(forms.out.lines().take(2).all(|form| form.starts_with('1')) && forms.err.contains("--key"));
    assert_eq!(different(&forms).len(), 3);
    assert_eq!(different(&with_model(yaml, "canon --key", puzzles)).len(), 1);
}

#[test]
fn a_collection_gets_keys_that_see_its_rules() {
    let killer = |cage, clue| format!("{{extends: sudoku4, rules: [{{cage: {cage}, clue: {clue}}}]}}\n");
    let models =
        [killer("r1c1 r1c2", 3), killer("r3c4 r4c4", 7), killer("r1c2 r1c3", 3), killer("r1c1 r1c2", 5)];
    let ran = with_model(&models.join("---\n"), "canon", "");
    let keys: Vec<&str> = ran.out.lines().collect();
    assert_eq!((different(&ran).len(), keys[0]), (3, keys[1]));
    assert_eq!(with_model(&models[1], "canon --key --format json", "").json()[0]["key"], keys[0]);
}

#[test]
fn what_cannot_be_found_in_full_is_said_or_refused() {
    let ran = run("canon -m chaos", "");
    assert!(ran.status == 0 && ran.err.contains("warning: chaos.yaml:"), "{}", ran.err);
    let ran = with_model("{symbols: 2, grid: 180x2, groups: [rows]}", "canon", "");
    assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains("too many symmetries"), "{}", ran.err);
    let ran = run("canon --timeout 0.000000001", EASY);
    assert!(ran.status == 3 && ran.err.contains("the time ran out"), "{}", ran.err);
    assert!(["", "unknown\n"].contains(&ran.out.as_str()));
}

#[test]
fn distinct_puzzles_end_when_the_classes_run_out() {
    let all = run("generate -m hexagram -n 6000 --seed 1 --format line", "").out;
    assert_eq!(all.lines().count(), 5376);
    let made = run("generate -m hexagram -n 100 --seed 1 --format line --distinct", "");
    assert!(made.status == 3 && made.err.contains("equivalent to an earlier one"), "{}", made.err);
    let forms = run("canon -m hexagram", &made.out);
    assert_eq!(different(&forms), different(&run("canon -m hexagram", &all)));
    assert_eq!(different(&forms).len(), made.out.lines().count());
}

#[test]
fn distinct_puzzles_do_not_depend_on_threads() {
    for options in ["-n 20", "-n 8 --symmetry rotate180", "-n 6 --difficulty beginner", "-n 20 --shard 2/2"] {
        let args = format!("generate -m sudoku4 --seed 1 --format line --distinct {options}");
        let made = run(&format!("{args} --threads 1"), "");
        assert_eq!((made.status, &made.out), (0, &run(&format!("{args} --threads 3"), "").out), "{options}");
        assert_eq!(different(&run("canon -m sudoku4", &made.out)).len(), made.out.lines().count());
    }
}

#[test]
fn a_templates_puzzles_are_compared_with_their_rules() {
    let yaml = "{symbols: 3, grid: 3x3, groups: [rows, columns], rules: [{sum: r1c1 r2c2, clue: '?'}]}";
    let keys = |distinct| {
        let made = xsolve::Solver::new(&model(yaml))
            .unwrap()
            .generate(&Generate::new(1).count(8).distinct(distinct));
        let collection: Vec<String> =
            made.unwrap().into_iter().map(|made| made.model.unwrap().to_yaml(&made.puzzle)).collect();
        different(&with_model(&collection.join("---\n"), "canon", "")).len()
    };
    assert!(keys(false) < 8);
    assert_eq!(keys(true), 8);
}

/// Collectors keep forms and keys, and compare them with those of later releases.
#[test]
fn forms_and_keys_stay_the_same() {
    for (args, puzzle, expected) in [
        ("canon", EASY, "4.12....8.....4.1.3.81....76.5..7.3..8.6....21.23....98.6..1.7..3.5....62.78....5"),
        ("canon -m hexagram", "4........1.2", "4..3....1..."),
        ("canon --key", EASY, "56a247076462a101288c22cf30705cfa"),
        ("canon -m killer --key --no-stdin", "", "03e2a3dc48aaeea6357e11afc2b7ca58"),
    ] {
        assert_eq!(run(args, puzzle).out.trim(), expected, "{args}");
    }
}
