//! A model as it is declared, in types: [`Spec`] and its parts.
//!
//! YAML is read into a spec and written from one, and a program may build or edit one without any text.
//! [`Model::from_spec`](crate::Model::from_spec) checks it, whichever way it came.

mod parts;
pub(crate) mod read;
pub(crate) mod write;
pub(crate) mod yaml;

pub(crate) use parts::colour_name;
pub use parts::{
    Amount, Area, Cells, ClueSpec, ConditionSpec, Definition, Every, Given, GroupSpec, LayerSpec, LayerStyle,
    LayoutSpec, Located, Move, PartsSpec, PatternSpec, Placement, RandomPlaces, RandomSpec, RuleSpec, Shape,
    Side, Spec, Split, Style, SymbolsSpec, Text, View,
};
pub(crate) use parts::{
    CONDITION_KEYS, GRID, GROUP_WORDS, PLACE_KEYS, SHAPE_WORDS, YIELDING_KEYS, default_values, rgb,
};
pub use yaml::Origin;
pub(crate) use yaml::splice;

pub use crate::board::Lattice;
