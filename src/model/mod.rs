//! A validated, immutable [`Model`], built from a [`Spec`](crate::Spec).

mod boards;
mod bound;
mod build;
mod collection;
mod data;
pub(crate) mod expr;
mod inspect;
mod kind_info;
mod load;
mod number;
mod numerals;
mod parts;
pub(crate) mod pattern;
mod random;
mod source;
mod template;
#[cfg(test)]
mod tests;
mod text;
mod text_givens;
mod to_spec;

pub(crate) use build::{RuleMaker, runs_of};
pub use collection::ModelReader;
pub use data::Model;
pub use inspect::{CellInfo, GroupInfo, LayerInfo, RuleInfo};
pub use kind_info::KindInfo;
pub use number::Number;
pub use numerals::Numerals;
#[cfg(feature = "render")]
pub(crate) use parts::Choice;
pub(crate) use parts::{Builtin, Condition, Group, Logic, Rule, Total, cut_at};
pub(crate) use random::{Laying, Place, RandomEntry, Sizes};
pub use text::ModelText;
