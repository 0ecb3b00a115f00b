//! Other programs' puzzles, told apart by content and read into a [`Spec`](crate::Spec).

pub(crate) mod cells;
mod codes;
mod formats;
pub(crate) mod fpuzzles;
pub(crate) mod houses;
mod imported;
pub(crate) mod iss;
mod kinds;
mod pasted;
mod short;
mod tatham;

pub use formats::{is_known, read, split};
pub use imported::Imported;
