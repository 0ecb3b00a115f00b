//! Reading f-puzzles: each key against what it means, written out again here on the 288 grids of 4x4.

use serde_json::{Value, json};
use xsolve::{ErrorKind, Model, Search};

use crate::support::{count, keep_seed, run, run_in, solver};

/// An empty puzzle of this size, with these keys.
fn puzzle(size: usize, keys: &Value) -> Value {
    let mut puzzle = json!({"size": size, "grid": vec![vec![json!({}); size]; size]});
    keys.as_object().unwrap().iter().for_each(|(key, value)| puzzle[key] = value.clone());
    puzzle
}

fn read(text: &str) -> Model {
    keep_seed("fpuzzles", text);
    Model::from_text("puzzle.txt", text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn packed(puzzle: &Value) -> String {
    lz_str::compress_to_base64(&puzzle.to_string())
}

/// A full grid, whose digit in row 2 and column 3 is `at(23)`.
struct Grid(Vec<i64>);

impl Grid {
    fn at(&self, cell: usize) -> i64 {
        self.0[(cell / 10 - 1) * 4 + cell % 10 - 1]
    }

    fn sum(&self, cells: &[usize]) -> i64 {
        cells.iter().map(|&cell| self.at(cell)).sum()
    }

    fn differ(&self, cells: &[usize]) -> bool {
        (0..cells.len())
            .all(|later| cells[..later].iter().all(|&cell| self.at(cell) != self.at(cells[later])))
    }

    /// Whether the test holds for all cells that are this step apart, but for the pairs that start at `spared`.
    fn all_apart(&self, step: usize, spared: &[usize], test: impl Fn(i64, i64) -> bool) -> bool {
        let is_cell = |cell: &usize| [cell / 10, cell % 10].iter().all(|line| (1..=4).contains(line));
        let firsts =
            (11..=44).filter(|cell| is_cell(cell) && is_cell(&(cell + step)) && !spared.contains(cell));
        firsts.into_iter().all(|cell| test(self.at(cell), self.at(cell + step)))
    }
}

fn grids() -> Vec<Grid> {
    let solver = solver("sudoku4");
    let digits =
        |board: xsolve::Board| Grid(board.symbols().map(|symbol| symbol.unwrap() as i64 + 1).collect());
    solver.solutions(solver.model().givens(), &Search::new()).map(digits).collect()
}

fn cells(numbers: &[usize]) -> Vec<String> {
    numbers.iter().map(|cell| format!("R{}C{}", cell / 10, cell % 10)).collect()
}

fn line(key: &str, numbers: &[usize]) -> Value {
    json!({key: [{"lines": [cells(numbers)]}]})
}

fn marked(key: &str, numbers: &[usize], value: &str) -> Value {
    json!({key: [{"cells": cells(numbers), "value": value}]})
}

/// Some keys, and the grids that they allow.
type Case = (Value, fn(&Grid) -> bool);

fn assert_cases(cases: Vec<Case>) {
    let grids = grids();
    for (keys, holds) in cases {
        let expected = grids.iter().filter(|grid| holds(grid)).count() as u64;
        assert!(0 < expected && expected < 288, "{keys} tells nothing with {expected} grids");
        let model = read(&puzzle(4, &keys).to_string());
        assert_eq!(count(&model, &Search::new()), expected, "{keys}");
        assert!(model.warnings().is_empty(), "{keys}");
    }
}

#[test]
fn each_built_in_key_means_what_it_does_there() {
    assert_cases(vec![
        (json!({"diagonal+": true, "diagonal-": false}), |g| g.differ(&[41, 32, 23, 14])),
        (json!({"diagonal+": true, "diagonal-": true}), |g| {
            g.differ(&[41, 32, 23, 14]) && g.differ(&[11, 22, 33, 44])
        }),
        (json!({"antiknight": true}), |g| {
            [8, 12, 19, 21].iter().all(|&step| g.all_apart(step, &[], |a, b| a != b))
        }),
        (json!({"disjointgroups": true}), |g| {
            [11, 12, 21, 22].iter().all(|&c| g.differ(&[c, c + 2, c + 20, c + 22]))
        }),
        (marked("extraregion", &[22, 23, 32, 33], ""), |g| g.differ(&[22, 23, 32, 33])),
        (marked("killercage", &[22, 23, 33], "8"), |g| g.differ(&[22, 23, 33]) && g.sum(&[22, 23, 33]) == 8),
        (marked("killercage", &[22, 23, 33], ""), |g| g.differ(&[22, 23, 33])),
        (json!({"littlekillersum": [{"cell": "R5C1", "direction": "UR", "value": 6}]}), |g| {
            g.sum(&[42, 33, 24]) == 6
        }),
        (json!({"sandwichsum": [{"cell": "R2C5", "value": "5"}]}), |g| g.at(21) * g.at(24) == 4),
        (json!({"thermometer": [{"lines": [cells(&[22, 23, 34]), cells(&[22, 32])]}]}), |g| {
            g.at(22) < g.at(23) && g.at(23) < g.at(34) && g.at(22) < g.at(32)
        }),
        (line("palindrome", &[12, 22, 23]), |g| g.at(12) == g.at(23)),
        (line("betweenline", &[11, 12, 13]), |g| (g.at(12) - g.at(11)) * (g.at(13) - g.at(12)) > 0),
        (
            json!({"arrow": [{"cells": ["R2C2"], "lines": [cells(&[22, 23, 34]), cells(&[22, 32, 43])]}]}),
            |g| g.at(22) == g.sum(&[23, 34]) && g.at(22) == g.sum(&[32, 43]),
        ),
        (json!({"arrow": [{"cells": cells(&[11, 12]), "lines": [cells(&[12, 23, 24, 34, 44, 43])]}]}), |g| {
            10 * g.at(11) + g.at(12) == g.sum(&[23, 24, 34, 44, 43])
        }),
        (marked("difference", &[12, 13], ""), |g| (g.at(12) - g.at(13)).abs() == 1),
        (marked("difference", &[12, 13], "3"), |g| (g.at(12) - g.at(13)).abs() == 3),
        (marked("ratio", &[12, 13], ""), |g| [2, 8].contains(&(g.at(12) * g.at(13)))),
        (marked("ratio", &[12, 13], "3"), |g| g.at(12) * g.at(13) == 3),
        (marked("xv", &[12, 13], "V"), |g| g.sum(&[12, 13]) == 5),
        (json!({"clone": [{"cells": cells(&[11, 12]), "cloneCells": cells(&[33, 34])}]}), |g| {
            g.at(11) == g.at(33) && g.at(12) == g.at(34)
        }),
        (json!({"quadruple": [{"cells": cells(&[22, 23, 32, 33]), "values": [1, 1, 3]}]}), |g| {
            let mut digits = [22, 23, 32, 33].map(|cell| g.at(cell));
            digits.sort_unstable();
            digits[1] == 1 && digits.contains(&3)
        }),
        (json!({"odd": [{"cell": "R1C1"}], "even": [{"cell": "R2C3"}]}), |g| {
            g.at(11) % 2 == 1 && g.at(23) % 2 == 0
        }),
        (json!({"maximum": [{"cell": "R1C1"}, {"cell": "R1C2"}]}), |g| {
            g.at(11) > g.at(21) && g.at(12) > g.at(13).max(g.at(22))
        }),
        (json!({"minimum": [{"cell": "R1C1"}, {"cell": "R1C2"}]}), |g| {
            g.at(11) < g.at(21) && g.at(12) < g.at(13).min(g.at(22))
        }),
    ]);
}

#[test]
fn each_key_of_an_extension_means_what_it_does_there() {
    assert_cases(vec![
        (line("renban", &[12, 13, 23, 12]), |g| g.differ(&[12, 13, 23]) && g.sum(&[12, 13, 23]) % 3 == 0),
        (line("whispers", &[12, 13]), |g| (g.at(12) - g.at(13)).abs() >= 2),
        (json!({"whispers": [{"lines": [cells(&[12, 13])], "value": "3"}]}), |g| {
            (g.at(12) - g.at(13)).abs() == 3
        }),
        (line("regionsumline", &[11, 12, 13]), |g| g.sum(&[11, 12]) == g.at(13)),
        (line("regionsumline", &[12, 13, 23, 22, 12]), |g| g.sum(&[12, 22]) == g.sum(&[13, 23])),
        (line("entropicline", &[11, 12, 13]), |g| [2, 3].contains(&g.at(14))),
        (line("modularline", &[11, 12, 13]), |g| [1, 4].contains(&g.at(14))),
        (line("nabner", &[12, 23]), |g| (g.at(12) - g.at(23)).abs() > 1),
        (line("doublearrow", &[11, 12, 13, 23]), |g| g.sum(&[11, 23]) == g.sum(&[12, 13])),
        (line("lockout", &[11, 12, 13]), |g| {
            (g.at(11) - g.at(13)).abs() == 2 && 2 * g.at(12) != g.sum(&[11, 13])
        }),
        (line("zipperline", &[12, 22, 23]), |g| g.sum(&[12, 23]) == g.at(22)),
        (line("slowthermometer", &[12, 23, 33]), |g| g.at(12) <= g.at(23) && g.at(23) <= g.at(33)),
        (json!({"xsum": [{"cell": "R5C2", "value": "6"}]}), |g| {
            g.sum(&[42, 32, 22, 12][..g.at(42) as usize]) == 6
        }),
        (json!({"skyscraper": [{"cell": "R0C3", "value": "1"}]}), |g| g.at(13) == 4),
        (marked("columnindexer", &[21], ""), |g| g.at(20 + g.at(21) as usize) == 1),
        (marked("rowindexer", &[23], ""), |g| g.at(10 * g.at(23) as usize + 3) == 2),
        (marked("boxindexer", &[23], ""), |g| g.at([13, 14, 23, 24][g.at(23) as usize - 1]) == 3),
    ]);
}

#[test]
fn a_value_above_9_takes_two_figures_of_a_pill() {
    // Each row of this Latin square is the one above, moved left by one. So its rising diagonal has only 11s.
    let digit = |row: usize, column: usize| (row + column - 2) % 11 + 1;
    let count_with = |line: &[(usize, usize)]| {
        let given = |row, column| json!({"value": digit(row, column), "given": true});
        let grid: Value =
            (1..=11).map(|row| (1..=11).map(|column| given(row, column)).collect::<Value>()).collect();
        let line: Vec<String> = line.iter().map(|(row, column)| format!("R{row}C{column}")).collect();
        let keys = json!({"grid": grid, "arrow": [{"cells": ["R1C1", "R1C10"], "lines": [line]}]});
        count(&read(&puzzle(11, &keys).to_string()), &Search::new())
    };
    // The pill holds 1 and 10.
    let elevens = (1..=10).map(|row| (row, 12 - row));
    assert_eq!(count_with(&[(1, 10)].into_iter().chain(elevens).collect::<Vec<_>>()), 1);
    assert_eq!(count_with(&[(1, 10), (2, 9), (3, 8)]), 0);
}

/// Every pair of a grid that has the relation gets a dot, so the grid is a solution. Without one dot, it is not.
#[test]
fn a_negative_constraint_holds_wherever_there_is_no_mark() {
    const SOLVED: &str = "1234341221434321";
    let grid = Grid(SOLVED.bytes().map(|digit| i64::from(digit - b'0')).collect());
    let pairs = (11..=44).flat_map(|cell| [[cell, cell + 1], [cell, cell + 10]]);
    let is_cell = |cell: &usize| [cell / 10, cell % 10].iter().all(|line| (1..=4).contains(line));
    let pairs: Vec<_> = pairs.filter(|pair| pair.iter().all(is_cell)).collect();
    let marks = |value: &str, products: &[i64]| -> Vec<Value> {
        let related = pairs.iter().filter(|&&[a, b]| products.contains(&(grid.at(a) * grid.at(b))));
        related.map(|&[a, b]| json!({"cells": cells(&[b, a]), "value": value})).collect()
    };
    for (key, keys) in [
        ("xv", json!({"xv": marks("V", &[4, 6]), "negative": ["xv"]})),
        ("difference", json!({"difference": marks("", &[2, 6, 12]), "nonconsecutive": true})),
        ("ratio", json!({"ratio": marks("3", &[3]), "negative": ["ratio"]})),
        // 1 and 2 get only a white dot, which spares them from the negative ratio too.
        ("ratio", json!({"difference": marks("", &[2]), "ratio": marks("", &[8]), "negative": ["ratio"]})),
        ("ratio", json!({"difference": marks("2", &[8]), "ratio": marks("", &[2]), "negative": ["ratio"]})),
    ] {
        let mut puzzle = puzzle(4, &keys);
        let allows = |puzzle: &Value| {
            let model = read(&puzzle.to_string());
            model.is_solution(&model.parse_board(SOLVED).unwrap())
        };
        assert!(allows(&puzzle), "{keys}");
        puzzle[key].as_array_mut().unwrap().pop().unwrap();
        assert!(!allows(&puzzle), "{keys}");
    }
}

#[test]
fn cells_have_givens_marks_and_regions_but_a_players_digits_are_left_out() {
    let with_cell = |cell: Value| {
        let mut puzzle = puzzle(4, &json!({}));
        puzzle["grid"][0][0] = cell;
        let model = read(&puzzle.to_string());
        (count(&model, &Search::new()), model.warnings().len())
    };
    assert_eq!(with_cell(json!({"value": 2, "given": true})), (72, 0));
    assert_eq!(with_cell(json!({"value": 2.0, "given": true})), (72, 0));
    assert_eq!(with_cell(json!({"value": 2})), (288, 1));
    assert_eq!(with_cell(json!({"givenPencilMarks": [1, 2, 4]})), (216, 0));
    assert_eq!(with_cell(json!({"centerPencilMarks": [1], "givenPencilMarks": null})), (288, 0));
    assert_eq!(with_cell(json!({"parity": "Odd"})), (144, 0));

    let with_regions = |region: fn(usize, usize) -> Value| {
        let row = |row| (0..4).map(|column| json!({"region": region(row, column)})).collect::<Value>();
        count(
            &read(&puzzle(4, &json!({"grid": (0..4).map(row).collect::<Value>()})).to_string()),
            &Search::new(),
        )
    };
    assert_eq!(with_regions(|_, _| Value::Null), 576);
    assert_eq!(with_regions(|row, column| json!(row % 2 * 2 + column % 2)), 288);
    assert_eq!(read(&puzzle(5, &json!({})).to_string()).group_count(), 10);
    assert_eq!(
        read(&puzzle(6, &json!({})).to_string()).groups().last().unwrap().cells,
        [27, 28, 29, 33, 34, 35]
    );
}

#[test]
fn only_drawings_that_show_no_known_constraint_get_a_warning() {
    let drawn =
        |numbers: &[usize], marker: Value| json!([{"lines": [cells(numbers)], "fromConstraint": marker}]);
    let renban = json!([{"lines": [cells(&[11, 12])]}]);
    for (keys, is_loose) in [
        (json!({"renban": renban, "line": drawn(&[11, 12], json!("Renban"))}), false),
        (json!({"renban": renban, "line": drawn(&[12, 11], Value::Null)}), false),
        (
            json!({"cage": [{"cells": ["R1C1"], "value": "solution: 1234"}, {"cells": ["R1C1"], "value": "FOW"}]}),
            false,
        ),
        (json!({"renban": renban, "line": drawn(&[11, 21], Value::Null)}), true),
        (json!({"line": drawn(&[11, 12], json!("Renban"))}), true),
        (marked("text", &[11], "5"), true),
        (marked("cage", &[11, 12], "5"), true),
        (json!({"sandwichsum": [{"cell": "R0C1"}]}), true),
        (marked("cage", &[11, 12], "sum: 5"), true),
        (marked("killercage", &[11], "FOW"), false),
    ] {
        let model = read(&puzzle(4, &keys).to_string());
        assert_eq!(
            model.warnings().iter().any(|warning| warning.cause().contains("rules in prose")),
            is_loose,
            "{keys}"
        );
    }
}

#[test]
fn only_a_rules_text_that_says_more_than_the_keys_gets_a_warning() {
    let (knight, cage) = (json!({"antiknight": true}), marked("killercage", &[11, 12], "3"));
    for (keys, text, is_loose) in [
        (&json!({}), "Normal sudoku rules apply. Thanks to all who tested it!", false),
        (&json!({}), "Normal sudoku rules apply. The digits in the corners sum to 10.", true),
        (&json!({}), "Standard rules apply here. Fill the grid with the digits 1 to 4.", false),
        (&cage, "A cage shows its total, i.e. what its digits sum to.", false),
        (&cage, "The clue of a cage is\nthe sum of all its digits.", false),
        (&json!({}), "Antiknight constraint.", true),
        (&json!({}), "Cells a knight's move apart differ.", true),
        (&knight, "Cells a knight's move apart differ.\nAntiknight rules always apply.", false),
        (&knight, "Normal sudoku, anti-knight and anti-king rules apply.", true),
        (&cage, "Digits in a cage sum to its clue. They cannot repeat.", false),
        (&cage, "Digits in a cage sum to its clue.\nAdjacent digits are not consecutive.", true),
    ] {
        let mut in_key = puzzle(4, keys);
        in_key["ruleset"] = text.into();
        let mut in_cages = puzzle(4, keys);
        in_cages["cage"] = text.lines().map(|line| json!({"value": format!("rules: {line}")})).collect();
        for puzzle in [in_key, in_cages] {
            let model = read(&puzzle.to_string());
            let warns = model.warnings().iter().any(|warning| warning.cause().contains("rules in prose"));
            assert_eq!(warns, is_loose, "{puzzle}");
        }
    }
}

#[test]
fn the_title_author_and_rules_are_kept() {
    let model =
        read(&packed(&puzzle(4, &json!({"title": "Fünf 🧩", "author": "Ann", "ruleset": "One.\nTwo."}))));
    assert_eq!((model.name(), model.description()), ("Fünf 🧩", "By Ann. One. Two."));
    let in_cage = read(&packed(&puzzle(4, &marked("cage", &[11], "title: Hidden"))));
    assert_eq!((in_cage.name(), read(&packed(&puzzle(4, &json!({})))).name()), ("Hidden", "puzzle"));
}

/// Its compressed form has both `+` and `/`.
fn sample() -> Value {
    let mut keys = line("thermometer", &[11, 12, 13, 14]);
    keys["ruleset"] = "Digits rise along the thermometer?? ~~~ >>> ÿÿÿ".repeat(3).into();
    puzzle(4, &keys)
}

#[test]
fn every_form_of_a_link_gives_the_same_puzzle() {
    let code = packed(&sample());
    assert!(code.contains('+') && code.contains('/'));
    let escaped = code.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    let link = format!("https://www.f-puzzles.com/?load={code}");
    let wrapped: Vec<_> = link.as_bytes().chunks(64).map(|line| std::str::from_utf8(line).unwrap()).collect();
    for text in [
        serde_json::to_string_pretty(&sample()).unwrap(),
        format!("```json\n{}\n```", sample()),
        code.clone(),
        code.replace('+', " "),
        format!("fpuzzles{code}"),
        link.replacen("//", "/", 1),
        format!("\u{feff} \"{link}\"\r\n"),
        format!("My puzzle\n# a note\n<{link}>"),
        wrapped.join("\r\n"),
        format!("f-puzzles.com/?load={escaped}&solve=1"),
        format!("https://sudokupad.app/fpuzzles{escaped}?setting-nogrid=1"),
        format!("https://beta.sudokupad.app/fpuz{code}"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{escaped}"),
        format!("https://app.crackingthecryptic.com/sudoku/fpuzzles{code}"),
        format!("sudokupad://puzzle/fpuzzles{code}"),
    ] {
        assert_eq!(count(&read(&text), &Search::new()), 12, "{text}");
        assert_eq!(count(&Model::load(&text).unwrap(), &Search::new()), 12, "{text}");
    }
}

#[test]
fn the_command_line_takes_a_link_as_the_argument_in_a_file_or_from_a_pipe() {
    let link = format!("https://f-puzzles.com/?load={}", packed(&sample()));
    assert_eq!(run(&format!("count --format line -m {link}"), "").out, "12\n");
    assert!(run(&format!("count {link}"), "").err.contains("give it as --model"));
    let folder = tempfile::tempdir().unwrap();
    let wide: Vec<u8> =
        format!("\u{feff}{link}\r\n\r\n{link}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(folder.path().join("two.yaml"), wide).unwrap();
    assert_eq!(run_in(folder.path(), &["count", "--format", "line", "-m", "two"], "").out, "12\n12\n");
    if cfg!(unix) {
        let ran =
            run("count --format line -m /dev/stdin", &puzzle(4, &marked("text", &[11], "5")).to_string());
        assert_eq!(ran.out, "288\n");
        assert!(
            ran.err.starts_with("warning: /dev/stdin: the puzzle may have rules in prose"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_file_or_a_model_wins_over_what_looks_like_a_link() {
    let code = packed(&sample()).replace('/', "-")[..40].to_owned();
    assert_eq!(read(&format!("{code}\nextends: hexagram")).cells().len(), 12);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(&code), "extends: hexagram").unwrap();
    assert_eq!(run_in(folder.path(), &["count", "--format", "line", "-m", &code], "").out, "48\n");
    assert_eq!(Model::load("my.folder/N4.yaml").unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn what_is_not_understood_is_named() {
    let json = |keys: Value| puzzle(4, &keys).to_string();
    let code = packed(&sample());
    let zero = json!({"value": "0", "given": true});
    for (text, expected) in [
        (json(line("clockline", &[11, 12])), "the constraint `clockline` is not understood"),
        (json(json!({"negative": ["sumdot"]})), "`sumdot`"),
        (json(marked("killercage", &[11, 12], "<9")), "the `value` in entry 1 of `killercage` has `<9`"),
        (json(marked("killercage", &[11, 12], "sum: 5")), "`killercage` has `sum: 5`"),
        (json(marked("killercage", &[11, 23], "FOW")), "`killercage` has `FOW`"),
        (puzzle(5, &line("regionsumline", &[11, 21])).to_string(), "`regionsumline` needs regions"),
        (puzzle(5, &marked("boxindexer", &[11], "")).to_string(), "`boxindexer` needs regions"),
        (format!("{code},{code}"), "is not part of it"),
        (format!("{code}\n{code}"), "puzzle.txt:2: there are several puzzles"),
        (json(marked("xv", &[11, 12], "XV")), "not X or V"),
        (json(marked("ratio", &[11, 12, 13], "")), "not two cells"),
        (json(line("thermometer", &[11, 15])), "`R1C5`, which is not a cell of the grid"),
        (json(marked("thermometer", &[11, 12], "")), "`lines` in entry 1 of `thermometer` is missing"),
        (json(json!({"xsum": [{"cell": "R0C0", "value": 3}]})), "not beside a row or a column"),
        (json(json!({"size": 9})), "not the grid's 4"),
        (json(json!({"grid": [[{"value": 3, "given": true}]]})), "not a digit from 1 to 1"),
        (json(json!({"size": 2, "grid": [[zero, zero], [{}, {}]]})), "a digit from 1 to 2"),
        (
            json(json!({"size": 1, "grid": [[{"value": "0", "given": true}]], "odd": [{"cell": "R1C1"}]})),
            "`odd` is not understood in a grid with a 0",
        ),
        (json(json!({"grid": [[{"doubler": true}]]})), "unknown key `doubler` in the cell r1c1"),
        (json(json!({"grid": vec![[0; 0]; 200]})), "past the limit on symbols"),
        ("{\"size\": 4,\n\"grid\": [[,]]}".to_owned(), "puzzle.txt:2: the JSON cannot be read"),
        (code[..code.len() / 2].to_owned(), "damaged or cut short"),
        (format!("https://sudokupad.app/scl{code}"), "only drawings"),
        ("https://f-puzzles.com/?id=yabc1234".to_owned(), "short link"),
        ("https://sudokupad.app/abc123".to_owned(), "short link"),
        ("tinyurl.com/abc123".to_owned(), "short link"),
    ] {
        let error = Model::from_text("puzzle.txt", &text).unwrap_err().summary();
        assert!(error.starts_with("puzzle.txt:") && error.contains(expected), "{text}\n{error}");
    }
}

#[test]
fn a_sum_that_is_not_given_is_a_blank_with_a_warning() {
    let diagonal = |value| json!({"littlekillersum": [{"cell": "R0C1", "direction": "DR", "value": value}]});
    let blank_cage =
        count(&read(&puzzle(4, &marked("killercage", &[11, 23], "")).to_string()), &Search::new());
    for (keys, expected) in
        [(marked("killercage", &[11, 23], "?"), blank_cage), (diagonal("?"), 288), (diagonal("0"), 288)]
    {
        let model = read(&puzzle(4, &keys).to_string());
        assert_eq!(count(&model, &Search::new()), expected, "{keys}");
        assert!(model.warnings()[0].cause().contains("1 blank clue"), "{keys}");
    }
}

#[test]
fn a_link_that_has_lost_one_of_two_slashes_is_repaired() {
    let titled = |number: usize| format!("{}\u{7fff}", "x".repeat(number));
    let code = |title: &String| packed(&puzzle(4, &json!({"title": title})));
    let title = (0..100).map(titled).find(|title| code(title).matches("//").count() == 1).unwrap();
    assert_eq!(
        read(&format!("https://sudokupad.app/fpuzzles{}", code(&title)).replace("//", "/")).name(),
        title
    );
}

/// The counts of the puzzles in a file.
fn counts_in_file(text: &str) -> Vec<u64> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all.txt");
    std::fs::write(&path, text).unwrap();
    let models = Model::load_all(path.to_str().unwrap()).unwrap_or_else(|error| panic!("{text}\n{error}"));
    models.iter().map(|model| count(model, &Search::new())).collect()
}

#[test]
fn each_of_several_links_is_read_without_the_title_of_the_next() {
    let link = format!("https://f-puzzles.com/?load={}", packed(&sample()));
    assert_eq!(counts_in_file(&format!("{link}&solve=1 <{link}>")), [12, 12]);
    assert_eq!(
        counts_in_file(&format!("One\n2x2:p\nTwo\nby Ann\n2x2:1\no\n{link}\nDay 4: more\n2x2:p")),
        [288, 72, 12, 288]
    );
}

#[test]
fn whatever_has_the_key_of_a_model_is_yaml() {
    assert_eq!(counts_in_file("4x4#1\nextends: sudoku4\ndescription: |\n  https://example.com/q"), [288]);
    let error = Model::from_text("mine.yaml", r#"{"size": 4, "extends": "sudoku4"}"#).unwrap_err();
    assert!(error.cause().contains("unknown key `size`"), "{error}");
}
