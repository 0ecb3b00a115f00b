//! Variables that all differ, and whose symbols as a set are one of a list: a house, a cage, a renban line.
//!
//! It relies on groups to keep them apart, so no rule compiles to it. A search derives it from a house, or from a
//! constraint whose variables are all peers.

use super::automaton::Automaton;
use super::domains::{Conflict, Domains, Narrowed, Scratch};
use super::linear::Linear;
use super::mask::Mask;
use super::primitive::{Primitive, relax_by_trial};
use crate::board::{SymbolSet, all_symbols, members, set_of};

/// Going through a longer list costs more than a sum's bounds or an automaton would.
const MOST_CHOICES: usize = 600;

/// Enough for the 12,870 ways to choose 8 of 16 symbols.
const MOST_SETS_TRIED: usize = 15_000;

/// Steps through an automaton for each choice that may be kept.
const STEPS_PER_CHOICE: usize = 20;

#[derive(Debug)]
pub struct Combinations {
    /// Each has as many symbols as there are variables.
    pub choices: Vec<SymbolSet>,
}

/// Visits each way to add `size` more symbols to a set and its total, in the order of the sets' numbers.
fn each_set(
    amounts: &[i64],
    size: usize,
    (set, total): (SymbolSet, i64),
    visit: &mut impl FnMut(SymbolSet, i64),
) {
    if size == 0 {
        return visit(set, total);
    }
    for highest in size - 1..amounts.len() {
        each_set(&amounts[..highest], size - 1, (set | 1 << highest, total + amounts[highest]), visit);
    }
}

impl Combinations {
    pub fn house(symbols: usize) -> Self {
        Self { choices: vec![all_symbols(symbols)] }
    }

    /// The sets that satisfy a sum on one domain, if its weights are equal and the sets are few.
    pub fn of_sum(sum: &Linear) -> Option<Self> {
        let weight = sum.terms.first()?.weight;
        if sum.terms.iter().any(|term| term.weight != weight) {
            return None;
        }
        let amounts: Vec<i64> = sum.terms[0].domain.values().iter().map(|value| weight * value).collect();
        let size = sum.terms.len();
        // The ways to choose one symbol more, or to leave one more out, until they are too many.
        let mut ways =
            (0..size.min(amounts.len().saturating_sub(size))).map(|taken| (amounts.len() - taken, taken + 1));
        ways.try_fold(1, |sets, (left, taken)| {
            Some(sets * left / taken).filter(|&sets| sets <= MOST_SETS_TRIED)
        })?;
        let mut choices = Vec::new();
        each_set(&amounts, size, (0, 0), &mut |set, total| choices.extend(sum.allows(total).then_some(set)));
        Self::if_few(choices)
    }

    /// The sets that an automaton accepts, if it ignores their order and they are few.
    pub fn of_automaton(automaton: &Automaton) -> Option<Self> {
        if !automaton.ignores_order() {
            return None;
        }
        let higher = |word: &[u8]| {
            let so_far = word.last().map_or(0, |&last| all_symbols(usize::from(last) + 1));
            all_symbols(automaton.symbols) & !so_far
        };
        let mut choices = Vec::new();
        let mut add = |word: &[u8]| choices.push(set_of(word.iter().map(|&symbol| symbol.into())));
        let is_whole = automaton.words(STEPS_PER_CHOICE * MOST_CHOICES, &higher, &mut add);
        Self::if_few(choices).filter(|_| is_whole)
    }

    fn if_few(choices: Vec<SymbolSet>) -> Option<Self> {
        (choices.len() <= MOST_CHOICES).then_some(Self { choices })
    }
}

impl Primitive for Combinations {
    /// Keeps the symbols of the choices that still fit, and places those that all of them need.
    #[inline(always)]
    fn narrow<D: Domains>(&self, domains: &mut D, _: &mut Scratch) -> Narrowed {
        let (none, places) = (D::Mask::NONE, domains.places());
        let (mut once, mut twice, mut placed) = (none, none, none);
        for place in 0..places {
            let candidates = domains.get(place);
            twice |= once & candidates;
            once |= candidates;
            placed |= candidates.if_single();
        }
        let (mut possible, mut needed) = (none, !placed);
        for &choice in &self.choices {
            let choice = D::Mask::from_set(choice);
            let misfits = choice & !once | placed & !choice;
            // A place that the only choice does not reach is emptied below.
            let reaches_all =
                || self.choices.len() == 1 || (0..places).all(|place| (domains.get(place) & choice).any());
            if !misfits.any() && reaches_all() {
                possible |= choice;
                needed &= choice;
            }
        }
        if !possible.any() {
            return Err(Conflict);
        }
        let hidden = needed & !twice;
        if (hidden | once & !possible).any() {
            for place in 0..places {
                let hidden_here = domains.get(place) & hidden;
                if hidden_here.is_open() {
                    return Err(Conflict);
                }
                domains.keep(place, if hidden_here.any() { hidden_here } else { possible })?;
            }
        }
        if domains.wants_required() && (needed & twice).any() { domains.require(needed) } else { Ok(()) }
    }

    /// Each choice is ruled out by a place that has none of its symbols, or by a symbol that no place has: whichever
    /// leaves out less.
    fn relax(&self, candidates: &mut [SymbolSet], ceiling: &[SymbolSet], scratch: &mut Scratch) {
        let present = candidates.iter().fold(0, |all, set| all | set);
        let widest = &mut scratch.sets;
        ceiling.clone_into(widest);
        for &choice in &self.choices {
            let reached = widest.iter().fold(0, |all, set| all | set);
            if choice & !reached != 0 || widest.iter().any(|set| set & choice == 0) {
                continue;
            }
            let strangers = (0..candidates.len()).filter(|&place| candidates[place] & choice == 0);
            let stranger =
                strangers.map(|place| ((widest[place] & choice).count_ones() as usize, place)).min();
            let holders = |symbol: usize| widest.iter().filter(|&set| set >> symbol & 1 == 1).count();
            let missing = members(choice & !present).map(|symbol| (holders(symbol), symbol)).min();
            match (stranger, missing) {
                (Some((cost, place)), _) if missing.is_none_or(|missing| cost <= missing.0) => {
                    widest[place] &= !choice;
                }
                (_, Some((_, symbol))) => widest.iter_mut().for_each(|set| *set &= !(1 << symbol)),
                _ => return relax_by_trial(self, candidates, ceiling, scratch),
            }
        }
        candidates.copy_from_slice(widest);
    }

    fn steps(&self, places: usize) -> usize {
        places * self.choices.len()
    }
}
