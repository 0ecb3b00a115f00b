//! Lists as programming languages write them, such as `board = np.array([[5, 3, None], …], dtype=int8)`.
//!
//! No parser takes them all, and only their brackets, keys and words matter here.

use std::mem::take;

use super::line::{Grammar, Line};
use super::tree::{Kind, Tree};
use super::value::{Boards, Content, Entry, Value};
use crate::error::InputError;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

/// A field of one line, which may itself be a literal.
pub fn field(grammar: &Grammar, line: usize, text: &str) -> Value {
    of_field(grammar, std::iter::repeat(line), text).unwrap_or_else(|| Value::of_field(grammar, line, text))
}

/// The same for a field that starts on `line` and may go on for several.
pub fn long_field(grammar: &Grammar, line: usize, text: &str) -> Value {
    of_field(grammar, line.., text).unwrap_or_else(|| Value::of_lines(grammar, line.., text))
}

fn of_field(grammar: &Grammar, numbers: impl Iterator<Item = usize>, text: &str) -> Option<Value> {
    if !text.trim_end().ends_with(CLOSING) || !has_brackets(grammar, text) {
        return None;
    }
    let mut literal = Literal::default();
    for (number, line) in numbers.zip(text.lines()) {
        literal.scan(grammar, number, &grammar.spelling.plain(line));
    }
    let mut entries = literal.close(grammar);
    match entries.len() {
        _ if !literal.has_cells => None,
        1 => entries.pop().map(|entry| entry.value),
        _ => Some(Value::of_list(grammar, entries)),
    }
}

fn has_brackets(grammar: &Grammar, text: &str) -> bool {
    let spelling = &grammar.spelling;
    text.contains(|c| OPENING.contains(&c) && !spelling.is_in_a_symbol(c) && !spelling.is_in_a_layer(c))
}

/// Whether a board stands before the line's brackets or after them, which then hold notes and no literal.
pub fn has_board_beside_brackets(grammar: &Grammar, text: &str) -> bool {
    if !has_brackets(grammar, text) {
        return false;
    }
    let before = text.split_once(OPENING).map(|(before, _)| before);
    let after = text.rsplit_once(CLOSING).map(|(_, after)| after);
    let is_board = |part: &str| matches!(grammar.classify(part), Line::Board(Ok(_)));
    before.into_iter().chain(after).any(is_board)
}

/// The line with colons for brackets, which set the same cells apart.
pub fn without_brackets(text: &str) -> String {
    text.replace(OPENING, ":").replace(CLOSING, ":")
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    /// A name with its opening bracket.
    Call,
    Key,
    /// A bare word that is no cell.
    Prose,
    Value,
    /// A bracket, a comma or a quote that belongs to no word.
    Mark(char),
}

#[derive(Default)]
pub struct Literal {
    tree: Tree,
    /// Whether some brackets have held a row or a board.
    has_cells: bool,
    /// Whether it has had a cell or a quoted word.
    has_values: bool,
    /// Whether the last line ended where a list may go on.
    goes_on: bool,
    /// Whether it starts as a JSON object does, and so is a record even if it shows no cells.
    is_json: bool,
    last_line: usize,
}

impl Literal {
    pub fn is_open(&self) -> bool {
        self.tree.depth() > 0
    }

    /// Reads the line if it belongs to a literal, and gives the values that are then complete.
    pub fn take(&mut self, grammar: &Grammar, number: usize, text: &str) -> Option<Vec<Entry>> {
        let is_first = !self.is_open();
        if is_first && !has_brackets(grammar, text) {
            return None;
        }
        if is_first {
            self.has_cells = false;
            self.has_values = false;
            self.is_json = text.trim_start().starts_with("{\"");
        }
        self.scan(grammar, number, text);
        if self.is_open() && (self.goes_on || !is_first) {
            // Boards that a long list hands on early.
            let is_early = |entry: &mut Entry| entry.boards().is_some_and(|boards| boards.is_collection);
            return Some(self.tree.done.extract_if(.., is_early).collect());
        }
        let is_broken_json = self.is_json && self.is_open();
        let entries = self.close(grammar);
        (self.has_cells || is_broken_json || !is_first).then_some(entries)
    }

    /// Whether the line shows that the open literal will never be closed: it is a title, a new record,
    /// or plain cells.
    pub fn is_ended_by(&self, grammar: &Grammar, text: &str) -> bool {
        if !self.is_open() {
            return false;
        }
        let is_code = |c: char| {
            OPENING.contains(&c) || CLOSING.contains(&c) || QUOTES.contains(&c) || ",:=#/".contains(c)
        };
        let is_word = |word: &str| {
            grammar.spelling.run(word).is_none() && grammar.spelling.respelled_word(word).is_none()
        };
        let is_title = || grammar.spelling.split(text).any(is_word);
        // Brackets that have held nothing so far were part of a title.
        let stands_alone = || !self.has_values && grammar.fits(&grammar.classify(text));
        let is_record = text.starts_with("{\"") || text.starts_with("{'");
        is_record || !text.contains(is_code) && (is_title() || stands_alone())
    }

    /// Ends the literal, and gives its values.
    pub fn close(&mut self, grammar: &Grammar) -> Vec<Entry> {
        let (is_cut_short, is_record) = (self.is_open(), self.tree.has_keys);
        while self.is_open() {
            self.close_bracket(grammar);
        }
        let mut entries = take(&mut self.tree.done);
        let fits = |entry: &Entry| fits(grammar, entry);
        if entries.iter().any(fits) {
            // What stands outside the brackets is names and numbering.
            entries.retain(|entry| {
                fits(entry) || entry.boards().is_some_and(|boards| boards.content > Content::Stray)
            });
        }
        entries.retain(|entry| !matches!(entry.value, Value::Text(_)));
        if entries.len() > 1 && entries.iter().all(|entry| entry.boards().is_some()) {
            entries = vec![Entry::unkeyed(entries[0].line, Value::of_list(grammar, entries))];
        }
        if is_cut_short && let Some(Entry { value: Value::Boards(boards), .. }) = entries.last_mut() {
            mark_cut_short(boards, is_record, self.last_line);
        } else if is_cut_short && self.is_json {
            let error = Boards::error(never_closed().on_line(self.last_line), Content::Faulty);
            entries.push(Entry::unkeyed(self.last_line, Value::Boards(error)));
        }
        entries
    }

    fn scan(&mut self, grammar: &Grammar, number: usize, text: &str) {
        self.last_line = number;
        let mut rest = text.trim_start();
        let mut previous = None;
        let (mut has_prose, mut has_code) = (false, false);
        while let Some(c) = rest.chars().next() {
            let is_comment = c == '#' || rest.starts_with("//") && previous != Some(Token::Mark(':'));
            if is_comment && !grammar.spelling.is_in_a_symbol(c) {
                break;
            }
            let (token, after) = match next_word(grammar, rest, previous) {
                Some((word, after)) => {
                    (self.word(grammar, number, word, after, rest.starts_with(QUOTES)), after)
                }
                None => (self.mark(grammar, number, c, previous), &rest[c.len_utf8()..]),
            };
            self.has_values |= token == Token::Value && self.is_open();
            has_prose |= token == Token::Prose;
            has_code |= matches!(token, Token::Call | Token::Mark('='));
            rest = if token == Token::Call { &after[1..] } else { after }.trim_start();
            previous = Some(token);
        }
        // A title such as `No luck :(` opens nothing, but `const board = [` does.
        let ends_in_a_word = previous == Some(Token::Prose);
        self.goes_on = !has_prose || has_code && !ends_in_a_word;
    }

    fn mark(&mut self, grammar: &Grammar, number: usize, mark: char, previous: Option<Token>) -> Token {
        if OPENING.contains(&mark) {
            self.tree.open(Kind::Brackets, number);
        } else if CLOSING.contains(&mark) {
            self.close_bracket(grammar);
        } else if mark == ',' && previous == Some(Token::Mark(',')) && self.is_open() {
            self.tree.add(grammar, number, Value::Text(String::new()));
        }
        Token::Mark(mark)
    }

    /// Takes a key, the name of a call, or a value. Says which it was.
    fn word(&mut self, grammar: &Grammar, number: usize, word: &str, after: &str, is_quoted: bool) -> Token {
        let value = Value::of_field(grammar, number, &word.replace("\\n", "\n"));
        let is_name = matches!(value, Value::Text(_));
        let assigns = |c: char| ":=".contains(c) && !grammar.spelling.is_in_a_symbol(c);
        if is_name && !is_quoted && after.starts_with('(') {
            self.tree.open(Kind::Call, number);
            Token::Call
        } else if after.trim_start().starts_with(assigns) && (is_name || is_quoted) {
            self.tree.key_or_board(grammar, number, word);
            Token::Key
        } else {
            self.tree.add(grammar, number, value);
            let is_cell =
                || grammar.spelling.run(word).is_some() || grammar.spelling.respelled_word(word).is_some();
            let is_constant = ["true", "false"].iter().any(|constant| word.eq_ignore_ascii_case(constant));
            if is_quoted || is_constant || is_cell() { Token::Value } else { Token::Prose }
        }
    }

    fn close_bracket(&mut self, grammar: &Grammar) {
        let is_outermost = self.tree.depth() == 1;
        self.tree.close(grammar);
        let holds_cells = |entry: &Entry| fits(grammar, entry) || entry.boards().is_some();
        self.has_cells |= is_outermost && self.tree.done.last().is_some_and(holds_cells);
    }
}

/// The quoted or bare word that `text` starts with, and what follows it.
fn next_word<'t>(grammar: &Grammar, text: &'t str, previous: Option<Token>) -> Option<(&'t str, &'t str)> {
    let spelling = &grammar.spelling;
    if let Some(quote) = text.chars().next().filter(|c| QUOTES.contains(c) && spelling.is_separator(*c)) {
        // Quotes around brackets belong to a CSV field, and the list inside is what counts.
        let follows_brackets = matches!(previous, Some(Token::Mark(mark)) if CLOSING.contains(&mark));
        let is_around_brackets = text[1..].starts_with(OPENING) || follows_brackets;
        return (!is_around_brackets).then(|| text[1..].split_once(quote))?;
    }
    let is_syntax = |c: char| OPENING.contains(&c) || CLOSING.contains(&c) || c == '=';
    let end = text.find(|c| spelling.is_separator(c) || is_syntax(c) && !spelling.is_in_a_symbol(c));
    Some(text.split_at(end.unwrap_or(text.len()))).filter(|(word, _)| !word.is_empty())
}

fn fits(grammar: &Grammar, entry: &Entry) -> bool {
    match &entry.value {
        Value::Boards(boards) => boards.items.iter().any(Result::is_ok),
        Value::Row(text) => grammar.is_row(text),
        _ => false,
    }
}

/// One grid shows by its size that it is whole. A list or a record does not.
fn mark_cut_short(boards: &mut Boards, is_record: bool, line: usize) {
    let error = never_closed();
    if is_record && boards.content == Content::Solved && boards.items.len() == 1 {
        // The puzzle may be what is missing.
        boards.items = vec![Err(error.on_line(line))];
    } else if boards.is_collection && boards.items.last().is_some_and(Result::is_ok) {
        boards.items.push(Err(error.on_line(line)));
    }
}

fn never_closed() -> InputError {
    InputError::new(
        "a bracket is never closed, so the text may be cut short",
        "close it, or save the file again",
    )
}
