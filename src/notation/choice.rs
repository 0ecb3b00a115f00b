//! Finds the puzzle among the columns of a table or the keys of a record.

use std::cmp::Reverse;

use super::boards::is_solution_label;
use super::faults::LONGEST_NUMBER;
use super::line::Grammar;
use super::spelling::is_void;
use super::value::{Boards, Content, Entry, Name, Value, solves};
use crate::board::BLANK;
use crate::error::{Advice, InputError, quote};

/// What only a puzzle is called, the surest first.
const PUZZLE_NAMES: [&str; 8] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "sudoku", "givens"];

/// What a puzzle may be called, and its solution too.
const BOARD_NAMES: [&str; 3] = ["board", "grid", "data"];

/// How likely an entry is to be the puzzle. Its name weighs more than its content.
pub type Rank = (Name, Content);

/// The puzzles of a record, and the key that they were under.
pub struct Choice {
    pub key: String,
    pub boards: Boards,
}

/// What a key alone says for its value.
pub fn name_of(grammar: &Grammar, key: &str) -> Name {
    let is_key = |name: &&str| key.trim().eq_ignore_ascii_case(name);
    let is_chosen = |column: &String| column.trim().to_lowercase() == key.trim().to_lowercase();
    if grammar.column.as_ref().is_some_and(is_chosen) {
        Name::Chosen
    } else if let Some(place) = PUZZLE_NAMES.iter().position(is_key) {
        Name::Puzzle(Reverse(place))
    } else if BOARD_NAMES.iter().any(is_key) {
        Name::Board
    } else {
        Name::Other
    }
}

/// A name counts only for content that it could mean. A record passes on the name of what was chosen in it.
fn rank(grammar: &Grammar, entry: &Entry) -> Option<Rank> {
    let boards = entry.boards()?;
    let name = match name_of(grammar, &entry.key) {
        Name::Board if boards.content < Content::Faulty => Name::Other,
        Name::Puzzle(_) if boards.content == Content::Stray => Name::Other,
        name => name,
    };
    Some((name.max(boards.name), boards.content))
}

/// `expected` is the key under which the record before had its puzzle.
pub fn choose(grammar: &Grammar, entries: Vec<Entry>, expected: Option<&str>) -> Option<Choice> {
    let is_layer = |entry: &&Entry| {
        grammar.layer_named(entry.key.trim()).is_some() && !entry.text().is_some_and(is_void)
    };
    let layers: Vec<(String, usize)> =
        entries.iter().filter(is_layer).map(|entry| (entry.key.clone(), entry.line)).collect();
    let mut choice = likeliest(grammar, entries, expected)?;
    for (key, line) in layers.into_iter().filter(|(key, _)| *key != choice.key) {
        if let Some(error) = choice.boards.only().and_then(|board| grammar.layer_set_apart(&key, board)) {
            choice.boards.items = vec![Err(error.on_line(line))];
        }
    }
    Some(choice)
}

fn likeliest(grammar: &Grammar, mut entries: Vec<Entry>, expected: Option<&str>) -> Option<Choice> {
    if let Some(chosen) = entries.iter().position(|entry| name_of(grammar, &entry.key) == Name::Chosen) {
        let mut choice = choice_of(grammar, entries.swap_remove(chosen), Name::Chosen);
        if choice.boards.content == Content::Stray {
            choice.boards.content = Content::Faulty;
        }
        return Some(choice);
    }
    let best = entries.iter().filter_map(|entry| rank(grammar, entry)).max();
    if best <= Some((Name::Other, Content::Solved))
        && let Some(missing) = missing_puzzle(grammar, &mut entries, expected)
    {
        let mut choice = choice_of(grammar, missing, Name::Other);
        choice.boards.content = Content::Faulty;
        return Some(choice);
    }

    let best = best?;
    let first_best = entries.iter().position(|entry| rank(grammar, entry) == Some(best))?;
    let is_plain_collection = |entry: &Entry| {
        let is_collection = entry.boards().is_some_and(|boards| boards.is_collection);
        is_collection && name_of(grammar, &entry.key) == Name::Other
    };
    let mut leaders = entries.iter().filter(|entry| rank(grammar, entry) == Some(best));
    if leaders.all(is_plain_collection) {
        entries.retain(is_plain_collection);
        return all_collections(grammar, entries, best);
    }

    let leader = entries.remove(first_best);
    let error = match entries.iter().find(|entry| is_rival(grammar, entry, &leader, best)) {
        Some(rival) => doubt(&leader.key, &rival.key),
        None if is_mask(grammar, &leader) && entries.iter().any(is_solved) => mask(&leader.key),
        None => return Some(choice_of(grammar, leader, best.0)),
    };
    let boards = Boards::error(error.on_line(leader.line), Content::Faulty);
    Some(Choice { key: leader.key, boards: Boards { name: best.0, ..boards } })
}

fn is_solved(entry: &Entry) -> bool {
    entry.boards().is_some_and(|boards| boards.content == Content::Solved)
}

/// Whether the entry has only zeros and ones, and more ones than a board has of one symbol.
fn is_mask(grammar: &Grammar, entry: &Entry) -> bool {
    let Some(board) = entry.boards().and_then(Boards::only) else { return false };
    let symbols = grammar.spelling.symbols.len();
    name_of(grammar, &entry.key) == Name::Other
        && symbols > 2
        && board.cells.iter().all(|&cell| cell == BLANK || Some(cell) == grammar.spelling.word("1"))
        && board.clues() > board.cells.len().div_ceil(symbols)
}

fn choice_of(grammar: &Grammar, entry: Entry, name: Name) -> Choice {
    let key = entry.key.clone();
    let boards = entry.into_boards(grammar);
    let is_collection = boards.is_collection || name > Name::Other;
    Choice { key, boards: Boards { name, is_collection, ..boards } }
}

/// Lists of puzzles under names such as `easy` and `hard` are all read, but not lists of their solutions.
fn all_collections(grammar: &Grammar, entries: Vec<Entry>, (name, content): Rank) -> Option<Choice> {
    let is_wanted = |entry: &Entry| match rank(grammar, entry) {
        Some((own_name, _)) if name == Name::Chosen => own_name == name,
        own => own.is_some_and(|(_, own_content)| own_content >= content.min(Content::Faulty)),
    };
    let mut wanted = entries.into_iter().filter(is_wanted);
    let mut choice = choice_of(grammar, wanted.next()?, name);
    choice.boards.content = content;
    choice.boards.items.extend(wanted.flat_map(|entry| entry.into_boards(grammar).items));
    Some(choice)
}

/// Whether an entry may be the puzzle, though the leader has the best rank.
fn is_rival(grammar: &Grammar, entry: &Entry, leader: &Entry, best: Rank) -> bool {
    let (Some(boards), Some(own @ (own_name, _))) = (entry.boards(), rank(grammar, entry)) else {
        return false;
    };
    let is_copy = boards.only().is_some() && boards.only() == leader.boards().and_then(Boards::only);
    let is_tie = own == best && best.1 > Content::Stray && !is_copy;

    // The name of a puzzle stands over its solution, as it does under a header that is one field short.
    let has_givens = boards.only().is_some_and(|board| board.clues() > 0);
    let is_misnamed = has_givens && solves(leader, entry);

    let are_puzzles = boards.is_collection && boards.content == Content::Open && boards.only().is_none();
    let has_a_claim = own_name > Name::Other || best.0 == Name::Board;
    best.0 < Name::Chosen && (is_tie || is_misnamed || are_puzzles && has_a_claim)
}

/// The entry in which a record without a puzzle should have had it. Its solution must not stand in.
fn missing_puzzle(grammar: &Grammar, entries: &mut Vec<Entry>, expected: Option<&str>) -> Option<Entry> {
    let is_solution = |entry: &Entry| is_solved(entry) && is_solution_label(&entry.key);
    let (has_full_board, has_solution) = (entries.iter().any(is_solved), entries.iter().any(is_solution));
    let is_cut_short = |text: &str| {
        let is_too_odd_for_a_number = text.len() >= LONGEST_NUMBER || text.matches('.').count() > 2;
        is_too_odd_for_a_number && grammar.spelling.run(text).is_some()
    };
    let is_void = |entry: &Entry| match &entry.value {
        Value::Nothing => true,
        Value::Boards(boards) => boards.content == Content::Stray,
        _ => entry.text().is_some_and(|text| is_void(text) || is_cut_short(text)),
    };

    let is_due = |entry: &Entry| match name_of(grammar, &entry.key) {
        _ if expected == Some(&entry.key) => true,
        Name::Other => false,
        Name::Board => has_full_board,
        Name::Puzzle(_) | Name::Chosen => true,
    };
    let void = || entries.iter().position(is_void).filter(|_| has_solution);
    if let Some(due) = entries.iter().position(is_due).or_else(void) {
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

fn doubt(first: &str, second: &str) -> InputError {
    let shown =
        |key: &str| if key.trim().is_empty() { "the text without a name".to_owned() } else { quote(key) };
    let example = if first.trim().is_empty() { second } else { first };
    InputError::advising(
        format!("both {} and {} may hold the puzzle", shown(first), shown(second)),
        "choose one, as in {}",
        [Advice::column(example)],
    )
}

fn mask(key: &str) -> InputError {
    InputError::advising(
        format!("{} has only zeros and ones, like a mask for the full board beside it", quote(key)),
        "write out the puzzle, with `.` for a blank; or name the puzzle's column or key with {}",
        [Advice::Column(None)],
    )
}

pub fn no_such_column(column: &str) -> InputError {
    InputError::advising(
        format!("there is no column or key {} here", quote(column)),
        "give {} a key, a name from a CSV header, or a CSV column's number from 1; or leave it out",
        [Advice::Column(None)],
    )
}
