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

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.ordinal == other.ordinal
    }

    fn offset(&self) -> usize {
        walk::offset_of(&self.source.text, self.ordinal)
    }

    pub(super) fn is_root(&self) -> bool {
        self.ordinal == 0
    }

    /// The whole text of the document.
    pub(super) fn document(&self) -> &str {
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
        let in_file = visible_offsets(&source.text[start..]);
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

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Origin").field("file", &self.source.file).finish_non_exhaustive()
    }
}
