//! YAML to a spec. Whatever is wrong with the form is refused here; what it means is checked when a model is built.

mod board;
mod condition;
pub mod files;
mod groups;
pub mod kinds;
mod layers;
pub mod pieces;
mod places;
mod rules;
mod scalars;
mod top;
mod whole;

pub use board::givens;
pub use top::KEYS as MODEL_KEYS;
pub use whole::spec;
