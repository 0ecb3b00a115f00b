//! The arguments.

mod book;
mod flags;
mod grammar;
mod values;

pub use book::BookArgs;
pub use flags::with_flags;
pub use grammar::*;
