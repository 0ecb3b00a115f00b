//! A validated, immutable [`Model`], built from a [`Spec`](crate::Spec).

mod boards;
mod bound;
mod build;
mod collection;
mod data;
pub(crate) mod expr;
mod inspect;
mod load;
mod parts;
pub(crate) mod pattern;
mod source;
#[cfg(test)]
mod tests;
mod to_spec;

pub use collection::ModelReader;
pub use data::Model;
pub use inspect::{CellInfo, GroupInfo, LayerInfo, RuleInfo};
pub(crate) use parts::{Builtin, Condition, Logic, Rule, Total};
#[cfg(feature = "render")]
pub(crate) use parts::{Choice, cut_at};
