//! Makes a [`Rule`] of each entry of a spec's rules, for each place where it applies.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::cells::{Listed, Repeats};
use super::condition::{self, Resolved};
use super::places::{self, Placer};
use super::{fit, layers};
use crate::board::Cell;
use crate::error::InputError;
use crate::limits;
use crate::model::data::Model;
use crate::model::expr::Var;
use crate::model::parts::{Choice, Condition, Rule, RuleOrigin};
use crate::spec::read::kinds::Kinds;
use crate::spec::{ClueSpec, ConditionSpec, Located, Placement, RuleSpec, Spec, View};

/// The model has its board, its layers and its groups.
pub fn all(model: &Model, spec: &Spec) -> Result<Arc<[Rule]>, InputError> {
    let kinds = Kinds::new(&spec.definitions);
    for (number, definition) in spec.definitions.iter().enumerate() {
        let checked = condition::check_kind(&definition.name, &kinds, &model.values);
        checked
            .map_err(|error| definition.blame_unplaced(error).in_part(&format!("definitions[{number}]")))?;
    }
    let implied = layers::implied_rules(model, spec)?;
    let has_found_groups = spec.groups.iter().any(|entry| layers::named_by(&model.layout, entry).is_some());
    // Shapes that would be too many are refused before any is placed.
    let mut rehearsal = Placer::new(model, has_found_groups);
    for (number, entry) in (0..).zip(&spec.rules) {
        rehearsal.foresee(entry).map_err(|error| RuleOrigin::Entry(number).blame(error))?;
    }
    let mut builder =
        Builder { model, kinds, placer: Placer::new(model, has_found_groups), entry: 0, depth: 0 };
    let mut rules = Vec::new();
    for (number, entry) in (0..).zip(&spec.rules) {
        builder.entry = number;
        builder.add(entry, None, &mut rules).map_err(|error| RuleOrigin::Entry(number).blame(error))?;
    }
    drop_marked(&mut rules, &mut builder.placer)?;
    rules.extend(implied);
    Ok(rules.into())
}

/// What an alternative may take from the rule around it.
#[derive(Clone, Copy)]
struct Outer<'o> {
    place: Option<&'o Listed>,
    clue: ClueKind,
}

#[derive(Clone, Copy, PartialEq)]
enum ClueKind {
    Missing,
    Number,
    /// Of so many numbers.
    List(usize),
}

struct Builder<'m, 's> {
    model: &'m Model,
    kinds: Kinds<'s>,
    placer: Placer<'m>,
    /// The number of the spec's entry that is being built.
    entry: u32,
    /// How many rules lie around the one that is being built.
    depth: usize,
}

impl<'s> Builder<'_, 's> {
    /// Adds an entry's rule in each of its places.
    fn add(
        &mut self,
        entry: &'s Located<RuleSpec>,
        outer: Option<Outer>,
        rules: &mut Vec<Rule>,
    ) -> Result<(), InputError> {
        let blame = |error| entry.blame_unplaced(error);
        let resolved =
            condition::resolve(&entry.condition, &self.kinds, &self.model.values).map_err(blame)?;
        let clue = check_entry(entry, &resolved, outer).map_err(blame)?;
        let Resolved { mut condition, division, alternatives } = resolved;
        let is_unplaced = entry.placement == Placement::Unplaced;
        let places = match outer.and_then(|outer| outer.place).filter(|_| is_unplaced) {
            Some(place) => vec![place.clone()],
            None if is_unplaced && alternatives.is_some() && condition.says_nothing() => Vec::new(),
            None => {
                let repeats = if condition.distinct { Repeats::Refused } else { Repeats::Allowed };
                let places = self.placer.place(entry, repeats)?;
                condition.look.scope = places::scope(&entry.placement);
                condition.look.except = places.skipped;
                places.taken
            }
        };
        let condition = Arc::new(condition);
        let origin = entry.origin().cloned().map_or(RuleOrigin::Entry(self.entry), RuleOrigin::Written);
        let bare = Rule {
            cells: Vec::new(),
            parts: None,
            choice: None,
            clue: condition.clue,
            condition,
            entry: self.entry,
            origin,
        };
        if let Some(alternatives) = alternatives.filter(|_| is_unplaced && places.is_empty()) {
            let choice = self.choice(alternatives, Outer { place: None, clue }).map_err(blame)?;
            rules.push(Rule { cells: choice.cells.clone(), choice: Some(Arc::new(choice)), ..bare });
            return Ok(());
        }
        let layout = &self.model.layout;
        for place in places {
            let added = division.apply(layout, place, |(cells, parts)| {
                let mut rule = Rule { cells, parts: parts.map(Box::new), ..bare.clone() };
                self.spend_on(&rule, clue, outer.is_some())?;
                fit::check(self.model, &rule)?;
                if let Some(alternatives) = alternatives {
                    let ends = rule.parts.as_ref().map_or(Vec::new(), |parts| parts.ends.clone());
                    let place = Listed { cells: rule.read().to_vec(), ends };
                    rule.choice =
                        Some(Arc::new(self.choice(alternatives, Outer { place: Some(&place), clue })?));
                }
                rules.push(rule);
                Ok(())
            });
            added.map_err(blame)?;
        }
        Ok(())
    }

    /// Takes room for what a rule has beyond the cells that it was placed on.
    fn spend_on(&mut self, rule: &Rule, clue: ClueKind, is_alternative: bool) -> Result<(), InputError> {
        let clues = if let ClueKind::List(length) = clue { length } else { 1 };
        let combinations = self.model.combination_count(rule, clues);
        if combinations > limits::COMBINATIONS {
            return Err(limits::too_many_combinations());
        }
        let is_derived = rule.parts.is_some() || is_alternative || combinations > 1;
        let pairs = if rule.condition.logic.pairs.is_some() { rule.items().saturating_pow(2) / 2 } else { 0 };
        let cells = if is_derived { rule.read().len() } else { 0 };
        self.placer.spend_room(cells.saturating_add(pairs).saturating_mul(combinations))
    }

    /// `all` is a choice with one alternative.
    fn choice(
        &mut self,
        (entries, is_any): condition::Alternatives<'s>,
        outer: Outer,
    ) -> Result<Choice, InputError> {
        /// Working out what an alternative says costs about as much as placing this many cells.
        const CELLS_PER_ALTERNATIVE: usize = 32;
        self.depth += 1;
        if self.depth > limits::NESTING {
            let cure = "see that no kind is among its own alternatives";
            return Err(InputError::limit("nesting", limits::NESTING, cure));
        } else if entries.is_empty() {
            return Err(InputError::new("the list of rules is empty", "add one, or remove the key"));
        }
        let mut alternatives: Vec<Vec<Rule>> = Vec::new();
        for entry in entries {
            self.placer.spend_room(CELLS_PER_ALTERNATIVE)?;
            if is_any || alternatives.is_empty() {
                alternatives.push(Vec::new());
            }
            let latest = alternatives.len() - 1;
            self.add(entry, Some(outer), &mut alternatives[latest])?;
        }
        self.depth -= 1;
        let mut seen = FxHashSet::default();
        let reached = alternatives.iter().flatten().flat_map(Rule::reach);
        let cells: Vec<Cell> = reached.filter(|&cell| seen.insert(cell)).collect();
        if cells.is_empty() {
            return Err(InputError::new("the rule applies nowhere", "leave some place for its alternatives"));
        }
        Ok(Choice { alternatives, cells })
    }
}

/// Checks what does not depend on an entry's place. Gives the sort of clue that it has.
fn check_entry(entry: &RuleSpec, resolved: &Resolved, outer: Option<Outer>) -> Result<ClueKind, InputError> {
    let Resolved { condition, division, .. } = resolved;
    let kind = condition.name();
    let clue = match (&condition.clues, condition.clue) {
        (Some(clues), _) => ClueKind::List(clues.len()),
        (None, Some(_)) => ClueKind::Number,
        (None, None) => outer.map_or(ClueKind::Missing, |outer| outer.clue),
    };
    let is_open = condition.clue == Some(ClueSpec::Open);
    let wants_number = condition.logic.expressions().any(|expression| expression.mentions(Var::Clue));
    let (cause, cure) = if clue == ClueKind::Missing && condition.logic.uses_clue() {
        let cure =
            if wants_number { "add one, as in `clue: 10`" } else { "add one, as in `clue: [1, 4, 7]`" };
        (format!("the {kind} needs a clue"), cure)
    } else if matches!(clue, ClueKind::List(_)) && wants_number {
        (format!("the clue is a list, but the {kind} needs one number"), "write it like `clue: 10`")
    } else if has_no_keys(&entry.condition) {
        ("the rule says nothing".to_owned(), "add `holds`, `along`, `distinct: true` or a `kind`")
    } else if outer.is_some() && is_open {
        ("an alternative's own clue cannot be left open".to_owned(), "leave that of the rule around it open")
    } else if outer.is_some() && !condition.unless.is_empty() {
        ("an alternative cannot have `unless`".to_owned(), "list the places to skip under `except`")
    } else if condition.distinct && division.around.is_some() {
        (
            "`distinct` does not go with `around`".to_owned(),
            "write `holds: count(b, a) == 0`, or `different(b)`",
        )
    } else if is_open && division.around.is_some_and(|views| views.contains(&View::Outside)) {
        ("a rule that looks `outside` cannot leave its clue open".to_owned(), "give the clue")
    } else {
        return Ok(clue);
    };
    Err(InputError::new(cause, cure))
}

/// A mark alone is a decoration, and counts as saying something.
fn has_no_keys(condition: &ConditionSpec) -> bool {
    condition.kind.is_none() && condition.draw.is_none() && !condition::has_test(condition)
}

/// Drops each rule that lies on a run of cells of one of the kinds under its `unless`.
fn drop_marked(rules: &mut Vec<Rule>, placer: &mut Placer) -> Result<(), InputError> {
    if rules.iter().all(|rule| rule.condition.unless.is_empty()) {
        return Ok(());
    }
    let mut kept = Vec::new();
    for entry in rules.chunk_by(|a, b| a.entry == b.entry) {
        let Rule { condition, origin, .. } = &entry[0];
        if condition.unless.is_empty() {
            kept.extend_from_slice(entry);
            continue;
        }
        let lengths: FxHashSet<usize> = entry.iter().map(|rule| rule.cells.len()).collect();
        let is_mark = |rule: &&Rule| rule.condition.kinds.iter().any(|kind| condition.unless.contains(kind));
        let mut marked = FxHashSet::default();
        placer.spend_room(rules.len()).map_err(|error| origin.blame(error))?;
        for mark in rules.iter().filter(is_mark) {
            for run in lengths.iter().flat_map(|&length| mark.cells.windows(length)) {
                placer.spend_room(run.len()).map_err(|error| origin.blame(error))?;
                marked.insert(places::as_set(run.to_vec()));
            }
        }
        let (skipped, left): (Vec<&Rule>, Vec<&Rule>) =
            entry.iter().partition(|rule| marked.contains(&places::as_set(rule.cells.clone())));
        let mut condition = Condition::clone(condition);
        condition.look.except.extend(skipped.iter().map(|rule| places::as_set(rule.cells.clone())));
        condition.look.except.sort_unstable();
        let condition = Arc::new(condition);
        kept.extend(left.into_iter().map(|rule| Rule { condition: Arc::clone(&condition), ..rule.clone() }));
    }
    *rules = kept;
    Ok(())
}
