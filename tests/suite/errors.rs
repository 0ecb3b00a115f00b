//! What an `InputError` tells a program: its place, and advice that names no flag.

use std::path::Path;

use serde_json::json;
use xsolve::{Advice, InputError, Model};

use crate::support::{EASY, OTHER, run};

fn misread(text: &str) -> InputError {
    let model = Model::bundled("sudoku").unwrap();
    model.read_boards("in.txt", text.as_bytes()).find_map(Result::err).expect(text)
}

fn place(error: &InputError) -> (Option<usize>, Option<usize>) {
    (error.line(), error.column())
}

#[test]
fn a_mistake_in_a_model_has_its_column() {
    let cases = [
        ("extends: sudoku\ngroups: [rows, colums]", 2, 16),
        ("name: é\nextends: sudoku\nrules: [{cells: r1c1 r1c2, holds: é + 1}]", 3, 35),
        ("extends: sudoku\nrules:\n  - {cells: r1c1 r1c2, holds: a + * b}", 3, 35),
        ("extends: sudoku\nname: [a, b}", 2, 12),
        ("extends: sudoku4\ngivens: 12..34..2q..43..", 2, 18),
        ("extends: sudoku4\ngivens: '１2..34..2q..43..'", 2, 19),
        ("extends: sudoku4\ngivens: |\n  12..\n  34..\n  2 1 q .\n  ....", 5, 7),
        ("extends: sudoku4\ngivens: 12.. 34..\n  2q.. 43..", 3, 4),
        ("extends: sudoku4\ngivens: \"12..\\n\\x334..\\u000a2q..\\n43..\"", 2, 30),
        ("symbols: 2\nlayout: a' b\ngroups: ['a'' c']", 3, 15),
    ];
    for (yaml, line, column) in cases {
        let error = Model::from_yaml("m.yaml", yaml).unwrap_err();
        assert_eq!(error.file(), Some("m.yaml"));
        assert_eq!(place(&error), (Some(line), Some(column)), "{error}");
    }
}

#[test]
fn a_wrong_symbol_in_a_puzzle_has_its_column() {
    let slip = format!("{}q{}", &EASY[..10], &EASY[11..]);
    let rows: Vec<&str> = (0..9).map(|row| &slip[9 * row..][..9]).collect();
    let spaced: Vec<String> = slip.chars().map(String::from).collect();
    let cases = [
        (slip.clone(), 1, 11),
        (format!("{EASY}\nquiz é {slip}"), 2, 18),
        (slip.replace('3', "３"), 1, 11),
        (rows.join("\n"), 2, 2),
        (spaced.join(" "), 1, 21),
        (format!("id,puzzle\n1,{EASY}\n2,{slip}"), 3, 13),
    ];
    for (text, line, column) in cases {
        assert_eq!(place(&misread(&text)), (Some(line), Some(column)), "{text}");
    }
    assert_eq!(place(&misread(&EASY[1..])), (Some(1), None));
}

#[test]
fn advice_is_a_setting_in_the_library_and_a_flag_on_the_command_line() {
    let column = |name: &str| Advice::Column(Some(name.to_owned()));
    let from_zero = EASY.replace('9', "0");
    let cases = [
        (EASY[1..].to_owned(), Advice::Model(None), "or check --model"),
        ("12..34..21..43..".to_owned(), Advice::Model(Some("sudoku4".to_owned())), "try `--model sudoku4`;"),
        ("extends: sudoku".to_owned(), Advice::ReadAsModel, "help: give it with --model, or"),
        (from_zero, Advice::Symbols("0,1,2,3,4,5,6,7,8".to_owned()), "in `--symbols 0,1,2,3,4,5,6,7,8`;"),
        (format!("7,{EASY},{OTHER}"), column("2"), "with `--column 2` or `--column 3`;"),
        (json!({"a{}": EASY, "b": OTHER}).to_string(), column("a{}"), "as in `--column a{}`"),
        ("123 456 789 ".repeat(27), Advice::Pencilmarks, "add --pencilmarks if"),
    ];
    for (text, advice, flagged) in cases {
        let error = misread(&text);
        assert_eq!(error.advice().first(), Some(&advice), "{error}");
        assert!(!error.to_string().contains("--"), "{error}");
        let ran = run("count --format json", &text);
        assert!(ran.err.contains(flagged) && ran.out.contains("--"), "{}{}", ran.err, ran.out);
    }
}

#[test]
fn a_cure_names_the_method_to_call() {
    let cases = [
        (
            "12..34..21..43..".to_owned(),
            r#"the bundled model `sudoku4` has 16: try `Model::bundled("sudoku4")`;"#,
        ),
        ("extends: sudoku".to_owned(), "give it with `Model::load` or `Model::from_yaml`"),
        (
            EASY.replace('9', "0"),
            r#"list the file's symbols, as in `Model::with_symbols("0,1,2,3,4,5,6,7,8")`;"#,
        ),
        (
            format!("7,{EASY},{OTHER}"),
            r#"choose one with `BoardReader::column("2")` or `BoardReader::column("3")`;"#,
        ),
        ("123 456 789 ".repeat(27), "add `BoardReader::pencilmarks` if they are candidates;"),
    ];
    for (text, start) in cases {
        let error = misread(&text);
        assert!(error.cure().starts_with(start), "{error}");
    }
    let error = Model::from_yaml("two.yaml", "extends: sudoku\n---\nextends: sudoku").unwrap_err();
    assert!(
        error.cure().ends_with("; only `Model::load_all` and `Model::stream` take a collection"),
        "{error}"
    );
}

#[test]
fn an_error_is_serialised_in_its_parts() {
    let error = misread(&EASY[1..]);
    let expected = json!({
        "kind": "invalid",
        "file": "in.txt",
        "line": 1,
        "column": null,
        "cause": "the puzzle has 80 cells, but the model has 81",
        "cure": "give every cell, with `.` for a blank; or check the model",
        "advice": [{"setting": "model", "value": null}],
    });
    assert_eq!(serde_json::to_value(error).unwrap(), expected);
}

/// The lines of code below `path` that spell a flag, other than the command line's own.
fn lines_with_flags(path: &Path) -> Vec<String> {
    if path.ends_with("src/cli") {
        return Vec::new();
    } else if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| lines_with_flags(&entry.unwrap().path())).collect();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let has_flag = |line: &&str| {
        let mut after_dashes = line.split("--").skip(1);
        after_dashes.any(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()))
            || line.contains("`xsolve ")
    };
    code.filter(has_flag).map(|line| format!("{}: {line}", path.display())).collect()
}

#[test]
fn the_library_spells_no_flag() {
    let found = lines_with_flags(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert!(found.is_empty(), "{found:#?}");
}
