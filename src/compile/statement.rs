//! The unit that is compiled, and why one may be refused.

use crate::error::InputError;
use crate::limits;
use crate::meter::{Stop, Watch};
use crate::model::Total;
use crate::model::expr::{Expr, Term, Var};

/// What a rule says of a run of cells: its totals and `holds`, or one run of its `along`.
#[derive(Clone, Copy)]
pub struct Statement<'m> {
    pub totals: &'m [Total],
    pub holds: Option<&'m Expr>,
    pub cells: usize,
    /// The number of cells in the whole rule.
    pub n: usize,
    pub clue: i64,
    pub values: &'m [i64],
}

impl Statement<'_> {
    pub fn terms(&self) -> &[Term] {
        self.holds.map_or(&[], |holds| &holds.terms)
    }

    /// How many terms the steps of all its totals have.
    pub fn step_terms(&self) -> usize {
        self.totals.iter().map(|total| total.step.terms.len()).sum()
    }

    pub fn constant(&self, var: Var) -> i64 {
        match var {
            Var::N => self.n as i64,
            Var::Size => self.values.len() as i64,
            _ => self.clue,
        }
    }
}

/// How hard to try for automata.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effort {
    /// For about as long as a puzzle takes to solve without them.
    Quick,
    Full,
}

/// The steps that may still be spent on one model.
pub struct Fuel<'w> {
    pub steps: usize,
    pub watch: &'w Watch,
}

impl Fuel<'_> {
    /// For so many operands or values of terms that were built.
    pub fn burn_terms(&mut self, work: usize) -> Result<(), Refusal> {
        /// Each is hashed and stored, where a step is one operation of an expression.
        const STEPS_PER_UNIT: usize = 8;
        let steps = work.saturating_mul(STEPS_PER_UNIT);
        self.steps = self.steps.checked_sub(steps).ok_or(Refusal::TooMuchWork)?;
        Ok(self.watch.spend(steps)?)
    }
}

pub enum Refusal {
    Overflow,
    TooManyTransitions,
    /// Of a pattern, written out over its cells.
    TooManyMoves,
    TooManyEntries,
    /// The rules so far have used up the model's fuel.
    TooMuchWork,
    Stopped(Stop),
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Refusal {
    /// The rule's mistake, unless the watch stopped the work and the rule is not to blame.
    pub fn into_error(self) -> Result<InputError, Stop> {
        let smaller = "split the rule, or keep less in its totals: cap them with `min`, or keep only a remainder with `%`";
        match self {
            Self::Overflow => {
                Ok(InputError::new("the rule overflows 64-bit integers for some values", smaller))
            }
            Self::TooManyTransitions => Ok(limits::too_many_transitions(smaller)),
            Self::TooManyMoves => Ok(InputError::limit(
                "moves of one pattern over all its cells",
                "5 million",
                "use a shorter pattern, or fewer cells",
            )),
            Self::TooMuchWork => {
                Ok(InputError::limit("steps to compile all the rules", "400 million", smaller))
            }
            Self::TooManyEntries => Ok(limits::too_many_entries()),
            Self::Stopped(stop) => Err(stop),
        }
    }
}
