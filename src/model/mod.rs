//! A validated, immutable [`Model`], built from a [`Spec`](crate::Spec).

mod boards;
mod build;
mod collection;
mod condition;
mod data;
pub(crate) mod expr;
mod group;
mod inspect;
mod load;
mod look;
mod rule;
#[cfg(test)]
mod tests;
mod to_spec;

pub use collection::ModelReader;
pub(crate) use condition::{Clue, Condition, Logic, Total};
pub use data::Model;

pub use inspect::{CellInfo, GroupInfo, RuleInfo};
pub(crate) use rule::Rule;
