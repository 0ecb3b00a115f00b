//! What the engines search: variables, groups and constraints, without a model's names and shapes.

mod definition;
mod grouped;
pub mod implied;
mod peers;
mod query;

pub use definition::{Constraint, Group, Problem, Source};
pub use grouped::grouped;
pub use peers::{Peers, View};
pub use query::Query;
