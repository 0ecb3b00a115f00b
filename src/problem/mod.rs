//! What the engines search: variables, groups and constraints, without a model's names and shapes.

mod definition;
pub mod implied;
mod peers;
mod query;

pub use definition::{Constraint, Group, Problem, Source};
pub use peers::{Peers, View};
pub use query::Query;
