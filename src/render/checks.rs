//! What the player finds clashes by: a model's groups and rules, as JSON.
//!
//! The keys of saved progress are hashes of this very text, so a change to it loses players their games.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use crate::board::Cell;
use crate::model::expr::{Expr, Term, Var};
use crate::model::{Logic, Model};

#[derive(Serialize)]
pub struct Checks {
    groups: Box<RawValue>,
    rules: Box<RawValue>,
    logics: Box<RawValue>,
}

impl Checks {
    pub fn new(model: &Model) -> Self {
        let active = || model.rules.iter().filter(|rule| rule.is_active());
        let distinct = active().filter(|rule| rule.condition.distinct).map(|rule| &rule.cells);
        let groups = model.groups.iter().map(|group| &group.cells).chain(distinct);
        let groups: Vec<Indices> = groups.map(|cells| Indices(cells)).collect();

        // Each logic is listed once. All the rules of an entry have the same.
        let (mut logics, mut places) = (Vec::new(), FxHashMap::default());
        let mut by_entry = FxHashMap::default();
        let mut rules = Vec::new();
        for rule in active() {
            let logic = *by_entry.entry(rule.entry).or_insert_with(|| {
                *places.entry(&rule.condition.logic).or_insert_with(|| {
                    logics.push(Program::new(&rule.condition.logic));
                    logics.len() - 1
                })
            });
            rules.push(PlacedRule { cells: Indices(&rule.cells), clue: Integer(rule.clue()), logic });
        }
        Self { groups: written(&groups), rules: written(&rules), logics: written(&logics) }
    }
}

impl Hash for Checks {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        [self.groups.get(), self.rules.get(), self.logics.get()].hash(hasher);
    }
}

fn written(list: &impl Serialize) -> Box<RawValue> {
    to_raw_value(list).expect("the keys are strings")
}

struct Indices<'m>(&'m [Cell]);

impl Serialize for Indices<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|cell| cell.index()))
    }
}

/// It is written as a string, since JSON's numbers are not 64 bits wide.
struct Integer(i64);

impl Serialize for Integer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[derive(Serialize)]
struct PlacedRule<'m> {
    cells: Indices<'m>,
    clue: Integer,
    /// Its place among the board's logics.
    logic: usize,
}

/// A [`Logic`] as the player runs it.
#[derive(Serialize)]
struct Program {
    along: Option<Vec<Instruction>>,
    holds: Option<Vec<Instruction>>,
    /// How many cells `along` looks at.
    run: Option<usize>,
    totals: Vec<RunningTotal>,
}

#[derive(Serialize)]
struct RunningTotal {
    start: Integer,
    step: Vec<Instruction>,
}

impl Program {
    fn new(Logic { along, totals, holds, .. }: &Logic) -> Self {
        let totals = totals.iter();
        let totals =
            totals.map(|total| RunningTotal { start: Integer(total.start), step: instructions(&total.step) });
        Self {
            along: along.as_ref().map(instructions),
            holds: holds.as_ref().map(instructions),
            run: along.as_ref().map(Expr::letters),
            totals: totals.collect(),
        }
    }
}

/// A term, as a list of its name and its operands.
struct Instruction(Term);

fn instructions(expression: &Expr) -> Vec<Instruction> {
    expression.terms.iter().copied().map(Instruction).collect()
}

impl Serialize for Instruction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Term::Number(number) => ("Number", Integer(number)).serialize(serializer),
            Term::Var(Var::Letter(place)) => ("Letter", place).serialize(serializer),
            Term::Var(Var::Total(place)) => ("Total", place).serialize(serializer),
            Term::Var(var) => ("Var", format!("{var:?}")).serialize(serializer),
            Term::Abs(a) => ("Abs", a).serialize(serializer),
            Term::Binary(op, a, b) => (format!("{op:?}"), a, b).serialize(serializer),
            Term::If(test, a, b) => ("If", test, a, b).serialize(serializer),
        }
    }
}
