//! What the propagator knows of a problem before any puzzle.

use super::store::Watchers;
use crate::constraint::{Mask, Primitive};
use crate::engine::network::{self, Narrower};
use crate::problem::{Peers, Problem};

pub struct Tables<M> {
    pub candidates: Vec<M>,
    pub peers: Peers,
    pub constraints: Vec<Narrower>,
    /// What each constraint costs a watch.
    pub steps: Vec<u32>,
    pub watchers: Watchers,
}

impl<M: Mask> Tables<M> {
    pub fn new(problem: &Problem) -> Self {
        let peers = Peers::new(problem);
        let houses = network::houses(problem, &peers, false);
        let constraints: Vec<Narrower> = network::constraints(problem, &peers, true).chain(houses).collect();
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
