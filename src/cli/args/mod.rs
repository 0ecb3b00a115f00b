//! The arguments.

mod grammar;
mod values;

pub use grammar::*;
