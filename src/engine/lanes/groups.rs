//! The sweep for any set of groups: naked and hidden singles, in all lanes at once.

use super::vector::{Lanes, Vector};
use super::{Sweep, Swept};
use crate::board::{Cell, all_symbols};
use crate::compile::Problem;

pub struct Groups {
    /// Groups that hold every symbol, end to end.
    houses: Vec<Cell>,
    shorter: Vec<Vec<Cell>>,
    symbols: usize,
    /// Cells in the order that ties are broken: those in the most groups first.
    order: Vec<Cell>,
}

impl Groups {
    pub fn new(problem: &Problem) -> Self {
        let (houses, shorter): (Vec<_>, Vec<_>) =
            problem.groups.iter().cloned().partition(|group| problem.is_house(group));
        let mut order: Vec<Cell> = (0..problem.cells()).map(Cell::new).collect();
        order.sort_by_key(|cell| std::cmp::Reverse(problem.groups_of[cell.index()].len()));
        Self { houses: houses.concat(), shorter, symbols: problem.symbols, order }
    }

    /// Takes placed symbols out of a group's other cells and, in a house, places each symbol that has one
    /// cell left. Returns the bits that changed and the bits that show a contradiction.
    #[inline(always)]
    fn tighten<V: Vector, const HOUSE: bool>(&self, group: &[Cell], cells: &mut [Lanes]) -> (V, V) {
        let [mut placed, mut broken, mut once, mut twice, mut changed] = [V::splat(0); 5];
        for cell in group {
            let candidates = V::load(&cells[cell.index()]);
            let single = candidates.if_single();
            broken = broken | (placed & single);
            placed = placed | single;
            twice = twice | (once & candidates);
            once = once | candidates;
        }
        for cell in group {
            let old = V::load(&cells[cell.index()]);
            let mut new = old.without(placed) | old.if_single();
            if HOUSE {
                new = new.narrowed_to(new.without(twice));
            }
            changed = changed | (old ^ new);
            cells[cell.index()] = new.store();
        }
        (changed, if HOUSE { broken | (once ^ V::splat(all_symbols(self.symbols) as u16)) } else { broken })
    }
}

impl Sweep for Groups {
    #[inline(always)]
    fn sweep<V: Vector>(&self, cells: &mut [Lanes]) -> Swept {
        let [mut changed, mut broken] = [V::splat(0); 2];
        for house in self.houses.chunks_exact(self.symbols) {
            let found = self.tighten::<V, true>(house, cells);
            (changed, broken) = (changed | found.0, broken | found.1);
        }
        for group in &self.shorter {
            let found = self.tighten::<V, false>(group, cells);
            (changed, broken) = (changed | found.0, broken | found.1);
        }
        // The rank is the number of candidates above two, then the place in `order`. It wraps to the top
        // for a cell with one candidate.
        let [mut best, mut least] = [V::splat(u16::MAX); 2];
        let mut place = V::splat(0) - V::splat(2 << Self::PLACE_BITS);
        for cell in &self.order {
            let candidates = V::load(&cells[cell.index()]);
            least = least.min(candidates);
            best = best.min(candidates.count_ones().shift_left(Self::PLACE_BITS) + place);
            place = place + V::splat(1);
        }
        let failed = !broken.is_zero().bits() | least.is_zero().bits();
        Swept { failed, settled: changed.is_zero().bits(), ranks: best.store() }
    }

    #[inline(always)]
    fn branch_cell(&self, rank: u16) -> Option<usize> {
        (rank < 1 << 15).then(|| self.order[usize::from(rank % (1 << Self::PLACE_BITS))].index())
    }
}

impl Groups {
    const PLACE_BITS: i32 = 10;
    pub const MOST_CELLS: usize = 1 << Self::PLACE_BITS;
}
