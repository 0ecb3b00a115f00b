//! What reasoning works on and with: a model's structure, a grid of pencil marks, and the steps that change it.

pub mod constraint;
pub mod deduction;
pub mod filter;
pub mod grid;
pub mod structure;
pub mod technique;
