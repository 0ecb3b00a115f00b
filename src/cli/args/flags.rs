//! The options that stand for the library's advice.

use xsolve::{Advice, InputError};

/// The error, with a cure that names options.
pub fn with_flags(error: InputError) -> InputError {
    error.reword(flag)
}

fn flag(advice: &Advice) -> String {
    match advice {
        Advice::Model(None) => "--model".to_owned(),
        Advice::Model(Some(name)) => format!("`--model {name}`"),
        Advice::ReadAsModel => "--model, or with `--model /dev/stdin` from a pipe".to_owned(),
        Advice::ReadAsCollection => "solve, count, check, grade, explain, canon and render".to_owned(),
        Advice::Symbols(spelling) => format!("`--symbols {spelling}`"),
        Advice::Column(None) => "--column".to_owned(),
        Advice::Column(Some(name)) => format!("`--column {}`", shortened(name)),
        Advice::Pencilmarks => "--pencilmarks".to_owned(),
        Advice::Font => "--font".to_owned(),
        other => other.to_string(),
    }
}

/// A key may be megabytes long.
fn shortened(name: &str) -> String {
    /// As many characters as the library quotes of a word.
    const SHOWN: usize = 40;
    match name.char_indices().nth(SHOWN) {
        Some((cut, _)) => format!("{}…", &name[..cut]),
        None => name.to_owned(),
    }
}
