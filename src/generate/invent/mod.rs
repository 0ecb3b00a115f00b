//! Makes puzzles whose layout is new too: regions, blocks, tiles, lines and marks.
//!
//! A draw settles the ground, fills it, and lays rules that the solution obeys. Reasoning then says where the puzzle is
//! stuck, and the design is changed there until it has the level that is wanted.

mod bench;
mod blocks;
mod brief;
mod clues;
mod design;
mod develop;
mod ground;
mod inventor;
mod laying;
mod marks;
mod mirror;
mod regions;
mod reshape;
mod stock;
mod strokes;
#[cfg(test)]
mod tests;
mod tiles;

pub use brief::{Brief, Invented};
pub use inventor::Inventor;
