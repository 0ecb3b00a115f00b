//! Expressions on 64-bit integers.

mod parse;
mod terms;

pub use parse::{Place, is_reserved, parse};
pub use terms::{Expr, Fault, Op, Term, Value, Var};
