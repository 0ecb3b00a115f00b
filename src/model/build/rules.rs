//! Makes a [`Rule`] of each entry of a spec's rules, for each place where it applies.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Listed, Repeats};
use super::condition::{self, Resolved};
use super::division::{Divided, Division};
use super::entry::{self, ClueKind, KnownKinds};
use super::places::{self, Placer, Places};
use super::{fit, layers, unless};
use crate::board::{Cell, Layout};
use crate::error::InputError;
use crate::limits;
use crate::model::data::Model;
use crate::model::parts::{Choice, Condition, Rule, RuleOrigin};
use crate::model::random::Place;
use crate::spec::read::kinds::Kinds;
use crate::spec::{Located, Placement, RuleSpec, Spec};

/// The model has its board, its layers and its groups.
pub fn all(model: &Model, spec: &Spec) -> Result<Arc<[Rule]>, InputError> {
    let kinds = Kinds::new(&spec.definitions);
    for (number, definition) in spec.definitions.iter().enumerate() {
        let checked = condition::check_kind(&definition.name, &kinds, model);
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
    let mut builder = Builder::new(model, kinds, has_found_groups);
    let mut rules = Vec::new();
    for (number, entry) in (0..).zip(&spec.rules).filter(|(_, entry)| !entry.is_random()) {
        builder.entry = number;
        builder.said.clear();
        builder.add(entry, None, &mut rules).map_err(|error| RuleOrigin::Entry(number).blame(error))?;
    }
    unless::drop_marked(&mut rules, &mut builder.placer)?;
    rules.extend(implied);
    Ok(rules.into())
}

/// Puts a template's entries on any cells.
pub struct RuleMaker<'m>(Builder<'m, 'm>);

impl<'m> RuleMaker<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self(Builder::new(model, Kinds::new(&model.declared.definitions), false))
    }

    /// What an entry says.
    pub fn condition(&mut self, entry: &'m RuleSpec) -> Result<Arc<Condition>, InputError> {
        Ok(self.0.said(entry, None, None)?.condition)
    }

    /// One rule or, with `around`, one for each cell.
    pub fn rules(&mut self, entry: &'m Located<RuleSpec>, place: &Place) -> Result<Vec<Rule>, InputError> {
        let builder = &mut self.0;
        (builder.placer, builder.depth) = (Placer::new(builder.model, false), 0);
        let said = builder.said(entry, None, None)?;
        let taken = vec![Listed { cells: place.cells.clone(), ends: place.ends.clone() }];
        let mut rules = Vec::new();
        builder.add_in(entry, &said, None, Places { taken, skipped: Vec::new() }, &mut rules)?;
        Ok(rules)
    }
}

/// What an alternative may take from the rule around it.
#[derive(Clone, Copy)]
struct Outer<'o> {
    place: Option<&'o Listed>,
    clue: ClueKind,
}

/// What an entry says, ready for any place.
#[derive(Clone)]
struct Said<'s> {
    condition: Arc<Condition>,
    division: Division<'s>,
    alternatives: Option<condition::Alternatives<'s>>,
    clue: ClueKind,
    /// Whether it has no cells of its own, and only gathers its alternatives.
    only_gathers: bool,
}

/// All that decides what an entry says.
#[derive(PartialEq, Eq, Hash)]
struct Context {
    entry: *const RuleSpec,
    layer: Option<usize>,
    outer_clue: Option<ClueKind>,
    is_unplaced: bool,
}

struct Builder<'m, 's> {
    model: &'m Model,
    kinds: Kinds<'s>,
    known: KnownKinds<'s>,
    placer: Placer<'m>,
    /// What the entry and its alternatives say on the board or a layer, so that all their places share it.
    said: FxHashMap<Context, Said<'s>>,
    /// The number of the spec's entry that is being built.
    entry: u32,
    /// How many rules lie around the one that is being built.
    depth: usize,
}

impl<'m, 's> Builder<'m, 's> {
    fn new(model: &'m Model, kinds: Kinds<'s>, has_found_groups: bool) -> Self {
        let placer = Placer::new(model, has_found_groups);
        Self {
            model,
            kinds,
            placer,
            known: KnownKinds::default(),
            said: FxHashMap::default(),
            entry: 0,
            depth: 0,
        }
    }

    /// Adds an entry's rule in each of its places.
    fn add(
        &mut self,
        entry: &'s Located<RuleSpec>,
        outer: Option<Outer>,
        rules: &mut Vec<Rule>,
    ) -> Result<(), InputError> {
        let blame = |error| entry.blame_unplaced(error);
        let said = self.said(entry, None, outer).map_err(blame)?;
        if let Some(alternatives) = said.alternatives.filter(|_| said.only_gathers) {
            let choice = self.choice(alternatives, Outer { place: None, clue: said.clue }).map_err(blame)?;
            let rule = self.rule(entry, &said, (choice.cells.clone(), None));
            rules.push(Rule { choice: Some(Arc::new(choice)), ..rule });
            return Ok(());
        }
        let places = match outer.and_then(|outer| outer.place) {
            Some(place) if entry.placement == Placement::Unplaced => {
                Places { taken: vec![place.clone()], skipped: Vec::new() }
            }
            None if entry.placement == Placement::Unplaced && !said.condition.unless.is_empty() => {
                return Err(entry.error("the rule does not say where it applies", fit::EVERY_PAIR));
            }
            _ => {
                let repeats = if said.condition.distinct { Repeats::Refused } else { Repeats::Allowed };
                self.placer.place(entry, repeats)?
            }
        };
        self.add_in(entry, &said, outer, places, rules)
    }

    fn add_in(
        &mut self,
        entry: &'s Located<RuleSpec>,
        said: &Said<'s>,
        outer: Option<Outer>,
        Places { taken, skipped }: Places,
        rules: &mut Vec<Rule>,
    ) -> Result<(), InputError> {
        let layout = &self.model.layout;
        let blame = |error| entry.blame_unplaced(error);
        let mut placed = Vec::new();
        for place in taken {
            let add_one = |divided| {
                let rule = self.rule(entry, said, divided);
                self.spend_on(&rule, said.clue, outer.is_some())?;
                placed.push(rule);
                Ok(())
            };
            said.division.apply(layout, place, add_one).map_err(blame)?;
        }
        let mut condition = match sole_layer(layout, &placed) {
            Some(layer) => self.said(entry, Some(layer), outer).map_err(blame)?.condition,
            None => Arc::clone(&said.condition),
        };
        if !skipped.is_empty() {
            Arc::make_mut(&mut condition).look.except = skipped;
        }
        for rule in placed {
            let rule = Rule { condition: Arc::clone(&condition), ..rule };
            rules.push(self.completed(rule, said).map_err(blame)?);
        }
        Ok(())
    }

    /// What an entry says of cells that all lie on this layer, or else of any.
    fn said(
        &mut self,
        entry: &'s RuleSpec,
        layer: Option<usize>,
        outer: Option<Outer>,
    ) -> Result<Said<'s>, InputError> {
        let outer_clue = outer.map(|outer| outer.clue);
        let is_unplaced =
            entry.placement == Placement::Unplaced && outer.is_none_or(|outer| outer.place.is_none());
        let context = Context { entry, layer, outer_clue, is_unplaced };
        if let Some(known) = self.said.get(&context) {
            return Ok(known.clone());
        }
        let (resolved, clue) =
            entry::resolve(entry, &self.kinds, &mut self.known, self.model, layer, outer_clue)?;
        let only_gathers =
            is_unplaced && resolved.alternatives.is_some() && resolved.condition.says_nothing();
        if only_gathers {
            entry::check_unplaced(&resolved)?;
        }
        let Resolved { mut condition, division, alternatives } = resolved;
        condition.look.scope = places::scope(&self.model.layout, &entry.placement);
        let said = Said { condition: Arc::new(condition), division, alternatives, clue, only_gathers };
        self.said.insert(context, said.clone());
        Ok(said)
    }

    fn rule(&self, entry: &Located<RuleSpec>, said: &Said, (cells, parts): Divided) -> Rule {
        Rule {
            cells,
            parts: parts.map(Box::new),
            choice: None,
            condition: Arc::clone(&said.condition),
            clue: said.condition.clue,
            entry: self.entry,
            origin: entry.origin().cloned().map_or(RuleOrigin::Entry(self.entry), RuleOrigin::Written),
        }
    }

    /// The rule once it is checked, with its alternatives.
    fn completed(&mut self, mut rule: Rule, said: &Said<'s>) -> Result<Rule, InputError> {
        fit::check(self.model, &rule)?;
        if let Some(alternatives) = said.alternatives {
            let ends = rule.parts.as_ref().map_or(Vec::new(), |parts| parts.ends.clone());
            let place = Listed { cells: rule.read().to_vec(), ends };
            rule.choice =
                Some(Arc::new(self.choice(alternatives, Outer { place: Some(&place), clue: said.clue })?));
        }
        Ok(rule)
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
        /// Placing an alternative costs about as much as this many cells, however few it has.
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

/// The layer that all the cells lie on which these rules read.
fn sole_layer(layout: &Layout, rules: &[Rule]) -> Option<usize> {
    let mut layers = rules.iter().flat_map(Rule::read).map(|&cell| layout.layer_of(cell));
    let first = layers.next()??;
    layers.all(|layer| layer == Some(first)).then_some(first)
}
