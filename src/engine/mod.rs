//! Search kernels. Each takes a `Problem` or a `Matrix`, reports to a `Meter`, and knows nothing of
//! threads or files.

pub mod cover;
pub mod dancing;
pub mod lanes;
pub mod learner;
mod network;
pub mod propagator;
pub mod sat;
pub mod sharing;
