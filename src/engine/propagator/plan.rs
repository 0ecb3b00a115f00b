//! Chooses the narrowest mask that holds a problem's symbols.

use super::search::{Propagator, Searcher};
use super::tables::Tables;
use crate::constraint::Mask;
use crate::problem::Problem;

/// The part of the propagator that threads share.
pub trait Plan: Send + Sync {
    fn propagator(&self) -> Box<dyn Propagator + '_>;
}

impl<M: Mask> Plan for Tables<M> {
    fn propagator(&self) -> Box<dyn Propagator + '_> {
        Box::new(Searcher::new(self))
    }
}

pub fn plan(problem: &Problem) -> Box<dyn Plan> {
    match problem.symbols() {
        ..=32 => Box::new(Tables::<u32>::new(problem)),
        33..=64 => Box::new(Tables::<u64>::new(problem)),
        _ => Box::new(Tables::<u128>::new(problem)),
    }
}
