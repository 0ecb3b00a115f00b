//! A puzzle or link of f-puzzles is refused with a message, or can be exported and read back.
#![no_main]

use xsolve::{Export, Model, Target};

/// The fuzzer could hardly make a whole grid, so its text is also tried as further keys of this one.
const EMPTY: &str = r#"{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    check(text);
    check(&format!("{EMPTY}{text}}}"));
    check(&format!("https://f-puzzles.com/?load={text}"));
});

fn check(text: &str) {
    let model = match Model::from_text("fuzz", text) {
        Ok(model) if model.cells().len() <= 400 && model.rules().len() <= 2000 => model,
        Ok(_) => return,
        Err(error) => return assert!(!error.to_string().contains('\x1b')),
    };
    for target in [Target::Yaml, Target::SudokuPad] {
        if let Ok(written) = Export::new(&model, model.givens()).write(target) {
            let copy =
                Model::from_text("copy", &written.text).unwrap_or_else(|error| panic!("{text}\n{error}"));
            assert!(
                !written.warnings.is_empty() || copy.givens().clues() == model.givens().clues(),
                "{text}"
            );
        }
    }
}
