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

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for model in &*READ {
        for item in
            model.read_boards("fuzz.txt", bytes).chain(model.read_boards("fuzz.txt", bytes).pencilmarks())
        {
            match item {
                Err(error) => assert!(error.line().is_some() && !error.to_string().contains('\x1b')),
                Ok(read) => assert!(
                    model
                        .parse_board(&model.picture(&read.board))
                        .unwrap()
                        .symbols()
                        .eq(read.board.symbols())
                ),
            }
        }
    }
});
