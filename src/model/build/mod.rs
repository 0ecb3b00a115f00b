//! A spec to a model. Everything is checked here, so a spec from code may hold anything.
//!
//! An error points at the origin of what is wrong. If that has none, it names the part of the spec.

mod bindings;
mod board;
mod cells;
mod condition;
mod division;
mod entry;
mod fit;
mod groups;
mod layers;
mod look;
mod pattern;
mod places;
mod random;
mod rules;
mod sides;
mod unless;
mod whole;

pub use cells::{Repeats, cell_list};
pub use rules::RuleMaker;
pub use sides::runs_of;
pub use whole::{from_document, from_spec};
