//! `Regex`, whose expressions differ from a model's patterns in how they write values, and in what may be empty.

use std::iter::Peekable;
use std::str::Chars;

use super::draft::{Draft, Said};
use super::rule::Rule;
use super::text::{self, Item};
use crate::error::{InputError, quote};
use crate::import::pasted::percent_decoded;
use crate::limits;
use crate::spec::{ConditionSpec, Style};

/// Fits no values at all.
const NOTHING: &str = ".{0}";

/// The key is the expression in base 64, or in its first form, with `%` escapes.
pub fn regex(draft: &mut Draft, item: &Item) -> Said {
    let source = format!("Regex {}", item.arg(0));
    let kind = match draft.kinds.recall(&source) {
        Some(kind) => kind,
        None => {
            let written = match item.arg(0) {
                key if key.contains('%') => percent_decoded(key),
                key => String::from_utf8_lossy(&text::key_bytes(item, key)?).into_owned(),
            };
            let written: String = written.split_whitespace().collect();
            let pattern = translated(&written, &draft.board.values).ok_or_else(|| refusal(item, &written))?;
            let words = format!("the values fit the pattern {pattern}");
            let condition = ConditionSpec::new().matches(pattern).draw(Style::Line).description(words);
            draft.kinds.make(source, "pattern", condition)
        }
    };
    let rule = |(_, words)| Ok(Rule::on(kind.clone(), draft.cells(item, words)?));
    text::named_lists(item.args_from(1)).into_iter().map(rule).collect()
}

fn refusal(item: &Item, written: &str) -> InputError {
    let cure = "check its brackets and repeats, and use only the puzzle's values, with `A` for 10";
    item.error(&format!("has the faulty expression {}", quote(written)), cure)
}

/// How a pattern writes a value.
pub fn value_word(value: i64) -> String {
    if value <= 9 { value.to_string() } else { format!("<{value}>") }
}

fn translated(written: &str, values: &[i64]) -> Option<String> {
    let mut parser = Parser { rest: written.chars().peekable(), values };
    let pattern = parser.alternatives(0)?;
    parser.rest.next().is_none().then_some(pattern)
}

/// Each method reads a piece of the expression and gives its pattern, or nothing if it is faulty.
struct Parser<'e> {
    rest: Peekable<Chars<'e>>,
    values: &'e [i64],
}

impl Parser<'_> {
    fn takes(&mut self, wanted: char) -> bool {
        self.rest.next_if_eq(&wanted).is_some()
    }

    fn alternatives(&mut self, depth: usize) -> Option<String> {
        let mut options = vec![self.sequence(depth)?];
        while self.takes('|') {
            options.push(self.sequence(depth)?);
        }
        Some(options.join("|"))
    }

    fn sequence(&mut self, depth: usize) -> Option<String> {
        let mut pattern = String::new();
        while let Some(first) = self.rest.next_if(|&c| c != '|' && c != ')') {
            let mut piece = self.atom(first, depth)?;
            let mut repeats = 0;
            while let Some(sign) = self.rest.next_if(|&c| "*+?{".contains(c)) {
                let times = if sign == '{' { self.times()? } else { sign.to_string() };
                piece = if repeats == 0 { piece + &times } else { format!("({piece}){times}") };
                repeats = Some(repeats + 1).filter(|&repeats| depth + repeats < limits::NESTING)?;
            }
            pattern += &piece;
        }
        Some(if pattern.is_empty() { NOTHING.to_owned() } else { pattern })
    }

    fn atom(&mut self, first: char, depth: usize) -> Option<String> {
        match first {
            '.' => Some(first.to_string()),
            '[' => self.set(),
            '(' if depth < limits::NESTING => {
                let inner = self.alternatives(depth + 1)?;
                self.takes(')').then(|| format!("({inner})"))
            }
            _ => self.value(first).map(value_word),
        }
    }

    fn value(&self, digit: char) -> Option<i64> {
        digit.to_digit(36).map(i64::from).filter(|value| self.values.contains(value))
    }

    /// What follows a `[`.
    fn set(&mut self) -> Option<String> {
        let opening = if self.takes('^') { "[^" } else { "[" };
        let mut members = String::new();
        while !self.takes(']') {
            let first = self.rest.next().and_then(|digit| self.value(digit))?;
            members += &value_word(first);
            if self.takes('-') {
                let last =
                    self.rest.next().and_then(|digit| self.value(digit)).filter(|&last| last >= first)?;
                members += &format!("-{}", value_word(last));
            }
        }
        (!members.is_empty()).then(|| format!("{opening}{members}]"))
    }

    /// What follows a `{`.
    fn times(&mut self) -> Option<String> {
        let inside: String =
            std::iter::from_fn(|| self.rest.next_if(|&c| c.is_ascii_digit() || c == ',')).collect();
        let (fewest, most) = inside.split_once(',').unwrap_or((&inside, ""));
        let fewest: u16 = fewest.parse().ok()?;
        let is_sound = most.is_empty() || most.parse::<u16>().is_ok_and(|most| most >= fewest);
        (is_sound && self.takes('}')).then(|| format!("{{{inside}}}"))
    }
}
