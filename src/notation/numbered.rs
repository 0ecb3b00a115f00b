//! Reads the column that the user chose by its number.

use super::columns::{column_number, columns};
use super::csv::Csv;
use super::line::{Grammar, Line};
use super::literal;
use super::table::is_named_with_a_hash;
use super::value::{Entry, Value};
use crate::text::offset_in;

#[derive(Default)]
pub struct Numbered(Option<Csv>);

impl Numbered {
    /// What the column holds, unless the line is no record.
    pub fn take(&mut self, grammar: &Grammar, line: usize, text: &str) -> Option<Entry> {
        let number = column_number(grammar)?;
        let is_named = number > 0
            && text.starts_with('#')
            && grammar.column_delimiter(text).is_some()
            && is_named_with_a_hash(grammar, &self.split(grammar, text));
        let text = if is_named { text } else { grammar.without_comment(text) };
        let fields = self.split(grammar, text);
        let names_each_cell = columns(grammar, &fields).len() < fields.len();
        if names_each_cell {
            return Some(Entry::unkeyed(line, Value::Nothing));
        }

        let mut value =
            fields.get(number).map_or(Value::Nothing, |field| literal::field(grammar, line, field));
        let cells = fields.get(number..).and_then(|rest| rest.get(..grammar.size.cells));
        if let (Value::Text(_), Some(cells)) = (&value, cells) {
            // The column is the first of one for each cell.
            value = Value::of_field(grammar, line, &cells.join(if grammar.pencilmarks { " " } else { "," }));
        }
        let entry = Entry { key: format!("column {}", number + 1), line, value };
        let holds_a_board = || matches!(grammar.classify(text), Line::Board(_) | Line::Solution(_));
        let is_record = entry.boards().is_some() || holds_a_board();
        is_record.then(|| Entry::unkeyed(line, Value::Boards(entry.into_boards(grammar))))
    }

    fn split<'a>(&'a mut self, grammar: &Grammar, text: &'a str) -> Vec<&'a str> {
        let Some(delimiter) = grammar.column_delimiter(text) else { return words(grammar, text) };
        self.0.take_if(|csv| csv.delimiter != delimiter);
        self.0.get_or_insert_with(|| Csv::new(delimiter)).split(text)
    }
}

/// The fields of a line without a delimiter. From a bar that has a space beside it, the rest belongs to one board.
fn words<'t>(grammar: &Grammar, text: &'t str) -> Vec<&'t str> {
    let mut words: Vec<&str> = text.split_whitespace().collect();
    let is_joined = |pair: &[&str]| pair[0].ends_with('|') || pair[1].starts_with('|');
    if !grammar.layers.is_empty()
        && let Some(first) = words.windows(2).position(is_joined)
    {
        words[first] = &text[offset_in(text, words[first])..];
        words.truncate(first + 1);
    }
    words
}
