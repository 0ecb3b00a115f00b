//! Writes values as YAML: on one line where they can be, and in blocks around text of several lines.

use std::borrow::Cow;

use super::parse::STRAY_SPACES;
use crate::error::is_control;

/// YAML finds the colon after a key only within 1,024 characters. A longer key is announced by `?`.
const LONGEST_SIMPLE_KEY: usize = 1000;

/// A value to be written.
pub enum Output {
    Number(i64),
    /// Text that must read back exactly.
    Exact(String),
    /// Text in which the white space around each line means nothing.
    Lines(String),
    List(Vec<Output>),
    Map(Vec<(String, Output)>),
    /// A list or a map that gets a line for each entry, unless it is inside a list that is on one line.
    Spread(Box<Output>),
}

impl Output {
    pub fn exact(text: &str) -> Self {
        Self::Exact(text.to_owned())
    }

    pub fn lines(text: &str) -> Self {
        Self::Lines(text.to_owned())
    }

    /// Prose, cut into lines at its spaces.
    pub fn wrapped(text: &str) -> Self {
        /// With its indentation, this stays within an editor's window.
        const WIDTH: usize = 100;
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.to_owned()),
            }
        }
        Self::Lines(lines.join("\n"))
    }

    /// On one line, unless that would be long or an item needs several.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let items: Vec<Self> = items.into_iter().collect();
        if items.iter().any(Self::needs_block) {
            Self::Spread(Box::new(Self::List(items)))
        } else {
            Self::List(items).spread_if_long()
        }
    }

    pub fn map<'k>(entries: impl IntoIterator<Item = (&'k str, Self)>) -> Self {
        Self::Map(entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    }

    /// The same with a line for each entry, if it is a list or a map that one line would hardly hold.
    pub fn spread_if_long(self) -> Self {
        /// With a rule's other keys, this fills a line.
        const LONGEST: usize = 80;
        if self.line().len() > LONGEST { Self::Spread(Box::new(self)) } else { self }
    }

    fn needs_block(&self) -> bool {
        match self {
            Self::Lines(text) => {
                text.trim().contains('\n') && !text.contains(|c| c != '\n' && needs_escape(c))
            }
            Self::Map(entries) => entries.iter().any(|(_, value)| value.needs_block()),
            Self::Spread(_) => true,
            Self::Number(_) | Self::Exact(_) | Self::List(_) => false,
        }
    }

    /// The value on one line.
    pub fn line(&self) -> String {
        let mut line = String::new();
        self.flow(&mut line);
        line
    }

    /// Appends the value on one line.
    fn flow(&self, out: &mut String) {
        let separator = |place: usize| if place == 0 { "" } else { ", " };
        match self {
            Self::Number(number) => *out += &number.to_string(),
            Self::Exact(text) | Self::Lines(text) => *out += &scalar(text),
            Self::Spread(inner) => inner.flow(out),
            Self::List(items) => {
                *out += "[";
                for (place, item) in items.iter().enumerate() {
                    *out += separator(place);
                    item.flow(out);
                }
                *out += "]";
            }
            Self::Map(entries) => {
                *out += "{";
                for (place, (name, value)) in entries.iter().enumerate() {
                    out.extend([separator(place), &key(name, " "), ": "]);
                    value.flow(out);
                }
                *out += "}";
            }
        }
    }
}

/// Plain where any YAML reader would take it as written; else in quotes.
pub fn scalar(text: &str) -> Cow<'_, str> {
    let is_plain = text.starts_with(|c: char| c.is_alphanumeric())
        && !text.ends_with(' ')
        && text.chars().all(|c| c == ' ' || c.is_alphanumeric() || "-_.+*/%()<>=!".contains(c))
        && (text.parse::<f64>().is_err()
            || text.parse::<i64>().is_ok_and(|number| number.to_string() == text))
        && !["null", "no", "yes", "on", "off"].iter().any(|word| text.eq_ignore_ascii_case(word));
    if is_plain {
        return text.into();
    }
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            _ if needs_escape(c) => quoted += &format!("\\u{:04x}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted.push('"');
    quoted.into()
}

fn needs_escape(c: char) -> bool {
    is_control(c)
        || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
        || STRAY_SPACES.contains(&c)
}

/// What comes before a colon. `gap` ends a long key.
fn key<'n>(name: &'n str, gap: &str) -> Cow<'n, str> {
    let written = scalar(name);
    if written.len() > LONGEST_SIMPLE_KEY { format!("? {written}{gap}").into() } else { written }
}

/// The lines of `name: value` in a map that is indented by `margin`.
pub fn entry(margin: &str, name: &str, value: &Output) -> String {
    let key = key(name, &format!("\n{margin}"));
    format!("{margin}{key}:{}", after_mark(margin, value))
}

/// The lines of `- value` in a list that is indented by `margin`.
pub fn item(margin: &str, value: &Output) -> String {
    let rest = after_mark(margin, value);
    // A map's first key goes on the line of the dash.
    [margin, "- ", rest.trim_start_matches([' ', '\n'])].concat()
}

/// What follows a colon or a dash, to the end of its last line.
fn after_mark(margin: &str, value: &Output) -> String {
    if !value.needs_block() {
        /// Most lines fit this, and so are allocated once.
        const LINE_BYTES: usize = 128;
        let mut line = String::with_capacity(LINE_BYTES);
        line.push(' ');
        value.flow(&mut line);
        return line + "\n";
    }
    let margin = format!("{margin}  ");
    match if let Output::Spread(inner) = value { inner } else { value } {
        Output::Lines(text) => {
            let lines: String =
                text.trim().lines().map(|line| format!("{margin}{}\n", line.trim())).collect();
            format!(" |\n{lines}")
        }
        Output::Map(entries) => {
            let lines: String = entries.iter().map(|(name, value)| entry(&margin, name, value)).collect();
            format!("\n{lines}")
        }
        Output::List(items) => {
            let lines: String = items.iter().map(|value| item(&margin, value)).collect();
            format!("\n{lines}")
        }
        _ => unreachable!("nothing else needs a block"),
    }
}
