//! What a reader makes of another program's puzzle.

use crate::error::InputError;
use crate::spec::Spec;

/// A puzzle that has been read, but not yet checked.
#[derive(Debug)]
pub struct Imported {
    /// If its name is empty, it gets that of its file or format.
    pub spec: Spec,
    /// What the puzzle may say that the spec does not, each with a cause and a cure.
    pub warnings: Vec<InputError>,
}

impl From<Spec> for Imported {
    fn from(spec: Spec) -> Self {
        Self { spec, warnings: Vec::new() }
    }
}
