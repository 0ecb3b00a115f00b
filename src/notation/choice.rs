//! Finds the puzzle among the columns of a table or the keys of a record.

use std::cmp::Reverse;

use super::line::Grammar;
use super::value::{Boards, Claim, Entry, Value};
use crate::error::{InputError, quote};

/// What only a puzzle is called, the surest first.
const PUZZLE_NAMES: [&str; 8] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "sudoku", "givens"];

/// What a puzzle may be called, and its solution too.
const BOARD_NAMES: [&str; 3] = ["board", "grid", "data"];

pub fn is_chosen(grammar: &Grammar, key: &str) -> bool {
    grammar.column.as_ref().is_some_and(|column| column.trim().to_lowercase() == key.trim().to_lowercase())
}

/// What a name alone says for its value.
pub fn claim_of_name(key: &str) -> Option<Claim> {
    let is_key = |name: &&str| key.trim().eq_ignore_ascii_case(name);
    let named = PUZZLE_NAMES.iter().position(is_key).map(|rank| Claim::Named(Reverse(rank)));
    named.or_else(|| BOARD_NAMES.iter().any(is_key).then_some(Claim::Hinted))
}

pub fn is_numbered(key: &str) -> bool {
    key.contains(|c: char| c.is_ascii_digit())
}

fn claim(entry: &Entry) -> Option<Claim> {
    let own = entry.boards()?.claim;
    Some(match claim_of_name(&entry.key) {
        Some(Claim::Hinted) if own >= Claim::Faulty => own.max(Claim::Hinted),
        Some(named @ Claim::Named(_)) if own >= Claim::Solved => own.max(named),
        _ => own,
    })
}

/// The puzzles of a record, and the key that they were under.
pub struct Choice {
    pub key: String,
    pub boards: Boards,
}

/// `expected` is the key under which the record before had its puzzle.
pub fn choose(grammar: &Grammar, mut entries: Vec<Entry>, expected: Option<&str>) -> Option<Choice> {
    let take = |entry: Entry, claim: Claim| {
        let key = entry.key.clone();
        let boards = entry.into_boards(grammar);
        let is_collection = boards.is_collection || claim >= Claim::Hinted;
        Choice { key, boards: Boards { items: boards.items, claim, is_collection } }
    };
    if let Some(chosen) = entries.iter().position(|entry| is_chosen(grammar, &entry.key)) {
        return Some(take(entries.swap_remove(chosen), Claim::Chosen));
    }

    let best = entries.iter().filter_map(claim).max();
    if best <= Some(Claim::Solved)
        && let Some(missing) = missing_puzzle(&mut entries, expected)
    {
        return Some(take(missing, Claim::Faulty));
    }
    let best = best?;

    // Lists of puzzles under names such as `easy` and `hard` are all read.
    let is_shelf = |entry: &Entry| entry.boards().is_some_and(|boards| boards.is_collection);
    let is_unnamed = |entry: &Entry| entry.boards().map(|boards| boards.claim) == claim(entry);
    let mut leaders = entries.iter().filter(|entry| claim(entry) == Some(best));
    let are_shelves = leaders.all(|entry| is_shelf(entry) && is_unnamed(entry));
    let least = if are_shelves && best < Claim::Chosen { best.min(Claim::Faulty) } else { best };
    entries.retain(|entry| claim(entry) >= Some(least) && (!are_shelves || is_shelf(entry)));
    if !are_shelves {
        entries.dedup_by(|later, earlier| are_alike(later, earlier));
    }
    if let [first, second, ..] = &entries[..]
        && !are_shelves
        && best > Claim::Stray
    {
        let error = doubt(&first.key, &second.key).on_line(first.line);
        return Some(Choice {
            key: first.key.clone(),
            boards: Boards::error(error, best.max(Claim::Faulty)),
        });
    }

    let mut entries = entries.into_iter();
    let mut choice = take(entries.next()?, best);
    if are_shelves {
        choice.boards.items.extend(entries.flat_map(|entry| entry.into_boards(grammar).items));
    }
    Some(choice)
}

/// The entry in which a record without a puzzle should have had it. Its solution must not stand in.
fn missing_puzzle(entries: &mut Vec<Entry>, expected: Option<&str>) -> Option<Entry> {
    let is_solved = |entry: &Entry| claim(entry) == Some(Claim::Solved);
    let has_solution = entries.iter().any(is_solved);
    let is_due = |entry: &Entry| match claim_of_name(&entry.key) {
        _ if expected == Some(&entry.key) => true,
        Some(Claim::Hinted) => has_solution,
        named => named.is_some(),
    };
    if let Some(due) = entries.iter().position(is_due) {
        let is_excused = is_solved(&entries[due]) || matches!(entries[due].value, Value::EmptyList);
        return (!is_excused).then(|| entries.swap_remove(due));
    }
    // A list of solutions, even an empty one, is another kind of record.
    let is_list = |entry: &Entry| {
        matches!(entry.value, Value::EmptyList) || entry.boards().is_some_and(|boards| boards.is_collection)
    };
    let key = expected.filter(|_| !entries.iter().any(is_list))?.to_owned();
    Some(Entry { key, line: entries.first()?.line, value: Value::Nothing })
}

fn are_alike(one: &Entry, other: &Entry) -> bool {
    let board = one.boards().and_then(Boards::only);
    board.is_some() && board == other.boards().and_then(Boards::only)
}

fn doubt(first: &str, second: &str) -> InputError {
    InputError::new(
        format!("both {} and {} may hold the puzzle", quote(first), quote(second)),
        format!("choose one, as in {}", quote(&format!("--column {first}"))),
    )
}

pub fn no_such_column(column: &str) -> InputError {
    InputError::new(
        format!("there is no column or key {} here", quote(column)),
        "give --column a name from the header, or a column's number from 1",
    )
}
