//! Drives the engines: the choice among them, limits, threads, shards and estimates.

mod batch;
mod compiled;
mod covers;
mod divide;
mod engines;
mod estimate;
mod exact_cover;
pub(crate) mod export;
mod outcome;
pub(crate) mod puzzle;
mod shard;
#[cfg(test)]
mod tests;
mod tree;
mod tuning;

pub(crate) use batch::solve_stream;
pub(crate) use compiled::Compiled;
pub(crate) use engines::Engines;
pub use estimate::{Estimate, Magnitude};
pub use exact_cover::ExactCover;
pub use outcome::{Count, End, Outcome};
