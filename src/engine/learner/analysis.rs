//! Turns a failure into a clause.
//!
//! It starts from the absence of the symbols that the failed variable lacks. Going back along the trail, it replaces each
//! absence by its reason, until only one variable has absences from the latest level.

use super::literal::Literal;
use super::order::Order;
use super::propagation::State;
use super::reasons::Question;
use super::trail::{Cause, Change};
use crate::constraint::Mask;
use crate::meter::Watch;

/// Reasons of reasons are followed this far to show that an absence goes without saying.
const DEEPEST_REASON: usize = 24;
/// Adding a literal to the clause, or testing one, costs about this many steps.
const STEPS_PER_LITERAL: usize = 6;

#[derive(Default)]
pub struct Analysis<M> {
    /// For each variable, symbols that cannot all be absent.
    blamed: Vec<M>,
    /// The variables that have had any.
    involved: Vec<u32>,
    is_involved: Vec<bool>,
    /// How many have some from the latest level.
    recent: usize,
    /// For each variable, absences that follow from the blamed ones, and some that could not be shown to.
    implied: Vec<M>,
    unproved: Vec<M>,
    /// The variables that have either.
    tried: Vec<u32>,
    /// A bit for each level that has a blamed absence, wrapping round.
    levels: u64,
    question: Question,
    reason: Vec<Literal<M>>,
    steps: usize,
    /// The clause. Going back to `level` leaves its first literal open, and the second was the last to become false.
    pub clause: Vec<Literal<M>>,
    pub level: u32,
    pub glue: u32,
}

impl<M: Mask> Analysis<M> {
    pub fn new(variables: usize) -> Self {
        let nothing = vec![M::NONE; variables + 1];
        Self {
            is_involved: vec![false; nothing.len()],
            blamed: nothing.clone(),
            implied: nothing.clone(),
            unproved: nothing,
            ..Self::default()
        }
    }

    /// Learns from the trail's latest change, which is the search's `failure`th. `false` means that no guess is to blame.
    pub fn learn(&mut self, state: &mut State<M>, order: &mut Order, failure: u64, watch: &Watch) -> bool {
        let asserted = self.trace(state, order, failure, watch);
        if let Some(variable) = asserted {
            self.shorten(state, variable);
            self.write(state, variable);
        }
        for variable in self.involved.drain(..).chain(self.tried.drain(..)) {
            let index = variable as usize;
            (self.blamed[index], self.implied[index], self.unproved[index]) = (M::NONE, M::NONE, M::NONE);
            self.is_involved[index] = false;
        }
        let _ = watch.spend(std::mem::take(&mut self.steps));
        asserted.is_some()
    }

    fn literal(&self, variable: u32) -> Literal<M> {
        Literal::new(variable, self.blamed[variable as usize])
    }

    #[inline(always)]
    fn blame(&mut self, state: &State<M>, order: &mut Order, Literal { variable, symbols }: Literal<M>) {
        let index = variable as usize;
        let fresh = symbols & state.trail.root[index] & !self.blamed[index];
        if !fresh.any() {
            return;
        }
        debug_assert!(Literal::new(variable, fresh).is_false(&state.trail.candidates));
        if !std::mem::replace(&mut self.is_involved[index], true) {
            self.involved.push(variable);
            order.bump(variable);
        }
        let is_recent = |literal| state.trail.is_recent(literal);
        self.recent +=
            usize::from(is_recent(Literal::new(variable, fresh)) && !is_recent(self.literal(variable)));
        self.blamed[index] |= fresh;
    }

    /// Gives the one variable that is left on the latest level. `None` if there is none on any, or the watch stops.
    fn trace(&mut self, state: &mut State<M>, order: &mut Order, failure: u64, watch: &Watch) -> Option<u32> {
        self.recent = 0;
        let failed = state.trail.changes.last().filter(|change| change.level > 0)?.variable;
        self.blame(state, order, Literal::new(failed, !M::NONE));
        loop {
            if self.recent == 0 {
                let levels =
                    self.involved.iter().map(|&variable| state.trail.level_of(self.literal(variable)));
                let level = levels.max().filter(|&level| level > 0)?;
                state.trail.back_to(level);
                let is_recent = |&&variable: &&u32| state.trail.is_recent(self.literal(variable));
                self.recent = self.involved.iter().filter(is_recent).count();
            }
            let change = *state.trail.changes.last()?;
            let blamed = &mut self.blamed[change.variable as usize];
            let symbols = *blamed & change.removed();
            if symbols.any() && self.recent == 1 && change.after.any() {
                return Some(change.variable);
            }
            state.trail.undo();
            if !symbols.any() {
                continue;
            }
            *blamed &= !symbols;
            self.recent -= usize::from(!(*blamed & change.before_level).any());
            if let Cause::Clause(clause) = change.cause {
                state.clauses.mark_used(clause, failure);
            }
            let steps = state.reason(&change, symbols, &self.blamed, &mut self.question, &mut self.reason);
            watch.spend(steps + STEPS_PER_LITERAL * self.reason.len()).ok()?;
            for place in 0..self.reason.len() {
                self.blame(state, order, self.reason[place]);
            }
        }
    }

    /// Drops the absences that follow from the others (Sörensson and Biere, 2009).
    fn shorten(&mut self, state: &State<M>, asserted: u32) {
        self.levels = 0;
        for &variable in &self.involved {
            let blamed = self.blamed[variable as usize];
            self.implied[variable as usize] = blamed;
            for change in state.trail.history(variable).filter(|change| (change.removed() & blamed).any()) {
                self.levels |= 1 << (change.level % u64::BITS);
            }
        }
        for place in 0..self.involved.len() {
            let variable = self.involved[place];
            for change in state.trail.history(variable) {
                let symbols = change.removed() & self.blamed[variable as usize];
                let is_asserted = variable == asserted && change.level == state.trail.level();
                if symbols.any() && !is_asserted && self.follows(state, change, symbols, DEEPEST_REASON) {
                    self.blamed[variable as usize] &= !symbols;
                }
            }
        }
    }

    /// Whether a change's removal of some symbols follows from the blamed absences before it.
    fn follows(&mut self, state: &State<M>, change: &Change<M>, symbols: M, depth: usize) -> bool {
        let is_in_reach = depth > 0 && self.levels >> (change.level % u64::BITS) & 1 == 1;
        is_in_reach
            && state.fixed_reason(change, symbols, |literal| self.is_implied(state, literal, depth - 1))
                == Some(true)
    }

    #[inline(always)]
    fn is_implied(
        &mut self,
        state: &State<M>,
        Literal { variable, symbols }: Literal<M>,
        depth: usize,
    ) -> bool {
        let index = variable as usize;
        let doubtful = symbols & state.trail.root[index] & !self.implied[index];
        self.steps += STEPS_PER_LITERAL;
        if !doubtful.any() || (doubtful & self.unproved[index]).any() {
            return !doubtful.any();
        }
        self.tried.push(variable);
        state.trail.history(variable).all(|change| {
            let symbols = change.removed() & doubtful;
            let follows = !symbols.any() || self.follows(state, change, symbols, depth);
            *if follows { &mut self.implied[index] } else { &mut self.unproved[index] } |= symbols;
            follows
        })
    }

    fn write(&mut self, state: &State<M>, asserted: u32) {
        self.clause.clear();
        self.clause.push(self.literal(asserted));
        (self.level, self.levels) = (0, 0);
        for &variable in self.involved.iter().filter(|&&variable| variable != asserted) {
            let literal = self.literal(variable);
            if literal.symbols.any() {
                let (level, place) = (state.trail.level_of(literal), self.clause.len());
                self.clause.push(literal);
                self.levels |= 1 << (level % u64::BITS);
                if level > self.level {
                    self.level = level;
                    self.clause.swap(1, place);
                }
            }
        }
        self.glue = 1 + self.levels.count_ones();
    }
}
