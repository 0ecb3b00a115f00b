//! Symmetries of vertices in relations, and the forms that tell whether two such structures are the same.

mod canonical;
mod chain;
mod colouring;
mod group;
mod hash;
mod orbits;
mod structure;
#[cfg(test)]
mod tests;

pub use canonical::{Labeller, Labelling};
pub use chain::{Chain, Permutation};
pub use group::{Relation, Symmetries};
pub use orbits::Orbits;
pub use structure::{Certificate, Structure};
