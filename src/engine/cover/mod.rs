//! Exact cover with colours and multiplicities, on bit sets.
//!
//! The live options are one bit set, so taking an option is a few AND-NOTs, there is next to nothing to undo, and an
//! item's options are counted by `popcnt`. As the live options thin out they are renumbered into fewer words, so that
//! most nodes work on one or two.
// Iterator adapters are not inlined into code with extra CPU features, so the hot loops are written with indices.
#![allow(clippy::needless_range_loop)]

mod bits;
mod cache;
mod effort;
mod failures;
mod kernel;
mod level;
mod memo;
mod order;
mod scan;
mod search;
mod table;
mod taker;
mod word;

pub use kernel::{Kernel, search};
pub use memo::Memo;
