//! The candidates during a search: what changed, how to undo it, and which constraints must look again.

use crate::constraint::{Conflict, Domains, Mask, Narrowed, Variable};
use crate::engine::network::{Lock, Narrower};

/// For each variable, the constraints that read it, as words of a bit set.
pub struct Watchers {
    lists: Vec<Vec<(u32, u64)>>,
    constraints: usize,
}

impl Watchers {
    pub fn new<'c>(variables: usize, scopes: impl Iterator<Item = &'c [Variable]>) -> Self {
        let mut lists: Vec<Vec<(u32, u64)>> = vec![Vec::new(); variables];
        let mut constraints = 0;
        for scope in scopes {
            let (word, bit) = ((constraints / 64) as u32, 1 << (constraints % 64));
            for list in scope.iter().map(|variable| variable.index()) {
                match lists[list].last_mut() {
                    Some((last, bits)) if *last == word => *bits |= bit,
                    _ => lists[list].push((word, bit)),
                }
            }
            constraints += 1;
        }
        Self { lists, constraints }
    }
}

pub struct Store<'p, M> {
    pub candidates: Vec<M>,
    /// Earlier candidates, newest last.
    trail: Vec<(Variable, M)>,
    /// Variables just left with one symbol, which their peers have not yet given up.
    pub placed: Vec<Variable>,
    /// Constraints with a variable that changed since they last ran.
    dirty: Vec<u64>,
    /// The constraint after the one that ran last.
    cursor: usize,
    watchers: &'p Watchers,
}

impl<'p, M: Mask> Store<'p, M> {
    pub fn new(watchers: &'p Watchers) -> Self {
        let dirty = vec![0; watchers.constraints.div_ceil(64).max(1)];
        Self { candidates: Vec::new(), trail: Vec::new(), placed: Vec::new(), dirty, cursor: 0, watchers }
    }

    /// Starts afresh, with everything still to be propagated.
    pub fn reset(&mut self, candidates: impl Iterator<Item = M>) -> Narrowed {
        self.candidates.clear();
        self.candidates.extend(candidates);
        self.trail.clear();
        self.placed.clear();
        self.placed.extend(
            (0..self.candidates.len())
                .filter(|&variable| !self.candidates[variable].is_open())
                .map(Variable::new),
        );
        self.cursor = 0;
        for constraint in 0..self.watchers.constraints {
            self.dirty[constraint / 64] |= 1 << (constraint % 64);
        }
        if self.candidates.contains(&M::NONE) { Err(Conflict) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn get(&self, variable: Variable) -> M {
        self.candidates[variable.index()]
    }

    /// Leaves a variable only the candidates that are also in `allowed`.
    #[inline(always)]
    pub fn keep(&mut self, variable: Variable, allowed: M) -> Narrowed {
        let old = self.get(variable);
        let new = old & allowed;
        if new == old {
            return Ok(());
        } else if !new.any() {
            return Err(Conflict);
        }
        self.candidates[variable.index()] = new;
        self.trail.push((variable, old));
        if !new.is_open() {
            self.placed.push(variable);
        }
        for &(word, bits) in &self.watchers.lists[variable.index()] {
            self.dirty[word as usize] |= bits;
        }
        Ok(())
    }

    /// Takes the next constraint to run. They take turns, so each sees many changes at once.
    #[inline(always)]
    pub fn next_dirty(&mut self) -> Option<usize> {
        let mut word = self.cursor / 64;
        let mut bits = self.dirty.get(word).map_or(0, |bits| bits & u64::MAX << (self.cursor % 64));
        if bits == 0 {
            let later = word + 1..self.dirty.len();
            word = later.chain(0..(word + 1).min(self.dirty.len())).find(|&word| self.dirty[word] != 0)?;
            bits = self.dirty[word];
        }
        self.dirty[word] &= !(bits & bits.wrapping_neg());
        self.cursor = word * 64 + bits.trailing_zeros() as usize + 1;
        Some(self.cursor - 1)
    }

    /// A point to come back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The candidates as they were at a mark.
    pub fn as_at(&self, mark: usize) -> Vec<M> {
        let mut candidates = self.candidates.clone();
        for &(variable, old) in self.trail[mark..].iter().rev() {
            candidates[variable.index()] = old;
        }
        candidates
    }

    /// Goes back to a mark that was taken with nothing left to propagate.
    #[inline(always)]
    pub fn undo(&mut self, mark: usize) {
        for (variable, old) in self.trail.drain(mark..).rev() {
            self.candidates[variable.index()] = old;
        }
        self.placed.clear();
        self.dirty.fill(0);
    }
}

/// The store as one constraint sees it.
pub struct Scoped<'a, 'p, M> {
    store: &'a mut Store<'p, M>,
    scope: &'a [Variable],
    locks: &'a [Lock],
}

impl<'a, 'p, M> Scoped<'a, 'p, M> {
    #[inline(always)]
    pub fn new(store: &'a mut Store<'p, M>, constraint: &'a Narrower) -> Self {
        Self { store, scope: &constraint.scope, locks: &constraint.locks }
    }
}

impl<M: Mask> Domains for Scoped<'_, '_, M> {
    type Mask = M;

    #[inline(always)]
    fn places(&self) -> usize {
        self.scope.len()
    }

    #[inline(always)]
    fn get(&self, place: usize) -> M {
        self.store.get(self.scope[place])
    }

    #[inline(always)]
    fn keep(&mut self, place: usize, allowed: M) -> Narrowed {
        self.store.keep(self.scope[place], allowed)
    }

    #[inline(always)]
    fn wants_required(&self) -> bool {
        !self.locks.is_empty()
    }

    #[inline(always)]
    fn require(&mut self, symbols: M) -> Narrowed {
        for Lock { unseen, outsiders } in self.locks {
            let locked = unseen.iter().fold(symbols, |locked, &variable| locked & !self.store.get(variable));
            if locked.any() {
                outsiders.iter().try_for_each(|&outsider| self.store.keep(outsider, !locked))?;
            }
        }
        Ok(())
    }
}
