//! Builds a rule's automaton from the states that its cells can reach.
//!
//! A state is what the expressions can still tell apart: the totals, those of `sum`, `product`, `lowest`
//! and `highest` that are used, and the largest parts of `holds` that the letters so far decide.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::columns::{self, Column};
use super::statement::{Refusal, Statement};
use crate::constraint::{Automaton, DEAD, Layer};
use crate::limits;
use crate::meter::Watch;
use crate::model::expr::{Fault, Op, Term, Value, Var};

const FOLDS: [(Var, Op); 4] =
    [(Var::Sum, Op::Add), (Var::Product, Op::Multiply), (Var::Lowest, Op::Min), (Var::Highest, Op::Max)];

/// The most parts of `holds` that a state keeps, besides a word for their faults. Past it, the letters are kept.
const PARTS: usize = 8;

/// The last layer is kept for other clues if it has at most this many states.
const SHARED_STATES: usize = 2000;

/// What a transition costs besides its terms, chiefly to look its state up, counted in terms.
const OVERHEAD: usize = 16;
/// So many transitions are worked out together, whose columns stay in the processor's cache.
const BATCH: usize = 1024;

/// The states of one layer, as rows of numbers. A row starts with its key, and ends with some letters
/// that lead to it, which stand for all that do.
#[derive(Default)]
struct States {
    rows: Vec<i64>,
    width: usize,
    index: HashTable<u32>,
}

impl States {
    fn len(&self) -> usize {
        self.index.len()
    }

    fn row(&self, state: usize) -> &[i64] {
        &self.rows[state * self.width..][..self.width]
    }

    fn intern(&mut self, row: &[i64], key: usize) -> u32 {
        let Self { rows, width, index } = self;
        *width = row.len();
        let (fresh, known) = (index.len() as u32, &*rows);
        let key_of = |&state: &u32| &known[state as usize * row.len()..][..key];
        let same = |state: &u32| key_of(state).iter().zip(row).all(|(a, b)| a == b);
        let state = *index
            .entry(FxBuildHasher.hash_one(&row[..key]), same, |state| FxBuildHasher.hash_one(key_of(state)))
            .or_insert(fresh)
            .get();
        if state == fresh {
            rows.extend_from_slice(row);
        }
        state
    }
}

/// The layers that do not need `holds`: all, or all but the last if that is large or `last` is used. Rules
/// that differ only in a clue that `holds` alone uses share one.
pub struct Prefix {
    layers: Vec<Layer>,
    states: States,
}

pub struct Explorer<'s> {
    statement: &'s Statement<'s>,
    /// The terms of `holds` that must all be true.
    conjuncts: &'s [usize],
    folds: Vec<(Var, Op)>,
    /// For each term, how many cells decide it, or `usize::MAX` if it waits for the end.
    decided_by: Vec<usize>,
    /// The terms that the conjuncts depend on.
    used: Vec<bool>,
    letters: usize,
    /// For some states and every symbol: the counters and letters before the symbol, and after it; and an expression's
    /// terms.
    before: Vec<Column>,
    after: Vec<Column>,
    terms: Vec<Column>,
    /// Terms that may still be evaluated for the whole model.
    fuel: &'s mut usize,
    watch: &'s Watch,
    /// The most that one transition costs, in terms evaluated.
    cost: usize,
}

impl<'s> Explorer<'s> {
    pub fn new(
        statement: &'s Statement,
        conjuncts: &'s [usize],
        fuel: &'s mut usize,
        watch: &'s Watch,
    ) -> Self {
        let terms = statement.terms();
        let mut used = vec![false; terms.len()];
        for &conjunct in conjuncts {
            used[conjunct] = true;
        }
        // Operands come before their terms.
        for term in (0..terms.len()).rev() {
            for operand in terms[term].operands() {
                used[operand] |= used[term];
            }
        }
        let mut decided_by: Vec<usize> = Vec::new();
        for &term in terms {
            decided_by.push(match term {
                Term::Var(Var::Letter(letter)) => letter + 1,
                Term::Var(Var::Clue | Var::N | Var::Size) => 0,
                Term::Var(_) => usize::MAX,
                _ => term.operands().map(|operand| decided_by[operand]).max().unwrap_or(0),
            });
        }
        let uses = |var| terms.iter().zip(&used).any(|(&term, &used)| used && term == Term::Var(var));
        let folds = FOLDS.into_iter().filter(|&(var, _)| uses(var)).collect();
        let letters = (0..8).rfind(|&letter| uses(Var::Letter(letter))).map_or(0, |letter| letter + 1);
        let cost = OVERHEAD + statement.step_terms() + terms.len();
        Self {
            statement,
            conjuncts,
            folds,
            decided_by,
            used,
            letters,
            before: Vec::new(),
            after: Vec::new(),
            terms: Vec::new(),
            fuel,
            watch,
            cost,
        }
    }

    /// Whether the states before the last cell depend on the clue.
    pub fn prefix_needs_clue(&self) -> bool {
        self.letters > 0
            || self.statement.totals.iter().any(|total| total.step.vars().any(|var| var == Var::Clue))
    }

    fn counters(&self) -> usize {
        self.statement.totals.len() + self.folds.len()
    }

    /// Sets a column to that of a name, where `row` has the counters and letters and the cell at `place` is read.
    fn read(&self, var: Var, row: &[Column], place: usize, column: &mut Column) {
        let fold = self.folds.iter().position(|&(fold, _)| fold == var);
        match (var, fold) {
            (Var::Letter(letter), _) if letter < self.letters => column.set(&row[self.counters() + letter]),
            (Var::Total(total), _) => column.set(&row[total]),
            (Var::X | Var::Last, _) => column.set_by_symbol(self.statement.values),
            (Var::I, _) => column.set_constant(place as i64 + 1),
            (Var::Clue | Var::N | Var::Size, _) => column.set_constant(self.statement.constant(var)),
            (_, Some(fold)) => column.set(&row[self.statement.totals.len() + fold]),
            _ => column.set_constant(0),
        }
    }

    fn batches(&self, states: &States) -> impl Iterator<Item = Range<usize>> + use<> {
        let (count, size) = (states.len(), BATCH.div_ceil(self.statement.values.len()));
        (0..count).step_by(size).map(move |first| first..count.min(first + size))
    }

    /// Puts some states in `before`.
    fn load(&mut self, states: &States, batch: Range<usize>) {
        let counters = self.counters();
        self.before.resize_with(counters + self.letters, Column::default);
        for (slot, column) in self.before.iter_mut().enumerate() {
            let at = if slot < counters { slot } else { states.width - self.letters + (slot - counters) };
            column.set_by_state(batch.clone().map(|state| states.row(state)[at]));
        }
    }

    /// Puts in `after` what follows some states when the cell at `place` is read.
    fn step(&mut self, states: &States, batch: Range<usize>, place: usize) -> Result<(), Refusal> {
        self.watch.spend(batch.len() * self.statement.values.len() * self.cost)?;
        self.load(states, batch);
        let (mut after, mut terms) = (std::mem::take(&mut self.after), std::mem::take(&mut self.terms));
        after.resize_with(self.before.len(), Column::default);
        let mut x = Column::default();
        x.set_by_symbol(self.statement.values);
        let totals = self.statement.totals;
        for (slot, column) in after.iter_mut().enumerate() {
            if let Some(total) = totals.get(slot) {
                columns::evaluate(&total.step, &mut terms, |var, own| {
                    self.read(var, &self.before, place, own)
                });
                std::mem::swap(column, &mut terms[total.step.root()]);
            } else if let Some(&(_, op)) = self.folds.get(slot - totals.len()) {
                if place == 0 { column.set(&x) } else { column.apply(op, &self.before[slot], &x) }
            } else {
                column.set(if slot - self.counters() == place { &x } else { &self.before[slot] });
            }
        }
        (self.after, self.terms) = (after, terms);
        Ok(())
    }

    /// Writes the counters that a state of the batch and a symbol lead to, and says whether they have values.
    #[inline(always)]
    fn write_counters(&self, state: usize, symbol: usize, counters: &mut [i64]) -> Result<bool, Refusal> {
        for (slot, column) in counters.iter_mut().zip(&self.after) {
            match column.get(state, symbol) {
                Ok(value) => *slot = value,
                Err(fault) => return survived(Err(fault)),
            }
        }
        Ok(true)
    }

    /// Puts in `terms` those of `holds`, for the counters and letters in `after`.
    fn evaluate_holds(&mut self, place: usize) {
        let mut terms = std::mem::take(&mut self.terms);
        if let Some(holds) = self.statement.holds {
            columns::evaluate(holds, &mut terms, |var, own| self.read(var, &self.after, place, own));
        }
        self.terms = terms;
    }

    /// The largest used terms that the first `cells` cells decide, constants aside.
    fn parts(&self, cells: usize) -> Vec<usize> {
        let terms = self.statement.terms();
        let waiting = (0..terms.len()).filter(|&term| self.used[term] && self.decided_by[term] > cells);
        let operands = waiting.flat_map(|term| terms[term].operands()).chain(self.conjuncts.iter().copied());
        operands.filter(|&term| (1..=cells).contains(&self.decided_by[term])).collect()
    }

    fn burn(&mut self, states: usize, with_holds: bool) -> Result<(), Refusal> {
        let each = if with_holds { self.cost } else { self.cost - self.statement.terms().len() };
        *self.fuel = self
            .fuel
            .checked_sub((states * self.statement.values.len()).saturating_mul(each))
            .ok_or(Refusal::TooMuchWork)?;
        Ok(())
    }

    pub fn prefix(&mut self) -> Result<Prefix, Refusal> {
        let (values, counters) = (self.statement.values, self.counters());
        let mut start: Vec<i64> = self.statement.totals.iter().map(|total| total.start).collect();
        start.resize(counters + self.letters, 0);
        let mut states = States::default();
        states.intern(&start, 0);
        let (mut layers, mut room) = (Vec::new(), limits::TRANSITIONS - values.len());
        let mut parts = Vec::new();
        for place in 0..self.statement.cells {
            let uses_last = || self.statement.terms().contains(&Term::Var(Var::Last));
            if place + 1 == self.statement.cells
                && (states.len() > SHARED_STATES || self.letters > 0 || uses_last())
            {
                break;
            }
            if place < self.letters {
                parts = self.parts(place + 1);
            }
            let by_parts = (1..=PARTS).contains(&parts.len());
            let key = match parts.len() {
                0 => counters,
                count if by_parts => counters + count + 1,
                _ => counters + self.letters,
            };
            let mut row = vec![0; if by_parts { key } else { counters } + self.letters];
            self.burn(states.len(), by_parts)?;
            let (mut layer, mut next) =
                (Layer::with_capacity(states.len() * values.len()), States::default());
            for batch in self.batches(&states) {
                self.step(&states, batch.clone(), place)?;
                if by_parts {
                    self.evaluate_holds(place);
                }
                for (state, symbol) in pairs(batch.len(), values.len()) {
                    if !self.write_counters(state, symbol, &mut row[..counters])? {
                        layer.push(DEAD);
                        continue;
                    }
                    if by_parts {
                        let outcomes = parts.iter().map(|&part| self.terms[part].get(state, symbol));
                        row[key - 1] = pack_faults(outcomes.clone());
                        for (slot, outcome) in row[counters..].iter_mut().zip(outcomes) {
                            *slot = outcome.unwrap_or(0);
                        }
                    }
                    for (slot, letter) in row.iter_mut().rev().zip(self.after[counters..].iter().rev()) {
                        *slot = letter.get(state, symbol).unwrap_or(0);
                    }
                    layer.push(next.intern(&row, key));
                }
                if next.len() * values.len() > room && place + 1 < self.statement.cells
                    || next.rows.len() > 2 * limits::TRANSITIONS
                {
                    return Err(Refusal::TooManyTransitions);
                }
            }
            room = room.saturating_sub(next.len() * values.len());
            layers.push(layer);
            states = next;
        }
        Ok(Prefix { layers, states })
    }

    pub fn finish(&mut self, prefix: &Prefix) -> Result<Automaton, Refusal> {
        let (values, place) = (self.statement.values, self.statement.cells - 1);
        self.burn(
            prefix.states.len() + prefix.layers.iter().map(Vec::len).sum::<usize>() / (8 * values.len()),
            true,
        )?;
        let mut last = Layer::new();
        let mut counters = vec![0; self.counters()];
        let targets = prefix.layers.get(place);
        for batch in self.batches(&prefix.states) {
            if targets.is_some() {
                // These states come after the last cell, so no symbol is left to read.
                self.watch.spend(batch.len() * self.cost)?;
                self.load(&prefix.states, batch.clone());
                std::mem::swap(&mut self.before, &mut self.after);
            } else {
                self.step(&prefix.states, batch.clone(), place)?;
            }
            self.evaluate_holds(place);
            for (state, symbol) in pairs(batch.len(), if targets.is_some() { 1 } else { values.len() }) {
                let accepts =
                    self.write_counters(state, symbol, &mut counters)? && self.accepts(state, symbol)?;
                last.push(if accepts { 0 } else { DEAD });
            }
        }
        if let Some(targets) = targets {
            last = targets.iter().map(|&state| last.get(state as usize).copied().unwrap_or(DEAD)).collect();
        }
        Ok(Automaton::minimal(values.len(), prefix.layers[..place].iter().chain([&last])))
    }

    /// For a state of the batch and a symbol, once `holds` is evaluated.
    fn accepts(&self, state: usize, symbol: usize) -> Result<bool, Refusal> {
        let mut values = self.conjuncts.iter().map(|&term| self.terms[term].get(state, symbol));
        let verdict = values.find(|value| !value.is_ok_and(|value| value != 0));
        verdict.map_or(Ok(true), |value| survived(value.map(drop)).map(|_| false))
    }
}

/// Each state with each symbol, in the order of a layer.
fn pairs(states: usize, symbols: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..states).flat_map(move |state| (0..symbols).map(move |symbol| (state, symbol)))
}

/// A part that has failed has no value, and how it failed matters later. It has one of two faults or none, so each part
/// is a digit in base 3.
fn pack_faults(outcomes: impl Iterator<Item = Value>) -> i64 {
    let digits = outcomes.map(|outcome| outcome.map_or_else(|fault| 1 + fault as i64, |_| 0));
    digits.fold(0, |packed, digit| 3 * packed + digit)
}

/// An overflow refuses the rule. Any other fault only means that it does not hold.
fn survived(result: Result<(), Fault>) -> Result<bool, Refusal> {
    if result == Err(Fault::Overflow) { Err(Refusal::Overflow) } else { Ok(result.is_ok()) }
}
