//! Cuts an account down to the steps that a later one rests on.

use rustc_hash::FxHashMap;

use super::footing::Footing;
use crate::board::SymbolSet;
use crate::logic::state::deduction::{Deduction, Mark};
use crate::logic::state::structure::Structure;

/// Keeps every placement, and each removal that a kept step relies on before some placement makes it plain. If the account
/// `is_open_ended`, the candidates that it leaves are its result, which relies on them all. Each step comes with its footing.
pub fn keep_needed(
    structure: &Structure,
    steps: Vec<Deduction>,
    is_open_ended: bool,
) -> Vec<(Deduction, Footing<'_>)> {
    let mut removed: Vec<SymbolSet> = vec![0; structure.cells()];
    for mark in steps.iter().flat_map(|step| &step.remove) {
        removed[mark.cell.index()] |= 1 << mark.symbol;
    }
    let plain_after = plain_after(structure, &steps, &removed);
    // The number of the earliest kept step so far that relies on a removed mark, and of one that may rely on any.
    let mut next_use = FxHashMap::<Mark, usize>::default();
    let mut next_use_of_any = is_open_ended.then_some(steps.len());
    let mut kept = Vec::new();
    for (number, step) in steps.into_iter().enumerate().rev() {
        let is_used = |mark: &Mark| {
            let used_at = next_use.get(mark).copied().into_iter().chain(next_use_of_any).min();
            used_at.is_some_and(|used_at| plain_after.get(mark).is_none_or(|&plain| used_at <= plain))
        };
        let is_kept = step.place.is_some() || step.remove.iter().any(is_used);
        if !is_kept {
            continue;
        }
        let footing = Footing::of(&step, structure);
        if footing.is_unbounded {
            next_use_of_any = Some(number);
        }
        for &(cell, symbols) in &footing.marks {
            next_use.extend(Mark::each(cell, symbols & removed[cell.index()]).map(|mark| (mark, number)));
        }
        kept.push((step, footing));
    }
    kept.reverse();
    kept
}

/// For each removed mark, the number of the first step that fills its cell, or gives its symbol to a peer.
fn plain_after(structure: &Structure, steps: &[Deduction], removed: &[SymbolSet]) -> FxHashMap<Mark, usize> {
    let mut numbers = FxHashMap::default();
    for (number, step) in steps.iter().enumerate() {
        let Some(Mark { cell, symbol }) = step.place else { continue };
        let seen =
            structure.peers(cell).flat_map(|peer| Mark::each(peer, removed[peer.index()] & 1 << symbol));
        for mark in Mark::each(cell, removed[cell.index()]).chain(seen) {
            numbers.entry(mark).or_insert(number);
        }
    }
    numbers
}
