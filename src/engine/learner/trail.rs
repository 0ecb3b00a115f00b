//! The candidates, and every change to them with its cause.

use super::literal::Literal;
use crate::constraint::{Conflict, Mask, Narrowed};

/// Stands for no change.
const NEVER: u32 = u32::MAX;

/// What removed some candidates. Each number is a place in one of the search's lists.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Guess,
    /// This variable was left with the symbol.
    Peer(u32),
    /// The symbol that is left has no other place in the house.
    House(u32),
    Link(u32),
    Clause(u32),
    Constraint(u32),
    /// The constraint cannot hold, so its guard is false.
    Refuted(u32),
    /// So many of the noted literals, from the first number on, are all false.
    Noted(u32, u32),
}

#[derive(Clone, Copy)]
pub struct Change<M> {
    pub variable: u32,
    pub before: M,
    pub after: M,
    /// The candidates before the variable's first change on this level.
    pub before_level: M,
    pub level: u32,
    /// The variable's change before this one.
    previous: u32,
    pub cause: Cause,
}

impl<M: Mask> Change<M> {
    #[inline(always)]
    pub fn removed(&self) -> M {
        self.before & !self.after
    }
}

/// Where a level starts among the changes and the notes.
#[derive(Clone, Copy)]
struct Start {
    changes: usize,
    notes: usize,
}

#[derive(Default)]
pub struct Trail<M> {
    pub candidates: Vec<M>,
    /// The candidates before any guess. No reason needs to mention a symbol that is not among them.
    pub root: Vec<M>,
    /// Each variable's candidates when its changes were last propagated.
    pub propagated: Vec<M>,
    /// The symbol that each variable was last left with.
    pub phases: Vec<M>,
    pub changes: Vec<Change<M>>,
    /// Reasons that were worked out along with their removals.
    pub notes: Vec<Literal<M>>,
    /// Each variable's latest change.
    latest: Vec<u32>,
    /// One for each guess.
    starts: Vec<Start>,
}

impl<M: Mask> Trail<M> {
    /// After these variables comes one more, which a failure empties if it empties no other.
    pub fn reset(&mut self, candidates: &[M]) {
        candidates.clone_into(&mut self.candidates);
        self.candidates.push(M::only(0));
        self.root.clone_from(&self.candidates);
        self.propagated.clone_from(&self.candidates);
        self.phases.clear();
        self.phases.resize(self.candidates.len(), M::NONE);
        self.latest.clear();
        self.latest.resize(self.candidates.len(), NEVER);
        self.changes.clear();
        self.notes.clear();
        self.starts.clear();
    }

    #[inline(always)]
    pub fn get(&self, variable: u32) -> M {
        self.candidates[variable as usize]
    }

    /// How many guesses stand.
    #[inline(always)]
    pub fn level(&self) -> u32 {
        self.starts.len() as u32
    }

    /// Leaves a variable only the candidates that are also in `allowed`. If none is left, that is a change too.
    #[inline(always)]
    pub fn keep(&mut self, variable: u32, allowed: M, cause: Cause) -> Narrowed {
        if (self.get(variable) & !allowed).any() { self.change(variable, allowed, cause) } else { Ok(()) }
    }

    fn change(&mut self, variable: u32, allowed: M, cause: Cause) -> Narrowed {
        let (index, level) = (variable as usize, self.level());
        let (before, previous) = (self.candidates[index], self.latest[index]);
        let after = before & allowed;
        let on_this_level = self.changes.get(previous as usize).filter(|change| change.level == level);
        let before_level = on_this_level.map_or(before, |change| change.before_level);
        self.latest[index] = self.changes.len() as u32;
        self.changes.push(Change { variable, before, after, before_level, level, previous, cause });
        self.candidates[index] = after;
        if level == 0 {
            self.root[index] = after;
        }
        if after.any() { Ok(()) } else { Err(Conflict) }
    }

    pub fn fail(&mut self, cause: Cause) -> Narrowed {
        self.change(self.candidates.len() as u32 - 1, M::NONE, cause)
    }

    /// Whether the latest change left a variable with nothing.
    pub fn has_failed(&self) -> bool {
        self.changes.last().is_some_and(|change| !change.after.any())
    }

    /// The cause that these literals are all false.
    pub fn note(&mut self, literals: impl IntoIterator<Item = Literal<M>>) -> Cause {
        let first = self.notes.len();
        self.notes.extend(literals);
        Cause::Noted(first as u32, (self.notes.len() - first) as u32)
    }

    pub fn guess(&mut self, Literal { variable, symbols }: Literal<M>) {
        self.starts.push(Start { changes: self.changes.len(), notes: self.notes.len() });
        let guessed = self.change(variable, symbols, Cause::Guess);
        debug_assert!(guessed.is_ok());
    }

    /// Undoes the latest change.
    #[inline(always)]
    pub fn undo(&mut self) {
        let Some(change) = self.changes.pop() else { return };
        let index = change.variable as usize;
        if change.after.if_single().any() {
            self.phases[index] = change.after;
        }
        self.candidates[index] = change.before;
        self.propagated[index] = change.before;
        self.latest[index] = change.previous;
    }

    /// Undoes all but so many guesses.
    pub fn back_to(&mut self, level: u32) {
        let Some(&start) = self.starts.get(level as usize) else { return };
        while self.changes.len() > start.changes {
            self.undo();
        }
        self.notes.truncate(start.notes);
        self.starts.truncate(level as usize);
    }

    /// A variable's changes, the latest first.
    #[inline(always)]
    pub fn history(&self, variable: u32) -> impl Iterator<Item = &Change<M>> {
        let latest = self.changes.get(self.latest[variable as usize] as usize);
        std::iter::successors(latest, |change| self.changes.get(change.previous as usize))
    }

    /// The level on which a false literal became so.
    #[inline(always)]
    pub fn level_of(&self, literal: Literal<M>) -> u32 {
        let mut history = self.history(literal.variable);
        history.find(|change| (change.before & literal.symbols).any()).map_or(0, |change| change.level)
    }

    /// Whether a false literal became so on the latest level.
    #[inline(always)]
    pub fn is_recent(&self, literal: Literal<M>) -> bool {
        let latest = self.history(literal.variable).next();
        latest.is_some_and(|change| {
            change.level == self.level() && (change.before_level & literal.symbols).any()
        })
    }
}
