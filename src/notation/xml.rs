//! Feeds one element of XML or HTML to the tree.

use std::io::Read;
use std::mem::take;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::line::Grammar;
use super::literal;
use super::source::Source;
use super::tree::{Kind, Tree};
use super::value::Value;
use crate::error::InputError;
use crate::limits;

/// HTML's elements that have no end tag.
const VOID: [&str; 7] = ["br", "col", "hr", "img", "input", "link", "meta"];

/// HTML's elements whose text is never a cell or a row.
const SKIPPED: [&str; 2] = ["th", "style"];

/// Attributes that say where a cell or a row belongs, the weightiest first.
const PLACES: [&str; 11] = ["row", "r", "y", "col", "column", "c", "x", "n", "index", "idx", "number"];

/// Attributes and values that say that a cell is no given.
const ENTRIES: [(&str, &str); 7] = [
    ("given", "false"),
    ("given", "0"),
    ("fixed", "false"),
    ("fixed", "0"),
    ("clue", "false"),
    ("editable", "true"),
    ("editable", "1"),
];

struct Element {
    name: String,
    /// Whether it is a blank cell if it ends here. An attribute may hold its value, except in HTML's tables.
    may_be_blank: bool,
    /// Whether it is a cell that a player filled in.
    is_entry: bool,
    /// The place that its last child gave itself, and whether any gave one before that of the child before it.
    last_place: Vec<usize>,
    is_shuffled: bool,
}

#[derive(Default)]
pub struct Xml {
    open: Vec<Element>,
    /// The text since the last tag, and its first line.
    text: String,
    text_line: usize,
    /// Whether boards have stood on lines of their own between the tags, which may then be mere titles.
    pub has_plain_lines: bool,
    buffer: Vec<u8>,
}

impl Xml {
    /// Reads up to the end of the next tag. Says whether the outermost element has ended.
    pub fn step<R: Read>(
        &mut self,
        grammar: &Grammar,
        source: &mut Source<R>,
        tree: &mut Tree,
    ) -> Result<bool, InputError> {
        self.text_line = source.line();
        let mut reader = Reader::from_reader(source.take(limits::LINE_BYTES as u64));
        let config = reader.config_mut();
        // Each step has a reader of its own, and HTML leaves tags open.
        (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) =
            (false, true, true);

        let mut buffer = take(&mut self.buffer);
        loop {
            buffer.clear();
            let line = reader.get_ref().get_ref().line();
            let event = reader.read_event_into(&mut buffer);
            if reader.get_ref().limit() == 0 {
                return Err(InputError::limit(
                    "a field's length",
                    "4 MiB",
                    "give each puzzle an element of its own",
                )
                .on_line(line));
            }
            match event.map_err(|error| invalid(&error.to_string()).on_line(line))? {
                Event::Text(text) => self.text += &text,
                Event::CData(text) => self.text += &text,
                Event::GeneralRef(name) => {
                    self.text += &unescape(&format!("&{};", &*name)).unwrap_or(" ".into())
                }
                // Angle brackets around a board make no tag.
                Event::Start(tag) | Event::Empty(tag) if !has_names(grammar, &tag) => {
                    return Err(invalid("a tag has cells in place of a name").on_line(line));
                }
                Event::Start(tag) => break self.start(grammar, &tag, false, line, tree),
                Event::Empty(tag) => break self.start(grammar, &tag, true, line, tree),
                Event::End(tag) => break self.end(grammar, tag.local_name().into_inner(), tree),
                Event::Eof if self.open.is_empty() => break,
                Event::Eof => {
                    self.add_text(grammar, tree);
                    return Err(invalid("it is cut short").on_line(line));
                }
                Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_)
                    if self.open.is_empty() =>
                {
                    break;
                }
                Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
            }
        }
        self.buffer = buffer;
        Ok(self.open.is_empty())
    }

    fn start(&mut self, grammar: &Grammar, tag: &BytesStart, is_empty: bool, line: usize, tree: &mut Tree) {
        self.add_text(grammar, tree);
        let name = tag.local_name().into_inner().to_lowercase();
        self.close_implied(grammar, &name, tree);
        let is_in_a_cell = self.open.last().is_some_and(|parent| parent.name == "td");
        let is_unseen = name == "br" || name == "input" && is_hidden(tag);
        if let Some(parent) = self.open.last_mut() {
            parent.may_be_blank &= is_unseen;
        }
        if self.open.len() == limits::NESTING {
            // Only tags that are left open nest so deeply.
            self.close(grammar, tree);
        }
        tree.key(&name);
        tree.open(Kind::Element, line);

        let is_input = is_in_a_cell && name == "input" && !is_unseen;
        let (mut may_be_blank, mut is_entry) = (is_input || !VOID.contains(&&name[..]), false);
        let mut place = Vec::new();
        for attribute in tag.html_attributes().with_checks(false).flatten() {
            let key = attribute.key.local_name().into_inner();
            let text = unescape(&attribute.value).unwrap_or_else(|_| attribute.value.clone());
            let is_key = |name: &str| name.eq_ignore_ascii_case(key);
            let is_cell = is_input && is_key("value");
            may_be_blank &= !is_cell && (is_input || name == "td");
            is_entry |= ENTRIES.iter().any(|entry| is_key(entry.0) && entry.1.eq_ignore_ascii_case(&text));
            place.extend(PLACES.iter().position(|name| is_key(name)).zip(text.parse::<usize>().ok()));
            let value = match literal::field(grammar, line, &text) {
                value if is_cell => value,
                Value::Text(text) if text.len() > 2 && grammar.is_row(&text) => Value::Row(text),
                Value::Text(_) => Value::Nothing,
                value => value,
            };
            tree.key(key);
            tree.add(grammar, line, value);
        }
        self.note_place(place);
        let is_void = VOID.contains(&&name[..]);
        self.open.push(Element { name, may_be_blank, is_entry, last_place: Vec::new(), is_shuffled: false });
        if is_empty || is_void {
            self.close(grammar, tree);
        }
    }

    /// In HTML, a cell or a row ends the one before it.
    fn close_implied(&mut self, grammar: &Grammar, name: &str, tree: &mut Tree) {
        let ended: &[&str] = match name {
            "td" | "th" => &["td", "th"],
            "tr" => &["td", "th", "tr"],
            _ => &[],
        };
        while self.open.last().is_some_and(|element| ended.contains(&&element.name[..])) {
            self.close(grammar, tree);
        }
    }

    /// Takes the numbers that say where the next child belongs, each with its attribute's place in [`PLACES`].
    fn note_place(&mut self, mut place: Vec<(usize, usize)>) {
        let Some(parent) = self.open.last_mut().filter(|_| !place.is_empty()) else { return };
        place.sort_unstable();
        let place: Vec<usize> = place.into_iter().map(|(_, number)| number).collect();
        parent.is_shuffled |= place < parent.last_place;
        parent.last_place = place;
    }

    fn end(&mut self, grammar: &Grammar, name: &str, tree: &mut Tree) {
        self.add_text(grammar, tree);
        let name = name.to_lowercase();
        let depth = self.open.iter().rposition(|element| element.name == name);
        while depth.is_some_and(|depth| self.open.len() > depth) {
            self.close(grammar, tree);
        }
    }

    fn close(&mut self, grammar: &Grammar, tree: &mut Tree) {
        let Some(element) = self.open.pop() else { return };
        if element.may_be_blank && !SKIPPED.contains(&&element.name[..]) {
            tree.add(grammar, self.text_line, Value::Text(String::new()));
        } else if element.is_shuffled {
            tree.refuse_cells(grammar, out_of_order());
        } else if element.is_entry {
            tree.blank_lone_cell(grammar);
        }
        tree.close(grammar);
    }

    fn add_text(&mut self, grammar: &Grammar, tree: &mut Tree) {
        let text = take(&mut self.text);
        let Some(element) = self.open.last_mut().filter(|_| !text.trim().is_empty()) else { return };
        element.may_be_blank = false;
        let is_skipped = SKIPPED.contains(&&element.name[..]);
        let value = match literal::long_field(grammar, self.text_line, &text) {
            Value::Text(_) if is_skipped => return,
            Value::Text(text) if grammar.spelling.split(&text).nth(1).is_some() && !grammar.is_row(&text) => {
                Value::Nothing
            }
            value => value,
        };
        self.has_plain_lines |= matches!(value, Value::Boards(_)) && text.contains(['\n', '\r']);
        tree.add(grammar, self.text_line, value);
    }
}

fn is_hidden(input: &BytesStart) -> bool {
    input.html_attributes().with_checks(false).flatten().any(|attribute| {
        attribute.key.into_inner().eq_ignore_ascii_case("type")
            && attribute.value.eq_ignore_ascii_case("hidden")
    })
}

fn has_names(grammar: &Grammar, tag: &BytesStart) -> bool {
    let is_name = |name: &str| matches!(Value::of_field(grammar, 0, name), Value::Text(_));
    let mut attributes = tag.html_attributes();
    let mut keys = attributes.with_checks(false).flatten().map(|attribute| attribute.key);
    is_name(tag.name().into_inner()) && keys.all(|key| is_name(key.into_inner()))
}

fn out_of_order() -> InputError {
    InputError::new(
        "the cells or rows in this element are numbered out of reading order",
        "list them row by row, from the top",
    )
}

fn invalid(why: &str) -> InputError {
    InputError::new(format!("the XML is not valid: {why}"), "mend it here, or save the file again")
}
