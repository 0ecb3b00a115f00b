//! The types that a spec is made of, each with its builder. None of them checks anything.

mod board;
mod cells;
mod condition;
mod groups;
mod key_order;
mod located;
mod rules;
mod style;
mod whole;

pub use board::{Area, Given, LayoutSpec, SymbolsSpec, default_values};
pub use cells::Cells;
pub use condition::{CONDITION_KEYS, ClueSpec, ConditionSpec, Definition, PLACE_KEYS};
pub use groups::{GROUP_WORDS, GroupSpec};
pub use key_order::KeyOrder;
pub use located::{Located, Text};
pub use rules::{EACH_GROUP, Every, Placement, RuleSpec, SHAPE_WORDS, Shape};
pub use style::{STYLES, Style};
pub use whole::{LATTICES, Spec};
