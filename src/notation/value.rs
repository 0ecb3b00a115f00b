//! What a field, or a list of fields, comes to.

use std::cmp::Reverse;

use super::grid::Grid;
use super::layer_blocks::Blocks;
use super::line::{Grammar, Item, Line, NumberedBoard, Queue};
use super::plain::Plain;
use super::saved;
use crate::board::{BLANK, Board};
use crate::error::{Advice, InputError, quote};

/// A field or a list with this many cells to spare is no board of another size, but a table's column of numbers.
/// It has to be no more than a list hands on at a time.
const MOST_LOOSE_CELLS: usize = 2048;

/// How much a value looks like a puzzle, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    /// Numbers that are far from making a board, such as a list of cages.
    Stray,
    Solved,
    /// Nearly a board.
    Faulty,
    /// A board with blanks.
    Open,
}

/// How surely a key names a puzzle, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Other,
    /// A name that a solution may have too.
    Board,
    /// A name that only a puzzle has, by its place among such names.
    Puzzle(Reverse<usize>),
    /// The name that the user gave.
    Chosen,
}

pub enum Value {
    Nothing,
    EmptyList,
    /// A field too short for a board: a cell, a row or a label.
    Text(String),
    /// A list of cells too short for a board, as a line.
    Row(String),
    Boards(Boards),
}

pub struct Boards {
    pub items: Vec<Item>,
    pub content: Content,
    /// The best name that they stand under, within the value.
    pub name: Name,
    /// Whether they are puzzles by their own showing: a list of boards, or a record that names its puzzle.
    pub is_collection: bool,
}

/// A value in its place. In a list, its key is empty.
pub struct Entry {
    pub key: String,
    pub line: usize,
    pub value: Value,
}

impl Boards {
    /// `is_near` says whether the text had about as many cells as a board, in case it made none.
    fn new(items: Vec<Item>, is_near: bool) -> Self {
        let content = |item: &Item| match item {
            Ok(read) if read.board.cells.contains(&BLANK) => Content::Open,
            Ok(_) => Content::Solved,
            Err(_) if is_near => Content::Faulty,
            Err(_) => Content::Stray,
        };
        let content = items.iter().map(content).max().unwrap_or(Content::Stray);
        Self { content, name: Name::Other, is_collection: items.len() > 1, items }
    }

    pub fn error(error: InputError, content: Content) -> Self {
        Self { items: vec![Err(error)], content, name: Name::Other, is_collection: false }
    }

    /// The board, if there is just one.
    pub fn only(&self) -> Option<&Board> {
        match &self.items[..] {
            [Ok(read)] => Some(&read.board),
            _ => None,
        }
    }
}

impl Value {
    /// A field that stands on one line of the file, whatever line ends it has in it.
    pub fn of_field(grammar: &Grammar, line: usize, text: &str) -> Self {
        Self::of_lines(grammar, std::iter::repeat(line), text)
    }

    /// A field whose lines have these numbers.
    pub fn of_lines(grammar: &Grammar, mut numbers: impl Iterator<Item = usize>, text: &str) -> Self {
        let is_short =
            |text: &str| !grammar.is_board_sized(text.len()) || text.len() < grammar.size.cells.min(3);
        if is_short(text.trim()) {
            return Self::Text(grammar.spelling.plain(text.trim()).into_owned());
        } else if let Some(Plain::Board { board, .. }) = grammar.plain(text.as_bytes(), false) {
            let line = numbers.next().unwrap_or(0);
            return Self::Boards(Boards::new(vec![Ok(NumberedBoard { board, line })], true));
        }
        let text = grammar.spelling.plain(text);
        let text = saved::open_sudoku_givens(&text).map_or(text, Into::into);
        let is_one_line = !text.trim().contains('\n');
        let is_row = || grammar.is_row(text.trim());
        if is_one_line && (is_row() || grammar.spelling.respelled_word(text.trim()).is_some()) {
            return Self::Text(text.trim().to_owned());
        }
        let lines: Vec<(usize, &str)> = numbers.zip(text.lines()).collect();
        of_grid(grammar, &lines).map_or_else(|| Self::Text(text.trim().to_owned()), Self::Boards)
    }

    /// A list of cells is a row or a board, a list of rows is a board, and a list of boards is all of them.
    pub fn of_list(grammar: &Grammar, entries: Vec<Entry>) -> Self {
        Self::of_list_with(grammar, entries, of_boards)
    }

    /// As [`of_list`](Self::of_list), for the end of a long list, which is no record however short it is.
    pub fn of_list_end(grammar: &Grammar, entries: Vec<Entry>) -> Self {
        Self::of_list_with(grammar, entries, one_in_each)
    }

    fn of_list_with(
        grammar: &Grammar,
        mut entries: Vec<Entry>,
        of_boards: impl Fn(&Grammar, Vec<Entry>) -> Boards,
    ) -> Self {
        if entries.is_empty() {
            return Self::EmptyList;
        }
        entries.retain(|entry| !matches!(entry.value, Self::Nothing | Self::EmptyList));
        if entries.iter().any(|entry| entry.boards().is_some()) {
            return Self::Boards(of_boards(grammar, entries));
        }
        let lines: Vec<(usize, &str)> =
            entries.iter().filter_map(|entry| Some((entry.line, entry.text()?))).collect();
        let Some(&(first_line, _)) = lines.first() else { return Self::Nothing };
        if entries.iter().any(|entry| entry.is_row(grammar)) {
            return match lines[..] {
                [(_, row)] => Self::Row(row.to_owned()),
                _ => of_grid(grammar, &lines).map_or(Self::Nothing, Self::Boards),
            };
        }

        let cell = |&(_, text): &(usize, &str)| match grammar.spelling.respelled_word(text) {
            Some(cell) => cell,
            None if text.is_empty() => ".".to_owned(),
            None => text.to_owned(),
        };
        let row = lines.iter().map(cell).collect::<Vec<_>>().join(" ");
        if grammar.is_board_sized(lines.len()) {
            of_grid(grammar, &[(first_line, &row)]).map_or(Self::Nothing, Self::Boards)
        } else {
            Self::Row(row)
        }
    }
}

impl Entry {
    pub fn unkeyed(line: usize, value: Value) -> Self {
        Self { key: String::new(), line, value }
    }

    pub fn boards(&self) -> Option<&Boards> {
        match &self.value {
            Value::Boards(boards) => Some(boards),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) | Value::Row(text) => Some(text),
            _ => None,
        }
    }

    /// Whether it has more cells than one.
    pub fn is_row(&self, grammar: &Grammar) -> bool {
        let spelling = &grammar.spelling;
        match &self.value {
            Value::Row(_) => true,
            Value::Text(text) if text.len() < 2 || spelling.respelled_word(text).is_some() => false,
            Value::Text(text) if spelling.split(text).nth(1).is_some() => true,
            // Two digits are more likely a wrong symbol.
            Value::Text(text) => {
                let is_row = |cells: usize| cells > 2 || cells == 2 && grammar.side() == Some(2);
                !grammar.pencilmarks && spelling.run(text).is_some_and(|run| is_row(run.len()))
            }
            _ => false,
        }
    }

    /// Its boards or, since a puzzle was expected of it, an error.
    pub fn into_boards(self, grammar: &Grammar) -> Boards {
        if let Some(fault) = self.text().and_then(|text| of_grid(grammar, &[(self.line, text)])) {
            return fault;
        }
        let cause = match (self.value, &self.key[..]) {
            (Value::Boards(boards), _) => return boards,

            (_, "") => "this item of the list is not a puzzle".to_owned(),
            (_, key) => format!("{} holds no puzzle", quote(key)),
        };
        let cure = format!("give it {} cells; or name another column or key with {{}}", grammar.size.cells);
        let error = InputError::advising(cause, cure, [Advice::Column(None)]);
        Boards::error(error.on_line(self.line), Content::Stray)
    }

    /// Hands over a value that nothing encloses. A row may go on a board with the lines around it.
    pub fn deliver(self, grammar: &Grammar, grid: &mut Grid, out: &mut Queue) {
        match self.value {
            Value::Boards(boards) => {
                grid.accept_title();
                for item in boards.items {
                    let (line, board) = match item {
                        Ok(read) => (read.line, Ok(read.board)),
                        Err(error) => (error.line().unwrap_or(self.line), Err(error)),
                    };
                    grid.take(grammar, line, Line::Board(board), out);
                }
            }
            Value::Row(text) => match grammar.classify(&text) {
                Line::Number(_) => grid.take(grammar, self.line, Line::Text, out),
                line => grid.take_classified(grammar, self.line, line, &text, out),
            },
            _ => grid.take(grammar, self.line, Line::Text, out),
        }
    }
}

/// What some lines come to on their own, if anything.
fn of_grid(grammar: &Grammar, lines: &[(usize, &str)]) -> Option<Boards> {
    let (mut grid, mut layers, mut items) = (Grid::default(), Blocks::default(), Queue::new());
    for &(number, text) in lines {
        if layers.wants(grammar, text) {
            grid.close(grammar, &mut items);
            layers.take(grammar, number, text, &mut items);
        } else {
            grid.take_text(grammar, number, text, &mut items);
        }
    }
    layers.close(grammar, &mut items);
    grid.close(grammar, &mut items);

    // What is about one grid gets one result, and a row to spare may have shifted the others.
    let is_short = lines.len() < 2 * grammar.row_lengths.len();
    let has_a_row = || lines.iter().any(|(_, text)| grammar.is_row(text));
    let is_one_grid = is_short && has_a_row();
    if is_one_grid && let Some(fault) = items.iter().position(Result::is_err) {
        items = items.drain(fault..=fault).collect();
    }
    let is_near = items.iter().any(Result::is_err)
        && (is_one_grid || is_mostly_a_board(grammar, lines) && (is_short || has_a_row()));
    (!items.is_empty()).then(|| Boards::new(items.into(), is_near))
}

fn is_mostly_a_board(grammar: &Grammar, lines: &[(usize, &str)]) -> bool {
    let spelling = &grammar.spelling;
    let cells_in = |word: &str| match spelling.word(word) {
        Some(_) => 1,
        None => word.chars().filter_map(|c| spelling.character(c)).count(),
    };
    let cells: usize = lines.iter().flat_map(|(_, text)| spelling.split(text)).map(cells_in).sum();
    2 * cells >= grammar.size.cells && cells < MOST_LOOSE_CELLS.max(2 * grammar.size.cells)
}

/// A list with boards in it: one puzzle with its solution and labels, or else a puzzle in every place.
fn of_boards(grammar: &Grammar, mut entries: Vec<Entry>) -> Boards {
    let sound = |entries: &[Entry]| -> Vec<usize> {
        (0..entries.len())
            .filter(|&at| entries[at].boards().is_some_and(|boards| boards.content > Content::Stray))
            .collect()
    };
    if let [first, second] = sound(&entries)[..]
        && let Some(solution) = [(first, second), (second, first)]
            .into_iter()
            .find_map(|(puzzle, solution)| solves(&entries[solution], &entries[puzzle]).then_some(solution))
    {
        entries.remove(solution);
    }
    if sound(&entries).len() < 2 {
        entries.retain(|entry| !matches!(entry.value, Value::Text(_)));
    }
    one_in_each(grammar, entries)
}

/// A puzzle or an error for each entry.
fn one_in_each(grammar: &Grammar, entries: Vec<Entry>) -> Boards {
    let mut all =
        Boards { items: Vec::new(), content: Content::Stray, name: Name::Other, is_collection: true };
    for entry in entries {
        let boards = entry.into_boards(grammar);
        all.content = all.content.max(boards.content);
        all.name = all.name.max(boards.name);
        all.items.extend(boards.items);
    }
    all
}

/// Whether the entries are one full board, and one puzzle that it completes.
pub fn solves(solution: &Entry, puzzle: &Entry) -> bool {
    let bare = |entry: &Entry, content: Content| -> Option<Vec<u8>> {
        let boards = entry.boards().filter(|boards| boards.content == content && !boards.is_collection)?;
        Some(boards.only()?.cells.clone())
    };
    let (Some(solution), Some(puzzle)) = (bare(solution, Content::Solved), bare(puzzle, Content::Open))
    else {
        return false;
    };
    puzzle.iter().zip(solution).all(|(&given, symbol)| given == BLANK || given == symbol)
}
