//! Records that hold no puzzle and come before the first that does. Only that one shows that they are records.

use super::line::Grammar;
use super::value::{Boards, Entry, Value};

/// No more records than this are remembered, and no more shapes, which keeps memory flat.
const MOST_RECORDS: usize = 1 << 16;
const MOST_SHAPES: usize = 64;

/// Where a record stands in its document, and what it has. A table's records all have the default shape.
#[derive(Default, PartialEq)]
pub struct Shape {
    /// The keys that lead to it.
    pub path: Vec<String>,
    pub keys: Vec<String>,
}

impl Shape {
    /// In one list, a key in common is enough. In lists side by side, such as `easy` and `hard`, all must agree.
    fn is_like(&self, other: &Self) -> bool {
        let is_level = self.path.len() == other.path.len() && self.path.last() == other.path.last();
        is_level && self.keys == other.keys || self.path == other.path && share_a_key(&self.keys, &other.keys)
    }
}

pub fn share_a_key(keys: &[String], others: &[String]) -> bool {
    keys.iter().any(|key| !key.is_empty() && others.contains(key))
}

/// The lines of such records, by their shape, with the latest shape last.
#[derive(Default)]
pub struct Missed(Vec<(Shape, Vec<usize>)>);

impl Missed {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn note(&mut self, shape: Shape, line: usize) {
        let known = self.0.iter().position(|(known, _)| *known == shape);
        let mut lines = known.map(|at| self.0.remove(at).1).unwrap_or_default();
        if self.0.len() == MOST_SHAPES {
            self.0.remove(0);
        }
        let others: usize = self.0.iter().map(|(_, lines)| lines.len()).sum();
        if others + lines.len() < MOST_RECORDS {
            lines.push(line);
        }
        self.0.push((shape, lines));
    }

    /// Puts an error before the first puzzle for each record that is like its own. It was under `key`.
    pub fn report(&mut self, grammar: &Grammar, shape: &Shape, key: &str, first: &mut Boards) {
        let alike = self.0.drain(..).filter(|(missed, _)| missed.is_like(shape));
        let mut lines: Vec<usize> = alike.flat_map(|(_, lines)| lines).collect();
        lines.sort_unstable();
        let entry = |line| Entry { key: key.to_owned(), line, value: Value::Nothing };
        let errors = lines.into_iter().flat_map(|line| entry(line).into_boards(grammar).items);
        first.items.splice(..0, errors);
    }
}
