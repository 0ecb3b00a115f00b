//! Clauses, each watched by two of its literals.

use super::literal::Literal;
use super::trail::{Cause, Trail};
use crate::constraint::{Mask, Narrowed};

/// A clause whose literals became false on no more levels than this is never dropped (Audemard and Simon, 2009).
const LASTING_GLUE: u32 = 2;

#[derive(Clone, Copy)]
struct Clause {
    first: u32,
    length: u32,
    /// On how many levels its literals became false. It is 0 for the problem's own, and for one that rules out a solution.
    glue: u32,
    /// The latest failure that it had a part in.
    used: u64,
}

/// One of a clause's first two literals, in the list of its variable.
#[derive(Clone, Copy)]
struct Watcher<M> {
    symbols: M,
    clause: u32,
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal<M>,
}

#[derive(Default)]
pub struct Clauses<M> {
    clauses: Vec<Clause>,
    /// Those of all clauses, end to end. No variable comes twice in one.
    literals: Vec<Literal<M>>,
    watchers: Vec<Vec<Watcher<M>>>,
    /// How many may be dropped.
    droppable: usize,
    /// Watchers and literals that have been read.
    pub steps: usize,
}

impl<M: Mask> Clauses<M> {
    pub fn reset(&mut self, variables: usize) {
        self.clauses.clear();
        self.literals.clear();
        self.watchers.resize_with(variables, Vec::new);
        self.watchers.iter_mut().for_each(Vec::clear);
        (self.droppable, self.steps) = (0, 0);
    }

    pub fn droppable(&self) -> usize {
        self.droppable
    }

    pub fn size(&self) -> usize {
        self.literals.len()
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> &[Literal<M>] {
        let Clause { first, length, .. } = self.clauses[number as usize];
        &self.literals[first as usize..][..length as usize]
    }

    pub fn mark_used(&mut self, number: u32, failure: u64) {
        self.clauses[number as usize].used = failure;
    }

    /// It has two literals or more, and the first two are the last to have become false, if they are.
    pub fn add(&mut self, literals: &[Literal<M>], glue: u32, failure: u64) -> u32 {
        let number = self.clauses.len() as u32;
        let (first, length) = (self.literals.len() as u32, literals.len() as u32);
        self.clauses.push(Clause { first, length, glue, used: failure });
        self.literals.extend_from_slice(literals);
        self.droppable += usize::from(glue > LASTING_GLUE);
        for (own, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watchers[own.variable as usize].push(Watcher {
                symbols: own.symbols,
                clause: number,
                blocker,
            });
        }
        number
    }

    /// Visits the clauses that watch a literal of the variable which was not false with `before`, and is now.
    #[inline]
    pub fn propagate(&mut self, variable: u32, before: M, trail: &mut Trail<M>) -> Narrowed {
        let now = trail.get(variable);
        let mut watchers = std::mem::take(&mut self.watchers[variable as usize]);
        self.steps += watchers.len() / 2;
        let (mut next, mut result) = (0, Ok(()));
        let has_fallen =
            |watcher: &Watcher<M>| !(watcher.symbols & now).any() & (watcher.symbols & before).any();
        while let Some(skipped) = watchers[next..].iter().position(has_fallen) {
            next += skipped;
            if !watchers[next].blocker.is_true(&trail.candidates) {
                if self.rewatch(variable, &mut watchers[next], &trail.candidates) {
                    watchers.swap_remove(next);
                    continue;
                }
                let Watcher { clause, blocker, .. } = watchers[next];
                result = trail.keep(blocker.variable, blocker.symbols, Cause::Clause(clause));
                if result.is_err() {
                    break;
                }
            }
            next += 1;
        }
        self.watchers[variable as usize] = watchers;
        result
    }

    /// Whether another literal now watches the clause. If not, the blocker is the only one that may be true.
    #[inline(always)]
    fn rewatch(&mut self, variable: u32, watcher: &mut Watcher<M>, candidates: &[M]) -> bool {
        /// Reading a clause is mostly a wait for memory.
        const STEPS_PER_VISIT: usize = 12;
        let Clause { first, length, .. } = self.clauses[watcher.clause as usize];
        let literals = &mut self.literals[first as usize..][..length as usize];
        if literals[0].variable == variable {
            literals.swap(0, 1);
        }
        watcher.blocker = literals[0];
        self.steps += STEPS_PER_VISIT;
        if literals[0].is_true(candidates) {
            return false;
        }
        let found = literals[2..].iter().position(|literal| !literal.is_false(candidates));
        self.steps += found.unwrap_or(literals.len());
        let Some(found) = found else { return false };
        literals.swap(1, 2 + found);
        let Literal { variable, symbols } = literals[1];
        self.watchers[variable as usize].push(Watcher { symbols, ..*watcher });
        true
    }

    /// Drops the less useful half of those that may go, and what `root` has settled. No guess may stand, and all must
    /// have been propagated.
    pub fn thin(&mut self, root: &[M]) {
        let worth = |clause: &Clause| (clause.used, std::cmp::Reverse(clause.glue));
        let mut worths: Vec<_> =
            self.clauses.iter().filter(|clause| clause.glue > LASTING_GLUE).map(worth).collect();
        worths.sort_unstable();
        let middle = worths.get(worths.len() / 2).copied();
        let (clauses, literals) = (std::mem::take(&mut self.clauses), std::mem::take(&mut self.literals));
        let steps = self.steps + literals.len();
        self.reset(root.len());
        self.steps = steps;
        let mut open = Vec::new();
        for clause in clauses {
            let own = &literals[clause.first as usize..][..clause.length as usize];
            let is_wanted = clause.glue <= LASTING_GLUE || Some(worth(&clause)) > middle;
            if is_wanted && !own.iter().any(|literal| literal.is_true(root)) {
                open.clear();
                open.extend(own.iter().filter(|literal| !literal.is_false(root)));
                self.add(&open, clause.glue, clause.used);
            }
        }
    }
}
