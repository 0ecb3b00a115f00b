//! Lines and grids that are easy to misread.

use std::path::Path;

use xsolve::Model;

use crate::files::{rows, separated};
use crate::notation::read;
use crate::support::{EASY, EASY_SOLVED, OTHER, run, run_in, table};

pub fn sudoku() -> Model {
    Model::bundled("sudoku").unwrap()
}

/// The one result is an error, which says all of `words` on the command line.
#[track_caller]
pub fn assert_refused(text: &str, words: &[&str]) {
    let items: Vec<_> = sudoku().read_boards("test", text.as_bytes()).collect();
    let [Err(error)] = &items[..] else { panic!("{text}\n{:?}", read(&sudoku(), text)) };
    let names_option = words.iter().any(|word| word.contains("--"));
    let said = if names_option { run("count", text).err } else { error.summary() };
    assert!(words.iter().all(|word| said.contains(word)), "{text}\n{said}");
}

/// The board's rows, each as `each` writes it from its number and its cells.
pub fn grid(board: &str, each: impl Fn(usize, &str) -> String) -> String {
    (0..9).map(|row| each(row, &board[9 * row..][..9]) + "\n").collect()
}

fn sheet(board: &str) -> String {
    grid(board, |_, row| separated(row, "", ","))
}

#[test]
fn every_awkward_file_gives_its_counts() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/awkward");
    let cures = [
        ("hexadoku-0F.txt", "--symbols 0,1,2,3,4,5,6,7,8,9,A,B,C,D,E,F"),
        ("index-then-81-columns.csv", "--column 2"),
        ("grid.xlsx", "as CSV"),
    ];
    for row in table(&folder.join("expected.tsv")) {
        let (file, flags) = (&row[0][..], row[1].strip_suffix('-').unwrap_or(&row[1]));
        let count = |more: &str| {
            let args = format!("count --limit 1000 --no-stdin {more} {flags} {file}");
            run_in(&folder, &args.split_whitespace().collect::<Vec<_>>(), "")
        };
        let mut ran = count("");
        if let Some((_, cure)) = cures.iter().find(|(refused, _)| *refused == file) {
            assert!(row[3] == "yes" && ran.out == "error\n" && ran.err.contains(cure), "{file}: {}", ran.err);
            if !cure.starts_with("--") {
                continue;
            }
            ran = count(cure);
        }
        assert_eq!(
            (ran.status, ran.out.trim().replace('\n', " ")),
            (0, row[2].clone()),
            "{file}: {}",
            ran.err
        );
    }
}

#[test]
fn a_board_is_found_anywhere_on_its_line() {
    let (spaced, zeros) = (separated(EASY, "0", " "), EASY.replace('.', "0"));
    for text in [
        format!("17 {EASY}"),
        format!("rating,puzzle\n#N/A,{EASY}"),
        format!("1,{EASY_SOLVED},{EASY}"),
        format!("{EASY_SOLVED} {EASY}"),
        format!("{EASY},{EASY}"),
        format!("#7 {EASY}"),
        format!("Puzzle #7: {EASY}"),
        format!("- {EASY}"),
        format!("1. `{EASY}`"),
        format!("123412341234 {EASY} 7.2"),
        format!("puzzle={EASY}&mode=play"),
        format!("https://example.org/?{zeros}"),
        format!("See <https://example.org/sudoku/{EASY}/play>."),
        format!(":0100:3:{}::", EASY.replace('3', "+3")),
        EASY.replace('.', "-"),
        EASY.replace('.', "·"),
        rows(|row| format!("{row}/")),
        format!("easy {spaced}"),
        format!("7: {spaced}"),
        format!("7,{spaced},3"),
        format!("12 {spaced}"),
        format!("{spaced} 3.5"),
        format!("{},", separated(EASY, "0", ",")),
        format!("{},{}", separated(EASY_SOLVED, "", ","), separated(EASY, "", ",")),
        separated(EASY, "0", ".0,") + ".0",
        format!("Puzzle: {EASY}\nSolution: {EASY_SOLVED}"),
        format!("https://example.org/about\n{EASY}\nhttps://example.org/credits"),
        format!("Sudoku, easy\n{EASY}\nRated 3, by hand"),
        format!("Sudoku, easy\n{}", separated(EASY, "0", ",")),
        format!("# {OTHER}\n#{OTHER}\n{EASY} # not {OTHER}"),
    ] {
        assert_eq!(read(&sudoku(), &text), [EASY], "{text}");
    }
}

#[test]
fn a_doubt_about_a_line_says_what_settles_it() {
    let commas = separated(EASY, "0", ",");
    assert_refused(&format!("7,{EASY},{OTHER}"), &["several boards", "--column 2", "--column 3"]);
    assert_refused(&format!("1,{commas}"), &["82 cells", "--column 2"]);
    assert_refused(&format!("{commas},3"), &["82 cells", "--column 1"]);
    assert_refused(&format!("{},{EASY_SOLVED}", &EASY[1..]), &["80 cells"]);
    assert_refused(&format!("{EASY_SOLVED},{}", EASY.replace('9', "z")), &["`z`"]);
    assert_refused(&format!("123412341234 {} 7.2", &EASY[1..]), &["80 cells"]);
    assert_refused(&format!("Monday's puzzle is {}", &EASY[1..]), &["80 cells"]);
    assert_refused(&format!("https://example.org/?s={}", &EASY[1..]), &["80 cells"]);
    assert_refused(&format!("https://example.org/?load={}", "N4Ig".repeat(20)), &["link"]);
    assert_eq!(read(&sudoku(), &format!("{EASY}\nhttps://example.org/7\n{EASY}")), [EASY, "line 2", EASY]);
    assert_eq!(read(&sudoku(), &format!("{EASY}\nFrom https://example.org/7\n{EASY}")), [EASY, EASY]);

    let chosen = |column: &str, text: &str| run(&format!("count --limit 2 --column {column}"), text).out;
    let empty = ".".repeat(81);
    assert_eq!(chosen("3", &format!("id a b\n7 {EASY} {empty}\n8 {EASY}\n")), "2+\nerror\n");
    assert_eq!(chosen("2", &format!("1,{commas}\n2,{commas},4")), "1\n1\n");
}

#[test]
fn advice_fits_the_fault() {
    let ran = run("count", &format!("00015097c6c0 {} 7.2", EASY.replace('9', "z")));
    assert!(ran.err.contains("`z`") && !ran.err.contains("hexagram"), "{}", ran.err);
    let from_zero: String =
        EASY.chars().map(|c| if c == '.' { c } else { char::from(c as u8 - 1) }).collect();
    assert_refused(&from_zero, &["--symbols 0,1,2,3,4,5,6,7,8`"]);
    assert_refused(&grid(&from_zero, |_, row| row.to_owned()), &["--symbols 0,1,2,3,4,5,6,7,8`"]);
    assert!(run("count --pencilmarks -m sudoku4", &"01 2 3 . ".repeat(4)).err.contains("`0`"));
}

#[test]
fn rulers_labels_and_empty_rows_are_not_cells() {
    let empty = ",,,,,,,,\n";
    for board in [EASY, OTHER] {
        let spaced = |row: &str| separated(row, ".", " ");
        let banded = |rule: &str, each: &dyn Fn(&str) -> String| {
            grid(
                board,
                |number, row| if number % 3 == 2 { format!("{}\n{rule}", each(row)) } else { each(row) },
            )
        };
        for text in [
            format!("Monday,,,,,,,,\n{empty}{}", sheet(board)),
            format!("Sudoku,,,,,,,,\n{empty}{empty}{}", sheet(board)),
            format!("A,,,,,,,,\n{}", sheet(board)),
            format!("1,,,,,,,,\n{}", sheet(board)),
            format!("0,1,2,3,4,5,6,7,8\n{}", sheet(board)),
            format!("A,B,C,D,E,F,G,H,I\n{}", sheet(board)),
            format!("Level,3,,,,,,,\n{}", sheet(board)),
            format!("0,1,2,3,4,5,6,7,8,\n{}", grid(board, |_, row| separated(row, "0", ",") + ",")),
            grid(board, |_, row| separated(row, "0", "E+00,") + "E+00"),
            format!("1 2 3 4 5 6 7 8 9\n\n{}", grid(board, |_, row| spaced(row))),
            format!(
                ",0,1,2,3,4,5,6,7,8\n{}",
                grid(board, |number, row| format!("{number},{}", separated(row, "", ",")))
            ),
            format!(
                "   0  1  2  3  4  5  6  7  8\n{}",
                grid(board, |number, row| format!("{number}  {}", spaced(row)))
            ),
            format!(
                "  123 456 789\n{}  123 456 789\n",
                grid(board, |number, row| format!("{0}|{row}|{0}", number + 1))
            ),
            grid(board, |number, row| format!("r{}: {row}", number + 1)),
            grid(board, |number, row| format!("Row {}: {}", number + 1, spaced(row))),
            grid(board, |number, row| format!("{} {}", spaced(row), 9 - number)),
            grid(board, |_, row| format!(",{},,", separated(row, "0", ","))),
            grid(board, |_, row| separated(row, "", ";") + " # a note"),
            grid(board, |_, row| separated(row, "NaN", ",")),
            grid(board, |_, row| {
                row.chars()
                    .map(|c| if c == '.' { "".into() } else { format!("{c}.0") })
                    .collect::<Vec<_>>()
                    .join("\t")
            }),
            grid(board, |_, row| separated(row, "0", ".000e+00 ") + ".000e+00"),
            grid(board, |_, row| separated(row, "-", " ")),
            grid(board, |_, row| format!("| {} |", separated(row, " ", " | "))),
            grid(board, |_, row| format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..]).replace('.', " ")),
            banded("---------", &str::to_owned),
            banded("|   |   |   |", &|row| separated(row, "", ";")),
            banded(empty.trim(), &|row| separated(row, "0", ",")),
        ] {
            assert_eq!(read(&sudoku(), &text), [board], "{text}");
            assert_eq!(read(&sudoku(), &format!("{text}\n{text}")), [board, board], "{text}");
        }
    }
    assert_eq!(read(&sudoku(), &format!("{}{empty}{}{empty}", sheet(OTHER), sheet(EASY))), [OTHER, EASY]);

    // A first row that counts up is a row where the grid has no other.
    let counting = format!("123456789{}", ".".repeat(72));
    assert_eq!(read(&sudoku(), &grid(&counting, |_, row| row.to_owned())), [counting]);
    let stack = format!("0,1,2,3,4,5,6,7,8\n{}", sheet(OTHER).repeat(4000));
    assert!(read(&sudoku(), &stack) == [OTHER; 4000]);
}

#[test]
fn a_grid_that_may_be_shifted_is_refused() {
    let ends_blank = format!("{}{}", &EASY[..72], ".".repeat(9));
    assert_refused(&format!("Monday,,,,,,,,\n,,,,,,,,\n{}", sheet(&ends_blank)), &["first or the last"]);
    let narrow: String = rows(|row| format!(".{}", &row[1..]));
    assert_refused(&grid(&narrow, |_, row| separated(row, "", ",") + ","), &["either side"]);
    assert_refused(&grid(EASY, |_, row| format!("next {row}")), &["a word in front"]);
    // The empty row under the title must not make up for a row that is spoiled.
    for spoiled in ["#DIV/0!,,,,,,,,8", "7,,,,about 3,,,,8", ",,,,unknown,,,,"] {
        let text = format!("Monday,,,,,,,,\n,,,,,,,,\n{}", sheet(EASY).replace("7,,,,,,,,8", spoiled));
        assert!(read(&sudoku(), &text).iter().all(|item| item.starts_with("line")), "{text}");
    }
}

#[test]
fn odd_characters_before_a_bracket_do_not_panic() {
    for text in ["\u{2028}[1]\n", "\u{a0}[é", "é[", "\u{feff}<é", "[\"é", "{'é':"] {
        assert_eq!(run("count", text).out, "error\n", "{text}");
    }
}

#[test]
fn a_header_does_not_make_up_for_a_missing_row() {
    let rows = grid(EASY, |_, row| separated(row, "0", ","));
    let (_, short) = rows.split_once('\n').unwrap();
    assert_refused(
        &format!("0,1,2,3,4,5,6,7,8\n{short}"),
        &["8 rows under its header", "add the missing row"],
    );
}
