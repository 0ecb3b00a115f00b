//! Numbered columns and keys, such as `c1` to `c81`, which say where each cell belongs.

use super::line::{FEWEST_CELLS_AMID_TEXT, Grammar};
use super::value::{Content, Entry};

pub fn is_numbered(name: &str) -> bool {
    name.contains(|c: char| c.is_ascii_digit())
}

/// The name without its numbers.
pub fn stem(name: &str) -> String {
    name.replace(|c: char| c.is_ascii_digit(), "")
}

fn numbers(name: &str) -> Vec<usize> {
    name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// Whether the names' numbers leave no gaps. With gaps, as from `x11` to `x99`, each is a row and a column.
fn are_consecutive(names: &[&str]) -> bool {
    let mut counted: Vec<usize> = names.iter().flat_map(|name| numbers(name)).collect();
    counted.sort_unstable();
    counted.windows(2).all(|pair| pair[1] - pair[0] == 1)
}

/// The places of the names in reading order. Names such as `A1`, `x03` or `x0y3` do not say which part is the row,
/// and keep their order.
pub fn reading_order(names: &[&str]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..names.len()).collect();
    let Some(first) = names.first() else { return order };
    let shared = stem(first);
    if names.iter().any(|name| stem(name) != shared) {
        return order;
    }
    let letters = shared.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    match (numbers(first).len(), &letters[..]) {
        (1, _) if !are_consecutive(names) => {}
        (1, _) | (2, "rc" | "rowcol") => order.sort_by_cached_key(|&at| numbers(names[at])),
        (2, "cr" | "colrow") => {
            order.sort_by_cached_key(|&at| Vec::from_iter(numbers(names[at]).into_iter().rev()))
        }
        _ => {}
    }
    order
}

/// Whether a record is a list by another name, as in `{"1": BOARD, "2": BOARD}`.
pub fn are_numbered_boards(entries: &[Entry]) -> bool {
    let has_board = |entry: &Entry| entry.boards().is_some_and(|boards| boards.content > Content::Stray);
    entries.iter().all(|entry| is_numbered(&entry.key)) && entries.iter().any(has_board)
}

/// Whether a record is a row or a board with a key for each cell, as data frames write them. A board may have labels
/// beside it, such as an `id`.
pub fn has_numbered_cells(grammar: &Grammar, entries: &[Entry]) -> bool {
    let is_cell =
        |text: &str| grammar.spelling.word(text).is_some() || grammar.spelling.respelled_word(text).is_some();
    let cells = || entries.iter().filter(|entry| is_numbered(&entry.key));
    let count = cells().count();
    let fits = if count == entries.len() {
        count == grammar.size.cells || Some(count) == grammar.side_with_margins()
    } else {
        count == grammar.size.cells
            && count >= FEWEST_CELLS_AMID_TEXT
            && entries.iter().all(|entry| entry.boards().is_none())
    };
    fits && cells().all(|entry| entry.text().is_some_and(is_cell))
}

/// The numbered entries, without the others.
pub fn in_reading_order(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.retain(|entry| is_numbered(&entry.key));
    let keys: Vec<&str> = entries.iter().map(|entry| &entry.key[..]).collect();
    let order = reading_order(&keys);
    let mut entries: Vec<Option<Entry>> = entries.into_iter().map(Some).collect();
    order.into_iter().filter_map(|at| entries[at].take()).collect()
}
