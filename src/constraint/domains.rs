//! The candidates that a primitive narrows.

use super::mask::Mask;
use crate::board::SymbolSet;

/// Some variable has no candidate left, or some constraint cannot hold.
#[derive(Debug, PartialEq)]
pub struct Conflict;

pub type Narrowed = Result<(), Conflict>;

/// The candidates of one constraint's variables, by their places in its scope. None is empty.
pub trait Domains {
    type Mask: Mask;

    fn places(&self) -> usize;

    fn get(&self, place: usize) -> Self::Mask;

    /// Leaves a place only the candidates that are also in `allowed`.
    fn keep(&mut self, place: usize, allowed: Self::Mask) -> Narrowed;

    /// Whether it is worth working out what to [`require`](Self::require).
    fn wants_required(&self) -> bool;

    /// Hears of symbols that every filling has in some place.
    fn require(&mut self, symbols: Self::Mask) -> Narrowed;
}

/// Buffers that primitives reuse.
#[derive(Default)]
pub struct Scratch {
    pub(super) flags: Vec<bool>,
    pub(super) sets: Vec<SymbolSet>,
    pub(super) words: Vec<u64>,
}

/// Candidates that belong to no search: what one constraint leaves of them, and what it requires.
#[derive(Clone, Debug, Default)]
pub struct Supports {
    pub sets: Vec<SymbolSet>,
    /// `None` if that is not wanted.
    pub required: Option<SymbolSet>,
}

impl Domains for Supports {
    type Mask = SymbolSet;

    fn places(&self) -> usize {
        self.sets.len()
    }

    fn get(&self, place: usize) -> SymbolSet {
        self.sets[place]
    }

    fn keep(&mut self, place: usize, allowed: SymbolSet) -> Narrowed {
        self.sets[place] &= allowed;
        if self.sets[place] == 0 { Err(Conflict) } else { Ok(()) }
    }

    fn wants_required(&self) -> bool {
        self.required.is_some()
    }

    fn require(&mut self, symbols: SymbolSet) -> Narrowed {
        self.required = self.required.map(|required| required | symbols);
        Ok(())
    }
}
