//! A problem as an exact-cover matrix whose covers are its solutions, one to one. It is made only when asked for.
//!
//! Each variable and symbol is an option. Each variable is a primary item. Each group and symbol is an item: primary if
//! the group holds every symbol, else secondary. Constraints are encoded in one of four ways:
//!
//! - A table has a secondary item per symbol of its first variable, which the second's forbidden symbols also use.
//! - An automaton with few fillings takes over its variables: each filling is one option, in place of their own.
//! - Any other has a primary item per layer and an option per transition, tied to the variable's symbol and to the
//!   neighbouring states by colours. It is deterministic, so a solution has just one path.
//! - What is no automaton, such as a choice or a connected area, is a circuit of such steps.
//!
//! Shards that were saved depend on the order of items and options.

mod areas;
mod builder;
mod circuit;
mod encoding;
mod fillings;
mod gates;
mod shape;
mod size;
pub mod tight;

pub use builder::{RuleEncoding, encode};
pub use encoding::Encoding;
pub use size::{Oversize, check_size};
