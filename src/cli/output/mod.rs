//! What a command writes, and where it goes.

pub mod album;
pub mod inputs;
pub mod json;
mod paths;
#[cfg(not(unix))]
mod portable;
pub mod report;
mod staged;
mod target;
pub mod tutor;
#[cfg(unix)]
mod unix;
pub mod writer;

#[cfg(not(unix))]
use portable as system;
#[cfg(unix)]
use unix as system;
