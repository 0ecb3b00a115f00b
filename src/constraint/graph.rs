//! An automaton in the shape that is quickest to sweep: states numbered through all layers, parallel transitions merged.

use std::ops::Range;

use super::automaton::{Automaton, DEAD};
use super::mask::Mask;

/// An edge has up to this many neighbouring symbols, so that it takes eight bytes however many symbols there are.
const EDGE_SYMBOLS: usize = u16::BITS as usize;

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// Bit `n` stands for symbol `first + n`.
    pub bits: u16,
    first: u8,
    pub target: u32,
}

impl Edge {
    #[inline(always)]
    pub fn symbols<M: Mask>(self) -> M {
        M::shifted(self.bits, self.first)
    }
}

#[derive(Debug)]
pub struct Graph {
    /// By source.
    edges: Vec<Edge>,
    /// Where each state's edges start, and where the last one's end. The accepting state has none.
    starts: Vec<u32>,
    /// The first state of each layer, and then the accepting state.
    layers: Vec<u32>,
}

impl Graph {
    pub fn new(automaton: &Automaton) -> Self {
        let mut graph = Self { edges: Vec::new(), starts: vec![0], layers: vec![0] };
        for (layer, nexts) in automaton.layers.iter().enumerate() {
            let next_layer = graph.layers[layer] + automaton.states(layer);
            graph.layers.push(next_layer);
            for row in nexts.chunks_exact(automaton.symbols) {
                for (block, nexts) in row.chunks(EDGE_SYMBOLS).enumerate() {
                    graph.add_edges((block * EDGE_SYMBOLS) as u8, nexts, next_layer);
                }
                graph.starts.push(graph.edges.len() as u32);
            }
        }
        graph
    }

    fn add_edges(&mut self, first: u8, nexts: &[u32], next_layer: u32) {
        let start = self.edges.len();
        for (bit, &next) in nexts.iter().enumerate().filter(|&(_, &next)| next != DEAD) {
            let target = next_layer + next;
            match self.edges[start..].iter_mut().find(|edge| edge.target == target) {
                Some(edge) => edge.bits |= 1 << bit,
                None => self.edges.push(Edge { bits: 1 << bit, first, target }),
            }
        }
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The last state. The first is the start.
    #[inline(always)]
    pub fn accepting(&self) -> usize {
        self.starts.len() - 1
    }

    /// The states from which a place's symbol is read.
    #[inline(always)]
    pub fn states(&self, place: usize) -> Range<usize> {
        self.layers[place] as usize..self.layers[place + 1] as usize
    }

    #[inline(always)]
    pub fn edges(&self, state: usize) -> &[Edge] {
        &self.edges[self.starts[state] as usize..self.starts[state + 1] as usize]
    }
}
