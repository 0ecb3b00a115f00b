//! What the propagator knows of a problem before any puzzle.

use std::sync::Arc;

use super::store::Watchers;
use crate::constraint::{Form, Mask, Primitive};
use crate::engine::network::{self, Narrower, Sums};
use crate::problem::{self, Peers, Problem};

pub struct Tables<M> {
    pub candidates: Vec<M>,
    pub peers: Peers,
    pub constraints: Vec<Narrower>,
    /// What each constraint costs a watch.
    pub steps: Vec<u32>,
    pub watchers: Watchers,
}

/// A plain sum is left as it is, since the puzzles of a seed depend on what the propagator removes.
fn with_groups(problem: &Problem, narrower: Narrower) -> Narrower {
    let grouped = match &*narrower.form {
        Form::Linear(sum) if !network::is_plain(sum) => {
            problem::grouped(problem, narrower.scope.iter().copied().map(Some), sum)
        }
        _ => None,
    };
    Narrower { form: grouped.map_or(narrower.form, Arc::new), ..narrower }
}

impl<M: Mask> Tables<M> {
    pub fn new(problem: &Problem) -> Self {
        let peers = Peers::new(problem);
        let houses = network::houses(problem, &peers, false);
        let own = network::constraints(problem, &peers, true, Sums::Followed);
        let own = network::with_locks(own, &peers).map(|narrower| with_groups(problem, narrower));
        let constraints: Vec<Narrower> = own.chain(houses).collect();
        let scopes = constraints.iter().map(|constraint| constraint.scope.as_slice());
        let steps =
            |Narrower { scope, form, locks }: &Narrower| (form.steps(scope.len()) + locks.len()) as u32;
        Self {
            candidates: problem.candidates().iter().map(|&set| M::from_set(set)).collect(),
            watchers: Watchers::new(problem.variables(), scopes),
            steps: constraints.iter().map(steps).collect(),
            peers,
            constraints,
        }
    }
}
