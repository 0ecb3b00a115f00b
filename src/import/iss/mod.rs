//! Reads the text and the links of Interactive Sudoku Solver (ISS).
//!
//! `text` cuts the text into items, and `types` says how each type of item is read into the rules of a `Draft`, which
//! `emit` writes as a spec. Kinds that xsolve does not bundle are in `kinds.yaml`.

mod automaton;
mod board;
pub(crate) mod bounds;
mod draft;
mod emit;
mod found;
mod grids;
mod kinds;
mod lines;
mod outside;
mod regex;
mod regions;
mod relation;
mod replaced;
mod rule;
mod sets;
mod source;
mod text;
mod types;
mod walk;

pub use source::{is_picture, is_text, starts};
pub use walk::read;
