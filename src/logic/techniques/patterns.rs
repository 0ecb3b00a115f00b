//! The techniques that look for a fixed pattern in the groups: singles, locked candidates, subsets and wings.
//!
//! Each is monotone: if candidates go, what it could remove still follows from it or from easier ones. So
//! the order of the steps cannot change a puzzle's level.

use crate::board::{BLANK, Cell, SymbolSet, members};
use crate::logic::state::deduction::{Deduction, Mark, Need, Reason};
use crate::logic::state::grid::{Grid, Stale};
use crate::logic::state::technique::Technique;

/// Tries `look` on each thing that `technique` has not searched in vain since it last changed.
pub fn first_stale<'s>(
    grid: &mut Grid<'s>,
    technique: Technique,
    flags: impl for<'g> Fn(&'g mut Grid<'s>) -> &'g mut [Stale],
    mut look: impl FnMut(&mut Grid<'s>, usize) -> Option<Deduction>,
) -> Option<Deduction> {
    let bit = 1 << technique as u32;
    let count = flags(grid).len();
    grid.watch.spend(count).ok()?;
    for index in 0..count {
        if flags(grid)[index] & bit != 0 {
            grid.watch.spend(grid.structure.symbols.pow(2)).ok()?;
            if let Some(found) = look(grid, index) {
                return Some(found);
            }
            flags(grid)[index] &= !bit;
        }
    }
    None
}

fn stale_houses<'g>(grid: &'g mut Grid) -> &'g mut [Stale] {
    &mut grid.stale_units[..grid.structure.houses]
}

fn naked(grid: &mut Grid) -> Option<(Mark, Need)> {
    let cell =
        std::iter::from_fn(|| grid.naked.pop_front()).find(|cell| grid.placed[cell.index()] == BLANK)?;
    Some((Mark { cell, symbol: grid.candidates(cell).trailing_zeros() as u8 }, Need::Cell(cell)))
}

fn hidden(grid: &mut Grid) -> Option<(Mark, Need)> {
    while let Some((house, symbol)) = grid.hidden.pop_front() {
        let places = grid.places(house as usize)[usize::from(symbol)];
        if let Some(cell) = grid.cells_at(house as usize, places).find(|&cell| grid.is_open(cell)) {
            return Some((Mark { cell, symbol }, Need::Symbol(house, symbol)));
        }
    }
    None
}

/// Naked or hidden.
pub fn single(grid: &mut Grid) -> Option<Mark> {
    naked(grid).or_else(|| hidden(grid)).map(|(mark, _)| mark)
}

pub fn naked_single(grid: &mut Grid) -> Option<Deduction> {
    naked(grid).map(|(mark, need)| Deduction::placing(Technique::NakedSingle, mark, Reason::Single(need)))
}

pub fn hidden_single(grid: &mut Grid) -> Option<Deduction> {
    hidden(grid).map(|(mark, need)| Deduction::placing(Technique::HiddenSingle, mark, Reason::Single(need)))
}

/// A symbol whose places in a house are all seen from a cell outside it.
pub fn locked(grid: &mut Grid) -> Option<Deduction> {
    first_stale(grid, Technique::Locked, stale_houses, |grid, house| {
        let open = (0..).zip(grid.places(house)).filter(|(_, places)| !places.is_power_of_two());
        open.into_iter().find_map(|(symbol, &places)| {
            let views = grid.structure.views(house).iter().filter(|view| places & !view.places == 0);
            let seen = views.flat_map(|view| &view.outsiders).map(|outsider| outsider.cell());
            let seen = seen.filter(|&cell| grid.has(cell, symbol));
            Deduction::removing(Technique::Locked, seen.map(|cell| Mark { cell, symbol }).collect(), || {
                Reason::Locked { house, cells: grid.cells_at(house, places).collect() }
            })
        })
    })
}

/// Finds `size` of the sets that have only `size` members between them, some of which another set has
/// too. Gives the chosen sets and their members.
fn subset(sets: &[u128], size: u32) -> Option<(u128, u128)> {
    fn extend(sets: &[u128], size: u32, eligible: u128, chosen: u128, union: u128) -> Option<(u128, u128)> {
        if chosen.count_ones() == size {
            let shared = (0..sets.len()).any(|other| chosen >> other & 1 == 0 && sets[other] & union != 0);
            return (shared && union.count_ones() == size).then_some((chosen, union));
        }
        members(eligible).find_map(|next| {
            let union = Some(union | sets[next]).filter(|union| union.count_ones() <= size)?;
            extend(sets, size, eligible & !1 << next, chosen | 1 << next, union)
        })
    }
    let fits = |(index, set): (usize, &u128)| u128::from((2..=size).contains(&set.count_ones())) << index;
    let eligible = sets.iter().enumerate().map(fits).fold(0, |a, b| a | b);
    (eligible.count_ones() >= size).then(|| extend(sets, size, eligible, 0, 0))?
}

pub fn naked_subset(grid: &mut Grid, technique: Technique, size: u32) -> Option<Deduction> {
    let mut sets = Vec::new();
    first_stale(
        grid,
        technique,
        |grid| &mut grid.stale_units,
        |grid, unit| {
            let cells = &grid.structure.units[unit].cells;
            sets.clear();
            sets.extend(cells.iter().map(|&cell| grid.candidates(cell)));
            let (places, symbols) = subset(&sets, size)?;
            let others = (0..cells.len()).filter(|place| places >> place & 1 == 0);
            let remove = others.flat_map(|place| Mark::each(cells[place], sets[place] & symbols)).collect();
            Deduction::removing(technique, remove, || Reason::Naked {
                unit: Some(unit),
                cells: grid.cells_at(unit, places).collect(),
                symbols,
            })
        },
    )
}

pub fn hidden_subset(grid: &mut Grid, technique: Technique, size: u32) -> Option<Deduction> {
    first_stale(grid, technique, stale_houses, |grid, house| {
        let (symbols, places) = subset(grid.places(house), size)?;
        let cells: Vec<Cell> = grid.cells_at(house, places).collect();
        let remove =
            cells.iter().flat_map(|&cell| Mark::each(cell, grid.candidates(cell) & !symbols)).collect();
        Deduction::removing(technique, remove, || Reason::Hidden { house, cells, symbols })
    })
}

/// Each cell with `count` candidates, and its peers that have two.
fn each_pivot(
    grid: &Grid,
    count: u32,
    mut look: impl FnMut(Cell, &[(Cell, SymbolSet)]) -> Option<Deduction>,
) -> Option<Deduction> {
    let counts: Vec<u8> =
        (0..grid.structure.cells()).map(|cell| grid.candidates(Cell::new(cell)).count_ones() as u8).collect();
    let mut pairs = Vec::new();
    (0..counts.len()).filter(|&cell| u32::from(counts[cell]) == count).find_map(|pivot| {
        pairs.clear();
        let peers = grid.structure.peers(Cell::new(pivot));
        let with_two = peers.clone().filter(|peer| counts[peer.index()] == 2);
        pairs.extend(with_two.map(|peer| (peer, grid.candidates(peer))));
        grid.watch.spend(peers.len() + pairs.len().pow(2)).ok()?;
        look(Cell::new(pivot), &pairs)
    })
}

/// A naked pair acts on any cell that sees both of it, even through different groups.
pub fn naked_pair_of_peers(grid: &Grid) -> Option<Deduction> {
    each_pivot(grid, 2, |first, pairs| {
        let symbols = grid.candidates(first);
        pairs.iter().filter(|&&(second, set)| second > first && set == symbols).find_map(|&(second, _)| {
            let remove = members(symbols)
                .flat_map(|symbol| grid.seen_by_all(&[first, second], symbol as u8))
                .collect();
            Deduction::removing(Technique::NakedPair, remove, || Reason::Naked {
                unit: None,
                cells: vec![first, second],
                symbols,
            })
        })
    })
}

/// A pivot each of whose `count` candidates either is the symbol `z` or forces `z` on a peer.
pub fn wing(grid: &Grid, technique: Technique, count: u32) -> Option<Deduction> {
    each_pivot(grid, count, |pivot, pairs| {
        let symbols = grid.candidates(pivot);
        let mut couples =
            (0..pairs.len()).flat_map(|second| (0..second).map(move |first| (pairs[first], pairs[second])));
        couples.find_map(|((a, first), (b, second))| {
            let z = first & second;
            if !z.is_power_of_two() || symbols != (first ^ second | if count == 3 { z } else { 0 }) {
                return None;
            }
            let remove = grid.seen_by_all(&[a, b, pivot][..count as usize], z.trailing_zeros() as u8);
            let pincers = || Mark::each(a, first & !z).chain(Mark::each(b, second & !z)).collect();
            Deduction::removing(technique, remove, || Reason::Wing { pivot, symbols, pincers: pincers() })
        })
    })
}
