//! The techniques that follow an assumption to a contradiction.

pub mod graph;
pub mod nets;
pub mod trial;
