//! The primitives that rules compile to. Each has one scalar form, which narrows candidates and can say why. The
//! propagator and the reasoning both narrow with it.
//!
//! A primitive knows its variables only by their places, so equal rules share one.

mod automaton;
mod combinations;
mod domains;
mod form;
mod graph;
mod linear;
mod mask;
mod primitive;
mod regular;
mod table;
#[cfg(test)]
mod tests;
mod unary;
mod variable;

pub use automaton::{Automaton, DEAD, Layer};
pub use combinations::Combinations;
pub use domains::{Conflict, Domains, Narrowed, Scratch, Supports};
pub use form::{Form, Rank};
pub use graph::Graph;
pub use linear::{Allowance, Linear};
pub use mask::Mask;
pub use primitive::{Primitive, Reading};
pub use regular::Regular;
pub use table::Table;
pub use unary::Unary;
pub use variable::{Domain, Variable};
