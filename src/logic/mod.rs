//! Human reasoning: steps, grades and diagnoses. Every technique is stated over groups and rules, and none
//! assumes that the solution is unique, so no step removes a candidate that any solution uses.

mod constraint;
mod deducer;
mod deduction;
mod doctor;
mod fish;
mod grid;
mod leftovers;
mod nets;
mod patterns;
mod premises;
mod prepared;
mod reasoner;
mod results;
mod rules;
mod structure;
mod technique;
#[cfg(test)]
mod tests;
mod trial;
mod web;
mod words;

pub use doctor::Diagnosis;
pub(crate) use doctor::diagnose;
pub(crate) use prepared::Prepared;
pub(crate) use reasoner::{Extent, Reasoner, grade_stream};
pub use results::{Candidate, Explanation, Grade, Step, Verdict};
pub use technique::Level;
