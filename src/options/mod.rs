//! What a caller asks of a search.

mod engine;
mod search;
mod shard;

pub use engine::Engine;
pub use search::Search;
pub use shard::Shard;
