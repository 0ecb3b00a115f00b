//! What a board is made of: cells in a layout, and the symbols that go on them.

mod cell;
mod contents;
mod layout;
pub(crate) mod steps;
mod symbol_set;
mod symbols;

pub(crate) use cell::{Cell, first_repeated};
pub(crate) use contents::BLANK;
pub use contents::Board;
pub use layout::Lattice;
pub(crate) use layout::{Layout, Point, Rectangle};
pub(crate) use symbol_set::{SymbolSet, all_symbols, members, set_of};
pub(crate) use symbols::Symbols;
#[cfg(all(test, feature = "render"))]
pub(crate) use symbols::THEMES;
