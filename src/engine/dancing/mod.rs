//! Dancing Links, from the `dlx` crate. Every link is changed by the crate's own functions, and this only chooses the
//! items to branch on, which cannot change a count.

mod haltable;
mod heard;
mod plain;
mod run;
pub mod steered;

pub use plain::DancingLinks;
