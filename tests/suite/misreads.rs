//! Text that holds a board gets a result or an error, and no cell is dropped or shifted without a word.

use proptest::prelude::*;

use crate::awkward::sudoku;
use crate::notation::read;
use crate::support::EASY_SOLVED;

/// A puzzle as the rows that are written. They may have a slip in them.
#[derive(Clone, Debug)]
struct Written {
    puzzle: String,
    rows: Vec<Vec<char>>,
    is_intact: bool,
}

/// Puzzles from sparse to nearly full, often with a blank first or last row or column, which invite a shift.
fn written() -> impl Strategy<Value = Written> {
    let chances = proptest::collection::vec(0..100u8, 81);
    (chances, 25..90u8, any::<[bool; 8]>(), 0..12usize, 0..81usize).prop_map(
        |(chances, share, edges, slip, at)| {
            let is_cleared = |cell: usize| {
                let on_edge = [cell < 9, cell >= 72, cell.is_multiple_of(9), cell % 9 == 8];
                cell == 40 || (0..4).any(|edge| on_edge[edge] && edges[edge] && edges[edge + 4])
            };
            let cell = |(cell, symbol)| if chances[cell] < share && !is_cleared(cell) { symbol } else { '.' };
            let cells: Vec<char> = EASY_SOLVED.chars().enumerate().map(cell).collect();
            let mut rows: Vec<Vec<char>> = cells.chunks(9).map(<[_]>::to_vec).collect();
            match slip {
                0 => drop(rows[at / 9].remove(at % 9)),
                1 => rows[at / 9].insert(at % 9, '.'),
                2 => rows[at / 9][at % 9] = 'z',
                _ => {}
            }
            Written { puzzle: cells.into_iter().collect(), rows, is_intact: slip > 2 }
        },
    )
}

/// How one puzzle is written: its blank, what stands between cells and between rows, and what is around it.
/// `%` is the puzzle, `$` its solution and `@` its number.
type Form = (&'static str, &'static str, &'static str, &'static str);

/// What comes before the puzzles, between them and after them.
type Frame = (&'static str, &'static str, &'static str);

const LINES: Frame = ("", "\n", "\n");
const GRIDS: Frame = ("", "\n\n", "\n");

const FILES: [(Form, Frame); 26] = [
    ((".", "", "", "%"), LINES),
    (("0", "", "", "@ % 7.2"), LINES),
    (("-", "", "", "%,$"), LINES),
    (("0", "", "", "$;%"), LINES),
    (("0", "", "", "https://example.org/play?s=%&n=@"), LINES),
    ((".", "", "", ":0300:4:%::411 415:"), LINES),
    ((".", " ", " ", "Puzzle @: %"), LINES),
    (("0", ",", ",", "%"), LINES),
    (("0", "", "", "@,$,%"), ("id,solved,start\n", "\r\n", "")),
    (("0", " ", " ", "\"$\",\"%\""), ("solution,board\n", "\n", "")),
    (("0", ", ", "], [", "@,\"[[%]]\""), ("id,puzzle\n", "\n", "")),
    ((".", "", "", "\"%\""), ("[", ", ", "]")),
    (("null", ",\n", "],\n[", "[[%]]"), ("[\n", ",\n", "\n]")),
    (("0", ",", ",", "{\"answer\":\"$\",\"cells\":[%]}"), LINES),
    ((".", "", "\\n", "{\"id\":@,\"text\":\"%\"}"), ("{\"games\":[", ",", "]}")),
    (("None", ", ", "],\n [", "grid = [[%]]"), LINES),
    (("0", " ", "]\n [", "[[%]]"), GRIDS),
    (("0", "", "", "<game id='@' data='%'/>"), ("<opensudoku>", "\n", "</opensudoku>")),
    (("", "</td><td>", "</td></tr>\n<tr><td>", "<table><tr><td>%</td></tr></table>"), LINES),
    ((".", "", "\n", "Grid @\n%"), LINES),
    (("-", "", "\n", "%"), GRIDS),
    (("0", ",", "\n", "0,1,2,3,4,5,6,7,8\n%"), GRIDS),
    (("", ",", "\n", "Puzzle @,,,,,,,,\n,,,,,,,,\n%"), LINES),
    (("", "\t", "\n", "%"), GRIDS),
    ((" ", " | ", " |\n| ", "| | | | | | | | | |\n|-|-|-|-|-|-|-|-|-|\n| % |"), GRIDS),
    ((".", " ", "\n", "1 2 3 4 5 6 7 8 9\n%"), GRIDS),
];

fn write(written: &Written, number: usize, (blank, between_cells, between_rows, around): Form) -> String {
    let cell = |c: &char| c.to_string().replace('.', blank);
    let rows = written.rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(between_cells));
    let puzzle = rows.collect::<Vec<_>>().join(between_rows);
    around.replace('@', &(number + 1).to_string()).replace('$', EASY_SOLVED).replace('%', &puzzle)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_puzzle_gets_itself_or_an_error(
        puzzles in proptest::collection::vec(written(), 1..4),
        (form, (before, between, after)) in proptest::sample::select(&FILES[..]),
    ) {
        let texts: Vec<String> = puzzles.iter().enumerate().map(|(number, puzzle)| write(puzzle, number, form)).collect();
        let text = format!("{before}{}{after}", texts.join(between));
        let results = read(&sudoku(), &text);
        prop_assert_eq!(results.len(), puzzles.len(), "{}\n{:?}", text, results);
        for (result, written) in results.iter().zip(&puzzles) {
            // Under an empty row, a grid that ends in one may start at either.
            let is_doubtful = form.3.contains(",,\n%") && written.puzzle.ends_with(".........");
            let may_fail = !written.is_intact || is_doubtful;
            prop_assert!(*result == written.puzzle || may_fail && result.starts_with("line"), "{}\n{:?}", text, results);
        }
    }

    /// Whatever titles stand between lines of puzzles, each puzzle is read in its turn.
#[test]
fn no_title_takes_a_puzzle_away(
puzzles in proptest::collection::vec((written(), r#"[(<\[{]?[A-Z][a-w]{3,6}( ?([a-w]{3,6}|[()<>\[\]{}:"])){0,4},?"#), 1..4),
) {
let text: String = puzzles.iter().map(|(written, title)| format!("{title}\n{}\n", written.puzzle)).collect();
let expected: Vec<&str> = puzzles.iter().map(|(written, _)| &written.puzzle[..]).collect();
prop_assert_eq!(read(&sudoku(), &text), expected, "{}", text);
}

/// Whatever stands beside a board on its line, short of a comment mark, the line is not passed over.
    #[test]
    fn a_board_amid_any_text_is_not_passed_over(
        written in written(),
        before in r#"([a-z1-9]{1,7}|[-\[\]{}()<>"',;:=/?&| \t]){0,6}"#,
        after in r#"([a-z1-9]{1,7}|[-\[\]{}()<>"',;:=/?&| \t]){0,6}"#,
    ) {
        prop_assume!(!before.contains("//"));
        let text = format!("{before}{}{after}", written.puzzle);
        let results = read(&sudoku(), &text);
        prop_assert!(!results.is_empty(), "{}", text);
        prop_assert!(results.iter().all(|result| *result == written.puzzle || result.starts_with("line")), "{}", text);
    }
}
