//! A validated, immutable [`Model`], built from a [`Spec`](crate::Spec).

mod boards;
mod build;
mod collection;
mod data;
pub(crate) mod expr;
mod inspect;
mod load;
mod parts;
mod source;
#[cfg(test)]
mod tests;
mod to_spec;

pub use collection::ModelReader;
pub use data::Model;
pub use inspect::{CellInfo, GroupInfo, RuleInfo};
pub(crate) use parts::{Condition, Logic, Rule, Total};
