//! The bit-parallel kernel: sixteen searches at once, one per 16-bit lane of a vector.
//!
//! Each cell is one vector, and holds its candidates in every lane, so a sweep over the board propagates
//! sixteen boards with no branches and no shuffles. After a sweep, each lane that has settled guesses and
//! each that has failed backtracks, on a stack of its own. A lane that runs dry takes the next puzzle or,
//! if there is none, a branch from another lane's stack; so one puzzle alone fills the lanes too.
//!
//! A puzzle searched alone takes the same course on every CPU. In a batch, the order in which its solutions are met
//! depends on the other puzzles, unless it is kept to one lane.

mod classic;
mod general;
mod grid;
mod groups;
mod impacts;
mod jobs;
mod kernel;
mod opening;
mod packed;
mod rules;
mod searcher;
mod standard;
mod strategy;
mod triads;
mod vector;

pub use jobs::Tally;
pub use searcher::{Plan, Searcher};
