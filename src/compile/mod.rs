//! Turns a model into a problem: a variable for each cell, and for each rule the simplest constraints that say the
//! same.

mod explore;
mod linear;
mod rules;
mod statement;

pub use rules::compile;
