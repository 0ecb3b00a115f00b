//! An automaton in the shape that is quickest to sweep: states numbered through all layers, parallel transitions merged.

use std::ops::Range;

use super::automaton::{Automaton, DEAD};
use super::mask::Mask;
use crate::board::SymbolSet;

/// An edge has up to this many neighbouring symbols, so that it takes eight bytes however many symbols there are.
const EDGE_SYMBOLS: usize = u32::BITS as usize;

/// The edges of a state: each target, by its number in the next layer, and the symbols that lead there.
pub type Fan = Vec<(u32, SymbolSet)>;

#[derive(Debug)]
struct Edge {
    /// Bit `n` stands for the edge's first symbol plus `n`.
    bits: u32,
    target: u32,
}

#[derive(Debug)]
pub struct Graph {
    /// By source.
    edges: Vec<Edge>,
    /// Each edge's first symbol. Only the wider masks read it.
    firsts: Vec<u8>,
    /// Where each state's edges start, and where the last one's end. The accepting state has none.
    starts: Vec<u32>,
    /// The first state of each layer, and then the accepting state.
    layers: Vec<u32>,
}

impl Graph {
    pub fn new(automaton: &Automaton) -> Self {
        let mut graph = Self { edges: Vec::new(), firsts: Vec::new(), starts: vec![0], layers: vec![0] };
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

    /// With the states of each layer. The first layer has one, and the last's edges lead to 0.
    pub(super) fn of_layers(layers: &[Vec<Fan>]) -> Self {
        let mut graph = Self { edges: Vec::new(), firsts: Vec::new(), starts: vec![0], layers: vec![0] };
        for (layer, fans) in layers.iter().enumerate() {
            let next_layer = graph.layers[layer] + fans.len() as u32;
            graph.layers.push(next_layer);
            for fan in fans {
                for &(target, symbols) in fan {
                    let blocks = (0..=symbols.last())
                        .step_by(EDGE_SYMBOLS)
                        .map(|first| (first, (symbols >> first) as u32));
                    for (first, bits) in blocks.filter(|&(_, bits)| bits != 0) {
                        graph.edges.push(Edge { bits, target: next_layer + target });
                        graph.firsts.push(first as u8);
                    }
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
                None => self.edges.push(Edge { bits: 1 << bit, target }),
            }
        }
        self.firsts.resize(self.edges.len(), first);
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

    /// Each edge's symbols and target.
    #[inline(always)]
    pub fn edges<M: Mask>(&self, state: usize) -> impl Iterator<Item = (M, usize)> {
        let range = self.starts[state] as usize..self.starts[state + 1] as usize;
        self.edges[range.clone()].iter().zip(range).map(|(edge, index)| {
            let first = if size_of::<M>() > size_of::<u32>() { self.firsts[index] } else { 0 };
            (M::shifted(edge.bits, first), edge.target as usize)
        })
    }
}
