//! How each form of constraint narrows its cells' candidates.

use super::store::{Conflict, Narrowed, Store};
use crate::board::Cell;
use crate::compile::Linear;
use crate::engine::mask::Mask;
use crate::engine::network::{Constraint, Form, Onlookers, Paths, Sets};

/// `marks` is scratch space.
#[inline(always)]
pub fn narrow<M: Mask>(
    constraint: &Constraint<M>,
    values: &[i64],
    store: &mut Store<M>,
    marks: &mut Vec<bool>,
) -> Narrowed {
    let cells = constraint.cells.as_slice();
    match &constraint.form {
        Form::Sets(sets) => narrow_sets(sets, cells, store),
        Form::Pair(table) => narrow_pair(table, cells, store),
        Form::Sum(linear, _) => narrow_sum(linear, values, cells, store),
        Form::Paths(paths) => narrow_paths(paths, cells, store, marks),
    }
}

fn narrow_pair<M: Mask>(table: &[M], cells: &[Cell], store: &mut Store<M>) -> Narrowed {
    let (mut firsts, mut seconds, present) = (M::NONE, M::NONE, store.get(cells[1]));
    for symbol in store.get(cells[0]).symbols() {
        firsts |= if (table[symbol] & present).any() { M::only(symbol) } else { M::NONE };
        seconds |= table[symbol];
    }
    store.keep(cells[0], firsts)?;
    store.keep(cells[1], seconds)
}

/// Keeps the symbols of the choices that still fit, and places those that all of them need.
#[inline(always)]
fn narrow_sets<M: Mask>(sets: &Sets<M>, cells: &[Cell], store: &mut Store<M>) -> Narrowed {
    let (mut once, mut twice, mut placed) = (M::NONE, M::NONE, M::NONE);
    for &cell in cells {
        let candidates = store.get(cell);
        twice |= once & candidates;
        once |= candidates;
        placed |= if candidates.is_open() { M::NONE } else { candidates };
    }
    let (mut possible, mut needed) = (M::NONE, !placed);
    for &choice in &sets.choices {
        let reaches_all =
            || sets.choices.len() == 1 || cells.iter().all(|&cell| (store.get(cell) & choice).any());
        if !(choice & !once | placed & !choice).any() && reaches_all() {
            possible |= choice;
            needed &= choice;
        }
    }
    if !possible.any() {
        return Err(Conflict);
    }
    let hidden = needed & !twice;
    if (hidden | once & !possible).any() {
        for &cell in cells {
            let here = store.get(cell) & hidden;
            if here.is_open() {
                return Err(Conflict);
            }
            store.keep(cell, if here.any() { here } else { possible })?;
        }
    }
    for Onlookers { apart, cells } in sets.onlookers.iter().take_while(|_| (needed & twice).any()) {
        let locked = apart.iter().fold(needed, |locked, &cell| locked & !store.get(cell));
        if locked.any() {
            cells.iter().try_for_each(|&cell| store.keep(cell, !locked))?;
        }
    }
    Ok(())
}

/// Keeps the values that the other cells' least and most leave room for.
fn narrow_sum<M: Mask>(linear: &Linear, values: &[i64], cells: &[Cell], store: &mut Store<M>) -> Narrowed {
    let extremes = |candidates: M, weight: i64| {
        let amounts = candidates.symbols().map(|symbol| weight * values[symbol]);
        amounts.fold((i64::MAX, i64::MIN), |(least, most), amount| (least.min(amount), most.max(amount)))
    };
    let terms = || cells.iter().copied().zip(linear.weights.iter().copied());
    let (least, most) = terms()
        .map(|(cell, weight)| extremes(store.get(cell), weight))
        .fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    if least > linear.high || most < linear.low {
        return Err(Conflict);
    }
    for (cell, weight) in terms() {
        let own = extremes(store.get(cell), weight);
        let room = own.1 + linear.low - most..=own.0 + linear.high - least;
        let fitting = store.get(cell).symbols().filter(|&symbol| room.contains(&(weight * values[symbol])));
        store.keep(cell, fitting.fold(M::NONE, |set, symbol| set | M::only(symbol)))?;
    }
    Ok(())
}

/// Keeps the symbols on some path from the start to the accepting state.
fn narrow_paths<M: Mask>(
    paths: &Paths<M>,
    cells: &[Cell],
    store: &mut Store<M>,
    marks: &mut Vec<bool>,
) -> Narrowed {
    let layers = || cells.iter().zip(paths.layers.windows(2).map(|ends| ends[0] as usize..ends[1] as usize));
    marks.clear();
    marks.resize(paths.starts.len(), false);
    marks[0] = true;
    // Going forwards a mark means "reached"; going back it is kept only if it leads to the end.
    for (&cell, states) in layers() {
        let candidates = store.get(cell);
        for state in states {
            if marks[state] {
                paths
                    .edges_of(state)
                    .iter()
                    .for_each(|&(symbols, target)| marks[target as usize] |= (symbols & candidates).any());
            }
        }
    }
    for (&cell, states) in layers().rev() {
        let (candidates, mut supported) = (store.get(cell), M::NONE);
        for state in states {
            if marks[state] {
                let onward = paths
                    .edges_of(state)
                    .iter()
                    .map(|&(symbols, target)| if marks[target as usize] { symbols } else { M::NONE });
                let usable = onward.fold(M::NONE, |a, b| a | b) & candidates;
                marks[state] = usable.any();
                supported |= usable;
            }
        }
        store.keep(cell, supported)?;
    }
    Ok(())
}
