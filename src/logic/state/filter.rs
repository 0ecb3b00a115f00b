//! Asks constraints what they leave of their cells' candidates, and why.

use rustc_hash::FxHashMap;

use super::constraint::Constraint;
use crate::board::{Cell, SymbolSet};
use crate::constraint::{Primitive, Scratch, Supports};
use crate::meter::Watch;

/// Answers for up to this many cells are remembered, and this many of them, which take at most 40 MB.
const LONGEST_KNOWN: usize = 16;
const MOST_KNOWN: usize = 1 << 16;

/// What a question is charged for each cell, whether or not its answer is remembered.
const WORK_PER_CELL: u64 = 4;

/// It remembers what automata have answered, since trials ask the same again and again.
#[derive(Default)]
pub struct Filter {
    /// By the candidates, and then the constraint's number.
    known: FxHashMap<Vec<SymbolSet>, Supports>,
    key: Vec<SymbolSet>,
    answer: Supports,
    scratch: Scratch,
    pub work: u64,
    /// Once it has stopped, supports may hold too much. Those are not remembered.
    pub watch: Watch,
}

impl Filter {
    /// `index` is the constraint's number. If it cannot hold, every set is empty.
    pub fn supports(
        &mut self,
        index: usize,
        constraint: &Constraint,
        candidates: impl Fn(Cell) -> SymbolSet,
    ) -> &Supports {
        let cells = &constraint.cells;
        self.work += WORK_PER_CELL * cells.len() as u64;
        self.answer.sets.clear();
        self.answer.sets.extend(cells.iter().map(|&cell| candidates(cell)));
        self.answer.required = constraint.primitive.shows_required().then_some(0);
        if !constraint.primitive.is_slow() || cells.len() > LONGEST_KNOWN {
            self.narrow(constraint);
            return &self.answer;
        }
        self.key.clone_from(&self.answer.sets);
        self.key.push(index as SymbolSet);
        if !self.known.contains_key(&self.key) {
            self.narrow(constraint);
            if self.watch.stop().is_some() {
                return &self.answer;
            } else if self.known.len() == MOST_KNOWN {
                self.known.clear();
            }
            self.known.insert(self.key.clone(), self.answer.clone());
        }
        &self.known[&self.key]
    }

    fn narrow(&mut self, constraint: &Constraint) {
        let answer = &mut self.answer;
        let form = constraint.primitive.form(&answer.sets, &self.watch);
        if self.watch.spend(form.steps(answer.sets.len())).is_err() {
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
