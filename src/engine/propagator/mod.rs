//! The propagator for any problem: candidates as bit masks, undone from a trail.
//!
//! It is slower per node than the lanes, but it takes any size, and its work follows what changed.

mod narrow;
mod search;
mod store;

use super::mask::Mask;
use super::network::{self, Constraint};
use super::sharing::Sharing;
use crate::board::{Cell, SymbolSet};
use crate::compile::{Problem, Query};
use crate::meter::{Meter, Visitor};
use search::Searcher;
use store::Watchers;

/// Gives a random number below its argument.
pub type Chance<'a> = &'a mut dyn FnMut(u32) -> u32;

/// One thread's propagator.
pub trait Propagator {
    fn search(&mut self, query: Query, meter: &mut Meter, sharing: &mut Sharing, visit: Visitor<u8>);

    /// The candidates that survive being tried one at a time. `None` if some cell has none, or the meter stopped.
    fn probe(&mut self, query: Query, meter: &mut Meter) -> Option<Vec<SymbolSet>>;

    /// A random solution. `None` means that there is none, unless the meter stopped.
    fn fill(&mut self, query: Query, meter: &mut Meter, chance: Chance) -> Option<Vec<u8>>;
}

/// The part of the propagator that threads share.
pub trait Plan: Send + Sync {
    fn propagator(&self) -> Box<dyn Propagator + '_>;
}

struct Network<M> {
    candidates: Vec<M>,
    values: Vec<i64>,
    peers: Vec<Vec<Cell>>,
    constraints: Vec<Constraint<M>>,
    /// What each constraint costs a watch.
    steps: Vec<u32>,
    watchers: Watchers,
}

impl<M: Mask> Network<M> {
    fn new(problem: &Problem) -> Self {
        let peers = problem.peers();
        let mut constraints = network::constraints(problem, &peers, true);
        constraints.extend(network::houses(problem, &peers, false));
        let watchers =
            Watchers::new(problem.cells(), constraints.iter().map(|constraint| constraint.cells.as_slice()));
        let candidates = problem.candidates.iter().map(|&set| M::from_set(set)).collect();
        let steps = constraints.iter().map(|constraint| constraint.steps() as u32).collect();
        Self { candidates, values: problem.values.clone(), peers, constraints, steps, watchers }
    }
}

impl<M: Mask> Plan for Network<M> {
    fn propagator(&self) -> Box<dyn Propagator + '_> {
        Box::new(Searcher::new(self))
    }
}

pub fn plan(problem: &Problem) -> Box<dyn Plan> {
    match problem.symbols {
        ..=32 => Box::new(Network::<u32>::new(problem)),
        33..=64 => Box::new(Network::<u64>::new(problem)),
        _ => Box::new(Network::<u128>::new(problem)),
    }
}
