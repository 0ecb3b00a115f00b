//! The types that a spec is made of, each with its builder. None of them checks anything.

mod board;
mod cells;
mod colour;
mod condition;
mod division;
mod groups;
mod key_order;
mod layers;
mod located;
mod pattern;
mod placement;
mod random;
mod shapes;
mod style;
mod whole;

pub use board::{Area, Given, LayoutSpec, SymbolsSpec, default_values};
pub use cells::Cells;
pub use colour::{colour_name, rgb};
pub use condition::{
    CONDITION_KEYS, ClueSpec, ConditionSpec, Definition, PLACE_KEYS, RuleSpec, YIELDING_KEYS,
};
pub use division::{ALIKE, PartsSpec, SPLIT_WORDS, Split, VIEWS, View};
pub use groups::{GROUP_WORDS, GroupSpec, OPEN};
pub use key_order::KeyOrder;
pub use layers::{GRID, LAYER_STYLES, LayerSpec, LayerStyle};
pub use located::{Located, Text};
pub use pattern::{Move, PatternSpec};
pub use placement::{EACH_GROUP, Placement};
pub use random::{ALL, Amount, RANDOM_KEY, RandomPlaces, RandomSpec, SIDES, Side};
pub use shapes::{Every, SHAPE_WORDS, Shape};
pub use style::{STYLES, Style};
pub use whole::{LATTICES, Spec};
