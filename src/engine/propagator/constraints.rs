//! What the propagator knows of a problem, and how each kind of constraint narrows candidates.

use super::mask::Mask;
use super::store::{Conflict, Narrowed, Store, Watchers};
use crate::board::{Cell, all_symbols};
use crate::compile::Problem;

pub struct Constraint {
    pub cells: Vec<Cell>,
}

/// The part of the propagator that threads share.
pub struct Network<M> {
    pub candidates: Vec<M>,
    pub peers: Vec<Vec<Cell>>,
    pub constraints: Vec<Constraint>,
    pub watchers: Watchers,
    pub all: M,
}

impl<M: Mask> Network<M> {
    pub fn new(problem: &Problem) -> Self {
        let houses = problem.groups.iter().filter(|group| problem.is_house(group));
        let constraints: Vec<_> = houses.map(|cells| Constraint { cells: cells.clone() }).collect();
        Self {
            candidates: problem.candidates.iter().map(|&set| M::from_set(set)).collect(),
            peers: problem.peers(),
            watchers: Watchers::new(
                problem.cells(),
                constraints.iter().map(|constraint| constraint.cells.as_slice()),
            ),
            constraints,
            all: M::from_set(all_symbols(problem.symbols)),
        }
    }

    #[inline(always)]
    pub fn narrow(&self, constraint: &Constraint, store: &mut Store<M>) -> Narrowed {
        place_hidden_singles(&constraint.cells, self.all, store)
    }
}

/// Each `needed` symbol goes in one of the cells; places those that have a single cell left.
#[inline(always)]
fn place_hidden_singles<M: Mask>(cells: &[Cell], needed: M, store: &mut Store<M>) -> Narrowed {
    let (mut once, mut twice, mut placed) = (M::NONE, M::NONE, M::NONE);
    for &cell in cells {
        let candidates = store.get(cell);
        twice |= once & candidates;
        once |= candidates;
        placed |= if candidates.is_open() { M::NONE } else { candidates };
    }
    if (needed & !once).any() {
        return Err(Conflict);
    }
    let hidden = needed & !twice & !placed;
    if hidden.any() {
        for &cell in cells {
            let here = store.get(cell) & hidden;
            if here.is_open() {
                return Err(Conflict);
            } else if here.any() {
                store.keep(cell, here)?;
            }
        }
    }
    Ok(())
}
