//! What a command writes, and where it goes.

pub mod album;
pub mod inputs;
pub mod json;
mod paths;
pub mod report;
mod staged;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;
mod target;
pub mod writer;
