//! A file for each command, or for two that share their work, and what those that take puzzles have in common.

mod batch;
pub mod bench;
pub mod canon;
pub mod check;
pub mod completions;
pub mod export;
pub mod generate;
pub mod languages;
pub mod licences;
pub mod merge;
pub mod models;
pub mod pictures;
pub mod reason;
pub mod solve;
