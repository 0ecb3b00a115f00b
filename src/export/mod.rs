//! A model and its puzzle, as other programs and people read them.

mod fpuzzles;
mod front;
mod iss;
mod job;
mod meaning;
mod yaml;

pub use front::{Export, Target};
pub use job::Exported;
