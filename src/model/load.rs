//! The ways to get a model: from a spec, from YAML, or from another program's puzzle.

use std::path::{Path, PathBuf};

use super::build;
use super::collection::ModelReader;
use super::data::Model;
use super::parts::Rule;
use super::source::{self, Found, Unread};
use crate::error::InputError;
use crate::spec::read::files::{self, Document};
use crate::spec::read::kinds;
use crate::spec::read::pieces::Pieces;
use crate::spec::{GroupSpec, Spec};

impl Model {
    /// Checks a spec, and builds its model. [`Spec`] has an example.
    ///
    /// An error points at the line of a part that was read from a file. Any other part is named by its field of the
    /// spec, in front of the cause:
    ///
    /// ```
    /// use xsolve::Model;
    /// use xsolve::spec::ConditionSpec;
    /// let spec = Model::bundled("sudoku")?.spec().rule(ConditionSpec::of_kind("cage").on("r1c1 r1c2"));
    /// assert_eq!(Model::from_spec(spec).unwrap_err().cause(), "rules[0]: the cage needs a clue");
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn from_spec(spec: Spec) -> Result<Self, InputError> {
        build::from_spec(spec)
    }

    /// Finds a model as the command line does: a file at that path, else one in `./models/`, else a
    /// bundled model, with or without `.yaml`. Failing those, the name may itself be a link, or any other text that
    /// [`from_text`](Self::from_text) reads but YAML.
    pub fn load(name: &str) -> Result<Self, InputError> {
        match source::find(name)? {
            Found::File(path) => Self::from_path(path),
            Found::Text(unread) => unread.read(),
        }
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
        build::from_document(Document::bundled(name)?)
    }

    /// Reads a model's file, and any that it extends. Each may be gzipped. The file may also hold another program's
    /// puzzle, as for [`from_text`](Self::from_text).
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, InputError> {
        Unread::only_in(path.as_ref())?.read()
    }

    /// Reads a model from text, which errors call `file`. It opens no file: `extends` takes bundled names only.
    pub fn from_yaml(file: &str, text: &str) -> Result<Self, InputError> {
        build::from_document(Document::from_text(file, text)?)
    }

    /// As [`from_yaml`](Self::from_yaml), but the text may also be a puzzle or a link of f-puzzles, SudokuPad or
    /// Interactive Sudoku Solver, or a game ID of Simon Tatham's Solo, Keen, Towers or Unequal.
    pub fn from_text(file: &str, text: &str) -> Result<Self, InputError> {
        let piece = files::only_piece(file, Pieces::new(file, text.as_bytes()))?;
        Unread::Named(file.to_owned(), piece).read()
    }

    /// Where another program's puzzle may say more than the model does, as with a line that is only drawn.
    pub fn warnings(&self) -> &[InputError] {
        &self.warnings
    }

    /// The names of the bundled models, sorted.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        files::BUNDLED.iter().map(|(name, _)| *name)
    }

    /// The name of a bundled template whose puzzles have rules of this model's kinds, or regions as it has.
    ///
    /// ```
    /// assert_eq!(xsolve::Model::bundled("kenken")?.bundled_template(), Some("kenken-template"));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn bundled_template(&self) -> Option<&'static str> {
        let has_regions = self.declared.groups.iter().any(|entry| matches!(**entry, GroupSpec::Regions(_)));
        let makes_the_like = |template: &Self| {
            let kinds = || template.random.iter().flat_map(|entry| &entry.kinds);
            let is_made = |rule: &Rule| kinds().any(|kind| kind.name() == rule.condition.kind.as_deref());
            if self.rules.is_empty() {
                has_regions && template.has_open_regions()
            } else {
                self.rules.iter().all(is_made)
            }
        };
        Self::bundled_names().find(|name| Self::bundled(name).is_ok_and(|model| makes_the_like(&model)))
    }

    /// The text of a bundled model or, for the name `kinds`, the definitions of the bundled kinds of rule.
    pub fn bundled_yaml(name: &str) -> Result<&'static str, InputError> {
        if name == "kinds" { Ok(kinds::BUNDLED_YAML) } else { files::bundled_yaml(name) }
    }
}
