//! The ways to get a model from YAML.

use std::path::{Path, PathBuf};

use super::collection::ModelReader;
use super::data::Model;
use super::{condition, read};
use crate::error::InputError;
use crate::spec::read::files::{self, Document};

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
}
