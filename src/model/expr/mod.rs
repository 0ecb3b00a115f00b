//! Expressions on 64-bit integers.

mod calls;
mod parse;
mod terms;

pub use calls::{Function, List};
pub use parse::{Meaning, Names, Place, is_free_name, parse};
pub use terms::{Call, Expr, Fault, Op, Term, Value, Var};
