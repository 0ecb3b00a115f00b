//! Covers the board with tiles, and cuts some of them again.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::bench::Bench;
use super::design::{Design, Motif};
use super::stock::has_repeat;
use crate::board::Cell;
use crate::generate::judge::Work;
use crate::generate::options::GenerateError;
use crate::model::{Place, Sizes};

/// Where tiles of one cell are allowed, one cell in so many may be one.
const CELLS_PER_SINGLE: usize = 25;

/// Flawed tiles are cut again up to so many times for each cell of the board.
const REPAIRS_PER_CELL: usize = 4;

/// The chance that a tile grows by one more cell, once it has the fewest that it may.
#[derive(Clone, Copy)]
pub struct Appetite(pub f64);

/// The cells of some tiles that the symmetry takes to each other.
type Cut = Vec<Vec<Cell>>;

pub struct Tiler {
    pub entry: usize,
    sizes: Sizes,
    is_distinct: bool,
    /// All but those in a fixed cage, or opposite one.
    cells: Vec<Cell>,
    neighbours: Vec<Vec<Cell>>,
    /// Whether each cell is still to be covered. None is, between cuts.
    is_free: Vec<bool>,
}

impl Tiler {
    pub fn new(bench: &Bench, entry: usize, sizes: &Sizes) -> Self {
        let (model, layout) = (bench.stock.model, &bench.stock.model.layout);
        let caged = model.cages().flat_map(|cage| bench.mirror.copies(cage.cells.clone())).flatten();
        let caged: FxHashSet<Cell> = caged.collect();
        Self {
            entry,
            cells: layout.cells().filter(|cell| !caged.contains(cell)).collect(),
            sizes: sizes.clone(),
            is_distinct: model.random[entry].is_distinct(),
            neighbours: layout
                .cells()
                .map(|cell| layout.neighbours(cell).filter(|cell| !caged.contains(cell)).collect())
                .collect(),
            is_free: vec![false; layout.len()],
        }
    }

    /// The fewest cells of a tile that is no flaw.
    fn smallest(&self) -> usize {
        (*self.sizes.start()).max(2).min(*self.sizes.end())
    }

    fn flaws<'m>(&self, tiles: impl Iterator<Item = &'m Rc<Motif>>) -> usize {
        let rules = tiles.filter(|motif| motif.entry == self.entry).flat_map(|motif| &motif.rules);
        rules.filter(|rule| rule.place.cells.len() < self.smallest()).count()
    }

    fn tolerated_flaws(&self) -> usize {
        if *self.sizes.start() == 1 { self.is_free.len() / CELLS_PER_SINGLE } else { 0 }
    }

    /// Says whether it could.
    pub fn cover(
        &mut self,
        bench: &mut Bench,
        design: &mut Design,
        appetite: Appetite,
    ) -> Result<bool, GenerateError> {
        let mut loose = self.cells.clone();
        // What is too small, or fits no kind, is cut again together with a tile beside it.
        for _ in 0..REPAIRS_PER_CELL * self.is_free.len() {
            let mut rejected = Vec::new();
            for cut in self.cut(bench, &loose, &design.solution, appetite) {
                let is_forced = cut.len() == 1
                    && cut[0].len() == 1
                    && !bench.mirror.is_trivial()
                    && bench.mirror.image(cut[0][0]) == cut[0][0];
                let flaws = self.flaws(design.motifs.iter()) + cut.len();
                let will_do = cut[0].len() >= self.smallest()
                    || flaws <= self.tolerated_flaws()
                    || is_forced && self.is_hemmed_in(bench, cut[0][0], &design.solution);
                let motif = if will_do { self.fit(bench, &cut, &design.solution)? } else { None };
                match motif {
                    Some(motif) => design.motifs.push(motif),
                    None => rejected.extend(cut.into_iter().flatten()),
                }
            }
            let Some(&cell) = bench.random.pick(&rejected) else { return Ok(true) };
            loose = rejected;
            if let Some(&beside) = bench.random.pick(&self.neighbours[cell.index()])
                && let Some(place) = self.owner(design, beside)
            {
                loose.extend(design.motifs.remove(place).cells());
            }
        }
        Ok(false)
    }

    /// Whether a cell that the symmetry leaves in place can join no neighbour.
    fn is_hemmed_in(&self, bench: &Bench, cell: Cell, solution: &[u8]) -> bool {
        self.neighbours[cell.index()]
            .iter()
            .all(|&beside| self.joined(bench, &[cell], beside, solution).is_none())
    }

    fn owner(&self, design: &Design, cell: Cell) -> Option<usize> {
        design
            .motifs
            .iter()
            .position(|motif| motif.entry == self.entry && motif.cells().any(|own| own == cell))
    }

    fn fit(&self, bench: &mut Bench, cut: &Cut, solution: &[u8]) -> Result<Option<Rc<Motif>>, GenerateError> {
        let in_order = |tile: &Vec<Cell>| {
            let mut cells = tile.clone();
            cells.sort_unstable();
            Place::from(cells)
        };
        bench.fit(self.entry, &cut.iter().map(in_order).collect::<Vec<_>>(), false, solution)
    }

    /// The design with the tile on `focus`, and so many of those beside it, cut anew. `None` if that makes it uglier.
    pub fn recut(
        &mut self,
        bench: &mut Bench,
        design: &Design,
        focus: Cell,
        others: usize,
        appetite: Appetite,
    ) -> Result<Option<Design>, GenerateError> {
        let mut changed = design.clone();
        let mut loose: Vec<Cell> = Vec::new();
        let mut next = Some(focus);
        for _ in 0..=others {
            let Some(place) = next.and_then(|cell| self.owner(&changed, cell)) else { break };
            loose.extend(changed.motifs.remove(place).cells());
            let beside = loose
                .iter()
                .flat_map(|cell| &self.neighbours[cell.index()])
                .filter(|cell| !loose.contains(cell));
            next = bench.random.pick(&beside.copied().collect::<Vec<_>>()).copied();
        }
        let cuts = self.cut(bench, &loose, &design.solution, appetite);
        let new_flaws = cuts.iter().flatten().filter(|tile| tile.len() < self.smallest()).count();
        if self.flaws(changed.motifs.iter()) + new_flaws
            > self.flaws(design.motifs.iter()).max(self.tolerated_flaws())
        {
            return Ok(None);
        }
        for cut in cuts {
            let Some(motif) = self.fit(bench, &cut, &design.solution)? else { return Ok(None) };
            changed.motifs.push(motif);
        }
        Ok(Some(changed))
    }

    /// Cuts cells, which the symmetry takes to each other, into tiles. It starts each where the fewest ways on are left.
    fn cut(&mut self, bench: &mut Bench, cells: &[Cell], solution: &[u8], appetite: Appetite) -> Vec<Cut> {
        bench.spend(1 + cells.len() as Work);
        let mut left = cells.to_vec();
        bench.random.shuffle(&mut left);
        left.iter().for_each(|cell| self.is_free[cell.index()] = true);
        let mut cuts = Vec::new();
        while let Some(&start) = left.iter().min_by_key(|&&cell| self.free_beside(cell).count()) {
            let tile = self.grow(bench, start, solution, appetite);
            let copies = bench.mirror.copies(tile);
            copies.iter().flatten().for_each(|cell| self.is_free[cell.index()] = false);
            left.retain(|cell| self.is_free[cell.index()]);
            cuts.push(copies);
        }
        cuts
    }

    fn free_beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.neighbours[cell.index()].iter().copied().filter(|beside| self.is_free[beside.index()])
    }

    fn grow(
        &self,
        bench: &mut Bench,
        start: Cell,
        solution: &[u8],
        Appetite(appetite): Appetite,
    ) -> Vec<Cell> {
        let mut tile = vec![start];
        while tile.len() < *self.sizes.end() {
            let mut beside: Vec<Cell> = tile.iter().flat_map(|&cell| self.free_beside(cell)).collect();
            beside.retain(|cell| !tile.contains(cell));
            bench.random.shuffle(&mut beside);
            let is_stranded = |&cell: &Cell| self.free_beside(cell).all(|other| tile.contains(&other));
            // A cell that would be left alone is taken first, and even by a tile that has had enough.
            beside.sort_by_key(|cell| !is_stranded(cell));
            let is_hungry = tile.len() < self.smallest() || bench.random.coin(appetite);
            let mut wanted = beside.iter().filter(|cell| is_hungry || is_stranded(cell));
            let Some(grown) = wanted.find_map(|&cell| self.joined(bench, &tile, cell, solution)) else {
                break;
            };
            tile = grown;
        }
        tile
    }

    /// The tile with one more cell, and with any image that it then meets. `None` if that is too large, or has a repeat.
    fn joined(&self, bench: &Bench, tile: &[Cell], cell: Cell, solution: &[u8]) -> Option<Vec<Cell>> {
        let mut copies = bench.mirror.copies([tile, &[cell]].concat());
        while let Some(met) = copies[1..].iter().find(|copy| copy.iter().any(|cell| copies[0].contains(cell)))
        {
            let new = met.iter().filter(|cell| !copies[0].contains(cell));
            copies = bench.mirror.copies(copies[0].iter().chain(new).copied().collect());
        }
        let repeats = self.is_distinct && copies.iter().any(|copy| has_repeat(copy, solution));
        (copies[0].len() <= *self.sizes.end() && !repeats).then(|| copies.swap_remove(0))
    }
}
