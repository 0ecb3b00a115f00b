//! Divides a board into connected regions of one size, by swapping cells between those of a plain division.

use super::mirror::Mirror;
use crate::board::{Cell, Layout};
use crate::random::Random;
use crate::spec::GroupSpec;

/// Swaps that are tried, for each cell.
const TRIES_PER_CELL: usize = 12;

/// A swap is made with this chance for each side by which it lengthens a region's border. So regions stay compact.
const CHANCE_PER_SIDE: f64 = 0.6;

#[derive(Clone)]
pub struct Division<'m> {
    mirror: &'m Mirror,
    neighbours: Vec<Vec<Cell>>,
    size: usize,
    /// Each cell's region.
    pub regions: Vec<usize>,
    /// The region that the symmetry takes each to.
    images: Vec<usize>,
}

impl<'m> Division<'m> {
    /// Boxes, or else stretches of a path that winds along the rows. `None` if neither is connected and symmetric.
    pub fn plain(layout: &Layout, size: usize, mirror: &'m Mirror) -> Option<Self> {
        let by_box = |(rows, columns): (usize, usize)| {
            let mut cells: Vec<Cell> = layout.cells().collect();
            cells.sort_by_key(|&cell| {
                (layout.point(cell).position().0 / rows, layout.point(cell).position().1 / columns)
            });
            cells
        };
        let mut winding: Vec<Cell> = layout.cells().collect();
        let rows = winding.chunk_by_mut(|&a, &b| layout.point(a).row == layout.point(b).row);
        rows.skip(1).step_by(2).for_each(<[Cell]>::reverse);
        GroupSpec::squarest_box(size).map(by_box).into_iter().chain([winding]).find_map(|order| {
            let mut regions = vec![0; order.len()];
            order.iter().enumerate().for_each(|(place, cell)| regions[cell.index()] = place / size);
            let images: Vec<usize> =
                order.chunks(size).map(|region| regions[mirror.image(region[0]).index()]).collect();
            let is_symmetric = layout
                .cells()
                .all(|cell| regions[mirror.image(cell).index()] == images[regions[cell.index()]]);
            let neighbours = layout.cells().map(|cell| layout.neighbours(cell).collect()).collect();
            let is_fine = is_symmetric && order.chunks(size).all(|region| layout.is_joined(region));
            is_fine.then_some(Self { mirror, neighbours, size, regions, images })
        })
    }

    /// With a solution, only cells that hold the same symbol change places, so it stays one.
    pub fn stir(&mut self, solution: Option<&[u8]>, random: &mut Random) {
        /// Few pairs of cells hold the same symbol, so they get this many times the tries.
        const MORE_WITH_SOLUTION: usize = 4;
        let cells = self.regions.len();
        let mut partners = Vec::new();
        for _ in 0..TRIES_PER_CELL * cells * solution.map_or(1, |_| MORE_WITH_SOLUTION) {
            let leaving = Cell::new(random.below(cells));
            let Some(&beside) = random.pick(&self.neighbours[leaving.index()]) else { continue };
            let (own, other) = (self.region(leaving), self.region(beside));
            if own == other {
                continue;
            }
            let is_alike = |cell: &Cell| {
                solution.is_none_or(|solution| solution[cell.index()] == solution[leaving.index()])
            };
            let of_other = (0..cells).map(Cell::new).filter(|&cell| self.region(cell) == other);
            partners.clear();
            partners.extend(of_other.filter(|&cell| self.sides_with(cell, own) > 0).filter(is_alike));
            if let Some(&coming) = random.pick(&partners) {
                self.try_swap([leaving, coming], random);
            }
        }
    }

    fn region(&self, cell: Cell) -> usize {
        self.regions[cell.index()]
    }

    fn sides_with(&self, cell: Cell, region: usize) -> usize {
        self.neighbours[cell.index()].iter().filter(|&&beside| self.region(beside) == region).count()
    }

    fn try_swap(&mut self, pair: [Cell; 2], random: &mut Random) {
        let inner_sides = |division: &Self| {
            pair.iter().map(|&cell| division.sides_with(cell, division.region(cell))).sum::<usize>()
        };
        let sides_before = inner_sides(self);
        let mut moved: Vec<(Cell, usize)> = Vec::new();
        for (first, mut region) in [(pair[0], self.region(pair[1])), (pair[1], self.region(pair[0]))] {
            for cell in self.mirror.copies(vec![first]).into_iter().flatten() {
                moved.push((cell, std::mem::replace(&mut self.regions[cell.index()], region)));
                region = self.images[region];
            }
        }
        let is_compact = (inner_sides(self)..sides_before).all(|_| random.coin(CHANCE_PER_SIDE));
        let is_symmetric =
            |cell: Cell| self.region(self.mirror.image(cell)) == self.images[self.region(cell)];
        let is_whole = |&(cell, old): &(Cell, usize)| {
            is_symmetric(cell)
                && self.is_whole(self.region(cell))
                && (self.mirror.is_trivial() || self.is_whole(old))
        };
        if !is_compact || !moved.iter().all(is_whole) {
            moved.into_iter().rev().for_each(|(cell, old)| self.regions[cell.index()] = old);
        }
    }

    /// Whether a region is connected, and has its size.
    fn is_whole(&self, region: usize) -> bool {
        let members = self.regions.iter().enumerate().filter(|&(_, &own)| own == region);
        let mut reached: Vec<Cell> = members.clone().take(1).map(|(cell, _)| Cell::new(cell)).collect();
        let mut followed = 0;
        while let Some(&cell) = reached.get(followed) {
            for &beside in &self.neighbours[cell.index()] {
                if self.region(beside) == region && !reached.contains(&beside) {
                    reached.push(beside);
                }
            }
            followed += 1;
        }
        reached.len() == self.size && members.count() == self.size
    }
}
