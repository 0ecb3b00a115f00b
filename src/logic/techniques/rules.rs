//! The techniques that use one rule at a time.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::patterns::first_stale;
use crate::board::{Cell, SymbolSet, members};
use crate::logic::state::constraint::{Constraint, Source};
use crate::logic::state::deduction::{Deduction, Mark, Reason};
use crate::logic::state::filter::Filter;
use crate::logic::state::grid::{Dead, Grid, Stale};
use crate::logic::state::technique::Technique;

/// The candidates that no filling of one rule's cells uses.
pub fn excluded(grid: &mut Grid, filter: &mut Filter, technique: Technique) -> Option<Deduction> {
    let examine = |grid: &mut Grid, index: usize| {
        let constraint = &grid.structure.constraints[index];
        if !applies(technique, constraint, grid) {
            return None;
        }
        let supports = filter.supports(constraint, |cell| grid.candidates(cell));
        if supports.sets.contains(&0) {
            grid.dead.get_or_insert(Dead::Constraint(index));
            return None;
        } else if constraint.cells.iter().map(|&cell| grid.candidates(cell)).eq(supports.sets.iter().copied())
        {
            return None;
        }
        let is_settled = |&(&cell, set): &(&Cell, &SymbolSet)| grid.is_open(cell) && set.is_power_of_two();
        if technique == Technique::LastCell
            && let Some((&cell, set)) = constraint.cells.iter().zip(&supports.sets).find(is_settled)
        {
            let mark = Mark { cell, symbol: set.trailing_zeros() as u8 };
            return Some(Deduction::placing(technique, mark, Reason::Constraint(index)));
        }
        let parts =
            if technique == Technique::Rule { grid.structure.parts_of_rule(index) } else { index..index + 1 };
        Deduction::removing(technique, lost(grid, filter, parts), || Reason::Constraint(index))
    };
    first_stale(grid, technique, |grid| &mut grid.stale_constraints, examine)
}

/// Takes what each stale rule excludes, in one sweep and with no step to show for it. Says whether any was stale.
pub fn sweep(grid: &mut Grid, filter: &mut Filter) -> bool {
    const EASY: Stale = 1 << Technique::LastCell as u32 | 1 << Technique::Rule as u32;
    let structure = grid.structure;
    let mut was_stale = false;
    for (index, constraint) in structure.constraints.iter().enumerate() {
        if grid.stale_constraints[index] & EASY == 0 {
            continue;
        }
        grid.stale_constraints[index] &= !EASY;
        if !matches!(constraint.source, Source::Rule(_)) {
            continue;
        }
        was_stale = true;
        let sets = &filter.supports(constraint, |cell| grid.candidates(cell)).sets;
        if sets[0] == 0 {
            grid.dead.get_or_insert(Dead::Constraint(index));
            break;
        }
        for (&cell, &set) in constraint.cells.iter().zip(sets) {
            grid.keep(cell, set);
        }
    }
    was_stale
}

fn applies(technique: Technique, constraint: &Constraint, grid: &Grid) -> bool {
    if technique != Technique::LastCell {
        return constraint.technique() == technique;
    }
    let mut open = constraint.cells.iter().filter(|&&cell| grid.is_open(cell));
    constraint.technique() == Technique::Rule
        && open.next().is_none_or(|first| open.all(|other| other == first))
}

/// What some constraints rule out, sorted. A thermometer is many pairs, but a person runs along it and back in one step.
fn lost(grid: &Grid, filter: &mut Filter, parts: Range<usize>) -> Vec<Mark> {
    let mut left = FxHashMap::<Cell, SymbolSet>::default();
    for part in parts.clone().chain(parts.rev().skip(1)) {
        let constraint = &grid.structure.constraints[part];
        let supports =
            filter.supports(constraint, |cell| left.get(&cell).copied().unwrap_or(grid.candidates(cell)));
        for (&cell, &set) in constraint.cells.iter().zip(&supports.sets) {
            *left.entry(cell).or_insert(set) &= set;
        }
    }
    let mut lost: Vec<Mark> =
        left.into_iter().flat_map(|(cell, set)| Mark::each(cell, grid.candidates(cell) & !set)).collect();
    lost.sort_unstable();
    lost
}

/// A symbol that a rule cannot do without, whose places are all seen from a cell outside it.
pub fn locked(grid: &mut Grid, filter: &mut Filter) -> Option<Deduction> {
    let examine = |grid: &mut Grid, index: usize| {
        let constraint = &grid.structure.constraints[index];
        if !matches!(constraint.source, Source::Rule(_) | Source::Orders(_)) {
            return None;
        }
        let required = filter.supports(constraint, |cell| grid.candidates(cell)).required?;
        members(required).map(|symbol| symbol as u8).find_map(|symbol| {
            let cells: Vec<Cell> =
                constraint.cells.iter().copied().filter(|&cell| grid.has(cell, symbol)).collect();
            let remove = grid.seen_by_all(&cells, symbol);
            Deduction::removing(Technique::Locked, remove, || Reason::Needed { constraint: index, cells })
        })
    };
    first_stale(grid, Technique::Locked, |grid| &mut grid.stale_constraints, examine)
}
