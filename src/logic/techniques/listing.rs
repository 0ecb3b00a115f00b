//! The techniques that list the fillings of a rule, or of rules that overlap, and see what all of them agree on.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::board::{Cell, SymbolSet, members};
use crate::logic::state::deduction::{Deduction, Mark, Need, Reason};
use crate::logic::state::fillings::{Fillings, Places, symbols_at};
use crate::logic::state::grid::Grid;
use crate::logic::state::technique::Technique;

/// What a need around the listed cells asks of the symbols in some of them.
#[derive(Clone, Copy)]
struct Demand {
    need: Need,
    places: Places,
    symbols: SymbolSet,
}

impl Demand {
    /// A house has no other place for its symbol, and a cell that sees the places must be left one of its own.
    fn is_met_by(&self, filling: &[u8]) -> bool {
        let takes_all = self.symbols & !symbols_at(filling, self.places) == 0;
        takes_all == matches!(self.need, Need::Symbol(..))
    }
}

#[derive(Default)]
pub struct Lister {
    pub fillings: Fillings,
    /// Whether a step should rest on no more needs than it must.
    pub is_told: bool,
    /// For each cell of the board, the open listed cells that it sees. All are 0 between looks.
    sight: Vec<Places>,
    /// The open cells that see two or more of those, and which.
    onlookers: Vec<(Places, Cell)>,
    demands: Vec<Demand>,
    /// For each technique and cluster, a hash of what it last looked at in vain.
    looked_at: FxHashMap<Technique, Vec<u64>>,
}

impl Lister {
    pub fn forget(&mut self) {
        self.looked_at.values_mut().for_each(Vec::clear);
        self.fillings.work = 0;
    }

    pub fn find(&mut self, grid: &Grid, technique: Technique) -> Option<Deduction> {
        let mut looked_at = self.looked_at.remove(&technique).unwrap_or_default();
        let found = self.first_changed(grid, technique, &mut looked_at);
        self.looked_at.insert(technique, looked_at);
        found
    }

    fn first_changed(
        &mut self,
        grid: &Grid,
        technique: Technique,
        looked_at: &mut Vec<u64>,
    ) -> Option<Deduction> {
        let clusters = match technique {
            Technique::Overlap => grid.structure.clusters_of_several_rules(),
            _ => grid.structure.clusters_of_one_rule(),
        };
        looked_at.resize(clusters.len(), 0);
        self.sight.resize(grid.structure.cells(), 0);
        for (number, cluster) in clusters.iter().enumerate() {
            let before = self.fillings.work;
            let Some(hash) = self.survey(grid, technique, cluster) else { continue };
            if looked_at[number] != hash {
                let found = self.conclude(grid, technique, cluster);
                if found.is_some() {
                    return found;
                }
                looked_at[number] = hash;
            }
            grid.watch.spend(4 * (self.fillings.work - before) as usize).ok()?;
        }
        None
    }

    /// Gathers a cluster's cells and their demands, and gives a hash of those. `None` if an easier technique sees as much.
    fn survey(&mut self, grid: &Grid, technique: Technique, cluster: &[usize]) -> Option<u64> {
        let structure = grid.structure;
        let first = &structure.constraints[cluster[0]];
        let is_plain = cluster.len() == 1 && (first.primitive.shows_required() || first.primitive.is_glance);
        if is_plain && technique == Technique::WholeRule {
            return None;
        }
        let has_open_cell =
            |&part: &usize| structure.constraints[part].cells.iter().any(|&cell| grid.is_open(cell));
        if !cluster.iter().all(has_open_cell) {
            return None;
        }
        self.fillings.gather(structure, cluster, |cell| grid.candidates(cell))?;
        self.demands.clear();
        if technique != Technique::WholeRule {
            self.find_onlookers(grid);
            self.find_demands(grid);
        }
        if technique == Technique::RuleInGroups && self.demands.is_empty() {
            return None;
        }
        let mut hasher = FxHasher::default();
        self.fillings.candidates.hash(&mut hasher);
        for demand in &self.demands {
            (demand.places, demand.symbols).hash(&mut hasher);
        }
        Some(hasher.finish())
    }

    fn find_onlookers(&mut self, grid: &Grid) {
        let cells = &self.fillings.cells;
        let open = || cells.iter().enumerate().filter(|&(_, &cell)| grid.is_open(cell));
        for (place, &cell) in open() {
            grid.structure.peers(cell).for_each(|peer| self.sight[peer.index()] |= 1 << place);
        }
        cells.iter().for_each(|cell| self.sight[cell.index()] = 0);
        self.onlookers.clear();
        for peer in open().flat_map(|(_, &cell)| grid.structure.peers(cell)) {
            let places = std::mem::take(&mut self.sight[peer.index()]);
            if places & places.wrapping_sub(1) != 0 && grid.is_open(peer) {
                self.onlookers.push((places, peer));
            }
        }
        self.onlookers.sort_unstable();
        self.fillings.work += 4 * cells.len() as u64;
    }

    fn find_demands(&mut self, grid: &Grid) {
        let Fillings { cells, candidates, .. } = &self.fillings;
        for &(places, cell) in &self.onlookers {
            let symbols = grid.candidates(cell);
            let takeable = || members(places).fold(0, |all, place| all | candidates[place]);
            if symbols.count_ones() <= places.count_ones() && symbols & !takeable() == 0 {
                self.demands.push(Demand { need: Need::Cell(cell), places, symbols });
            }
        }
        // Each house, with the listed cells in it by their places in the list and in the house.
        let mut houses: Vec<(u32, Places, u128)> = Vec::new();
        for (place, &cell) in cells.iter().enumerate().filter(|&(_, &cell)| grid.is_open(cell)) {
            for member in grid.structure.houses_of(cell) {
                match houses.iter_mut().find(|house| house.0 == member.unit) {
                    Some(house) => *house = (house.0, house.1 | 1 << place, house.2 | 1 << member.place),
                    None => houses.push((member.unit, 1 << place, 1 << member.place)),
                }
            }
        }
        for (house, places, inside) in houses.into_iter().filter(|house| house.1.count_ones() > 1) {
            for (symbol, _) in (0..).zip(grid.places(house as usize)).filter(|&(_, at)| at & !inside == 0) {
                self.demands.push(Demand { need: Need::Symbol(house, symbol), places, symbols: 1 << symbol });
            }
        }
    }

    fn conclude(&mut self, grid: &Grid, technique: Technique, cluster: &[usize]) -> Option<Deduction> {
        self.fillings.list(grid.structure)?;
        if technique == Technique::WholeRule {
            self.find_onlookers(grid);
        }
        let remove = self.ruled_out(grid);
        for demand in
            (0..self.demands.len()).rev().filter(|_| self.is_told && !remove.is_empty()).collect::<Vec<_>>()
        {
            let dropped = self.demands.remove(demand);
            if self.ruled_out(grid) != remove {
                self.demands.insert(demand, dropped);
            }
        }
        let is_outside = remove.first().is_some_and(|mark| !self.fillings.cells.contains(&mark.cell));
        let technique =
            if technique == Technique::WholeRule && is_outside { Technique::Taken } else { technique };
        Deduction::removing(technique, remove, || Reason::Fillings {
            constraints: cluster.to_vec(),
            needs: self.demands.iter().map(|demand| demand.need).collect(),
        })
    }

    /// The listed cells' candidates that no filling has; or else those of other cells that every filling takes.
    fn ruled_out(&self, grid: &Grid) -> Vec<Mark> {
        let Fillings { cells, candidates, .. } = &self.fillings;
        let meets_demands = |filling: &&[u8]| self.demands.iter().all(|demand| demand.is_met_by(filling));
        let fillings: Vec<&[u8]> = self.fillings.iter().filter(meets_demands).collect();
        let mut remove = Vec::new();
        for (place, &cell) in cells.iter().enumerate().filter(|&(_, &cell)| grid.is_open(cell)) {
            let used = fillings.iter().fold(0, |set: SymbolSet, filling| set | 1 << filling[place]);
            remove.extend(Mark::each(cell, candidates[place] & !used));
        }
        if !remove.is_empty() {
            return remove;
        }
        for alike in self.onlookers.chunk_by(|a, b| a.0 == b.0) {
            let mut taken = alike.iter().fold(0, |set, &(_, cell)| set | grid.candidates(cell));
            for filling in &fillings {
                taken &= symbols_at(filling, alike[0].0);
                if taken == 0 {
                    break;
                }
            }
            remove
                .extend(alike.iter().flat_map(|&(_, cell)| Mark::each(cell, grid.candidates(cell) & taken)));
        }
        remove
    }
}
