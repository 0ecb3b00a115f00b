//! Models as they are written.

pub(crate) mod read;
pub(crate) mod yaml;
