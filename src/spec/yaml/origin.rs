//! Where a node was written.

use std::fmt;
use std::sync::Arc;

use super::walk;
use crate::error::InputError;

/// A file's name and text.
pub struct Source {
    pub file: String,
    pub text: String,
    /// How many lines of the file come before `text`.
    pub lines_before: usize,
}

impl Source {
    pub fn blame(&self, error: InputError, offset: usize) -> InputError {
        error.in_file(&self.file).at_offset(&self.text, offset).below(self.lines_before)
    }
}

/// Where a part of a model was written. Its line and column are worked out when they are asked for, which takes
/// about as long as reading the file.
#[derive(Clone)]
pub struct Origin {
    source: Arc<Source>,
    /// The node's number in document order.
    ordinal: usize,
}

impl Origin {
    pub(super) fn new(source: &Arc<Source>, ordinal: usize) -> Self {
        Self { source: Arc::clone(source), ordinal }
    }

    /// The file, by the name that its reader was given. [`Located`](crate::spec::Located) has an example.
    pub fn file(&self) -> &str {
        &self.source.file
    }

    /// The line on which the part starts, from 1.
    pub fn line(&self) -> usize {
        self.source.lines_before + self.before().split('\n').count()
    }

    /// Where on its line the part starts, in characters from 1.
    pub fn column(&self) -> usize {
        1 + self.before().chars().rev().take_while(|&c| c != '\n').count()
    }

    /// The document's text up to the node.
    fn before(&self) -> &str {
        self.source.text.get(..self.offset()).unwrap_or_default()
    }

    fn offset(&self) -> usize {
        walk::offset_of(&self.source.text, self.ordinal)
    }

    pub(super) fn is_root(&self) -> bool {
        self.ordinal == 0
    }

    /// How many lines of the file come before the document.
    pub(crate) fn lines_before(&self) -> usize {
        self.source.lines_before
    }

    /// The whole text of the document.
    pub(crate) fn document(&self) -> &str {
        &self.source.text
    }

    /// The document's text from the start of the node.
    pub(super) fn written(&self) -> &str {
        self.source.text.get(self.offset()..).unwrap_or_default()
    }

    pub(crate) fn blame(&self, error: InputError) -> InputError {
        self.source.blame(error, self.offset())
    }

    /// Points at byte `offset` of `value`, which is the scalar that was written here.
    pub(crate) fn blame_at(&self, value: &str, offset: usize, error: InputError) -> InputError {
        let source = &self.source;
        let written = self.written();
        let mut start = source.text.len() - written.len();
        if written.starts_with(['|', '>']) {
            start += written.find('\n').unwrap_or(0);
        } else if written.starts_with(['"', '\'']) {
            start += 1;
        }
        // Indenting and folding change only white space, so the other characters still line up.
        let in_value = visible_offsets(value);
        let rest = &source.text[start..];
        let in_file = match written.chars().next() {
            Some(quote @ ('"' | '\'')) => visible_offsets_in_quotes(rest, quote),
            _ => visible_offsets(rest),
        };
        let before = in_value.partition_point(|&at| at < offset);
        let at = if before == in_value.len() && before > 0 {
            in_file.get(before - 1).map(|at| at + 1)
        } else {
            in_file.get(before).copied()
        };
        source.blame(error, start + at.unwrap_or(0))
    }
}

/// The byte offset of each character that is not white space.
fn visible_offsets(text: &str) -> Vec<usize> {
    text.char_indices().filter(|(_, c)| !c.is_whitespace()).map(|(at, _)| at).collect()
}

/// The same for what follows an opening `quote`, where an escape counts as the character that it stands for.
fn visible_offsets_in_quotes(text: &str, quote: char) -> Vec<usize> {
    let mut offsets = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let (length, is_space) = match (quote, first) {
            ('"', '\\') => escape(&text[at..]),
            ('\'', '\'') if text[at..].starts_with("''") => ("''".len(), false),
            _ if first == quote => break,
            _ => (first.len_utf8(), first.is_whitespace()),
        };
        if !is_space {
            offsets.push(at);
        }
        at += length;
    }
    offsets
}

/// The bytes of the escape that `text` starts with, and whether it stands for white space.
fn escape(text: &str) -> (usize, bool) {
    let Some(letter) = text.chars().nth(1) else { return (text.len(), false) };
    let head = '\\'.len_utf8() + letter.len_utf8();
    let length = match letter {
        'x' => r"\x20".len(),
        'u' => r"\u0020".len(),
        'U' => r"\U00000020".len(),
        _ => return (head, letter.is_whitespace() || "tnvfrNLP_".contains(letter)),
    };
    let Some(digits) = text.get(head..length) else { return (head, false) };
    let meant = u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
    (length, meant.is_some_and(char::is_whitespace))
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Origin").field("file", &self.source.file).finish_non_exhaustive()
    }
}
