//! YAML to a validated, immutable [`Model`].

mod boards;
mod cells;
mod collection;
mod condition;
mod data;
pub(crate) mod expr;
mod groups;
mod inspect;
mod load;
mod look;
mod places;
mod read;
mod rules;
mod shape;
mod write;

pub use collection::ModelReader;
pub(crate) use condition::{Clue, Condition, Logic, Total};
pub use data::Model;
pub use inspect::{CellInfo, GroupInfo, RuleInfo};
#[cfg(feature = "render")]
pub(crate) use look::Style;
pub(crate) use rules::Rule;
