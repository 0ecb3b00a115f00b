//! Variables whose symbols, in order, an automaton must accept. A variable may come more than once.

use std::sync::{Arc, OnceLock};

use super::automaton::Automaton;
use super::domains::{Domains, Narrowed, Scratch};
use super::graph::Graph;
use super::primitive::{Primitive, Reading};
use crate::board::SymbolSet;

#[derive(Debug)]
pub struct Regular {
    pub automaton: Arc<Automaton>,
    graph: OnceLock<Arc<Graph>>,
}

impl Regular {
    pub fn new(automaton: impl Into<Arc<Automaton>>) -> Self {
        Self { automaton: automaton.into(), graph: OnceLock::new() }
    }

    #[inline]
    pub fn graph(&self) -> &Arc<Graph> {
        self.graph.get_or_init(|| Arc::new(Graph::new(&self.automaton)))
    }
}

impl Primitive for Regular {
    fn narrow<D: Domains>(&self, domains: &mut D, scratch: &mut Scratch) -> Narrowed {
        self.graph().narrow(domains, scratch)
    }

    fn relax(&self, candidates: &mut [SymbolSet], ceiling: &[SymbolSet], scratch: &mut Scratch) {
        self.graph().relax(candidates, ceiling, scratch);
    }

    fn steps(&self, places: usize) -> usize {
        self.graph().steps(places)
    }

    fn survives(&self, labels: &[usize]) -> bool {
        self.automaton.survives(labels)
    }

    fn readings(&self) -> Vec<Reading> {
        let layers = &self.automaton.layers;
        // Each layer's length marks where it starts.
        let words =
            layers.iter().flat_map(|layer| [layer.len() as u32].into_iter().chain(layer.iter().copied()));
        let places = layers.len();
        let roles =
            if self.automaton.ignores_order() { vec![0; places] } else { (0..).take(places).collect() };
        vec![Reading { says: words.map(i128::from).collect(), roles }]
    }
}
