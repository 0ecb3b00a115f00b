//! All that the library asks of the machine, so that a port has one place to change.

pub mod clock;
pub mod cpu;
pub mod threads;
