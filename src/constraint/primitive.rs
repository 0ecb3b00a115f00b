//! What every primitive can do. Only [`Primitive::narrow`] has to be written; the rest have defaults that are sound.

use super::domains::{Domains, Narrowed, Scratch, Supports};
use crate::board::{SymbolSet, members};

/// One way to state a constraint. A symmetry may map a constraint onto any that `says` the same, role for role.
#[derive(Clone)]
pub struct Reading {
    pub says: Vec<i128>,
    /// For each place. Those with the same role can be swapped.
    pub roles: Vec<u64>,
}

pub trait Primitive {
    /// Removes candidates that no filling uses, though maybe not all of them. With one candidate in each place, it
    /// fails exactly if the constraint does not hold.
    fn narrow<D: Domains>(&self, domains: &mut D, scratch: &mut Scratch) -> Narrowed;

    /// Gives the reason for a failure. There is no filling of `candidates`; this adds back as many of `ceiling` as it
    /// can while there is still none. What it could not add back is the reason.
    ///
    /// The reason for removing a symbol is that for the failure of keeping its place to that symbol, in both.
    fn relax(&self, candidates: &mut [SymbolSet], ceiling: &[SymbolSet], scratch: &mut Scratch) {
        relax_by_trial(self, candidates, ceiling, scratch);
    }

    /// Roughly how many steps it takes to narrow once, for a watch. By default each place has a handful of candidates
    /// that are read a few times.
    fn steps(&self, places: usize) -> usize {
        16 * places
    }

    /// Whether it says the same after each symbol `s` is renamed `labels[s]`, in every place. `false` is always safe.
    fn survives(&self, _labels: &[usize]) -> bool {
        false
    }

    /// The ways to state it. With none, symmetries leave its variables where they are.
    fn readings(&self) -> Vec<Reading> {
        Vec::new()
    }
}

/// The most steps of one search for a reason by trial, which no watch interrupts: a few milliseconds.
pub const MOST_TRIAL_STEPS: usize = 2_000_000;

/// Finds a reason with nothing but [`Primitive::narrow`], which it calls for each place and many symbols. What it has no
/// steps left to try stays in the reason.
pub fn relax_by_trial(
    primitive: &(impl Primitive + ?Sized),
    candidates: &mut [SymbolSet],
    ceiling: &[SymbolSet],
    scratch: &mut Scratch,
) {
    let mut trial = Supports::default();
    let mut trials_left = MOST_TRIAL_STEPS / (primitive.steps(ceiling.len()) + ceiling.len()).max(1);
    let mut try_adding = |place: usize, symbols: SymbolSet| {
        if symbols & !candidates[place] == 0 {
            return true;
        } else if trials_left == 0 {
            return false;
        }
        trials_left -= 1;
        candidates.clone_into(&mut trial.sets);
        trial.sets[place] |= symbols;
        let still_fails = primitive.narrow(&mut trial, scratch).is_err();
        if still_fails {
            candidates[place] |= symbols;
        }
        still_fails
    };
    for (place, &all) in ceiling.iter().enumerate() {
        if !try_adding(place, all) {
            for symbol in members(all) {
                try_adding(place, 1 << symbol);
            }
        }
    }
}
