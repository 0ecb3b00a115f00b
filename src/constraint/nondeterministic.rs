//! Variables whose symbols, in order, an automaton must accept that may be in several states at once. It serves where
//! the deterministic one would be large. A variable may come more than once.

use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::automaton::Automaton;
use super::domains::{Domains, Narrowed, Scratch};
use super::graph::Graph;
use super::primitive::Primitive;
use crate::board::{SymbolSet, all_symbols};
use crate::limits;

#[derive(Debug)]
pub struct Nondeterministic {
    pub graph: Arc<Graph>,
    /// How many symbols each place has.
    sizes: Vec<usize>,
    largest_automaton: OnceLock<Option<Automaton>>,
}

impl Nondeterministic {
    pub fn new(graph: Graph, sizes: Vec<usize>) -> Self {
        Self { graph: Arc::new(graph), sizes, largest_automaton: OnceLock::new() }
    }

    /// The automaton for the matrix, built when first asked for; `None` if it is past the limit.
    pub fn largest_automaton(&self) -> Option<&Automaton> {
        self.largest_automaton.get_or_init(|| self.automaton(limits::TRANSITIONS)).as_ref()
    }

    /// The minimal deterministic automaton, unless that takes more than `room` transitions on the way.
    pub fn automaton(&self, room: usize) -> Option<Automaton> {
        /// Visits to edges that may be spent for each transition of the room.
        const VISITS_PER_TRANSITION: usize = 64;
        let mut sets = IndexSet::<Vec<usize>, FxBuildHasher>::from_iter([vec![0]]);
        let mut visits = Some(room.saturating_mul(VISITS_PER_TRANSITION));
        let mut next = Vec::new();
        let step = |_, set: usize, symbol: usize| {
            next.clear();
            for (symbols, target) in sets[set].iter().flat_map(|&state| self.graph.edges::<SymbolSet>(state))
            {
                visits = visits?.checked_sub(1);
                next.extend((symbols >> symbol & 1 == 1).then_some(target));
            }
            next.sort_unstable();
            next.dedup();
            (!next.is_empty())
                .then(|| sets.get_index_of(&next).unwrap_or_else(|| sets.insert_full(next.clone()).0))
        };
        let candidates: Vec<SymbolSet> = self.sizes.iter().map(|&size| all_symbols(size)).collect();
        let explored = Automaton::explore(self.sizes.iter().copied().max()?, &candidates, room, 0, step);
        explored.filter(|_| visits.is_some()).map(Automaton::minimised)
    }
}

impl Primitive for Nondeterministic {
    fn narrow<D: Domains>(&self, domains: &mut D, scratch: &mut Scratch) -> Narrowed {
        self.graph.narrow(domains, scratch)
    }

    fn relax(&self, candidates: &mut [SymbolSet], ceiling: &[SymbolSet], scratch: &mut Scratch) {
        self.graph.relax(candidates, ceiling, scratch);
    }

    fn steps(&self, places: usize) -> usize {
        self.graph.steps(places)
    }
}
