//! The propagator for any problem: candidates as bit masks, undone from a trail.
//!
//! It is slower per node than the lanes, but it takes any size, and its work follows what changed.

mod plan;
mod search;
mod store;
mod tables;

pub use plan::{Plan, plan};
pub use search::Propagator;
