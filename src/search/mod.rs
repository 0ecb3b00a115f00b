//! Drives the engines: the choice among them, limits, threads, shards and estimates.

mod batch;
mod compiled;
mod count;
mod counting;
#[cfg(test)]
mod cover_tests;
mod covers;
mod divide;
mod engines;
mod estimate;
mod exact_cover;
pub(crate) mod export;
#[cfg(test)]
mod learner_tests;
mod merge;
#[cfg(test)]
mod mixed_tests;
mod outcome;
mod outline;
pub(crate) mod puzzle;
mod rival;
mod route;
mod session;
mod shard;
mod shares;
mod solutions;
#[cfg(test)]
mod tests;
mod total;
mod tree;
mod tuning;

pub(crate) use batch::solve_stream;
pub(crate) use compiled::Compiled;
pub use count::Count;
pub(crate) use engines::Engines;
pub use estimate::{Estimate, Magnitude};
pub use exact_cover::ExactCover;
pub use outcome::{End, Outcome};
pub(crate) use route::Route;
pub use session::Session;
pub use solutions::Solutions;
