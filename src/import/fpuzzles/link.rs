//! Finds the compressed puzzle in a link to f-puzzles or SudokuPad.

use serde_json::Value;

use super::{lz, puzzle};
use crate::error::{ErrorKind, InputError};
use crate::import::imported::Imported;
use crate::import::pasted::{self, Link};

/// What SudokuPad puts before a puzzle of f-puzzles, the longer first.
const PREFIXES: [&str; 2] = ["fpuzzles", "fpuz"];

/// What it puts before its own forms.
const DRAWING_PREFIXES: [&str; 3] = ["scl", "ctc", "scf"];

/// What may come between its host and a puzzle.
const FOLDERS: [&str; 4] = ["sudoku/", "sudoku.html/", "puzzle/", "webapp/"];

/// How its app is opened.
const APP_LINK: &str = "sudokupad://puzzle/";

/// Any text that starts with `{` is compressed to one that starts so.
const COMPRESSED_JSON: &str = "N4";

/// A short link's ID has at most 20 characters, and even an empty grid is compressed to more.
const LONGEST_ID: usize = 20;

enum Payload<'t> {
    Puzzle(&'t str),
    Drawing,
}

/// Whether it is too long for an ID, and too plain for a file's name.
fn is_compressed(text: &str) -> bool {
    let is_digit = |byte| lz::digit(byte).is_some() || byte == b'%';
    text.starts_with(COMPRESSED_JSON) && text.bytes().take_while(|&byte| is_digit(byte)).count() > LONGEST_ID
}

fn payload(code: &str) -> Option<Payload<'_>> {
    let (id, is_link) = match (code.strip_prefix(APP_LINK), Link::parse(code)) {
        (Some(id), _) => (id, true),
        (None, Some(link)) => {
            if let Some(compressed) = link.parameter("load") {
                return Some(Payload::Puzzle(compressed));
            }
            let path = FOLDERS.iter().find_map(|folder| link.path.strip_prefix(folder)).unwrap_or(link.path);
            (link.parameter("puzzleid").unwrap_or(path), true)
        }
        (None, None) => (code, false),
    };
    let after = |prefixes: &[&str]| prefixes.iter().find_map(|prefix| id.strip_prefix(prefix));
    let compressed = after(&PREFIXES).unwrap_or(id);
    // A link that was wrapped may have only the start of its puzzle on its first line.
    if is_compressed(compressed)
        || is_link && after(&PREFIXES).is_some() && compressed.starts_with(COMPRESSED_JSON)
    {
        return Some(Payload::Puzzle(compressed));
    }
    let is_drawing = |rest: &str| is_compressed(rest) || is_link && rest.len() > LONGEST_ID;
    after(&DRAWING_PREFIXES).is_some_and(is_drawing).then_some(Payload::Drawing)
}

/// Whether a compressed puzzle, or a link with one, starts on this line.
pub fn starts(line: &str) -> bool {
    payload(line).is_some()
}

pub fn read(code: &str) -> Result<Imported, InputError> {
    let Some(Payload::Puzzle(compressed)) = payload(code) else { return Err(puzzle::only_drawn()) };
    let compressed = pasted::percent_decoded(compressed);
    let (value, rest) = match unpacked(&compressed) {
        Err(error) if error.kind() != ErrorKind::Limit => repaired(&compressed).ok_or(error)?,
        read => read?,
    };
    // Packers pad with `A`, which is zero, and with `=`. A sentence may end after a link.
    if rest.contains(|c: char| c.is_alphanumeric() && c != 'A') {
        return Err(pasted::leftover(rest.trim_start_matches(['A', '=', ' '])));
    }
    puzzle::from_value(&value, |_| None)
}

/// The JSON, and the text after it.
fn unpacked(compressed: &str) -> Result<(Value, String), InputError> {
    let (json, rest) = lz::unpack(compressed)?;
    Ok((serde_json::from_str(&json).map_err(|_| lz::damaged())?, rest.to_owned()))
}

/// The same, if a server has made `/` of one `//`.
fn repaired(compressed: &str) -> Option<(Value, String)> {
    /// Each try unpacks the whole text. One digit in 64 is a slash, so this covers a link of 4,000.
    const MOST_TRIES: usize = 64;
    let doubled = |(at, _)| unpacked(&[&compressed[..=at], &compressed[at..]].concat()).ok();
    compressed.match_indices('/').take(MOST_TRIES).find_map(doubled)
}
