//! Propagates any set of groups: naked and hidden singles, in all lanes at once.

use super::grid::Grid;
use super::vector::Vector;
use crate::board::{Cell, all_symbols};
use crate::compile::Problem;

pub struct Groups {
    /// Groups that hold every symbol, end to end.
    houses: Vec<Cell>,
    pairs: Vec<[Cell; 2]>,
    others: Vec<Vec<Cell>>,
    symbols: usize,
}

impl Groups {
    pub fn new(problem: &Problem) -> Self {
        let mut groups =
            Self { houses: Vec::new(), pairs: Vec::new(), others: Vec::new(), symbols: problem.symbols };
        for group in &problem.groups {
            match group.as_slice() {
                cells if problem.is_house(cells) => groups.houses.extend(cells),
                &[a, b] => groups.pairs.push([a, b]),
                cells => groups.others.push(cells.to_vec()),
            }
        }
        groups
    }

    pub fn houses(&self) -> impl Iterator<Item = &[Cell]> {
        self.houses.chunks_exact(self.symbols)
    }

    /// Returns bits that show a contradiction. An empty cell is one too, and is left to the caller.
    #[inline(always)]
    pub fn narrow<V: Vector>(&self, grid: &mut Grid) -> V {
        let mut broken = V::splat(0);
        for [a, b] in &self.pairs {
            let (first, second) = (grid.get::<V>(*a), grid.get::<V>(*b));
            grid.set(*a, first.without(second.if_single()));
            grid.set(*b, second.without(first.if_single()));
        }
        for group in &self.others {
            broken = broken | self.tighten::<V, false>(group, grid);
        }
        for house in self.houses() {
            broken = broken | self.tighten::<V, true>(house, grid);
        }
        broken
    }

    /// Takes placed symbols out of a group's other cells and, in a house, places each symbol that has one
    /// cell left.
    #[inline(always)]
    fn tighten<V: Vector, const HOUSE: bool>(&self, group: &[Cell], grid: &mut Grid) -> V {
        let [mut placed, mut broken, mut once, mut twice] = [V::splat(0); 4];
        for cell in group {
            let candidates = grid.get::<V>(*cell);
            let single = candidates.if_single();
            broken = broken | (placed & single);
            placed = placed | single;
            twice = twice | (once & candidates);
            once = once | candidates;
        }
        for cell in group {
            let old = grid.get::<V>(*cell);
            let new = old.without(placed) | old.if_single();
            grid.set(*cell, if HOUSE { new.narrowed_to(new.without(twice)) } else { new });
        }
        if HOUSE { broken | (once ^ V::splat(all_symbols(self.symbols) as u16)) } else { broken }
    }
}
