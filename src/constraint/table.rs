//! Two different variables whose symbols must be one of some pairs.

use super::domains::{Domains, Narrowed, Scratch};
use super::mask::Mask;
use super::primitive::{Primitive, Reading};
use crate::board::{SymbolSet, all_symbols, members, set_of};

#[derive(Clone, Debug)]
pub struct Table {
    /// For each symbol of the first variable, those that the second may hold.
    pub seconds: Vec<SymbolSet>,
}

impl Table {
    /// For variables with so many symbols each.
    pub fn new([firsts, seconds]: [usize; 2], allows: impl Fn(usize, usize) -> bool) -> Self {
        let row = |first| set_of((0..seconds).filter(|&second| allows(first, second)));
        Self { seconds: (0..firsts).map(row).collect() }
    }

    pub fn allows(&self, first: usize, second: usize) -> bool {
        self.seconds[first] >> second & 1 == 1
    }

    /// The symbols that both variables may hold at once.
    pub fn diagonal(&self) -> SymbolSet {
        set_of((0..self.seconds.len()).filter(|&symbol| self.allows(symbol, symbol)))
    }

    /// For variables that are peers.
    pub fn without_diagonal(&self) -> Self {
        let rows = self.seconds.iter().enumerate();
        Self { seconds: rows.map(|(first, seconds)| seconds & !(1 << first)).collect() }
    }

    /// Whether it says only that variables of one domain differ.
    pub fn is_not_equal(&self) -> bool {
        let all = all_symbols(self.seconds.len());
        let mut rows = self.seconds.iter().enumerate();
        all > 1 && rows.all(|(first, &seconds)| seconds == all & !(1 << first))
    }
}

impl Primitive for Table {
    #[inline]
    fn narrow<D: Domains>(&self, domains: &mut D, _: &mut Scratch) -> Narrowed {
        let none = D::Mask::NONE;
        let (mut firsts, mut seconds, mut required) = (none, none, !none);
        let present = domains.get(1);
        for first in domains.get(0).symbols() {
            let partners = D::Mask::from_set(self.seconds[first]) & present;
            firsts |= if partners.any() { D::Mask::only(first) } else { none };
            seconds |= partners;
            if domains.wants_required() && partners.any() {
                required &= D::Mask::only(first) | partners.if_single();
            }
        }
        domains.keep(0, firsts)?;
        domains.keep(1, seconds)?;
        if domains.wants_required() { domains.require(required) } else { Ok(()) }
    }

    /// The first keeps out the partners of the second's candidates, and the second those of what the first then has.
    fn relax(&self, candidates: &mut [SymbolSet], ceiling: &[SymbolSet], _: &mut Scratch) {
        candidates[0] |=
            set_of(members(ceiling[0]).filter(|&first| self.seconds[first] & candidates[1] == 0));
        let partners = members(candidates[0]).fold(0, |set, first| set | self.seconds[first]);
        candidates[1] |= ceiling[1] & !partners;
    }

    fn steps(&self, _: usize) -> usize {
        self.seconds.len()
    }

    fn survives(&self, labels: &[usize]) -> bool {
        let renamed = |set| set_of(members(set).map(|symbol| labels[symbol]));
        self.seconds.iter().zip(labels).all(|(&seconds, &label)| self.seconds[label] == renamed(seconds))
    }

    /// From either end.
    fn readings(&self) -> Vec<Reading> {
        let symbols = self.seconds.len();
        let widest = self.seconds.iter().map(|seconds| SymbolSet::BITS - seconds.leading_zeros()).max();
        let seconds = symbols.max(widest.unwrap_or(0) as usize);
        let backwards = Self::new([seconds, symbols], |second, first| self.allows(first, second));
        let says = |table: &Self| table.seconds.iter().map(|&set| set as i128).collect();
        vec![
            Reading { says: says(self), roles: vec![0, 1] },
            Reading { says: says(&backwards), roles: vec![1, 0] },
        ]
    }
}
