//! The names of models' files.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// The files that `Model::load` tries for a name, in its order.
pub fn candidates(name: &str) -> impl Iterator<Item = PathBuf> {
    let in_folder =
        move |folder| ["", ".yaml", ".yml"].map(|ending| Path::new(folder).join(format!("{name}{ending}")));
    ["", "models"].into_iter().flat_map(in_folder)
}

/// The name's ending, or the one before it if it is gzip's.
pub fn ending(name: &str) -> Option<&OsStr> {
    Path::new(name.strip_suffix(".gz").unwrap_or(name)).extension()
}
