//! The symbols that are relabelled together, and the vertices of symbols and cells.

use std::ops::Range;

use super::facts::Vertex;
use crate::board::{Board, SymbolSet, all_symbols, members};
use crate::model::Model;
use crate::problem::{Problem, Query};
use crate::symmetry::Orbits;

/// The grid and each layer have their own symbols, unless a group joins them. The symbols are the first vertices.
pub struct Alphabets {
    /// Each cell's. The grid is 0.
    layers: Vec<usize>,
    /// For each layer, the first that has its symbols.
    alphabets: Vec<usize>,
    /// For each layer, the vertices of its symbols.
    symbols: Vec<Range<Vertex>>,
    /// For each of those vertices, its alphabet.
    pub of_symbols: Vec<usize>,
}

impl Alphabets {
    pub fn new(model: &Model, problem: &Problem) -> Self {
        let mut layers = vec![0; model.layout.len()];
        for (layer, place) in (1..).zip(&model.layout.layers) {
            layers.resize(layers.len() + place.layout.len(), layer);
        }
        let mut joined = Orbits::new(1 + model.layers.len());
        for two in problem.groups().iter().flat_map(|group| group.variables.windows(2)) {
            joined.join(layers[two[0].index()] as u32, layers[two[1].index()] as u32);
        }
        let mut all = Self { layers, alphabets: Vec::new(), symbols: Vec::new(), of_symbols: Vec::new() };
        let sizes = model.layers.iter().map(|layer| layer.values.len());
        for (layer, size) in [model.values.len()].into_iter().chain(sizes).enumerate() {
            let alphabet = joined.first(layer as u32) as usize;
            all.alphabets.push(alphabet);
            if alphabet == layer {
                let first = all.of_symbols.len();
                all.of_symbols.resize(first + size, alphabet);
                all.symbols.push(first as Vertex..(first + size) as Vertex);
            } else {
                all.symbols.push(all.symbols[alphabet].clone());
            }
        }
        all
    }

    pub fn cells(&self) -> usize {
        self.layers.len()
    }

    /// In a description, where the cells follow the symbols.
    pub fn vertex(&self, cell: usize) -> Vertex {
        (self.of_symbols.len() + cell) as Vertex
    }

    pub fn layer_of(&self, cell: usize) -> usize {
        self.layers[cell]
    }

    pub fn of(&self, cell: usize) -> usize {
        self.alphabets[self.layers[cell]]
    }

    /// The vertices of the symbols that a cell may hold.
    pub fn symbols_of(&self, cell: usize) -> Range<Vertex> {
        self.symbols[self.layers[cell]].clone()
    }

    pub fn all(&self, cell: usize) -> SymbolSet {
        all_symbols(self.symbols_of(cell).len())
    }

    /// The vertices of some of a cell's symbols.
    pub fn vertices(&self, cell: usize, symbols: SymbolSet) -> impl Iterator<Item = Vertex> + use<> {
        let first = self.symbols_of(cell).start;
        members(symbols & self.all(cell)).map(move |symbol| first + symbol as Vertex)
    }

    /// The symbols that a board leaves to each cell.
    pub fn candidates(&self, board: &Board) -> Vec<SymbolSet> {
        let query = Query::of(board);
        (0..self.cells()).map(|cell| query.allows(cell) & self.all(cell)).collect()
    }

    /// The cells that do not have all their symbols, each with the vertices of those that it has.
    pub fn restricted(
        &self,
        candidates: &[SymbolSet],
    ) -> impl Iterator<Item = (usize, impl Iterator<Item = Vertex>)> {
        let restricted = candidates.iter().enumerate().filter(|&(cell, &set)| set != self.all(cell));
        restricted.map(|(cell, &set)| (cell, self.vertices(cell, set)))
    }
}
