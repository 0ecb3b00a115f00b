//! The files that a command reads, which a result with gaps must not replace.

use std::path::{Path, PathBuf};

use xsolve::Model;

use super::system;
use crate::cli::args::ModelArgs;

pub struct Inputs(Vec<PathBuf>);

impl Inputs {
    /// These files, each file that `--model` may stand for, and standard input.
    pub fn new(model: &ModelArgs, files: &[PathBuf]) -> Self {
        let mut paths = files.to_vec();
        if let Some(name) = &model.model {
            paths.extend(Model::search_paths(name));
        }
        Self(paths)
    }

    /// Whether one of them is the file at `place`, under any name.
    pub(super) fn include(&self, place: &Path) -> bool {
        system::is_standard_input(place) || self.0.iter().any(|path| system::is_same_file(path, place))
    }
}
