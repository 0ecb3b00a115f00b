//! Nests the values of JSON, XML and literals as their parsers find them, and keeps only what they come to.

use std::mem::take;

use rustc_hash::FxHashMap;

use super::boards::is_solution_label;
use super::choice::{self, Choice, Rank};
use super::line::Grammar;
use super::missed::{Missed, Shape, share_a_key};
use super::numbering::{are_numbered_boards, has_numbered_cells, in_reading_order, is_numbered};
use super::value::{Boards, Content, Entry, Name, Value};
use crate::error::{Advice, InputError};
use crate::limits;

/// A list hands its puzzles on once it has this many, which keeps memory flat.
const SPILL_ITEMS: usize = 4096;

/// A call with no more arguments than this, such as `reshape(9, 9)`, holds no row.
const CALL_ARGUMENTS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A list, or a record if its values have keys.
    Brackets,
    /// The arguments of a call such as `array(…)`.
    Call,
    /// An XML element, in which children of one name make a list.
    Element,
}

struct Frame {
    kind: Kind,
    /// Its own key and first line.
    key: String,
    line: usize,
    entries: Vec<Entry>,
    /// How many puzzles or other values the entries hold.
    weight: usize,
    has_spilled: bool,
    /// The rank and the key of the puzzles that a record has handed on early.
    spilled: Option<(Rank, String)>,
    /// What it comes to, whatever it holds.
    verdict: Option<Boards>,
}

/// The last record that held a puzzle. A record like it should hold one too.
struct Sibling {
    depth: usize,
    keys: Vec<String>,
    puzzle_key: String,
}

#[derive(Default)]
pub struct Tree {
    frames: Vec<Frame>,
    /// Levels past the limit on nesting, whose values go to the deepest frame.
    flattened: usize,
    /// The key of the next value.
    key: String,
    sibling: Option<Sibling>,
    missed: Missed,
    /// Whether the value being read has a record in it.
    pub has_keys: bool,
    /// Values that nothing encloses.
    pub done: Vec<Entry>,
}

impl Tree {
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// Whether it has met a sound board that it has not handed on.
    pub fn holds_a_board(&self) -> bool {
        let entries = self.frames.iter().flat_map(|frame| &frame.entries);
        entries.filter_map(Entry::boards).any(|boards| boards.items.iter().any(Result::is_ok))
    }

    /// Forgets the value being read.
    pub fn abandon(&mut self) {
        *self = Self { sibling: self.sibling.take(), missed: take(&mut self.missed), ..Self::default() };
    }

    pub fn key(&mut self, key: &str) {
        self.key = key.to_owned();
        self.has_keys |= !self.frames.is_empty();
    }

    /// As [`key`](Self::key), but the key may itself be a puzzle, with its solution or rating for a value.
    pub fn key_or_board(&mut self, grammar: &Grammar, line: usize, key: &str) {
        match Value::of_field(grammar, line, key) {
            Value::Boards(boards) if boards.only().is_some() => {
                self.add(grammar, line, Value::Boards(boards));
                self.key("value");
            }
            // An empty key would make the record a list.
            _ => self.key(if key.is_empty() { " " } else { key }),
        }
    }

    pub fn open(&mut self, kind: Kind, line: usize) {
        let key = take(&mut self.key);
        if self.frames.len() == limits::NESTING {
            self.flattened += 1;
        } else {
            self.frames.push(Frame {
                kind,
                key,
                line,
                entries: Vec::new(),
                weight: 0,
                has_spilled: false,
                spilled: None,
                verdict: None,
            });
        }
    }

    pub fn add(&mut self, grammar: &Grammar, line: usize, value: Value) {
        let key = take(&mut self.key);
        self.push(grammar, Entry { key, line, value });
        // A list of rows is cut between two boards, and a list of cells only where it is too long for a board.
        let most = (SPILL_ITEMS + 2 * grammar.size.cells).next_multiple_of(grammar.row_lengths.len());
        if self.frames.last().is_some_and(|frame| frame.weight >= most) {
            self.spill(grammar);
        }
    }

    pub fn close(&mut self, grammar: &Grammar) {
        if self.flattened > 0 {
            self.flattened -= 1;
        } else if let Some(mut frame) = self.frames.pop() {
            let value = self.sum_up(grammar, &mut frame, self.frames.len());
            let value = frame.verdict.map_or(value, Value::Boards);
            self.key = frame.key;
            self.add(grammar, frame.line, value);
        }
    }

    /// Has the open element come to `error`, if its children are the cells or rows of a board.
    pub fn refuse_cells(&mut self, grammar: &Grammar, error: InputError) {
        let Some(frame) = self.frames.last_mut() else { return };
        let cells =
            frame.entries.iter().filter_map(Entry::text).filter(|text| {
                text.is_empty() || grammar.spelling.word(text).is_some() || grammar.is_row(text)
            });
        let count = cells.count();
        let has_boards = frame.entries.iter().any(|entry| entry.boards().is_some());
        if !has_boards && (count == grammar.size.cells || count == grammar.row_lengths.len()) {
            frame.verdict = Some(Boards::error(error.on_line(frame.line), Content::Faulty));
        }
    }

    /// Makes the open element a blank, if all that it holds is one cell.
    pub fn blank_lone_cell(&mut self, grammar: &Grammar) {
        let Some(frame) = self.frames.last_mut() else { return };
        let mut contents = frame.entries.iter_mut().filter(|entry| !matches!(entry.value, Value::Nothing));
        if let (Some(only), None) = (contents.next(), contents.next())
            && only.text().is_some_and(|text| grammar.spelling.word(text).is_some())
        {
            only.value = Value::Text(String::new());
        }
    }

    pub fn close_all(&mut self, grammar: &Grammar) {
        self.flattened = 0;
        while self.depth() > 0 {
            self.close(grammar);
        }
    }

    fn push(&mut self, grammar: &Grammar, mut entry: Entry) {
        if let Some(frame) = self.frames.last_mut() {
            frame.weight += entry.boards().map_or(1, |boards| boards.items.len());
            return frame.entries.push(entry);
        }
        if let Some(column) = self.missing_column(grammar, &entry) {
            let error = choice::no_such_column(column).on_line(entry.line);
            entry.value = Value::Boards(Boards::error(error, Content::Faulty));
        }
        self.has_keys = false;
        self.done.push(entry);
    }

    /// Records that lack the key that the user chose are not read by another.
    fn missing_column<'g>(&self, grammar: &'g Grammar, entry: &Entry) -> Option<&'g str> {
        let is_unchosen = self.has_keys && entry.boards()?.name < Name::Chosen;
        grammar.column.as_deref().filter(|_| is_unchosen)
    }

    /// Hands on what the open frames hold, as if they ended here.
    fn spill(&mut self, grammar: &Grammar) {
        if self.frames.last_mut().is_some_and(|frame| frame.drop_solutions(grammar)) {
            return;
        }
        let mut frames = take(&mut self.frames);
        let mut carried: Option<Entry> = None;
        for (depth, frame) in frames.iter_mut().enumerate().rev() {
            // Stray numbers are no reason for a record to make up its mind.
            let is_stray =
                |entry: &Entry| entry.boards().is_none_or(|boards| boards.content == Content::Stray);
            if carried.as_ref().is_some_and(|entry| is_stray(entry) && !entry.key.is_empty()) {
                carried = None;
                break;
            }
            frame.entries.extend(carried);
            let value = self.sum_up(grammar, frame, depth);
            frame.has_spilled = true;
            carried = Some(Entry { key: frame.key.clone(), line: frame.line, value });
        }
        self.frames = frames;
        // The chosen key may yet come.
        let carried = carried.filter(|entry| self.missing_column(grammar, entry).is_none());
        self.done.extend(carried);
    }

    /// Empties the frame, and says what it came to.
    fn sum_up(&mut self, grammar: &Grammar, frame: &mut Frame, depth: usize) -> Value {
        frame.weight = 0;
        let mut entries = take(&mut frame.entries);
        let of_list = if frame.has_spilled { Value::of_list_end } else { Value::of_list };
        let is_unkeyed = |entry: &Entry| entry.key.is_empty();
        match frame.kind {
            Kind::Element => entries = lists_by_name(grammar, entries, of_list),
            // Beside values without keys, those with keys are options, such as `dtype=int8`.
            _ if entries.is_empty() || entries.iter().any(is_unkeyed) => {
                let has_unkeyed_board =
                    entries.iter().any(|entry| is_unkeyed(entry) && entry.boards().is_some());
                let least = if has_unkeyed_board { Content::Faulty } else { Content::Solved };
                entries.retain(|entry| {
                    is_unkeyed(entry) || entry.boards().is_some_and(|boards| boards.content >= least)
                });
                let is_short_call = frame.kind == Kind::Call && entries.len() <= CALL_ARGUMENTS;
                return if is_short_call { of_call(grammar, entries) } else { of_list(grammar, entries) };
            }
            _ if are_numbered_boards(&entries) => return of_list(grammar, entries),
            _ if has_numbered_cells(grammar, &entries) => return of_list(grammar, in_reading_order(entries)),
            _ => {}
        }

        let mut contents = entries.iter().filter(|entry| !matches!(entry.value, Value::Nothing));
        if frame.kind == Kind::Element
            && let (Some(only), None) = (contents.next(), contents.next())
            && let Some(text) = only.text()
            && choice::name_of(grammar, &only.key) <= Name::Board
        {
            // An element stands for the cell or the row that is all it holds.
            let text = text.to_owned();
            return if matches!(only.value, Value::Row(_)) { Value::Row(text) } else { Value::Text(text) };
        }
        let is_row = |entry: &&Entry| {
            is_numbered(&entry.key) && entry.text().is_some_and(|text| text.len() > 2 && grammar.is_row(text))
        };
        let rows = entries.iter().filter(is_row).count();
        match self.choose(grammar, entries, frame, depth) {
            Some(choice) => frame.admit(choice),
            None if rows >= grammar.row_lengths.len() => {
                Value::Boards(Boards::error(rows_under_keys().on_line(frame.line), Content::Faulty))
            }
            None => Value::Nothing,
        }
    }

    fn choose(
        &mut self,
        grammar: &Grammar,
        entries: Vec<Entry>,
        frame: &Frame,
        depth: usize,
    ) -> Option<Choice> {
        let keys: Vec<String> = entries.iter().take(limits::NESTING).map(|entry| entry.key.clone()).collect();
        let is_alike = |sibling: &&Sibling| sibling.depth == depth && share_a_key(&keys, &sibling.keys);
        let expected = self.sibling.as_ref().filter(is_alike).map(|sibling| &sibling.puzzle_key[..]);
        let is_leaf = entries.iter().filter_map(Entry::boards).all(|boards| !boards.is_collection);
        let shape = || {
            let enclosing = self.frames.iter().map(|frame| frame.key.clone());
            Shape { path: enclosing.chain([frame.key.clone()]).collect(), keys: keys.clone() }
        };
        let Some(mut choice) = choice::choose(grammar, entries, expected) else {
            if self.sibling.is_none() {
                self.missed.note(shape(), frame.line);
            }
            return None;
        };
        if is_leaf && choice.boards.content >= Content::Open && !choice.key.is_empty() {
            if !self.missed.is_empty() {
                self.missed.report(grammar, &shape(), &choice.key, &mut choice.boards);
            }
            self.sibling = Some(Sibling { depth, keys, puzzle_key: choice.key.clone() });
        }
        Some(choice)
    }
}

impl Frame {
    /// Forgets a long list of solutions, whose puzzles may yet come. Says whether it was one.
    fn drop_solutions(&mut self, grammar: &Grammar) -> bool {
        let is_puzzle = |entry: &Entry| entry.boards().is_some_and(|boards| boards.content == Content::Open);
        let is_dropped = is_solution_label(&self.key)
            && choice::name_of(grammar, &self.key) != Name::Chosen
            && !self.entries.iter().any(is_puzzle);
        if is_dropped {
            self.verdict = Some(Boards::error(only_solutions(&self.key).on_line(self.line), Content::Solved));
            self.entries.clear();
            self.weight = 0;
        }
        is_dropped
    }

    /// Holds a record to the key whose puzzles it has already handed on.
    fn admit(&mut self, Choice { key, mut boards }: Choice) -> Value {
        let rank = (boards.name, boards.content);
        if let Some((spilled_rank, spilled_key)) = &self.spilled
            && *spilled_key != key
            && !is_numbered(&key)
        {
            if rank < *spilled_rank {
                return Value::Nothing;
            } else if rank > *spilled_rank && boards.name < Name::Chosen {
                boards.items.insert(0, Err(came_too_late(spilled_key, &key).on_line(self.line)));
            }
        }
        self.spilled = Some((rank, key));
        Value::Boards(boards)
    }
}

/// A call stands for its one argument, or for the list among its arguments.
fn of_call(grammar: &Grammar, mut entries: Vec<Entry>) -> Value {
    if entries.len() > 1 {
        entries.retain(|entry| !matches!(entry.value, Value::Text(_)));
    }
    if entries.len() > 1 {
        return Value::of_list(grammar, entries);
    }
    entries.pop().map_or(Value::Nothing, |entry| entry.value)
}

/// One entry for each name, in the order in which the names first come.
fn lists_by_name(
    grammar: &Grammar,
    entries: Vec<Entry>,
    of_list: impl Fn(&Grammar, Vec<Entry>) -> Value,
) -> Vec<Entry> {
    let mut places = FxHashMap::default();
    let mut lists: Vec<Vec<Entry>> = Vec::new();
    for entry in entries {
        let place = *places.entry(entry.key.clone()).or_insert(lists.len());
        if place == lists.len() {
            lists.push(Vec::new());
        }
        lists[place].push(entry);
    }
    let sum_up = |mut list: Vec<Entry>| match list.len() {
        1 => list.remove(0),
        _ => Entry { key: list[0].key.clone(), line: list[0].line, value: of_list(grammar, list) },
    };
    lists.into_iter().map(sum_up).collect()
}

fn rows_under_keys() -> InputError {
    InputError::new(
        "lists of cells under numbered keys may be rows or columns",
        "write the puzzle as a list of its rows",
    )
}

fn only_solutions(key: &str) -> InputError {
    InputError::advising(
        format!("there are no puzzles beside the long list under `{key}`"),
        "add {} to read its boards",
        [Advice::column(key)],
    )
}

fn came_too_late(read: &str, better: &str) -> InputError {
    InputError::advising(
        format!("the boards under `{read}` were read as puzzles, but `{better}` comes after them"),
        "add {} to read only those",
        [Advice::column(better)],
    )
}
