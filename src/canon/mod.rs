//! Tells whether puzzles are the same but for a move of the cells and a relabelling of the symbols.
//!
//! A problem is described by facts about its symbols and cells, and those make a structure. A puzzle adds its clues to
//! that, and the canonical labelling of the whole gives its form and its key.

mod alphabets;
mod arithmetic;
mod describe;
mod error;
mod facts;
mod form;
mod frame;
mod key;
mod reader;
mod readings;
mod tallies;
#[cfg(test)]
mod tests;

pub use error::CanonError;
pub(crate) use error::watch;
pub use form::Canon;
pub use key::Key;
pub(crate) use key::{Keys, key};
