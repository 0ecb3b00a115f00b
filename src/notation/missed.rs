//! Records that hold no puzzle and come before the first that does. Only that one shows that they are records.

use super::line::Grammar;
use super::value::{Boards, Entry, Value};

/// No more than this many are remembered, which keeps memory flat.
const MOST_RECORDS: usize = 1 << 16;

/// The latest run of such records that are all alike.
#[derive(Default)]
pub struct Missed {
    /// What they have in common, such as their keys.
    shape: Vec<String>,
    lines: Vec<usize>,
}

impl Missed {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn note(&mut self, shape: &[String], line: usize) {
        if self.shape != shape {
            *self = Self { shape: shape.to_vec(), lines: Vec::new() };
        }
        if self.lines.len() < MOST_RECORDS {
            self.lines.push(line);
        }
    }

    /// Puts an error for each before the first puzzle, if its record is like them. It was under `key`.
    pub fn report(&mut self, grammar: &Grammar, shape: &[String], key: &str, first: &mut Boards) {
        let missed = std::mem::take(self);
        if missed.shape == shape {
            let entry = |line| Entry { key: key.to_owned(), line, value: Value::Nothing };
            let errors = missed.lines.into_iter().flat_map(|line| entry(line).into_boards(grammar).items);
            first.items.splice(..0, errors);
        }
    }
}
