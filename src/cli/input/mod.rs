//! What a command reads: its model, its puzzles, and shards' results.

pub mod share;
pub mod sources;
pub mod subject;
