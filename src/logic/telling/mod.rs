//! Steps as a person is told them.

mod account;
mod clusters;
mod footing;
mod names;
mod needed;
mod rules;
mod told;
mod words;

pub use account::{Telling, account};
pub use names::Names;
