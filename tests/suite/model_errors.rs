//! Each mistake in a model is named, with its line and a cure.

use xsolve::{ErrorKind, InputError, Model, Search, Solver};

use crate::support::{count, keep_seed, model};

pub fn refusal(yaml: &str) -> InputError {
    keep_seed("model", yaml);
    Model::from_yaml("bad.yaml", yaml)
        .and_then(|model| Solver::new(&model))
        .err()
        .unwrap_or_else(|| panic!("accepted: {yaml}"))
}

pub fn assert_refused(cases: &[(&str, usize, &str)]) {
    for &(yaml, line, words) in cases {
        let error = refusal(yaml);
        assert_eq!(error.line(), Some(line), "{error}");
        assert!(error.to_string().contains(words), "wanted `{words}` in: {error}");
    }
}

#[test]
fn the_caret_is_under_the_word() {
    let expected = "bad.yaml:4: unknown cell `cat`\n    4 | groups: [猫 car cat]\n      |                 ^\nhelp: did you mean `car`?";
    assert_eq!(refusal("symbols: 3\nlayout: |\n  猫 car\ngroups: [猫 car cat]").to_string(), expected);
}

#[test]
fn mistakes_get_a_line_and_a_cure() {
    assert_refused(&[
        ("extends: sudoku\ngropus: [rows]", 2, "did you mean `groups`?"),
        ("extends: sudoku\nname: a\nname: b", 3, "appears twice"),
        ("extends: suduko", 1, "did you mean `sudoku`?"),
        ("extends: other.yaml", 1, "cannot extend a file"),
        ("future: 1\nformat: 2", 2, "needs a newer xsolve"),
        ("grid: 2x2", 1, "no `symbols`"),
        ("symbols: 2", 1, "no board"),
        ("symbols: 2\ngrid: 2x2\nlayout: a b", 3, "both `grid` and `layout`"),
        ("grid: 2x2\nsymbols:\n- a\n- a", 4, "appears twice"),
        ("grid: 2x2\nsymbols: [a, .]", 2, "cannot be a symbol"),
        ("grid: 2x2\nsymbols: [a, \"\\e[31m\"]", 2, "`\\u{1b}[31m` cannot be a symbol"),
        ("grid: 2x2\nsymbols: 0", 2, "no symbols"),
        ("extends: sudoku\nvalues: [1, 2]", 2, "2 values for 9 symbols"),
        ("extends: sudoku\ngrid: nine", 2, "is not a grid"),
        ("extends: sudoku\nlattice: hexx", 2, "did you mean `hex`?"),
        ("symbols: 2\nlayout: |\n  a b\n  c a", 4, "names two cells"),
        ("extends: latin\ngroups: [colums]", 2, "did you mean `columns`?"),
        ("extends: latin\ngroups: [boxes: 2x2]", 2, "do not fit"),
        ("extends: latin\ngroups: [r1c1, r1c2]", 2, "only one cell"),
        ("extends: latin\ngroups: [r1c1-r2c9]", 2, "18 cells"),
        ("extends: latin\ngroups: [r1c1 r1c1]", 2, "listed twice"),
        ("extends: latin\ngroups: [r1c1 r10c1]", 2, "no cell at `r10c1`"),
        ("extends: latin\ngroups: [r1c1..r2c3]", 2, "not a straight line"),
        ("extends: latin\ngroups:\n- regions: AAB", 3, "3 labels"),
        ("symbols: 3\ngrid: 2x3\ngroups: [diagonals]", 3, "needs a square"),
        ("extends: sudoku4\ngivens: {r1c1: 5}", 2, "not one of the model's symbols"),
        ("extends: sudoku4\ngivens: |\n  1...\n  ....\n  ...\n  ....", 5, "3 cells"),
        ("extends: sudoku\ngroups:\n\t- rows", 3, "tabs"),
    ]);
}

#[test]
fn limits_are_named() {
    let bomb: String =
        (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9))).collect();
    for (yaml, name) in [
        ("{symbols: 129, grid: 2x2}".to_owned(), "symbols"),
        ("{symbols: 2, grid: 99999999999x9}".to_owned(), "cells"),
        (format!("groups: {}", "[".repeat(100_000)), "nesting"),
        (format!("groups:\n{}a", "- ".repeat(100)), "nesting"),
        (format!("# {}", "x".repeat(4 << 20)), "file size"),
    ] {
        let error = refusal(&yaml);
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
        assert!(error.summary().contains(name), "{error}");
    }
    assert!(refusal(&format!("a0: &a0 x\n{bomb}")).summary().contains("limit"));
}

#[test]
fn a_circle_of_extends_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.yaml"), "extends: b.yaml").unwrap();
    std::fs::write(folder.path().join("b.yaml"), "extends: a.yaml").unwrap();
    assert!(Model::from_path(folder.path().join("a.yaml")).unwrap_err().summary().contains("extends itself"));
}

#[test]
fn scalars_stay_as_typed() {
    let typed = model(
        "\u{feff}symbols: [N, no, null, 010, 1.10, ~, 0x1F, true]\nlayout: 007 1e3\ngivens: {007: 010, 1e3: 1.10}",
    );
    assert_eq!(typed.symbols(), ["N", "no", "null", "010", "1.10", "~", "0x1F", "true"]);
    assert_eq!(typed.line(typed.givens()), "010 1.10");
    for givens in [".12341234123", "012341234123"] {
        let star = model(&format!("extends: hexagram\ngivens: {givens}"));
        assert_eq!(star.line(star.givens()), ".12341234123");
    }
}

#[test]
fn deep_nesting_is_refused_whatever_comes_before_it() {
    for (lead, line) in [
        ("name: &my-a ", 1),
        ("name: !my-tag ", 1),
        ("name: !!seq &a_b ", 1),
        ("name: !<tag:a,b> ", 1),
        ("name: it's\ngroups: ", 2),
        ("name: a\n  'b\ngroups: ", 3),
        ("name: a\n  | b\ngroups:\n    ", 4),
        ("name: a\r# b\rgroups: ", 3),
        ("# a\u{2028}groups: ", 1),
        ("groups:\n- name: |\n  cells: ", 3),
        ("{\"name\":\"]\",\"groups\":", 1),
        ("? ", 1),
        ("--- ", 1),
        ("A title\ngroups: ", 2),
    ] {
        for opener in ["[", "{", "[\"]\",", "{a: ", "[&a-b "] {
            let error = refusal(&format!("{lead}{}", opener.repeat(200_000)));
            assert!(error.summary().contains("limit on nesting"), "{lead}{opener}: {error}");
            assert_eq!(error.line(), Some(line), "{lead}{opener}");
        }
    }
    let directives: String = (0..5000).map(|number| format!("%TAG !t{number}! tag:\n")).collect();
    assert_eq!(refusal(&format!("{directives}---\nextends: sudoku")).kind(), ErrorKind::Limit);
}

#[test]
fn brackets_in_text_are_no_nesting() {
    let brackets = "[".repeat(200);
    for text in [format!("'{brackets}'"), format!("a\n  {brackets}"), format!("&a-b |\n  {brackets}")] {
        let read = model(&format!("extends: sudoku4 # {brackets}\ndescription: {text}"));
        assert!(read.description().ends_with(&brackets));
    }
}

#[test]
fn traps_of_yaml_get_their_line_and_advice() {
    assert_refused(&[
        ("extends: sudoku\n\nname: é\u{1b}[0m", 3, "U+001B"),
        ("extends: sudoku\n# \u{7f}", 2, "U+007F"),
        ("extends: sudoku\nname: \u{ffff}", 2, "U+FFFF"),
        ("extends: sudoku\r\rgropus: []\rname: a", 3, "    3 | gropus: []\n"),
        ("extends: sudoku\r\n\r\nname: a: b\r\n", 3, "not valid YAML"),
        ("extends: sudoku\rgroups:\r\t- rows", 3, "tabs"),
        ("extends: sudoku\nrules:\n- &a {sum: r1c1, clue: 1}\n- {<<: *a, clue: 2}", 4, "merge key"),
        ("extends: sudoku\n<<: {name: a}", 2, "merge key"),
        ("extends: sudoku\ngivens: {<<: [{r1c1: 1}]}", 2, "merge key"),
        ("extends: sudoku\ndefine: {<<: {up: {along: a < b}}}", 2, "merge key"),
        ("extends: sudoku\ngivens:\n  r1c1: &a 1\n  r2c4: &a 2\n  r3c7: *a\n  r9c9: &b 3", 4, "own name"),
    ]);
    let read = model("symbols: 3\nlayout: << b c d\ngivens: {<<: &a 1, b: &a 2, c: *a}");
    assert_eq!(read.line(read.givens()), "122.");
}

#[test]
fn a_key_without_its_colon_is_no_title() {
    assert_refused(&[
        ("groups：diagonals\nextends: sudoku4", 1, "`groups` has no `: `"),
        ("# X\ngroups = diagonals\nextends: sudoku4", 2, "`groups` has no `: `"),
        ("extends:sudoku4", 1, "`extends` has no `: `"),
        ("extends: sudoku4\ngroups [diagonals]\n\nname: X", 2, "`groups` has no `: `"),
        ("extends: sudoku4\ngivens:\n  r1c1: 1\n  r1c2 2\n\nname: X", 4, "expected ':'"),
    ]);
    assert_eq!(model("数独：四\nE = mc2\nextends: sudoku4").symbols().len(), 4);
}

#[test]
fn text_that_is_no_model_is_told_what_is_wanted() {
    assert_refused(&[
        ("", 1, "there is no model"),
        ("A B\nA\nB\n", 1, "`.dlx`"),
        (r#"[{"extends": "sudoku4"}, {"extends": "hexagram"}]"#, 1, "`---` between models"),
        ("extends: sudoku4\nextends: hexagram", 2, "a line of `---`"),
        ("extends: sudoku4\n-----\nextends: hexagram", 2, "exactly `---`"),
        ("extends: ｌａｔｉｎ", 1, "did you mean `latin`?"),
    ]);
}

#[test]
fn json_may_escape_an_emoji_as_two_halves() {
    let json = r#"{"name": "\\ud83c\\udf4e", "symbols": ["\ud83c\udf4e", "\u00e9\uD834\uDD1E\ud834\udd22"], "grid": "1x2"}"#;
    let read = model(json);
    assert_eq!(read.symbols(), ["🍎", "é𝄞𝄢"]);
    assert_eq!(read.name(), r"\ud83c\udf4e");
    assert_refused(&[
        (&format!("# one half\n{}", json.replace(r"\udd22", "")), 2, "invalid Unicode"),
        (&json.replace(r#", "grid""#, ",\n\"grod\""), 2, "did you mean `grid`?"),
    ]);
}

#[test]
fn a_cell_may_be_named_like_a_key() {
    let named = model("{symbols: 2, layout: boxes b, rules: [{each: boxes, holds: a > 1}]}");
    assert_eq!(count(&named, &Search::new()), 2);
}

/// Each `@` is tried with each odd value, on a board whose cells are named like the format's own words.
#[test]
fn no_value_under_any_key_panics() {
    const BOARD: &str = "symbols: 4\nlayout: \"boxes regions cells name\\nrows king é a-b\\n\"";
    let in_rule =
        ["kind", "distinct", "along", "start", "step", "clue", "length", "draw", "text", "description"]
            .map(|key| format!("{BOARD}\nrules: [{{cells: r1c1 r1c2, holds: a < b, {key}: @}}]"));
    let on_board = [
        "name: @",
        "format: @",
        "extends: @",
        "values: @",
        "lattice: @",
        "givens: @",
        "givens: {@: 1}",
        "groups: @",
        "groups: [@]",
        "groups: [boxes: @]",
        "groups: [regions: @]",
        "groups: [{cells: @, name: @}]",
        "define: @",
        "define: {k: @}\nrules: [k: r1c1]",
        "define: {@: {kind: @}}",
        "rules: @",
        "rules: [@]",
        "rules: [thermo: @]",
        "rules: [{cells: r1c1, holds: @}]",
        "rules: [{cells: r1c1, start: {@: @}, step: {@: @}, holds: a}]",
        "rules: [{each: @, holds: a > 1}]",
        "rules: [{each: {cells: @}, distinct: true}]",
        "rules: [{every: @, holds: a > 1}]",
        "rules: [{every: [@, @], wrap: true, holds: a > 1}]",
        "rules: [{every: king, except: @, holds: a > b}]",
        "rules: [{every: king, except: [@], wrap: @, holds: a > b}]",
    ]
    .map(|keys| format!("{BOARD}\n{keys}"));
    let boards = ["symbols: @\ngrid: 1x2", "symbols: 2\ngrid: @\ngroups: [slants]", "symbols: 2\nlayout: @"];
    let values = "boxes;regions;cells;name;rows;king;groups;slants;é;é-;-é;a-b-é;é..;..;-;.;_;'';' ';\"\\n\";\"\\0\";'?';~;\
        0;1;-1;９;9223372036854775807;-9223372036854775808;1x1;0x0;1x4;2×2;1x99999999999;r1c1;r0c0;r65536c65536;\
        r2c4-r1c1;r1c1..r2c2;r1c1 r1c1;(;a +;min();h;[];[[]];[''];[{}];[boxes];[é, é];{};{boxes: 1x2};{boxes: []};\
        {regions: aabbccdd};{regions: ........};{cells: boxes};{[]: 1};{'': ''}";
    let mut accepted = 0;
    for form in in_rule.iter().chain(&on_board).map(String::as_str).chain(boards) {
        for yaml in values.split(';').map(|value| form.replace('@', value)) {
            match Model::from_yaml("odd.yaml", &yaml).and_then(|model| Solver::new(&model)) {
                Err(error) => {
                    assert!(error.line().is_some() && error.to_string().contains("help: "), "{yaml}")
                }
                Ok(solver) => {
                    let (read, written) = (solver.model(), solver.model().to_yaml(solver.model().givens()));
                    let again = Model::from_yaml("again.yaml", &written);
                    let again = again.unwrap_or_else(|error| panic!("{written}\n{error}"));
                    assert!(again.rules().eq(read.rules()) && again.givens() == read.givens(), "{written}");
                    assert_eq!(again.group_count(), read.group_count(), "{written}");
                    accepted += 1;
                }
            }
        }
    }
    assert!(accepted > 200, "{accepted}");
}
