//! Merges the parts of a count that are the same problem under other names, however they were reached.
//!
//! The items are closed a tier at a time, such as a row or a box. After each, the states are sorted into classes by their
//! canonical forms, and one of each class goes on with the weight of all.

mod classes;
mod division;
mod fillings;
mod footprints;
mod halves;
mod merger;
mod order;
#[cfg(test)]
mod tests;
mod tiers;

pub use halves::Halves;
pub use merger::{Merged, Merger};
pub use order::Order;
