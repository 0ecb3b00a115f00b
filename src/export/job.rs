//! What each writer gets, and what it gives.

use crate::board::Board;
use crate::error::InputError;
use crate::model::Model;

/// A puzzle to be written. Its boards fit its model.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    pub model: &'a Model,
    pub puzzle: &'a Board,
    pub solution: Option<&'a Board>,
}

/// A puzzle in another form. [`Export`](crate::Export) has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// The file's text or the link, with a line end after it.
    pub text: String,
    /// What the target does not enforce as the model does. Without any, the text has the model's solutions.
    pub warnings: Vec<InputError>,
}
