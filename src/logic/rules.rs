//! The techniques that use one rule at a time.

use rustc_hash::FxHashMap;

use super::constraint::Filter;
use super::deduction::{Deduction, Mark, Reason};
use super::grid::{Dead, Grid};
use super::patterns::first_stale;
use super::technique::Technique;
use crate::board::{Cell, SymbolSet, members};

/// The candidates that no filling of one rule's cells uses.
pub fn excluded(grid: &mut Grid, filter: &mut Filter, technique: Technique) -> Option<Deduction> {
    let constraints = &grid.structure.constraints;
    first_stale(
        grid,
        technique,
        |grid| &mut grid.stale_constraints,
        |grid, index| {
            let constraint = &constraints[index];
            let applies = if technique == Technique::LastCell {
                let mut open = constraint.cells.iter().filter(|&&cell| grid.is_open(cell));
                constraint.technique() == Technique::Rule
                    && open.next().is_none_or(|first| open.all(|other| other == first))
            } else {
                constraint.technique() == technique
            };
            let supports =
                applies.then(|| filter.supports(index, constraint, |cell| grid.candidates(cell)))?;
            if supports.sets.contains(&0) {
                grid.dead.get_or_insert(Dead::Constraint(index));
                return None;
            } else if constraint
                .cells
                .iter()
                .zip(&supports.sets)
                .all(|(&cell, &set)| grid.candidates(cell) == set)
            {
                return None;
            }
            let same = |other: &usize| {
                technique == Technique::Rule && constraints[*other].source == constraint.source
            };
            let last = (index..constraints.len()).take_while(same).last().unwrap_or(index);
            let first = (0..index).rev().take_while(same).last().unwrap_or(index);
            // A thermometer is many pairs, but a person runs along it and back in one step.
            let mut left = FxHashMap::<Cell, SymbolSet>::default();
            for part in (first..=last).chain((first..last).rev()) {
                let supports = filter.supports(part, &constraints[part], |cell| {
                    left.get(&cell).copied().unwrap_or(grid.candidates(cell))
                });
                for (&cell, &set) in constraints[part].cells.iter().zip(&supports.sets) {
                    *left.entry(cell).or_insert(set) &= set;
                }
            }
            let mut remove: Vec<Mark> = left
                .into_iter()
                .flat_map(|(cell, set)| Mark::each(cell, grid.candidates(cell) & !set))
                .collect();
            remove.sort_unstable();
            Deduction::removing(technique, remove, || Reason::Constraint(index))
        },
    )
}

/// A symbol that a rule cannot do without, whose places are all seen from a cell outside it.
pub fn locked(grid: &mut Grid, filter: &mut Filter) -> Option<Deduction> {
    first_stale(
        grid,
        Technique::Locked,
        |grid| &mut grid.stale_constraints,
        |grid, index| {
            let constraint = Some(&grid.structure.constraints[index])
                .filter(|constraint| constraint.technique() == Technique::Rule)?;
            members(filter.supports(index, constraint, |cell| grid.candidates(cell)).needed).find_map(
                |symbol| {
                    let cells: Vec<Cell> = constraint
                        .cells
                        .iter()
                        .copied()
                        .filter(|&cell| grid.has(cell, symbol as u8))
                        .collect();
                    let remove = cells.first().map(|_| grid.seen_by_all(&cells, symbol as u8))?;
                    Deduction::removing(Technique::Locked, remove, || Reason::Needed {
                        constraint: index,
                        cells,
                    })
                },
            )
        },
    )
}
