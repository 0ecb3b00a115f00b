//! The arguments.

mod flags;
mod grammar;
mod values;

pub use flags::with_flags;
pub use grammar::*;
