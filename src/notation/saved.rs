//! What programs save: games, in which only the puzzle counts and not the player's progress, and our own models.

use super::line::Grammar;
use crate::error::{Advice, InputError};

/// Sections of a SadMan file that hold a player's progress.
const PROGRESS: [&str; 3] = ["[state]", "[pencilmarks]", "[colours]"];

/// Skips the lines of a player's progress.
#[derive(Default)]
pub struct Progress {
    pub is_skipping: bool,
}

impl Progress {
    pub fn skips(&mut self, grammar: &Grammar, text: &str) -> bool {
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let is_section = text.strip_prefix('[').is_some_and(|name| name.starts_with(char::is_alphabetic));
        if is_section && !grammar.spelling.is_in_a_symbol('[') {
            self.is_skipping = PROGRESS.iter().any(|section| text.eq_ignore_ascii_case(section));
        }
        self.is_skipping || is_move(grammar, text)
    }
}

/// A line of Simple Sudoku's history, such as `I002` or `E78007`: a letter, a cell's number and its digits.
fn is_move(grammar: &Grammar, text: &str) -> bool {
    let digits =
        text.strip_prefix(['I', 'E']).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
    digits.is_some_and(|digits| (3..=5).contains(&digits.len())) && grammar.spelling.run(text).is_none()
}

/// The puzzle of an OpenSudoku game: a line `version: 1`, and then `value|notes|editable|` for each cell.
pub fn open_sudoku_givens(text: &str) -> Option<String> {
    let (_version, cells) = text.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let fields: Vec<&str> = cells.trim().split_terminator('|').collect();
    let given = |cell: &[&str]| match *cell {
        [value, _, "0"] => Some(value.to_owned()),
        [_, _, "1"] => Some("0".to_owned()),
        _ => None,
    };
    Some(fields.chunks(3).map(given).collect::<Option<Vec<_>>>()?.join(" "))
}

/// Tells a model that was given in place of puzzles, whose rules would be skipped as titles.
#[derive(Default)]
pub struct ModelText {
    has_symbols: bool,
    has_structure: bool,
}

impl ModelText {
    pub fn check(&mut self, line: &[u8]) -> Result<(), InputError> {
        // A model's rules are a list. A file of puzzles may describe its own in words.
        let rules = line.strip_prefix(b"rules:").map(<[u8]>::trim_ascii);
        let has_rules = matches!(rules, Some([] | [b'[' | b'#', ..]));
        self.has_symbols |= line.starts_with(b"symbols:");
        self.has_structure |= has_rules || line.starts_with(b"layout:") || line.starts_with(b"groups:");
        if line.starts_with(b"extends: ") || self.has_symbols && self.has_structure {
            let cause = "this is a model, not a file of puzzles";
            return Err(InputError::advising(cause, "give it with {}", [Advice::ReadAsModel]));
        }
        Ok(())
    }
}
