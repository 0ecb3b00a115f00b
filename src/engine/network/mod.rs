//! A problem's rules, and what they imply, each in the form that propagates best. Both the lanes and the
//! propagator work from these.

mod build;

use std::sync::Arc;

pub use build::{constraints, houses};

use super::mask::Mask;
use crate::board::Cell;
use crate::compile::{Automaton, DEAD, Linear};

pub struct Constraint<M> {
    pub cells: Vec<Cell>,
    pub form: Form<M>,
}

impl<M> Constraint<M> {
    /// Roughly how many steps it takes to narrow its cells once.
    pub fn steps(&self) -> usize {
        match &self.form {
            Form::Pair(table) => table.len(),
            Form::Sets(sets) => self.cells.len() * sets.choices.len() + sets.onlookers.len(),
            // Each candidate is read three times, and a cell has a handful.
            Form::Sum(..) => 16 * self.cells.len(),
            Form::Paths(paths) => paths.edges.len(),
        }
    }
}

pub enum Form<M> {
    /// For each symbol of the first cell, those of the second.
    Pair(Arc<[M]>),
    Sets(Sets<M>),
    Sum(Arc<Linear>, Option<UnitSum>),
    Paths(Arc<Paths<M>>),
}

/// Cells with no repeats whose symbols, as a set, are one of a list: a house, a cage, a renban line.
pub struct Sets<M> {
    pub choices: Vec<M>,
    pub onlookers: Vec<Onlookers>,
}

/// Cells outside a set that are peers of all its cells but `apart`. They cannot hold a symbol that the
/// set needs and `apart` lacks.
pub struct Onlookers {
    pub apart: Vec<Cell>,
    pub cells: Vec<Cell>,
}

/// A sum of the places of bits in 16-bit masks. A subtracted cell is read with its bits reversed, and a
/// cell of weight 2 comes twice.
pub struct UnitSum {
    pub parts: Vec<Part>,
    pub low: i16,
    pub high: i16,
}

/// Cells of a [`UnitSum`] that have one sign and share a group, so their values differ.
pub struct Part {
    pub cells: Vec<Cell>,
    pub negative: bool,
}

/// An automaton with its states numbered through all layers, and parallel transitions merged.
pub struct Paths<M> {
    /// Each edge's symbols and target, by source.
    pub edges: Vec<(M, u32)>,
    /// Where each state's edges start, and where the last one's end. The accepting state has none.
    pub starts: Vec<u32>,
    /// The first state of each layer, and then the accepting state.
    pub layers: Vec<u32>,
}

impl<M: Mask> Paths<M> {
    fn new(automaton: &Automaton) -> Self {
        let mut paths = Self { edges: Vec::new(), starts: vec![0], layers: vec![0] };
        for (layer, nexts) in automaton.layers.iter().enumerate() {
            let next_layer = paths.layers[layer] + automaton.states(layer);
            paths.layers.push(next_layer);
            for row in nexts.chunks_exact(automaton.symbols) {
                let start = paths.edges.len();
                for (symbol, &next) in row.iter().enumerate().filter(|&(_, &next)| next != DEAD) {
                    match paths.edges[start..].iter_mut().find(|edge| edge.1 == next_layer + next) {
                        Some(edge) => edge.0 |= M::only(symbol),
                        None => paths.edges.push((M::only(symbol), next_layer + next)),
                    }
                }
                paths.starts.push(paths.edges.len() as u32);
            }
        }
        paths
    }

    #[inline(always)]
    pub fn edges_of(&self, state: usize) -> &[(M, u32)] {
        &self.edges[self.starts[state] as usize..self.starts[state + 1] as usize]
    }
}
