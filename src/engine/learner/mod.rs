//! The kernel that learns from its failures, by lazy clause generation (Ohrimenko, Stuckey and Codish, 2009).
//!
//! Every removal of candidates notes its cause. At a failure the causes are traced back, each constraint giving its
//! reason only then, to a clause that keeps the search from failing in that way again. The search restarts often, and
//! keeps its clauses.
//!
//! A literal says that a variable holds one of some symbols, so that one literal can be a placement, a bound or a class.
//! The search can pause and go on, which lets it take turns with another kernel.

mod analysis;
mod clauses;
mod decomposition;
mod gates;
mod literal;
mod order;
mod plan;
mod propagation;
mod reasons;
mod regions;
mod search;
mod tables;
mod trail;

pub use plan::{Plan, plan};
pub use search::{Learner, Progress};
