//! Results as `serde` sees them: the one form that every front end writes.
//!
//! The command line's `json` format is these fields in this order, and is stable. The exception is an
//! `Estimate`, whose numbers it prints as they display: JSON's may be of any size, but serde's end with `f64`.

mod counts;
mod errors;
mod generated;
mod named;
mod reasoning;
mod words;

pub use counts::ShardCount;
pub use named::Named;
pub use reasoning::Graded;
