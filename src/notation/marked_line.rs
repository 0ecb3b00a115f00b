//! Writes a grid on one line with its pencil marks.

use super::spelling::Spelling;
use crate::board::{SymbolSet, Symbols, all_symbols, members};

/// Appends a character for each cell and symbol if cells may run together, since that is read without an option. If not,
/// each cell is a word.
pub(crate) fn write_marked(symbols: &Symbols, cells: impl Iterator<Item = SymbolSet>, out: &mut Vec<u8>) {
    let (spelling, names) = (Spelling::new(symbols, &[]), symbols.names());
    let all = all_symbols(names.len());
    let character = |set: SymbolSet, symbol: usize| match symbol {
        _ if set >> symbol & 1 == 0 => ".".to_owned(),
        9.. if spelling.letters => char::from(b'A' + (symbol - 9) as u8).to_string(),
        _ => names[symbol].clone(),
    };
    let word = |set: SymbolSet| {
        if spelling.runs {
            (0..names.len()).map(|symbol| character(set, symbol)).collect()
        } else if set == all {
            ".".to_owned()
        } else if set == 0 {
            "{}".to_owned()
        } else {
            members(set).map(|symbol| names[symbol].as_str()).collect::<Vec<_>>().join("/")
        }
    };
    let words: Vec<String> = cells.map(|set| word(set & all)).collect();
    out.extend_from_slice(words.join(if spelling.runs { "" } else { " " }).as_bytes());
}
