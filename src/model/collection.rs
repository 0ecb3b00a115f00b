//! Streams the models of a file.

use std::collections::VecDeque;
use std::fmt;
use std::path::PathBuf;

use super::files::{self, Document, FilePieces};
use super::pieces::Piece;
use super::{Model, read};
use crate::InputError;

/// The models of a file, read one at a time; see [`Model::stream`]. There is at least one item, and a model with a
/// mistake does not stop the others.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("three.yaml");
/// std::fs::write(&path, "extends: sudoku4\n---\nextends: nothing\n---\nextends: hexagram\n")?;
/// let models = xsolve::Model::stream(&path.to_string_lossy())?;
/// assert!(models.is_collection());
/// let lines: Vec<_> = models.map(|model| model.err()?.line()).collect();
/// assert_eq!(lines, [None, Some(3), None]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ModelReader {
    source: Source,
    is_collection: bool,
    /// Where the model that was read last starts.
    line: usize,
}

enum Source {
    Bundled(Option<Document>),
    File {
        path: PathBuf,
        /// What was read to learn whether there are several models.
        ahead: VecDeque<Piece>,
        rest: Box<FilePieces>,
    },
}

impl ModelReader {
    pub(super) fn open(name: &str) -> Result<Self, InputError> {
        let Some(path) = files::locate(name) else {
            let source = Source::Bundled(Some(Document::bundled(name)?));
            return Ok(Self { source, is_collection: false, line: 1 });
        };
        let mut rest = Box::new(files::pieces(&path)?);
        let ahead: VecDeque<Piece> = rest.by_ref().take(2).collect();
        Ok(Self { is_collection: ahead.len() > 1, source: Source::File { path, ahead, rest }, line: 1 })
    }

    /// Whether the file holds more than one model.
    ///
    /// ```
    /// assert!(!xsolve::Model::stream("sudoku")?.is_collection());
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn is_collection(&self) -> bool {
        self.is_collection
    }

    /// Puts an error that names no file at the start of the collection's model that was read last.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("two.yaml");
    /// std::fs::write(&path, "extends: sudoku4\n---\nextends: sudoku\n")?;
    /// let mut models = xsolve::Model::stream(&path.to_string_lossy())?;
    /// let error = models.nth(1).unwrap()?.with_symbols("a,b,c,d").unwrap_err();
    /// assert_eq!(models.blame(error).line(), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn blame(&self, error: InputError) -> InputError {
        match &self.source {
            Source::File { path, .. } if self.is_collection && !error.has_file() => {
                error.in_file(&path.to_string_lossy()).on_line(self.line)
            }
            _ => error,
        }
    }
}

impl Iterator for ModelReader {
    type Item = Result<Model, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let document = match &mut self.source {
            Source::Bundled(document) => Ok(document.take()?),
            Source::File { path, ahead, rest } => {
                let piece = ahead.pop_front().or_else(|| rest.next())?;
                self.line = piece.line;
                Document::in_file(path, piece)
            }
        };
        Some(document.and_then(read::model))
    }
}

impl fmt::Debug for ModelReader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ModelReader").field("line", &self.line).finish_non_exhaustive()
    }
}
