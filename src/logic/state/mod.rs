//! What reasoning works on and with: a model's structure, a grid of pencil marks, and the steps that change it.

pub mod clusters;
pub mod constraint;
pub mod deduction;
pub mod fillings;
pub mod filter;
pub mod grid;
pub mod matching;
pub mod structure;
pub mod technique;
