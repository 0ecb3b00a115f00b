//! Turns a model into a problem: a variable for each cell, and for each rule the simplest constraints that say the
//! same.

mod columns;
mod explore;
mod forms;
mod general;
mod linear;
mod lower;
mod pattern;
mod rules;
mod statement;
mod terms;

pub use rules::{compile, compile_alone, sketch};
