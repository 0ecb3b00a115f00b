//! Reads the values that many keys take: text, cell lists and sizes.

use crate::error::{InputError, choose};
use crate::spec::parts::{Cells, Located, Text};
use crate::spec::yaml::Node;
use crate::text::narrow;

pub fn located<T>(value: T, node: &Node) -> Located<T> {
    Located::new(value, Some(&node.origin))
}

pub fn text(node: &Node, example: &str) -> Result<Text, InputError> {
    Ok(located(node.text(example)?.to_owned(), node))
}

/// Reads a YAML list, or one string with spaces between its words.
pub fn cells(node: &Node) -> Result<Cells, InputError> {
    let items = node.one_or_many(Cells::EXAMPLE)?;
    let items = items.iter().map(|item| text(item, Cells::EXAMPLE)).collect::<Result<_, _>>()?;
    Ok(Cells { items: located(items, node) })
}

/// Reads `6x9` as rows and columns.
pub fn dimensions(text: &str) -> Option<(usize, usize)> {
    let text = narrow(text);
    let (rows, columns) = text.split_once(['x', 'X', '×'])?;
    Some((rows.trim().parse().ok()?, columns.trim().parse().ok()?))
}

/// What `words` has for the node, if it is one of them.
pub fn keyword<T: Clone>(node: &Node, words: &[(&str, T)]) -> Option<T> {
    let text = node.as_text()?;
    words.iter().find(|(word, _)| *word == text).map(|(_, meaning)| meaning.clone())
}

/// What `words` has for the node, which must be one of them. `noun` is what they are.
pub fn choice<T: Copy>(node: &Node, noun: &str, example: &str, words: &[(&str, T)]) -> Result<T, InputError> {
    choose(noun, node.text(example)?, words).map_err(|error| node.blame(error))
}
