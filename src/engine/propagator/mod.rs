//! The propagator for any problem: candidates as bit masks, undone from a trail.
//!
//! It is slower per node than the lanes, but it takes any size, and it learns where the conflicts are.

mod constraints;
mod mask;
mod search;
mod store;

use crate::compile::{Problem, Query};
use crate::meter::{Meter, Visitor};
use constraints::Network;
use mask::Mask;
use search::Searcher;

/// Gives a random number below its argument.
pub type Chance<'a> = &'a mut dyn FnMut(u32) -> u32;

/// One thread's propagator.
pub trait Propagator {
    fn search(&mut self, query: Query, meter: &mut Meter, visit: Visitor<u8>);

    /// A random solution. `None` means that there is none, unless the meter stopped.
    fn fill(&mut self, query: Query, meter: &mut Meter, chance: Chance) -> Option<Vec<u8>>;
}

/// The part of the propagator that threads share.
pub trait Plan: Send + Sync {
    fn propagator(&self) -> Box<dyn Propagator + '_>;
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
