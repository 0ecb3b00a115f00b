//! Takes formulas and choices apart. Each operation becomes an auxiliary variable, which all rules that have it share.

mod counts;
mod formulas;
mod store;
mod values;
mod view;

pub use store::Gates;
