//! Errors in what users wrote: where, why, and what to do about it.

mod advice;
mod input;
mod words;

pub use advice::Advice;
pub(crate) use input::choose;
pub use input::{ErrorKind, InputError};
pub(crate) use words::{is_control, nearest, one_line, printable, quote, suggest};
