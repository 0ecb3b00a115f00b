//! Chooses the narrowest mask that holds the symbols of a problem and of its auxiliary variables.

use super::search::{Learner, Searcher};
use super::tables::{self, Tables};
use crate::constraint::Mask;
use crate::problem::Problem;

/// The part of the learner that threads share.
pub trait Plan: Send + Sync {
    fn learner(&self) -> Box<dyn Learner + '_>;
}

impl<M: Mask> Plan for Tables<M> {
    fn learner(&self) -> Box<dyn Learner + '_> {
        Box::new(Searcher::new(self))
    }
}

pub fn plan(problem: &Problem) -> Box<dyn Plan> {
    let (parts, divisions) = tables::decompose(problem);
    match parts.symbols {
        ..=32 => Box::new(Tables::<u32>::new(problem, parts, divisions)),
        33..=64 => Box::new(Tables::<u64>::new(problem, parts, divisions)),
        _ => Box::new(Tables::<u128>::new(problem, parts, divisions)),
    }
}
