//! Shares out a run's threads and memory.
//!
//! A run has one [`Scheduler`]. However its work is nested, a thread computes only while it holds one of that
//! scheduler's seats, and no thread is started unless a seat is free.

mod each;
mod memory;
mod scheduler;
mod stream;
pub mod team;
#[cfg(test)]
mod tests;

pub use each::map_each;
pub use memory::{Lease, Memory};
pub use scheduler::Scheduler;
pub use stream::{Emit, Pace, Stream};
