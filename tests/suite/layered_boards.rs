//! A puzzle keeps its layers however it is written, or else gets an error.

use crate::support::model;

const SHADED: &str = "{extends: sudoku4, layers: {shade: {symbols: 0-1}, total: {cells: 1, symbols: 3-7}}}";
const GRID: &str = "12.....1.1......";
const PUZZLE: &str = "12.....1.1......|0..............1|5";

/// Each puzzle's line, or the cause of its error.
fn read(text: &str, column: Option<&str>) -> Vec<String> {
    let shaded = model(SHADED);
    let reader = shaded.read_boards("boards.txt", text.as_bytes());
    let reader = column.into_iter().fold(reader, |reader, column| reader.column(column));
    reader
        .map(|item| item.map_or_else(|error| error.cause().to_owned(), |read| shaded.line(&read.board)))
        .collect()
}

#[test]
fn a_picture_keeps_its_layers_in_a_field() {
    let shaded = model(SHADED);
    let picture = shaded.picture(&shaded.parse_board(PUZZLE).unwrap());
    for text in [
        serde_json::json!({"puzzle": picture}).to_string(),
        format!("id,puzzle\n7,\"{picture}\"\n"),
        format!("<game><puzzle>\n{picture}</puzzle></game>"),
    ] {
        assert_eq!(read(&text, None), [PUZZLE], "{text}");
    }
}

#[test]
fn a_layer_may_be_written_as_a_grid_is() {
    for layers in [
        "shade:\n# a comment\n0..............1 # and another\ntotal：5",
        "shade\n0 . | . .\n. . | . .\n----+----\n. . | . .\n. . | . 1\ntotal = 5",
        "shade:\n┌─────────┐\n│ 0 . . . │\n│ . . . . │\n│ . . . . │\n│ . . . 1 │\n└─────────┘\nTotal=5 # a comment",
        "shade:,,,\n0,,,\n,,,\n,,,\n,,,1\ntotal:,5,,",
        "\"shade:\"\n0;.;.;.\n?;?;?;?\n.;.;.;.\n.;.;.;1\ntotal: '5'",
    ] {
        assert_eq!(read(&format!("{GRID}\n{layers}\n{PUZZLE}\n"), None), [PUZZLE; 2], "{layers}");
    }
    assert_eq!(read(&format!("Shade\nshade the cells\n{PUZZLE}\ntotal,1\n"), None), [PUZZLE]);
}

#[test]
fn a_mistyped_cell_of_a_layer_makes_one_error() {
    let read = read(&format!("{GRID}\nshade:\n0 x . .\n. . . .\n. 1 . .\n. . . 1\n{PUZZLE}\n"), None);
    assert_eq!(read, ["`x` is not one of the symbols of the layer `shade`", PUZZLE]);
}

#[test]
fn a_layer_with_odd_symbols_reads_back() {
    for symbols in ["[½, …]", "['\"', \"'\"]", "['(', '[']", "['-', '+']", "['#', '=']", "[│, ─]", "[s, t]"]
    {
        let odd = model(&format!(
            "{{extends: sudoku4, layers: {{s: {{symbols: {symbols}}}}}, givens: {{r1c1: 1}}}}"
        ));
        let names = odd.layers().next().unwrap().symbols.concat();
        let line = format!("{GRID}|{}", names.repeat(8));
        let board = odd.parse_board(&line).unwrap();
        assert_eq!(odd.line(&board), line);
        assert_eq!(odd.parse_board(&odd.picture(&board)).unwrap(), board, "{symbols}");
    }
}

const SOLUTION: &str = "1234342121434312|0111111010111101|5";

#[test]
fn a_bar_before_a_layer_makes_no_column() {
    let spaced = PUZZLE.replace('|', " | ");
    for (text, column) in [
        (format!("grid|shade|total\n{PUZZLE}"), None),
        (format!("sep=|\n{PUZZLE}"), None),
        (format!("| id | puzzle |\n|--|--|\n| 1 | {PUZZLE} |"), None),
        (format!("https://example.org/?s={}", PUZZLE.replace('|', "%7C")), None),
        (format!("example.org/?s={}&t=7#top", PUZZLE.replace('|', "%7c")), None),
        (format!("'{PUZZLE}'"), None),
        (PUZZLE.to_owned(), Some("1")),
        (format!("{SOLUTION} {PUZZLE}"), Some("2")),
        (format!("easy {spaced}"), Some("2")),
    ] {
        assert_eq!(read(&text, column), [PUZZLE], "{text}");
    }
}

#[test]
fn a_solution_on_the_line_does_not_stand_in_for_the_puzzle() {
    for gap in [",", " ", "\t"] {
        assert_eq!(read(&[PUZZLE, SOLUTION].join(gap), None), [PUZZLE]);
        assert_eq!(read(&[SOLUTION, PUZZLE].join(gap), None), [PUZZLE]);
        assert_eq!(read(&[GRID, SOLUTION].join(gap), None), [format!("{GRID}|................|.")]);
        let other = PUZZLE.replace("12", "1.");
        assert!(read(&[PUZZLE, &other].join(gap), None)[0].starts_with("the line holds several boards"));
    }
}

#[test]
fn a_layer_under_a_key_of_its_own_is_not_ignored() {
    let refused = ["the layer `total` has a column or key of its own, which is not read"];
    for text in [
        format!("puzzle,Total\n{GRID},5"),
        format!("grid,total\n{GRID},5"),
        format!("{{\"puzzle\": \"{GRID}\", \"total\": 5}}"),
        format!("<game puzzle=\"{GRID}\" total=\"5\"/>"),
    ] {
        assert_eq!(read(&text, None), refused, "{text}");
    }
    assert_eq!(read(&format!("puzzle,total\n{PUZZLE},9"), None), [PUZZLE]);
    assert_eq!(read(&format!("puzzle,total\n{GRID},"), None), [format!("{GRID}|................|.")]);
}

#[test]
fn a_layer_does_not_stand_in_for_a_faulty_grid() {
    let twins = model("{extends: sudoku4, layers: {twin: {}}}");
    for (grid, words) in [("12.....1.1.....", "has 15 cells"), ("12.....1.1....z.", "`z` is not one of")] {
        let error = twins.parse_board(&format!("{grid}|3..............4")).unwrap_err();
        assert!(error.cause().contains(words), "{error}");
    }
    let in_rows = twins.parse_board("12..|...1|.1..|....").unwrap();
    assert_eq!(twins.line(&in_rows), format!("{GRID}|................"));
}

#[test]
fn a_layer_without_its_bar_is_neither_the_puzzle_nor_a_solution() {
    let (full, layer) = ("1234342121434312", "0111111010111101");
    let cells = |board: &str| Vec::from_iter(board.chars().map(String::from));
    let flat = [cells(full), cells(layer)].concat();
    for text in [
        format!("{full} {layer}"),
        format!("{GRID},1111111111111111"),
        flat.join(","),
        serde_json::json!({"puzzle": flat}).to_string(),
    ] {
        assert_eq!(
            read(&text, None),
            ["the line holds two boards that do not agree, so the second may be a layer"],
            "{text}"
        );
    }
    assert_eq!(read(&format!("{full} {GRID}"), None), read(GRID, None));
}

#[test]
fn what_may_be_a_layer_is_not_dropped() {
    let shaded = format!("{GRID}|0..............1");
    for (text, words) in [
        (format!("{shaded}|'5'"), "`5` may be the layer `total`"),
        (format!("{shaded}\t|\t5"), "another field follows"),
        (format!("{shaded}|,5"), "`5` may be the layer `total`"),
        (format!("{GRID}\ntotal = 8"), "`8` is not one of the symbols"),
        (format!("{GRID}\ntotal\t5 # a comment"), "the line may be the layer `total`"),
    ] {
        let read = read(&text, None);
        assert!(read.len() == 1 && read[0].starts_with(words), "{text}: {read:?}");
    }
    assert_eq!(read(&format!("{shaded}|,easy"), None), [format!("{shaded}|.")]);
}

#[test]
fn a_header_with_bars_keeps_a_solution_from_being_a_layer() {
    let plain = [format!("{GRID}|................|.")];
    let solution = &SOLUTION[..16];
    for column in [None, Some("puzzle")] {
        assert_eq!(read(&format!("puzzle|solution\n{GRID}|{solution}"), column), plain);
        assert_eq!(read(&format!("| puzzle | solution |\n|--|--|\n| {GRID} | {solution} |"), column), plain);
    }
    let both = read(&format!("puzzle|solution\n{PUZZLE}|{solution}"), None);
    assert_eq!(both, ["the bars separate this table's columns, and so cannot start layers too"]);
}
