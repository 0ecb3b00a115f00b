//! Any bytes give errors or boards, and those boards read back.
#![no_main]

use std::sync::LazyLock;

use xsolve::Model;

const MODELS: [&str; 7] = [
    "extends: sudoku",
    "extends: sudoku4",
    "extends: hexagram",
    "{extends: sudoku4, symbols: [H, He, é, X]}",
    "{symbols: 16, grid: 2x5}",
    "{symbols: ['#', '-', '[', x], grid: 3x1}",
    "{symbols: 1, grid: 1x1}",
];

static READ: LazyLock<[Model; 7]> = LazyLock::new(|| MODELS.map(|yaml| Model::from_yaml("", yaml).unwrap()));

/// A first byte from here on chooses the model and the options.
const FIRST_CHOICE: u8 = 0xc0;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (choice, bytes) = match bytes {
        [first @ (FIRST_CHOICE..), rest @ ..] => (usize::from(first - FIRST_CHOICE), rest),
        _ => (0, bytes),
    };
    let model = &READ[choice % READ.len()];
    let boards = model.read_boards("fuzz.txt", bytes);
    let boards = match choice / READ.len() {
        1 | 2 => boards.pencilmarks(),
        3 => boards.column("2"),
        4 => boards.column("a"),
        _ => boards,
    };

    let mut last = None;
    for item in boards {
        match item {
            Err(error) => assert!(error.line().is_some() && !error.to_string().contains('\x1b'), "{error}"),
            Ok(read) => {
                assert_eq!(read.board.symbols().len(), model.givens().symbols().len());
                assert!(read.board.symbols().flatten().all(|symbol| symbol < model.symbols().len()));
                last = Some(read.board);
            }
        }
    }
    // One board is enough, and the others would take most of the time.
    if let Some(board) = last {
        assert!(model.parse_board(&model.picture(&board)).unwrap().symbols().eq(board.symbols()));
    }
});
