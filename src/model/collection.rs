//! Streams the models of a file.

use std::collections::VecDeque;
use std::fmt;
use std::path::PathBuf;

use super::data::Model;
use super::source::{self, FilePieces, Found, Unread};
use crate::error::InputError;
use crate::meter::background;
use crate::options::Search;
use crate::spec::read::pieces::Piece;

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
    /// A bundled model, or one whose text was given in place of a name.
    Single(Option<Box<Unread>>),
    File {
        path: PathBuf,
        /// What was read to learn whether there are more models.
        ahead: VecDeque<Piece>,
        rest: Box<FilePieces>,
    },
}

impl ModelReader {
    pub(super) fn open(name: &str) -> Result<Self, InputError> {
        let path = match source::find(name)? {
            Found::File(path) => path,
            Found::Text(unread) => {
                return Ok(Self { source: Source::Single(Some(unread)), is_collection: false, line: 1 });
            }
        };
        let mut rest = Box::new(source::pieces(&path)?);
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

    /// Whether there is another item. It waits for that model's text, so that taking the item waits for no input.
    ///
    /// [`next_within`](Self::next_within) has an example.
    pub fn has_next(&mut self) -> bool {
        match &mut self.source {
            Source::Single(unread) => unread.is_some(),
            Source::File { ahead, rest, .. } => {
                if ahead.is_empty() {
                    ahead.extend(rest.next());
                }
                !ahead.is_empty()
            }
        }
    }

    /// As [`next`](Iterator::next), but the model is `None`, and is passed over, if the search's time-out or its
    /// monitor stops the reading first. The time starts once the model's text has arrived.
    ///
    /// ```
    /// use xsolve::{Model, Monitor, Search};
    /// let (mut models, monitor) = (Model::stream("sudoku")?, Monitor::new());
    /// assert!(models.has_next());
    /// monitor.cancel();
    /// assert!(matches!(models.next_within(&Search::new().monitor(&monitor)), Some(Ok(None))));
    /// assert!(!models.has_next());
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn next_within(&mut self, search: &Search) -> Option<Result<Option<Model>, InputError>> {
        let unread = self.next_unread()?;
        // The YAML parser cannot be stopped, and even a short text may extend a long one or place a million rules.
        let model = background::run(&search.watch(), || unread.read());
        Some(model.ok().transpose())
    }

    fn next_unread(&mut self) -> Option<Unread> {
        match &mut self.source {
            Source::Single(unread) => unread.take().map(|unread| *unread),
            Source::File { path, ahead, rest } => {
                let piece = ahead.pop_front().or_else(|| rest.next())?;
                self.line = piece.line;
                Some(Unread::InFile(path.clone(), piece))
            }
        }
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
        self.next_unread().map(Unread::read)
    }
}

impl fmt::Debug for ModelReader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ModelReader").field("line", &self.line).finish_non_exhaustive()
    }
}
