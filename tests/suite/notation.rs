//! Reading and printing boards.

use proptest::prelude::*;
use xsolve::{Generate, Model, Search, Solver};

use crate::support::{EASY, keep_seed, model, solver};

/// Each puzzle's board line, or `line N` for an error.
pub fn read(model: &Model, text: &str) -> Vec<String> {
    keep_seed("puzzle", text);
    let show = |item: Result<xsolve::NumberedBoard, xsolve::InputError>| match item {
        Ok(read) => model.line(&read.board),
        Err(error) => format!("line {}", error.line().unwrap()),
    };
    model.read_boards("test.txt", text.as_bytes()).map(show).collect()
}

#[test]
fn every_separator_and_blank_reads_alike() {
    let star = Model::bundled("hexagram").unwrap();
    for text in [
        "1.....2.....",
        "100000200000 123442321433 rated 1.2",
        "1 0 0 0 0 0 2 0 0 0 0 0\t12",
        "1,,,,,,2,,,,,",
        "1;-1;_;*;x;X;2;?;.;0;0;0\r\n",
        "1\t\t\t\t\t\t2\t\t\t\t\t",
        "\"1.....2.....\",\"easy\"",
        "# a comment\nMy star\n   1\n. . . .\n\n . 2\n. . . .\n   .\n4 solutions",
    ] {
        assert_eq!(read(&star, text), ["1.....2....."], "{text:?}");
    }
}

#[test]
fn a_bad_line_spoils_only_itself() {
    let sudoku = Model::bundled("sudoku").unwrap();
    let (short, long, wrong) = (&EASY[1..], format!("{EASY}1"), EASY.replace('9', "z"));
    let text = format!("{EASY}\n{short}\n{short} 1\n{long}\n{wrong}\n123\n12\n{EASY}");
    assert_eq!(
        read(&sudoku, &text),
        [EASY, "line 2", "line 3", "line 4", "line 5", "line 6", "line 7", EASY]
    );
}

#[test]
fn a_short_grid_never_borrows_from_the_next() {
    let small = Model::bundled("sudoku4").unwrap();
    let good = "1...\n.2..\n..3.\n...4\n";
    let line = "1....2....3....4";
    assert_eq!(read(&small, &format!("1...\n....\n....\n\n{good}")), ["line 1", line]);
    assert_eq!(read(&small, &format!("1...\n....\nGrid 2\n{good}")), ["line 1", line]);
    assert_eq!(read(&small, &format!("1...\n...\n....\n....\n{good}")), ["line 2", line]);
    assert_eq!(read(&small, &format!("1...\n.....\n....\n....\n{good}")), ["line 2", line]);
    assert_eq!(read(&small, &format!("{good}1...\n")), [line, "line 5"]);
    assert_eq!(read(&small, "1 . . .\n. 12 .\n. . . .\n. . . ."), ["line 2"]);
}

#[test]
fn no_puzzle_is_lost_in_silence() {
    let sudoku = Model::bundled("sudoku").unwrap();
    let rows = |end: &str| (0..9).map(|row| format!("{}{end}\n", &EASY[9 * row..][..9])).collect::<String>();
    assert_eq!(read(&sudoku, &format!("{EASY}\r{EASY}\r\neasy {EASY}")), [EASY; 3]);
    assert_eq!(
        read(&sudoku, &format!("2\n{}2024\n{}7\n{EASY}", rows(" # note"), rows(""))),
        [EASY, EASY, "line 21", EASY]
    );
    assert_eq!(read(&Model::bundled("kadoku").unwrap(), &"He.".repeat(40)), ["line 1"]);
    assert_eq!(
        read(&Model::bundled("hexagram").unwrap(), "1-----2-----\n1 0 0 0 0 0 2 0 0 0 0\t3"),
        ["1.....2.....", "line 2"]
    );
}

#[test]
fn letters_stand_for_ten_and_up() {
    let wide = model("{symbols: 16, grid: 1x5}");
    assert_eq!(read(&wide, "1.AgF\n1 0 10 16 15"), ["1 . 10 16 15"; 2]);
}

#[test]
fn symbols_win_over_blanks() {
    let odd = model("{symbols: ['0', x, '#', '-'], grid: 2x3}");
    assert_eq!(read(&odd, "#0x\n---\n_X?\n...\n"), ["#0x---", "......"]);
}

#[test]
fn what_is_printed_reads_back() {
    for name in Model::bundled_names() {
        let plain = solver(name);
        let solution = plain.solve(plain.model().givens(), &Search::new().limit(1)).solution.unwrap();
        for theme in [None, Some("elements"), Some("music"), Some("fruit"), Some("letters")] {
            let respelled =
                theme.map_or(Ok(plain.model().clone()), |theme| plain.model().clone().with_symbols(theme));
            let Ok(model) = respelled else { continue };
            for board in [&solution, model.givens()] {
                for text in [model.line(board), model.picture(board)] {
                    assert_eq!(
                        read(&model, &format!("{text}\n{text}")),
                        [model.line(board), model.line(board)],
                        "{text}"
                    );
                }
            }
        }
    }
}

#[test]
fn pictures_have_borders_and_align_wide_symbols() {
    let model = Model::bundled("sudoku4").unwrap().with_symbols("🍎,He,x,猫").unwrap();
    let made = Solver::new(&model).unwrap().generate(&Generate::new(0)).unwrap();
    assert_eq!(model.parse_board(&model.picture(&made[0].puzzle)).unwrap(), made[0].puzzle);
    let board = model.parse_board("🍎 He x 猫 . . . . . . . . . . . .").unwrap();
    assert!(
        model
            .picture(&board)
            .starts_with("┌───────┬───────┐\n│ 🍎 He │  x 猫 │\n│  .  . │  .  . │\n├───────┼───────┤\n")
    );
}

/// Spellings that could be taken for blanks, borders, comments, markup or each other.
const AWKWARD: [&str; 40] = [
    "0", "1", "2", "10", "12", "-1", "_", "*", "x", "X", "?", "-", "--", "+", "=", "#", "//", "%", "<", "[",
    "]", "(", ":", "\"", "'", "a", "A", "He", "null", "puzzle", "é", "e\u{301}", "１", "²", "│", "猫", "❤️",
    "𝄞", "data=", "..",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_printed_board_reads_back(
        symbols in proptest::sample::subsequence(&AWKWARD[..], 4..=6).prop_shuffle(),
        shape in 0..5usize,
        holes in proptest::collection::vec(any::<bool>(), 20),
        filling in proptest::collection::vec(0..8usize, 25),
    ) {
        let rows = holes.chunks(4).map(|row| row.iter().map(|&hole| if hole { ". " } else { "_ " }).collect::<String>() + "_\\n");
        let holed = format!("layout: \"{}\"", rows.collect::<String>());
        let shape = ["extends: sudoku4", "extends: hexagram", "grid: 1x3", "grid: 3x1", &holed][shape];
        let model = model(&format!("{shape}\nsymbols: {}", symbols.len())).with_symbols(&symbols.join(",")).unwrap();
        let cells = model.givens().symbols().len();
        let words: Vec<&str> = filling[..cells].iter().map(|&symbol| *symbols.get(symbol).unwrap_or(&".")).collect();
        let board = model.parse_board(&words.join(" ")).map_err(|error| TestCaseError::fail(error.to_string()))?;
        prop_assert!(board.symbols().eq(filling[..cells].iter().map(|&symbol| (symbol < symbols.len()).then_some(symbol))));
        for text in [model.line(&board), model.picture(&board)] {
            let printed = format!("# Title 1: 3 clues\n{text}\n\n{text}\n2+ solutions\n");
            prop_assert_eq!(read(&model, &printed), [model.line(&board), model.line(&board)], "{}", printed);
        }
    }
}
