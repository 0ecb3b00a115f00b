//! CSV and its kin: a header, and the records under it.

use std::cmp::Reverse;

use super::choice;
use super::columns::{Column, column_number, columns};
use super::csv::Csv;
use super::line::{FEWEST_CELLS_AMID_TEXT, Grammar, Line};
use super::literal;
use super::missed::{Missed, Shape};
use super::spelling::{column_delimiter, is_index, is_void};
use super::value::{Boards, Content, Entry, Name, Value};
use crate::board::BLANK;
use crate::error::InputError;
use crate::limits;

/// What a spreadsheet's rows of statistics are called, in any letter case.
const FOOTERS: [&str; 6] = ["total", "sum", "average", "mean", "median", "count"];

/// A record whose quoted field goes on over several lines.
struct Unfinished {
    line: usize,
    has_board: bool,
    /// The boards on the lines within its quotes, which are puzzles if the quote is never closed.
    quoted: Vec<Entry>,
}

pub struct Table {
    csv: Csv,
    columns: Vec<Column>,
    /// The column that the header or the user names.
    named: Option<usize>,
    /// Whether the header cannot have been a title with a comma in it.
    pub is_sure: bool,
    /// Whether the first column is a mask. Only the solution beside it shows that it is no puzzle.
    starts_with_a_mask: bool,
    /// The column that held the last puzzle.
    expected: Option<String>,
    unfinished: Option<Unfinished>,
    missed: Missed,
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
        if grammar.bar_may_start_a_layer(delimiter)
            && !has_column_after_layers(grammar, &columns[named? + 1..])
        {
            return None;
        }
        let is_sure = named.is_some() || columns.iter().any(|column| column.fields.len() > 1);
        let starts_with_a_mask = columns.first()?.name.eq_ignore_ascii_case("mask");
        (is_text || is_sure).then_some(Self {
            csv,
            columns,
            named,
            is_sure,
            starts_with_a_mask,
            expected: None,
            unfinished: None,
            missed: Missed::default(),
        })
    }

    /// Whether the first field of a line is the puzzle, whatever the others hold.
    pub fn names_first(&self) -> bool {
        self.named == Some(0) && self.columns[0].fields.len() == 1 && self.unfinished.is_none()
    }

    pub fn is_inside_quotes(&self) -> bool {
        self.unfinished.is_some()
    }

    /// Whether a line that starts with a board must still be read as a record.
    pub fn needs_every_line(&self) -> bool {
        let is_under_way = self.unfinished.is_some() || self.expected.is_some() || !self.missed.is_empty();
        self.is_sure && !self.names_first() || is_under_way || self.starts_with_a_mask
    }

    /// Reads the line if it belongs to a record, and gives the puzzles that are then complete.
    pub fn take(&mut self, grammar: &Grammar, number: usize, text: &str, out: &mut Vec<Entry>) -> bool {
        let has_puzzle = |text: &str| match grammar.classify(text) {
            Line::Board(board) => board.map_or(true, |board| board.cells.contains(&BLANK)),
            _ => false,
        };
        // A quote that is never closed must not swallow the puzzles after it.
        let is_stray_quote = |record: &Unfinished| {
            record.has_board && text.contains(self.csv.delimiter) && has_puzzle(text)
                || self.csv.record_bytes() > limits::LINE_BYTES
        };
        if self.unfinished.as_ref().is_some_and(is_stray_quote) {
            self.close(grammar, out);
        }
        if let Some(record) = &mut self.unfinished {
            if record.has_board && matches!(grammar.classify(text), Line::Board(_)) {
                record.quoted.push(Entry::unkeyed(number, Value::of_field(grammar, number, text)));
            }
            if self.csv.feed_line(text) {
                self.finish(grammar, out);
            }
            return true;
        }

        // A full board alone may be a record that was cut short after its solution.
        let is_full_board =
            || matches!(grammar.classify(text), Line::Board(Ok(board)) if board.clues() == board.cells.len());
        let may_be_a_record = text.contains(self.csv.delimiter) || self.needs_every_line() && is_full_board();
        if !may_be_a_record || self.is_comment(grammar, text) {
            return false;
        }

        self.csv.start_record();
        if !self.csv.feed_line(text) {
            // Under a mere title, a quote that stays open is only a quote.
            let is_record = self.is_sure || self.expected.is_some() || self.csv.fields().len() < self.width();
            self.unfinished = is_record.then(|| Unfinished {
                line: number,
                has_board: has_puzzle(text),
                quoted: Vec::new(),
            });
            return is_record;
        }
        let Some(boards) = self.record(grammar, number) else {
            return self.note_if_missed(grammar, number, text);
        };
        let is_record = boards.content == Content::Open || self.is_record(grammar, text, &boards);
        if is_record {
            out.push(Entry::unkeyed(number, Value::Boards(boards)));
        }
        is_record
    }

    /// A `#` opens no comment if it starts a name in the first field of a record with a board.
    fn is_comment(&mut self, grammar: &Grammar, text: &str) -> bool {
        if !text.starts_with('#') || !grammar.without_comment(text).is_empty() {
            return false;
        }
        let width = self.width();
        let has_labels = self.named != Some(0) && self.columns[0].fields.len() == 1;
        !has_labels
            || self.csv.split(text).len() != width
            || !is_named_with_a_hash(grammar, &self.csv.fields())
    }

    /// Remembers a line that may be a record without its puzzle, and says whether it is one.
    fn note_if_missed(&mut self, grammar: &Grammar, number: usize, text: &str) -> bool {
        let fields = self.csv.fields();
        let is_missed = fields.len() == self.width()
            && self.columns.iter().skip(1).all(|column| !column.name.is_empty())
            && (fields.iter().any(|field| is_void(field)) || is_index(fields[0]))
            && fields.iter().any(|field| !field.is_empty())
            && !self.is_heading(grammar, &fields)
            && !grammar.fits(&grammar.classify(text))
            && !grammar.is_row_length(fields.len())
            && !grammar.is_board_sized(fields.len());
        if is_missed {
            self.missed.note(Shape::default(), number);
        }
        is_missed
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

    /// Whether the fields are a title, a footer, or a header again.
    fn is_heading(&self, grammar: &Grammar, fields: &[&str]) -> bool {
        let is_own_name = |field: &str| {
            field.contains(char::is_alphabetic) && self.columns.iter().any(|column| column.name == field)
        };
        let is_name = |field: &&str| choice::name_of(grammar, field) > Name::Other || is_own_name(field);
        // One word in the first field is an id, unless the puzzle belongs there.
        let first = fields.first().copied().unwrap_or_default();
        let has_word = first.contains(char::is_alphabetic) && !is_void(first);
        // A title has no number beside it, and no value in a field after an empty one.
        let is_prose = |field: &&str| field.contains(char::is_alphabetic) && !is_void(field);
        let has_only_words = fields.iter().skip_while(|field| is_prose(field)).all(|field| field.is_empty());
        let is_title = has_word && has_only_words && (first.contains(' ') || self.named == Some(0));
        let is_footer = FOOTERS.iter().any(|word| first.trim_end_matches(':').eq_ignore_ascii_case(word));
        is_title || is_footer || fields.iter().any(is_name)
    }

    /// Ends a record that is still inside quotes.
    pub fn close(&mut self, grammar: &Grammar, out: &mut Vec<Entry>) {
        let Some(record) = &mut self.unfinished else { return };
        let quoted = std::mem::take(&mut record.quoted);
        self.csv.feed(b"");
        self.finish(grammar, out);
        out.extend(quoted);
    }

    fn finish(&mut self, grammar: &Grammar, out: &mut Vec<Entry>) {
        let Some(Unfinished { line, .. }) = self.unfinished.take() else { return };
        let value = self.record(grammar, line).map_or(Value::Nothing, Value::Boards);
        out.push(Entry::unkeyed(line, value));
    }

    fn record(&mut self, grammar: &Grammar, line: usize) -> Option<Boards> {
        let fields = self.csv.fields();
        if grammar.bar_may_start_a_layer(self.csv.delimiter) && fields.len() > self.width() {
            let cause = "the bars separate this table's columns, and so cannot start layers too";
            let error = InputError::new(cause, "separate the columns with commas or tabs");
            return Some(Boards::error(error.on_line(line), Content::Open));
        }
        let entry = |column: &Column| {
            let value = match fields.get(column.fields.clone()) {
                Some([field]) => literal::long_field(grammar, line, field),
                Some(cells) => {
                    let cells: Vec<&str> = column.order.iter().map(|&at| cells[at]).collect();
                    Value::of_field(grammar, line, &cells.join(","))
                }
                None => Value::Nothing,
            };
            Entry { key: column.name.clone(), line, value }
        };
        // With layers, the other columns need a look too.
        if let Some(named) =
            self.named.filter(|_| grammar.layers.is_empty()).map(|at| entry(&self.columns[at]))
            && named.boards().is_some_and(|boards| boards.content == Content::Open)
        {
            return Some(named.into_boards(grammar));
        }

        let entries = self.columns.iter().map(entry).collect();
        let mut choice = choice::choose(grammar, entries, self.expected.as_deref())?;
        if let Some(column) = grammar.column.as_ref().filter(|_| choice.boards.name < Name::Chosen) {
            return Some(Boards::error(choice::no_such_column(column).on_line(line), choice.boards.content));
        } else if choice.boards.content == Content::Open
            && choice.boards.only().is_some()
            && self.expected.is_none()
        {
            self.missed.report(grammar, &Shape::default(), &choice.key, &mut choice.boards);
            self.expected = Some(choice.key);
        }
        Some(choice.boards)
    }
}

/// Whether the names after the puzzle's are more than those of its layers.
fn has_column_after_layers(grammar: &Grammar, later: &[Column]) -> bool {
    later.iter().any(|column| !column.name.is_empty() && grammar.layer_named(&column.name).is_none())
}

/// Whether a record's first field is a name such as `#hard` or `#2 Tuesday`, and a later one is a board.
pub fn is_named_with_a_hash(grammar: &Grammar, fields: &[&str]) -> bool {
    let is_board = |field: &str| matches!(Value::of_field(grammar, 0, field), Value::Boards(_));
    let Some(name) = fields.first().and_then(|first| first.strip_prefix('#')) else { return false };
    !name.starts_with(char::is_whitespace)
        && !is_board(name)
        && fields[1..].iter().any(|field| is_board(field))
}
