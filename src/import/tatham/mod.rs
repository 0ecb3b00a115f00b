//! The game IDs of Solo, Keen, Towers and Unequal, from Simon Tatham's Portable Puzzle Collection.

mod games;
mod id;
mod runs;

pub use id::{read, stands_out, starts};
