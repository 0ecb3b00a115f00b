//! The sums that houses and equations imply together.
//!
//! A house adds up to the total of its values. Take some disjoint houses, subtract equations that lie among them, and
//! the remainder is an equation too: what setters call innies and outies. It is worth having if it is short. There are
//! far too many regions to try, so a search grows large ones greedily, and reasoning takes all the small ones.

mod crowded;
mod equation;
mod exhaustive;
mod greedy;
mod remainder;

pub use crowded::crowded_sums;
pub use equation::Equation;
pub use exhaustive::{Leftover, small_regions};
pub use greedy::grown_regions;
pub use remainder::sorted_set;
