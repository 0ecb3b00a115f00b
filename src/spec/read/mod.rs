//! Reads the files of models.

pub mod files;
pub mod pieces;
mod top;
