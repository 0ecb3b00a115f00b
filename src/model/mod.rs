//! YAML to a validated, immutable [`Model`].

mod boards;
mod cells;
mod collection;
mod condition;
pub(crate) mod expr;
mod files;
mod groups;
mod inspect;
mod look;
mod pieces;
mod places;
mod read;
mod rules;
mod shape;
mod top;
mod write;
mod yaml;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use collection::ModelReader;
pub(crate) use condition::{Clue, Condition, Logic, Total};
pub(crate) use groups::Group;
pub use inspect::{CellInfo, GroupInfo, RuleInfo};
#[cfg(feature = "render")]
pub(crate) use look::Style;
pub(crate) use rules::Rule;

use crate::InputError;
use crate::board::{Board, Layout, Symbols};
use crate::notation::{self, BoardReader, Grammar};
use files::Document;

/// A board, the symbols that go on it, and what must hold.
///
/// ```
/// let model = xsolve::Model::from_yaml("tiny.yaml", "{symbols: [a, b], grid: 2x2, groups: [rows, columns]}")?;
/// let board = model.parse_board("a . . .")?;
/// assert_eq!(model.line(&board), "a...");
/// assert_eq!(model.picture(&board), "a .\n. .\n");
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    name: String,
    description: String,
    pub(crate) symbols: Symbols,
    /// The number that rules see for each symbol.
    pub(crate) values: Vec<i64>,
    pub(crate) layout: Layout,
    pub(crate) groups: Vec<Group>,
    /// Shared among copies of the model, since there may be a million.
    pub(crate) rules: Arc<[Rule]>,
    givens: Board,
    /// Its files as written, the eldest first.
    lineage: Arc<[Document]>,
}

impl Model {
    /// Finds a model as the command line does: a file at that path, else one in `./models/`, else a
    /// bundled model, with or without `.yaml`.
    pub fn load(name: &str) -> Result<Self, InputError> {
        read::model(Document::find(name)?)
    }

    /// The files that [`load`](Self::load) tries for a name, in its order.
    pub fn search_paths(name: &str) -> impl Iterator<Item = PathBuf> {
        files::search_paths(name)
    }

    /// As [`load`](Self::load), but the file may also be a collection, as `xsolve generate --format yaml` writes:
    /// models with a `---` line between them. The first mistake in any of them is the error.
    pub fn load_all(name: &str) -> Result<Vec<Self>, InputError> {
        Self::stream(name)?.collect()
    }

    /// As [`load_all`](Self::load_all), but one model at a time, so that a collection may have any length.
    ///
    /// ```
    /// for model in xsolve::Model::stream("hexagram")? {
    ///     assert_eq!(model?.symbols().len(), 4);
    /// }
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn stream(name: &str) -> Result<ModelReader, InputError> {
        ModelReader::open(name)
    }

    /// A model that comes with xsolve.
    pub fn bundled(name: &str) -> Result<Self, InputError> {
        read::model(Document::bundled(name)?)
    }

    /// Reads a model's file, and any that it extends. Each may be gzipped.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, InputError> {
        read::model(Document::from_path(path.as_ref())?)
    }

    /// Reads a model from text, which errors call `file`. It opens no file: `extends` takes bundled names only.
    pub fn from_yaml(file: &str, text: &str) -> Result<Self, InputError> {
        read::model(Document::from_text(file, text)?)
    }

    /// The names of the bundled models, sorted.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        files::BUNDLED.iter().map(|(name, _)| *name)
    }

    /// The text of a bundled model or, for the name `kinds`, the definitions of the bundled kinds of rule.
    pub fn bundled_yaml(name: &str) -> Result<&'static str, InputError> {
        if name == "kinds" { Ok(condition::KINDS) } else { files::bundled_yaml(name) }
    }

    /// Respells the symbols, as a comma-separated list or a theme (`elements`, `music`, `fruit`,
    /// `letters`) says. Values and counts do not change.
    pub fn with_symbols(mut self, spelling: &str) -> Result<Self, InputError> {
        self.symbols = self.symbols.respelled(spelling)?;
        Ok(self)
    }

    /// The model's `name`, or its file's stem.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The model's `description`, which may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The spellings of the symbols, in order.
    pub fn symbols(&self) -> &[String] {
        self.symbols.names()
    }

    /// What a cell is called in `json` output, such as `r2c3`, by its place in reading order from 0.
    ///
    /// # Panics
    /// If there is no such cell.
    pub fn cell_name(&self, cell: usize) -> String {
        self.layout.points()[cell].to_string()
    }

    /// How many groups there are.
    pub fn group_count(&self) -> usize {
        self.groups.len()
    }

    /// Each rule in words, once for each place where it applies.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = String> {
        self.rules.iter().map(|rule| rule.describe_fully(&self.layout))
    }

    /// Whether some rule has the clue `"?"`, which the generator fills in.
    pub fn is_template(&self) -> bool {
        !self.rules.iter().all(Rule::is_active)
    }

    /// The model's own puzzle: the empty board if it has no `givens`.
    pub fn givens(&self) -> &Board {
        &self.givens
    }

    /// Reads exactly one board, in any notation.
    pub fn parse_board(&self, text: &str) -> Result<Board, InputError> {
        notation::parse_one(self.grammar(), text)
    }

    /// Streams the boards of `source`, which errors call `file`.
    pub fn read_boards<R: Read>(&self, file: &str, source: R) -> BoardReader<'_, R> {
        BoardReader::new(self.grammar(), Some(file), source)
    }

    fn grammar(&self) -> Grammar<'_> {
        Grammar::new(&self.layout, &self.symbols, files::BUNDLED_SIZES)
    }

    /// The board line: cells in order with `.` for a blank, run together if every symbol is one character.
    /// Pencil marks are left out, here and in every other form that is written as text.
    pub fn line(&self, board: &Board) -> String {
        let mut bytes = Vec::new();
        self.write_line(board, &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Appends [`line`](Self::line) to a buffer, for output in bulk.
    pub fn write_line(&self, board: &Board, out: &mut Vec<u8>) {
        notation::write_line(&self.symbols, board, out);
    }

    /// The board in its own shape, as lines of text.
    ///
    /// # Panics
    /// If the board does not fit this model.
    pub fn picture(&self, board: &Board) -> String {
        self.assert_fits(board);
        notation::picture(&self.layout, &self.symbols, board)
    }

    /// Whether the board has this model's number of cells, and only its symbols.
    pub(crate) fn fits(&self, board: &Board) -> bool {
        // Adding one turns a blank into 0, and the branch-free maximum keeps bulk solving fast.
        let highest = board.cells.iter().fold(0, |highest, symbol| highest.max(symbol.wrapping_add(1)));
        board.cells.len() == self.layout.len() && usize::from(highest) <= self.symbols.len()
    }

    pub(crate) fn assert_fits(&self, board: &Board) {
        assert!(self.fits(board), "the board belongs to another model");
    }
}
