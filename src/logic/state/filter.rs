//! Asks constraints what they leave of their cells' candidates, and why.

use rustc_hash::FxHashMap;

use super::constraint::Constraint;
use crate::board::{Cell, SymbolSet};
use crate::constraint::{Primitive, Scratch, Supports};
use crate::meter::Watch;

/// This many answers are remembered, which take about 10 MB.
const MOST_KNOWN: usize = 100_000;

/// What a question is charged for each cell, whether or not its answer is remembered.
const WORK_PER_CELL: u64 = 6;

/// A unit of work is so many of a primitive's steps.
const STEPS_PER_WORK: u64 = 2;

/// Making a transition of an automaton for some candidates takes this much.
const WORK_PER_EXPLORED: u64 = 4;

/// It remembers what automata have answered, since trials ask the same again and again.
#[derive(Default)]
pub struct Filter {
    /// By a primitive's number and its cells' candidates, end to end in one word: what is left of those, and what is required.
    known: FxHashMap<(u32, u128), (u128, Option<SymbolSet>)>,
    answer: Supports,
    scratch: Scratch,
    pub work: u64,
    /// Whether an answer that has to be worked out is charged for that too.
    charges_effort: bool,
    /// Once it has stopped, supports may hold too much. Those are not remembered.
    pub watch: Watch,
}

impl Filter {
    pub fn start(&mut self, watch: Watch) {
        (self.watch, self.work, self.charges_effort) = (watch, 0, false);
    }

    /// From now until the next start. It forgets its answers, so that the charge does not depend on earlier puzzles.
    pub fn charge_effort(&mut self) {
        if !std::mem::replace(&mut self.charges_effort, true) {
            self.known.clear();
        }
    }

    /// If the constraint cannot hold, every set is empty.
    pub fn supports(&mut self, constraint: &Constraint, candidates: impl Fn(Cell) -> SymbolSet) -> &Supports {
        let cells = &constraint.cells;
        self.work += WORK_PER_CELL * cells.len() as u64;
        self.answer.sets.clear();
        self.answer.sets.extend(cells.iter().map(|&cell| candidates(cell)));
        self.answer.required = constraint.primitive.shows_required().then_some(0);
        let fits_a_word = |width: &usize| width * cells.len() <= u128::BITS as usize;
        let Some(width) = constraint.primitive.automaton_symbols().filter(fits_a_word) else {
            self.narrow(constraint);
            return &self.answer;
        };
        let packed = |sets: &[SymbolSet]| sets.iter().rev().fold(0, |word, set| word << width | set);
        let key = (constraint.primitive.number, packed(&self.answer.sets));
        if let Some(&(mut word, required)) = self.known.get(&key) {
            for set in &mut self.answer.sets {
                *set &= word;
                word >>= width;
            }
            self.answer.required = required;
            return &self.answer;
        }
        self.narrow(constraint);
        if self.known.len() == MOST_KNOWN {
            self.known.clear();
        }
        if self.watch.stop().is_none() {
            self.known.insert(key, (packed(&self.answer.sets), self.answer.required));
        }
        &self.answer
    }

    /// What [`supports`](Self::supports) gave last.
    pub fn latest(&self) -> &Supports {
        &self.answer
    }

    fn narrow(&mut self, constraint: &Constraint) {
        let answer = &mut self.answer;
        let before = self.watch.steps();
        let form = constraint.primitive.form(&answer.sets, &self.watch);
        let explored = self.watch.steps() - before;
        let steps = form.steps(answer.sets.len());
        if self.charges_effort {
            self.work += WORK_PER_EXPLORED * explored + steps as u64 / STEPS_PER_WORK;
        }
        if self.watch.spend(steps).is_err() {
            return;
        }
        if answer.sets.contains(&0) || form.narrow(answer, &mut self.scratch).is_err() {
            answer.sets.fill(0);
            answer.required = None;
        }
    }

    /// The constraint cannot hold with `candidates`. For each cell, these are the symbols of `ceiling` whose absence is
    /// the reason.
    pub fn reason(
        &mut self,
        constraint: &Constraint,
        mut candidates: Vec<SymbolSet>,
        ceiling: &[SymbolSet],
    ) -> Vec<SymbolSet> {
        let form = constraint.primitive.form(ceiling, &self.watch);
        self.work += form.steps(candidates.len()) as u64 / STEPS_PER_WORK;
        // A weaker form, which a stopped watch may leave, need not fail.
        if self.watch.spend(form.steps(candidates.len())).is_ok() && !candidates.contains(&0) {
            form.relax(&mut candidates, ceiling, &mut self.scratch);
            debug_assert!(
                form.narrow(&mut Supports { sets: candidates.clone(), required: None }, &mut self.scratch)
                    .is_err(),
                "the reason is enough"
            );
        }
        ceiling.iter().zip(candidates).map(|(ceiling, harmless)| ceiling & !harmless).collect()
    }
}
