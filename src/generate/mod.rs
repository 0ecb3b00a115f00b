//! Makes puzzles: fill, shuffle, mask, verify.
//!
//! A run is a sequence of numbered draws. Each is a function of the seed and its number alone, and the
//! ledger takes them in order, so threads change nothing but the speed.

mod distinct;
mod draft;
mod fill;
mod generator;
mod invent;
mod judge;
mod ledger;
mod mask;
mod options;
mod pattern;
mod ration;
mod run;
mod shuffle;
mod template;
mod timer;

pub use options::{Generate, GenerateError, Generated, Masking};
pub use pattern::Pattern;
pub(crate) use run::run;
