//! Any test on integers, as a graph of operations. It becomes an automaton where that is small, and is otherwise
//! narrowed by the least and the most that each operation can give.

mod narrow;
mod nodes;
mod unfold;

pub use nodes::{Arithmetic, Formula, Node, Span};
