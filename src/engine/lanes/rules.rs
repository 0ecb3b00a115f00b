//! Propagates rules, in all lanes at once. Most show a contradiction by emptying a cell.

use super::grid::Grid;
use super::packed::{Packed, PackedForm, PlaceSum, Sets};
use super::vector::{Lanes, Vector};
use crate::constraint::{Graph, Variable};
use crate::engine::network::Lock;

/// Returns bits that show a contradiction, besides any empty cell.
#[inline(always)]
pub fn narrow<V: Vector>(constraints: &[Packed], grid: &mut Grid, scratch: &mut Vec<Lanes>) -> V {
    let mut broken = V::splat(0);
    for Packed { scope, form } in constraints {
        match form {
            PackedForm::Table(table) => narrow_pair::<V>(table, scope, grid),
            PackedForm::Combinations(sets) => narrow_sets::<V>(sets, scope, grid),
            PackedForm::Linear(sum) => broken = broken | narrow_sum(sum, grid, scratch),
            PackedForm::Regular(graph) => narrow_paths::<V>(graph, scope, grid, scratch),
        }
    }
    broken
}

#[inline(always)]
fn narrow_pair<V: Vector>(table: &[u16], scope: &[Variable], grid: &mut Grid) {
    let (first, second) = (grid.get::<V>(scope[0]), grid.get::<V>(scope[1]));
    let (mut firsts, mut seconds, mut bit) = (V::splat(0), V::splat(0), V::splat(1));
    for &partners in table {
        let partners = V::splat(partners) & second;
        firsts = firsts | bit.without(partners.is_zero());
        seconds = seconds | partners.without((first & bit).is_zero());
        bit = bit + bit;
    }
    grid.set(scope[0], first & firsts);
    grid.set(scope[1], seconds);
}

/// Keeps the symbols of the choices that still fit, and places those that all of them need.
#[inline(always)]
fn narrow_sets<V: Vector>(sets: &Sets, scope: &[Variable], grid: &mut Grid) {
    // With the length known, the cells stay in registers while the choices go by.
    match scope.len() {
        2 => narrow_sets_of::<V, 2>(sets, scope, grid),
        3 => narrow_sets_of::<V, 3>(sets, scope, grid),
        4 => narrow_sets_of::<V, 4>(sets, scope, grid),
        5 => narrow_sets_of::<V, 5>(sets, scope, grid),
        6 => narrow_sets_of::<V, 6>(sets, scope, grid),
        length => narrow_sets_of::<V, 16>(sets, &scope[..length.min(16)], grid),
    }
}

#[inline(always)]
fn narrow_sets_of<V: Vector, const MOST: usize>(sets: &Sets, scope: &[Variable], grid: &mut Grid) {
    let length = if MOST < 16 { MOST } else { scope.len() };
    let mut held = [V::splat(0); MOST];
    let [mut once, mut twice] = [V::splat(0); 2];
    for place in 0..length {
        held[place] = grid.get::<V>(scope[place]);
        twice = twice | (once & held[place]);
        once = once | held[place];
    }
    let (mut possible, mut needed) = (V::splat(0), V::splat(u16::MAX));
    for &choice in &sets.choices {
        let choice = V::splat(choice);
        let mut least = choice;
        for &candidates in &held[..length] {
            least = least.min(candidates & choice);
        }
        let fits = (choice.without(once) | least.is_zero()).is_zero();
        possible = possible | (choice & fits);
        needed = needed.without(fits.without(choice));
    }
    let hidden = needed.without(twice);
    for place in 0..length {
        let left = held[place] & possible;
        grid.set(scope[place], left.narrowed_to(left & hidden));
    }

    for Lock { unseen, outsiders } in &sets.locks {
        let mut free = needed ^ V::splat(u16::MAX);
        for cell in unseen {
            free = free | grid.get::<V>(*cell);
        }
        for &cell in outsiders {
            grid.keep(cell, free);
        }
    }
}

#[inline(always)]
fn narrow_sum<V: Vector>(sum: &PlaceSum, grid: &mut Grid, scratch: &mut Vec<Lanes>) -> V {
    // Each step of a sum waits for the one before, so multiplying by 1 would slow a killer by a tenth.
    match sum.is_weighted {
        true => bound_sum::<V, true>(sum, grid, scratch),
        false => bound_sum::<V, false>(sum, grid, scratch),
    }
}

/// Bounds a sum, knowing that the cells of a part differ.
///
/// Each part's least sum comes from parking its cells, one by one, on the first free place at or above
/// their lowest candidate; adding a bit to a set does that by carrying. A cell can rise above the top of
/// the run that it parked in by no more than the slack. The most is the same with the bits reversed.
#[inline(always)]
fn bound_sum<V: Vector, const WEIGHTED: bool>(
    sum: &PlaceSum,
    grid: &mut Grid,
    scratch: &mut Vec<Lanes>,
) -> V {
    // Each part has a pair of vectors for the places that its cells take, and then a pair for each cell's own ends.
    let (pairs, _) = room(scratch, 2 * sum.size).as_chunks_mut::<2>();
    let (mut least, mut fall, mut rest) = (V::splat(0), V::splat(0), &mut *pairs);
    for part in &sum.parts {
        let own;
        (own, rest) = rest.split_at_mut(1 + part.cells.len());
        let (mut lows, mut highs) = (V::splat(0), V::splat(0));
        for (&cell, ends) in part.cells.iter().zip(&mut own[1..]) {
            let candidates = grid.get::<V>(cell);
            let (low, high) = (candidates.lowest(), candidates.reversed().lowest());
            (lows, highs) = (lows | (lows + low), highs | (highs + high));
            *ends = [low.store(), high.store()];
        }
        own[0] = [lows.store(), highs.store()];
        let (lows, highs) = if part.negative { (highs, lows) } else { (lows, highs) };
        let weight = V::splat(if WEIGHTED { part.weight } else { 1 });
        (least, fall) = (least + weight * lows.sum_of_places(), fall + weight * highs.sum_of_places());
    }
    let above = V::splat(sum.high as u16) - least;
    let below = V::splat((sum.most - sum.low) as u16) - fall;
    // No run ends below the second place, so a slack of 15 or more shifts every end out of its mask.
    let (rise, drop) = (above.power_of_two(), below.power_of_two());
    let (one, mut rest) = (V::splat(1), &*pairs);
    for part in &sum.parts {
        let own;
        (own, rest) = rest.split_at(1 + part.cells.len());
        let (rise, drop) = if WEIGHTED && part.weight > 1 {
            let reciprocal = V::splat(part.reciprocal);
            (above.times_high(reciprocal).power_of_two(), below.times_high(reciprocal).power_of_two())
        } else {
            (rise, drop)
        };
        let (rise, drop) = if part.negative { (drop, rise) } else { (rise, drop) };
        let (lows, highs) = (V::load(&own[0][0]), V::load(&own[0][1]));
        for (&cell, [low, high]) in part.cells.iter().zip(&own[1..]) {
            let top = (lows + V::load(low)).without(lows);
            let bottom = (highs + V::load(high)).without(highs);
            grid.keep(cell, (top * rise - one) & (bottom * drop - one).reversed());
        }
    }
    (above | below) & V::splat(1 << 15)
}

/// So many vectors, which hold whatever they held before.
#[inline(always)]
fn room(scratch: &mut Vec<Lanes>, length: usize) -> &mut [Lanes] {
    if scratch.len() < length {
        scratch.resize(length, Lanes::default());
    }
    &mut scratch[..length]
}

/// Keeps the symbols on some path from the start to the accepting state.
#[inline(always)]
fn narrow_paths<V: Vector>(graph: &Graph, scope: &[Variable], grid: &mut Grid, scratch: &mut Vec<Lanes>) {
    // Going forwards, a state is not zero where it is reached. Going back, it is all ones where it is dead.
    let states = room(scratch, graph.accepting() + 1);
    states.fill(Lanes::default());
    states[0] = V::splat(1).store();
    for (place, cell) in scope.iter().enumerate() {
        let candidates = grid.get::<V>(*cell);
        for state in graph.states(place) {
            let usable = candidates.without(V::load(&states[state]).is_zero());
            states[state] = usable.store();
            for (symbols, target) in graph.edges::<u32>(state) {
                let target = &mut states[target];
                *target = (V::load(target) | (usable & V::splat(symbols as u16))).store();
            }
        }
    }
    states[graph.accepting()] = Lanes::default();
    for (place, &cell) in scope.iter().enumerate().rev() {
        let mut supported = V::splat(0);
        for state in graph.states(place) {
            let mut onward = V::splat(0);
            for (symbols, target) in graph.edges::<u32>(state) {
                onward = onward | V::splat(symbols as u16).without(V::load(&states[target]));
            }
            let usable = onward & V::load(&states[state]);
            supported = supported | usable;
            states[state] = usable.is_zero().store();
        }
        grid.keep(cell, supported);
    }
}
