//! CSV and its kin: a header, and the records under it.

use std::cmp::Reverse;
use std::ops::Range;

use super::boards::FEWEST_CELLS_AMID_TEXT;
use super::choice;
use super::csv::Csv;
use super::line::{Grammar, Line};
use super::literal;
use super::spelling::column_delimiter;
use super::value::{Boards, Content, Entry, Name, Value};
use crate::board::BLANK;
use crate::limits;

/// One field, or a field for each cell.
pub struct Column {
    name: String,
    fields: Range<usize>,
}

/// A record whose quoted field goes on over several lines.
struct Unfinished {
    line: usize,
    has_board: bool,
}

pub struct Table {
    csv: Csv,
    columns: Vec<Column>,
    /// The column that the header or the user names.
    named: Option<usize>,
    /// Whether the header cannot have been a title with a comma in it.
    pub is_sure: bool,
    /// The column that held the last puzzle.
    expected: Option<String>,
    unfinished: Option<Unfinished>,
}

/// The column that the user chose, from 0, if it was by number.
pub fn column_number(grammar: &Grammar) -> Option<usize> {
    grammar.column.as_ref()?.parse::<usize>().ok()?.checked_sub(1)
}

impl Table {
    /// The table that the line is the header of, if it is one. `line` is what the line is otherwise.
    pub fn with_header(grammar: &Grammar, text: &str, line: &Line) -> Option<Self> {
        let delimiter =
            column_delimiter(text).filter(|_| !grammar.fits(line) && column_number(grammar).is_none())?;
        let is_text = matches!(line, Line::Text | Line::Caption);
        let is_short = |name: &str| name.len() < grammar.size.cells.max(FEWEST_CELLS_AMID_TEXT);
        let is_wide = text.matches(delimiter).count() + 1 >= grammar.size.cells;
        if !is_text && !is_wide && !text.split(delimiter).all(is_short) {
            return None;
        }

        let mut csv = Csv::new(delimiter);
        let columns = columns(grammar, &csv.split(text));
        let name_at = |at: &usize| choice::name_of(grammar, &columns[*at].name);
        let strongest = (0..columns.len()).rev().max_by_key(name_at);
        let weakest_sure =
            if grammar.column.is_some() { Name::Chosen } else { Name::Puzzle(Reverse(usize::MAX)) };
        let named = strongest.filter(|at| name_at(at) >= weakest_sure);
        let is_sure = named.is_some() || columns.iter().any(|column| column.fields.len() > 1);
        (is_text || is_sure).then_some(Self {
            csv,
            columns,
            named,
            is_sure,
            expected: None,
            unfinished: None,
        })
    }

    /// Whether the first field of a line is the puzzle, whatever the others hold.
    pub fn names_first(&self) -> bool {
        self.named == Some(0) && self.columns[0].fields.len() == 1 && self.unfinished.is_none()
    }

    /// Whether a line that starts with a board must still be read as a record.
    pub fn needs_every_line(&self) -> bool {
        self.is_sure && !self.names_first() || self.unfinished.is_some() || self.expected.is_some()
    }

    /// Reads the line if it belongs to a record, and gives the puzzles that are then complete.
    pub fn take(&mut self, grammar: &Grammar, number: usize, text: &str, out: &mut Vec<Entry>) -> bool {
        let has_puzzle = |text: &str| match grammar.classify(text) {
            Line::Board(board) => board.map_or(true, |board| board.cells.contains(&BLANK)),
            _ => false,
        };
        // A quote that is never closed must not swallow the puzzles after it.
        let is_stray_quote = |record: &Unfinished| {
            record.has_board && has_puzzle(text) || self.csv.record_bytes() > limits::LINE_BYTES
        };
        if self.unfinished.as_ref().is_some_and(is_stray_quote) {
            self.close(grammar, out);
        }
        if self.unfinished.is_some() {
            if self.csv.feed_line(text) {
                self.finish(grammar, out);
            }
            return true;
        }
        let is_comment = text.starts_with('#') && grammar.without_comment(text).is_empty();
        // A full board alone may be a record that was cut short after its solution.
        let is_full_board =
            || matches!(grammar.classify(text), Line::Board(Ok(board)) if board.clues() == board.cells.len());
        let may_be_a_record = text.contains(self.csv.delimiter) || self.needs_every_line() && is_full_board();
        if is_comment || !may_be_a_record {
            return false;
        }

        self.csv.start_record();
        if !self.csv.feed_line(text) {
            // Under a mere title, a quote that stays open is only a quote.
            let is_record = self.is_sure || self.expected.is_some() || self.csv.fields().len() < self.width();
            self.unfinished = is_record.then(|| Unfinished { line: number, has_board: has_puzzle(text) });
            return is_record;
        }
        let Some(boards) = self.record(grammar, number) else { return false };
        let is_record = boards.content == Content::Open || self.is_record(grammar, text, &boards);
        if is_record {
            out.push(Entry::unkeyed(number, Value::Boards(boards)));
        }
        is_record
    }

    /// How many fields the header has.
    fn width(&self) -> usize {
        self.columns.last().map_or(0, |column| column.fields.end)
    }

    /// Whether a line whose fields give no puzzle with blanks still belongs to the table. What was taken for the
    /// header may be a title, with a grid, a board or more text under it.
    fn is_record(&self, grammar: &Grammar, text: &str, boards: &Boards) -> bool {
        let fields = self.csv.fields();
        let fits_header = fields.len() == self.width();
        let line = grammar.classify(text);
        let is_long_run = |field: &&str| {
            grammar.spelling.run(field).is_some_and(|run| run.len() > 1 && grammar.is_board_sized(run.len()))
        };
        match &line {
            _ if grammar.is_sound_row(&line) => false,
            Line::Border => false,
            Line::Board(Ok(board)) => {
                let is_one_cell_a_field = fields.len() >= grammar.size.cells;
                let speaks_for_itself = board.cells.contains(&BLANK) || is_one_cell_a_field;
                fits_header || grammar.column.is_some() || !speaks_for_itself
            }
            _ if boards.items.iter().any(Result::is_ok) || fields.iter().any(is_long_run) => true,
            _ if boards.content == Content::Stray => false,
            // So many more fields than the header has are cells.
            Line::Board(Err(_)) | Line::Solution(_) => fields.len() < self.width() + grammar.size.cells / 2,
            _ => fits_header && !self.is_heading(grammar, &fields),
        }
    }

    /// Whether the fields are a title, or a header again.
    fn is_heading(&self, grammar: &Grammar, fields: &[&str]) -> bool {
        let is_own_name = |field: &str| {
            field.contains(char::is_alphabetic) && self.columns.iter().any(|column| column.name == field)
        };
        let is_name = |field: &&str| choice::name_of(grammar, field) > Name::Other || is_own_name(field);
        // One word in the first field is an id, unless the puzzle belongs there.
        let first = fields.first().copied().unwrap_or_default();
        let has_word =
            first.contains(char::is_alphabetic) && grammar.spelling.respelled_word(first).is_none();
        let is_title = has_word && (first.contains(' ') || self.named == Some(0));
        is_title || fields.iter().any(is_name)
    }

    /// Ends a record that is still inside quotes.
    pub fn close(&mut self, grammar: &Grammar, out: &mut Vec<Entry>) {
        if self.unfinished.is_some() {
            self.csv.feed(b"");
            self.finish(grammar, out);
        }
    }

    fn finish(&mut self, grammar: &Grammar, out: &mut Vec<Entry>) {
        let Some(Unfinished { line, .. }) = self.unfinished.take() else { return };
        let value = self.record(grammar, line).map_or(Value::Nothing, Value::Boards);
        out.push(Entry::unkeyed(line, value));
    }

    fn record(&mut self, grammar: &Grammar, line: usize) -> Option<Boards> {
        let fields = self.csv.fields();
        let entry = |column: &Column| {
            let value = match fields.get(column.fields.clone()) {
                Some([field]) => literal::long_field(grammar, line, field),
                Some(cells) => Value::of_field(grammar, line, &cells.join(",")),
                None => Value::Nothing,
            };
            Entry { key: column.name.clone(), line, value }
        };
        if let Some(named) = self.named.map(|at| entry(&self.columns[at]))
            && named.boards().is_some_and(|boards| boards.content == Content::Open)
        {
            return Some(named.into_boards(grammar));
        }

        let entries = self.columns.iter().map(entry).collect();
        let choice = choice::choose(grammar, entries, self.expected.as_deref())?;
        if let Some(column) = grammar.column.as_ref().filter(|_| choice.boards.name < Name::Chosen) {
            return Some(Boards::error(choice::no_such_column(column).on_line(line), choice.boards.content));
        } else if choice.boards.content == Content::Open
            && choice.boards.only().is_some()
            && self.expected.is_none()
        {
            self.expected = Some(choice.key);
        }
        Some(choice.boards)
    }
}

/// The header's columns. As many numbered names in a row as a board has cells make one column.
pub fn columns(grammar: &Grammar, names: &[&str]) -> Vec<Column> {
    let cells = grammar.size.cells;
    let stem = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let is_board = |run: &[&str]| {
        let distinct: rustc_hash::FxHashSet<&&str> = run.iter().collect();
        cells >= FEWEST_CELLS_AMID_TEXT && run.len().is_multiple_of(cells) && distinct.len() == run.len()
    };
    let mut columns = Vec::new();
    let mut start = 0;
    for run in names.chunk_by(|one, next| choice::is_numbered(one) && choice::is_numbered(next)) {
        // Names such as `A1` to `I9` have no stem in common.
        let is_whole = is_board(run);
        for run in run.chunk_by(|one, next| is_whole || stem(one) == stem(next)) {
            for names in run.chunks(if is_board(run) { cells } else { 1 }) {
                columns.push(Column { name: names[0].to_owned(), fields: start..start + names.len() });
                start += names.len();
            }
        }
    }
    columns
}
