//! Human reasoning: steps, grades and diagnoses. Every technique is stated over groups and rules, and none
//! assumes that the solution is unique, so no step removes a candidate that any solution uses.

mod chains;
mod deducer;
mod doctor;
mod examiner;
mod prepared;
mod reasoner;
mod results;
mod skimmer;
mod state;
mod techniques;
mod telling;
#[cfg(test)]
mod tests;

pub(crate) use deducer::Aim;
pub use doctor::Diagnosis;
pub(crate) use doctor::diagnose;
pub(crate) use examiner::{Examiner, Progress};
pub(crate) use prepared::Prepared;
pub(crate) use reasoner::{Extent, Reasoner, grade_stream};
pub use results::{Candidate, Explanation, Grade, Step, Verdict};
pub(crate) use skimmer::{Part, Skimmer, Sought};
pub use state::technique::Level;
