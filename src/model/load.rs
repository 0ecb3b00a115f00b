//! The ways to get a model: from a spec, or from YAML.

use std::path::{Path, PathBuf};

use super::build;
use super::collection::ModelReader;
use super::data::Model;
use crate::error::InputError;
use crate::spec::Spec;
use crate::spec::read::files::{self, Document};
use crate::spec::read::kinds;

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
    /// bundled model, with or without `.yaml`.
    pub fn load(name: &str) -> Result<Self, InputError> {
        build::from_document(Document::find(name)?)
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

    /// Reads a model's file, and any that it extends. Each may be gzipped.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, InputError> {
        build::from_document(Document::from_path(path.as_ref())?)
    }

    /// Reads a model from text, which errors call `file`. It opens no file: `extends` takes bundled names only.
    pub fn from_yaml(file: &str, text: &str) -> Result<Self, InputError> {
        build::from_document(Document::from_text(file, text)?)
    }

    /// The names of the bundled models, sorted.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        files::BUNDLED.iter().map(|(name, _)| *name)
    }

    /// The text of a bundled model or, for the name `kinds`, the definitions of the bundled kinds of rule.
    pub fn bundled_yaml(name: &str) -> Result<&'static str, InputError> {
        if name == "kinds" { Ok(kinds::BUNDLED_YAML) } else { files::bundled_yaml(name) }
    }
}
