//! Search kernels. Each takes a `Problem` or a `Matrix`, reports to a `Meter`, and knows nothing of
//! threads or files.

pub mod cover;
pub mod dancing;
mod haltable;
pub mod lanes;
mod network;
pub mod propagator;
pub mod sat;
pub mod sharing;
