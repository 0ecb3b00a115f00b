//! Search kernels. Each takes a `Problem` or a `Matrix`, reports to a `Meter`, and knows nothing of
//! threads or files.

pub mod dancing;
pub mod lanes;
pub mod propagator;
