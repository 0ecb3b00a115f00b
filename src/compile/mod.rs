//! A [`Model`] to a [`Problem`] for the engines, and a problem to an exact-cover matrix.

mod cover;

pub use cover::Encoding;

use crate::InputError;
use crate::board::{BLANK, Cell, SymbolSet, all_symbols};
use crate::model::Model;

/// A model without its names and shapes. A puzzle is a [`Query`] on it.
#[derive(Clone, Debug)]
pub struct Problem {
    pub symbols: usize,
    /// The symbols that each cell may hold.
    pub candidates: Vec<SymbolSet>,
    /// Sets of two or more cells in which no symbol repeats.
    pub groups: Vec<Vec<Cell>>,
    /// The groups that each cell is in.
    pub groups_of: Vec<Vec<u32>>,
}

/// A restriction of a problem.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    /// A symbol or [`BLANK`] for each cell.
    pub givens: &'a [u8],
    /// A symbol that one cell may not hold.
    pub barred: Option<(Cell, u8)>,
}

impl<'a> Query<'a> {
    pub fn new(givens: &'a [u8]) -> Self {
        Self { givens, barred: None }
    }

    /// The symbols that the query leaves to a cell, out of all there could be.
    pub fn allows(&self, cell: usize) -> SymbolSet {
        let given = if self.givens[cell] == BLANK { SymbolSet::MAX } else { 1 << self.givens[cell] };
        self.barred.filter(|(at, _)| at.index() == cell).map_or(given, |(_, symbol)| given & !(1 << symbol))
    }
}

impl Problem {
    pub fn new(model: &Model) -> Result<Self, InputError> {
        let symbols = model.symbols.len();
        let groups: Vec<_> =
            model.groups.iter().map(|group| group.cells.clone()).filter(|cells| cells.len() > 1).collect();
        let mut groups_of = vec![Vec::new(); model.layout.len()];
        for (index, group) in (0..).zip(&groups) {
            group.iter().for_each(|cell| groups_of[cell.index()].push(index));
        }
        Ok(Self { symbols, candidates: vec![all_symbols(symbols); model.layout.len()], groups, groups_of })
    }

    pub fn cells(&self) -> usize {
        self.candidates.len()
    }

    /// Whether a group holds every symbol.
    pub fn is_house(&self, group: &[Cell]) -> bool {
        group.len() == self.symbols
    }

    /// For each cell, the others that share a group with it, sorted.
    pub fn peers(&self) -> Vec<Vec<Cell>> {
        let peers = |(cell, groups): (usize, &Vec<u32>)| {
            let mut peers: Vec<Cell> =
                groups.iter().flat_map(|&group| &self.groups[group as usize]).copied().collect();
            peers.sort_unstable();
            peers.dedup();
            peers.retain(|peer| peer.index() != cell);
            peers
        };
        self.groups_of.iter().enumerate().map(peers).collect()
    }

    /// Each cell's candidates once the query's givens are taken out of their groups.
    pub fn restricted(&self, query: Query) -> Vec<SymbolSet> {
        let given = |cell: &Cell| SymbolSet::checked_shl(1, query.givens[cell.index()].into()).unwrap_or(0);
        let taken: Vec<SymbolSet> =
            self.groups.iter().map(|group| group.iter().map(given).fold(0, |a, b| a | b)).collect();
        let left = |cell: usize| {
            let groups = self.groups_of[cell].iter().filter(|_| query.givens[cell] == BLANK);
            groups.fold(self.candidates[cell] & query.allows(cell), |left, &group| {
                left & !taken[group as usize]
            })
        };
        (0..self.cells()).map(left).collect()
    }
}
