//! What the player finds clashes by: a model's groups and rules, as JSON.
//!
//! The keys of saved progress are hashes of this very text, so a change to it loses players their games. A key
//! that the first release did not have is therefore left out wherever it says nothing.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::program::{Integer, Program};
use crate::board::Cell;
use crate::model::{Condition, Logic, Model, Rule};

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

        let mut logics = Logics::default();
        let rules: Vec<PlacedRule> = active().map(|rule| logics.place(model, rule, &[], false)).collect();
        Self { groups: written(&groups), rules: written(&rules), logics: written(&logics.programs) }
    }
}

/// Lists each logic once.
#[derive(Default)]
struct Logics<'m> {
    programs: Vec<Program>,
    places: FxHashMap<&'m Logic, usize>,
    /// All the rules of an entry share a condition, whose address is quicker to look up.
    by_condition: FxHashMap<*const Condition, usize>,
}

impl<'m> Logics<'m> {
    /// `outer` is the clue of the rule around an alternative.
    fn place(
        &mut self,
        model: &Model,
        rule: &'m Rule,
        outer: &[i64],
        is_alternative: bool,
    ) -> PlacedRule<'m> {
        let (condition, clues) = (&*rule.condition, rule.clues(outer));
        let logic = *self.by_condition.entry(condition).or_insert_with(|| {
            *self.places.entry(&condition.logic).or_insert_with(|| {
                self.programs.push(Program::new(&condition.logic));
                self.programs.len() - 1
            })
        });
        let alternatives = rule.choice.iter().flat_map(|choice| &choice.alternatives);
        let alternatives = alternatives
            .map(|rules| rules.iter().map(|inner| self.place(model, inner, clues, true)).collect());
        let integers = |numbers: &[i64]| numbers.iter().copied().map(Integer).collect();
        let has_bindings = !condition.logic.bindings.is_empty();
        PlacedRule {
            cells: Indices(rule.read()),
            clue: Integer(clues.first().copied().unwrap_or(0)),
            logic,
            clues: (clues.len() > 1 || condition.clues.is_some()).then(|| integers(clues)),
            ends: rule.parts.as_ref().map(|parts| &parts.ends[..]),
            bound: has_bindings
                .then(|| model.combinations(rule, clues).iter().map(|way| integers(way)).collect()),
            distinct: (is_alternative && condition.distinct).then_some(Indices(&rule.cells)),
            alternatives: alternatives.collect(),
        }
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

#[derive(Serialize)]
struct PlacedRule<'m> {
    /// Those that it reads.
    cells: Indices<'m>,
    clue: Integer,
    /// Its place among the board's logics.
    logic: usize,
    /// The clue, if it is a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    clues: Option<Vec<Integer>>,
    /// Where each of its parts ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    ends: Option<&'m [usize]>,
    /// Each way to give numbers to the names under `for`.
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Vec<Vec<Integer>>>,
    /// Those that must differ in an alternative. Any other rule has them among the groups.
    #[serde(skip_serializing_if = "Option::is_none")]
    distinct: Option<Indices<'m>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    alternatives: Vec<Vec<PlacedRule<'m>>>,
}
