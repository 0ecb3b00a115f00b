//! Other programs' puzzles, told apart by content and read into a [`Spec`](crate::Spec).

pub(crate) mod cells;
mod formats;
pub(crate) mod houses;
mod imported;
mod iss;
mod pasted;

pub use formats::{is_known, read};
pub use imported::Imported;
