//! Propagates any set of groups: naked and hidden singles, in all lanes at once.

use super::grid::Grid;
use super::vector::Vector;
use super::{standard, triads};
use crate::board::all_symbols;
use crate::constraint::Variable;
use crate::problem::Problem;

pub struct Groups {
    /// Groups that hold every symbol of the largest domain, end to end.
    houses: Vec<Variable>,
    /// Whether the 27 standard houses are among them, which have a faster sweep of their own.
    pub standard: bool,
    /// The groups that are swept one by one.
    full: Vec<Variable>,
    pairs: Vec<[Variable; 2]>,
    others: Vec<Vec<Variable>>,
    symbols: usize,
}

impl Groups {
    pub fn new(problem: &Problem) -> Self {
        let besides = standard::groups_besides_standard(problem);
        let mut groups = Self {
            houses: problem
                .houses()
                .filter(|house| house.len() == problem.symbols())
                .flatten()
                .copied()
                .collect(),
            standard: besides.is_some(),
            full: Vec::new(),
            pairs: Vec::new(),
            others: Vec::new(),
            symbols: problem.symbols(),
        };
        for group in besides.unwrap_or_else(|| problem.groups().iter().collect()) {
            match group.variables.as_slice() {
                cells if group.is_house && cells.len() == groups.symbols => groups.full.extend(cells),
                &[a, b] => groups.pairs.push([a, b]),
                cells => groups.others.push(cells.to_vec()),
            }
        }
        groups
    }

    pub fn houses(&self) -> impl Iterator<Item = &[Variable]> {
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
        for house in self.full.chunks_exact(self.symbols) {
            broken = broken | self.tighten::<V, true>(house, grid);
        }
        if self.standard {
            let board = &mut grid.cells()[..triads::CELLS];
            triads::narrow::<V>(board);
            broken = broken | triads::audit::<V>(board);
        }
        broken
    }

    /// Takes placed symbols out of a group's other cells and, in a house, places each symbol that has one
    /// cell left.
    #[inline(always)]
    fn tighten<V: Vector, const HOUSE: bool>(&self, group: &[Variable], grid: &mut Grid) -> V {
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
