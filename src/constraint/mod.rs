//! The primitives that rules compile to. Each has one scalar form, which narrows candidates and can say why. The
//! propagator and the reasoning both narrow with it.
//!
//! A primitive knows its variables only by their places, so equal rules share one.

mod apart;
mod automaton;
mod choice;
mod combinations;
mod connected;
mod domains;
mod form;
mod formula;
mod frontier;
mod graph;
mod grouped;
mod linear;
mod machine;
mod mask;
mod nondeterministic;
mod paths;
mod primitive;
mod regular;
mod table;
#[cfg(test)]
mod tests;
mod unary;
mod variable;

pub use apart::Apart;
pub use automaton::{Automaton, DEAD, Layer};
pub use choice::{Choice, Member};
pub use combinations::Combinations;
pub use connected::{Connected, Ground};
pub use domains::{Conflict, Domains, Narrowed, Scratch, Supports};
pub use form::{Form, Rank};
pub use formula::{Arithmetic, Formula, Node, Span};
pub use graph::Graph;
pub use grouped::Grouped;
pub use linear::{Allowance, Linear};
pub use machine::{Machine, Step, Word};
pub use mask::Mask;
pub use nondeterministic::Nondeterministic;
pub use primitive::{MOST_TRIAL_STEPS, Primitive, Reading};
pub use regular::Regular;
pub use table::Table;
pub use unary::Unary;
pub use variable::{Domain, Variable};
