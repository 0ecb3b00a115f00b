//! Variables that all differ, and whose symbols as a set are one of a list: a house, a cage, a renban line.
//!
//! It relies on groups to keep them apart, so no rule compiles to it. A search derives it from a house, or from a
//! constraint whose variables are all peers.

use super::automaton::Automaton;
use super::domains::{Conflict, Domains, Narrowed, Scratch};
use super::linear::Linear;
use super::mask::Mask;
use super::primitive::Primitive;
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
        let domain = &sum.terms[0].domain;
        let mut choices = Vec::new();
        let mut set = all_symbols(sum.terms.len());
        for _ in 0..MOST_SETS_TRIED {
            let total: i64 = members(set).map(|symbol| domain.values()[symbol]).sum();
            if sum.allows(weight * total) {
                choices.push(set);
            }
            // Gosper's step to the next set of the same size.
            let lowest = set & set.wrapping_neg();
            let Some(carried) = set.checked_add(lowest).filter(|&next| next <= domain.all()) else {
                return Self::if_few(choices);
            };
            set = carried | (set ^ carried) >> 2 >> set.trailing_zeros();
        }
        None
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

    fn steps(&self, places: usize) -> usize {
        places * self.choices.len()
    }
}
