//! CSV and its kin: a header, and the records under it.

use std::ops::Range;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::boards::FEWEST_CELLS_AMID_TEXT;
use super::choice;
use super::line::{Grammar, Line};
use super::literal;
use super::spelling::delimiter;
use super::value::{Boards, Claim, Entry, Value};
use crate::board::BLANK;
use crate::limits;

/// Splits records into fields.
struct Csv {
    reader: Box<Reader>,
    delimiter: char,
    /// The fields so far, end to end, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Csv {
    fn new(delimiter: char) -> Self {
        let reader = Box::new(ReaderBuilder::new().delimiter(delimiter as u8).build());
        Self { reader, delimiter, bytes: Vec::new(), ends: Vec::new() }
    }

    fn start_record(&mut self) {
        self.reader.reset();
        self.bytes.clear();
        self.ends.clear();
    }

    /// Says whether the record has ended. No input ends it even inside quotes.
    fn feed(&mut self, input: &[u8]) -> bool {
        let (bytes, ends) = (self.bytes.len(), self.ends.len());
        self.bytes.resize(bytes + input.len() + 1, 0);
        self.ends.resize(ends + memchr::memchr_iter(self.delimiter as u8, input).count() + 2, 0);
        let (result, _, written, ended) =
            self.reader.read_record(input, &mut self.bytes[bytes..], &mut self.ends[ends..]);
        self.bytes.truncate(bytes + written);
        self.ends.truncate(ends + ended);
        result == ReadRecordResult::Record
    }

    fn feed_line(&mut self, line: &str) -> bool {
        !line.is_empty() && self.feed(line.as_bytes()) || self.feed(b"\n")
    }

    fn fields(&self) -> Vec<&str> {
        let starts = std::iter::once(&0).chain(&self.ends);
        let text = str::from_utf8(&self.bytes).unwrap_or_default();
        starts.zip(&self.ends).map(|(&start, &end)| text.get(start..end).unwrap_or_default().trim()).collect()
    }
}

/// One field, or a field for each cell.
struct Column {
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
    /// Empty if there is no header, and the user chose a column by number.
    columns: Vec<Column>,
    /// The column that the header or the user names.
    named: Option<usize>,
    /// The column that held the last puzzle.
    expected: Option<String>,
    unfinished: Option<Unfinished>,
}

fn column_number(grammar: &Grammar) -> Option<usize> {
    grammar.column.as_ref()?.parse::<usize>().ok()?.checked_sub(1)
}

impl Table {
    /// The table that the line is the header of, if it is one. `line` is what the line is otherwise.
    pub fn with_header(grammar: &Grammar, text: &str, line: &Line) -> Option<Self> {
        let delimiter =
            delimiter(text).filter(|_| !grammar.fits(line) && column_number(grammar).is_none())?;
        let is_name = |name: &str| {
            choice::is_chosen(grammar, name) || choice::claim_of_name(name) > Some(Claim::Hinted)
        };
        let is_text = matches!(line, Line::Text | Line::Caption);
        let is_short = |name: &str| name.len() < grammar.size.cells.max(FEWEST_CELLS_AMID_TEXT);
        let is_wide = text.matches(delimiter).count() + 1 >= grammar.size.cells;
        if !is_text && !is_wide && !text.split(delimiter).all(is_short) {
            return None;
        }

        let mut csv = Csv::new(delimiter);
        let _ = csv.feed_line(text) || csv.feed(b"");
        let columns = columns(grammar, &csv.fields());
        let chosen = columns.iter().position(|column| choice::is_chosen(grammar, &column.name));
        let strongest = (0..columns.len()).rev().max_by_key(|&at| choice::claim_of_name(&columns[at].name));
        let named = chosen.or(strongest.filter(|&at| grammar.column.is_none() && is_name(&columns[at].name)));
        let table = Self { csv, columns, named, expected: None, unfinished: None };
        (is_text || table.is_sure()).then_some(table)
    }

    /// Whether the header cannot have been a title with a comma in it.
    pub fn is_sure(&self) -> bool {
        self.named.is_some() || self.columns.iter().any(|column| column.fields.len() > 1)
    }

    /// Whether the first field of a line is the puzzle, whatever the others hold.
    pub fn names_first(&self) -> bool {
        self.named == Some(0) && self.columns[0].fields.len() == 1 && self.unfinished.is_none()
    }

    /// Whether a line that starts with a board must still be read as a record.
    pub fn needs_every_line(&self) -> bool {
        self.is_sure() && !self.names_first() || self.unfinished.is_some() || self.expected.is_some()
    }

    /// Reads the line if it belongs to a record, and gives the puzzles that are then complete.
    pub fn take(&mut self, grammar: &Grammar, number: usize, text: &str, out: &mut Vec<Entry>) -> bool {
        let has_puzzle = |text: &str| match grammar.classify(text) {
            Line::Board(board) => board.map_or(true, |board| board.cells.contains(&BLANK)),
            _ => false,
        };
        // A quote that is never closed must not swallow the puzzles after it.
        let is_stray_quote = |record: &Unfinished| {
            record.has_board && has_puzzle(text) || self.csv.bytes.len() > limits::LINE_BYTES
        };
        if self.unfinished.as_ref().is_some_and(is_stray_quote) {
            self.close(grammar, out);
        }
        if self.unfinished.is_some() {
            if self.csv.feed_line(text) {
                self.finish(grammar, out);
            }
            return true;
        } else if !text.contains(self.csv.delimiter)
            || text.starts_with('#') && grammar.without_comment(text).is_empty()
        {
            return false;
        }

        self.csv.start_record();
        if !self.csv.feed_line(text) {
            let is_record =
                self.is_sure() || self.expected.is_some() || self.csv.ends.len() < self.columns.len();
            self.unfinished = is_record.then(|| Unfinished { line: number, has_board: has_puzzle(text) });
            return is_record;
        }
        let Some(boards) = self.record(grammar, number) else { return false };
        // A title may look like a header, and a header may come again.
        let is_sound = boards.items.iter().any(Result::is_ok);
        if !is_sound && self.is_other_than_a_record(grammar, text, &boards) {
            return false;
        }
        out.push(Entry { key: String::new(), line: number, value: Value::Boards(boards) });
        true
    }

    fn is_other_than_a_record(&self, grammar: &Grammar, text: &str, boards: &Boards) -> bool {
        let fields = self.csv.fields();
        let is_name = |field: &&str| {
            choice::claim_of_name(field).is_some()
                || self.columns.iter().any(|column| column.name == *field && field.len() > 2)
        };
        let width = self.columns.last().map_or(0, |column| column.fields.end);
        // A word in the first field is an id, unless the puzzle belongs there.
        let first = fields.first().copied().unwrap_or_default();
        let has_word =
            first.contains(char::is_alphabetic) && grammar.spelling.respelled_word(first).is_none();
        let is_title = has_word && (first.contains(' ') || self.named == Some(0));
        match grammar.classify(text) {
            line @ Line::Row(_) if grammar.fits(&line) => true,
            Line::Board(Ok(board)) => {
                let is_no_solution = board.cells.contains(&BLANK) || fields.len() >= grammar.size.cells;
                fields.len() != width && is_no_solution && grammar.column.is_none()
            }
            Line::Board(Err(_)) | Line::Solution(_) => {
                boards.claim == Claim::Stray || fields.len() >= width + grammar.size.cells / 2
            }
            Line::Border => true,
            _ => {
                boards.claim == Claim::Stray
                    || fields.len() != width
                    || is_title
                    || fields.iter().any(is_name)
            }
        }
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
        out.push(Entry { key: String::new(), line, value });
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
            && named.boards().is_some_and(|boards| boards.claim > Claim::Stray)
        {
            return Some(named.into_boards(grammar));
        }

        let entries = self.columns.iter().map(entry).collect();
        let choice = choice::choose(grammar, entries, self.expected.as_deref())?;
        if let Some(column) = grammar.column.as_ref().filter(|_| choice.boards.claim < Claim::Chosen) {
            return Some(Boards::error(choice::no_such_column(column).on_line(line), choice.boards.claim));
        } else if choice.boards.claim >= Claim::Open
            && choice.boards.only().is_some()
            && self.expected.is_none()
        {
            self.expected = Some(choice.key);
        }
        Some(choice.boards)
    }
}

/// The header's columns. As many numbered names in a row as a board has cells make one column.
fn columns(grammar: &Grammar, names: &[&str]) -> Vec<Column> {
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

/// Reads the column that the user chose by its number.
#[derive(Default)]
pub struct Numbered(Option<Csv>);

impl Numbered {
    /// What the column holds, unless the line is no record.
    pub fn take(&mut self, grammar: &Grammar, line: usize, text: &str) -> Option<Entry> {
        let (number, cells) = (column_number(grammar)?, grammar.size.cells);
        let text = grammar.without_comment(text);
        let fields = match delimiter(text) {
            Some(delimiter) => {
                self.0.take_if(|csv| csv.delimiter != delimiter);
                let csv = self.0.get_or_insert_with(|| Csv::new(delimiter));
                csv.start_record();
                let _ = csv.feed_line(text) || csv.feed(b"");
                csv.fields()
            }
            None => text.split_whitespace().collect(),
        };
        let is_header = columns(grammar, &fields).len() < fields.len();
        let value = match (
            fields.get(number).map(|field| literal::field(grammar, line, field)),
            fields.get(number..),
        ) {
            _ if is_header => return Some(Entry { key: String::new(), line, value: Value::Nothing }),
            (Some(Value::Text(_)), Some(rest)) if rest.len() >= cells => Value::of_field(
                grammar,
                line,
                &rest[..cells].join(if grammar.pencilmarks { " " } else { "," }),
            ),
            (value, _) => value.unwrap_or(Value::Nothing),
        };
        let entry = Entry { key: format!("column {}", number + 1), line, value };
        let is_record =
            entry.boards().is_some() || matches!(grammar.classify(text), Line::Board(_) | Line::Solution(_));
        is_record.then(|| Entry {
            key: String::new(),
            line,
            value: Value::Boards(entry.into_boards(grammar)),
        })
    }
}
