//! A larger matrix for hard puzzles, in which taking the options that are forced narrows candidates as a propagator does.
//!
//! Besides an option for each symbol of a variable, there are options that deny it some symbols. A rule has an item for
//! each symbol that it reads, which is covered by a way to keep the rule with that symbol, or else by the symbol's denial.
//! So once no way is left the denial is forced, and takes the symbol out of every other rule.
//!
//! A solution decides every option, so covers and solutions are one to one. The matrix is never saved.

mod apart;
mod loom;
mod proof;
mod rules;

pub use rules::{Tight, encode};
