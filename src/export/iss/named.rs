//! Finds ISS's named constraints for a model's groups and rules.
//!
//! It proposes an item, reads it as the reader would, and takes it if all that it then says is among what the model
//! says. So a rule is matched by its meaning and not by its kind's name, and the reader alone knows ISS's edge cases.

use rustc_hash::{FxHashMap, FxHashSet};

use super::flat::{self, flatten};
use super::plan::Plan;
use super::templates::{GLOBAL, LOCAL, OF_REGIONS, STRICT, filled, is_mark, is_unsound};
use crate::board::Cell;
use crate::import;
use crate::model::expr::Var;
use crate::model::{Logic, Model, Rule};
use crate::spec::Style;

/// How often a template is tried in vain for one logic, if neither a kind's name nor an earlier match speaks for it.
const MOST_MISSES: usize = 3;

/// What a group or a rule says, with its cells numbered as they are when the text is read.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Saying {
    logic: Logic,
    is_distinct: bool,
    items: Vec<Vec<usize>>,
    clues: Vec<i64>,
    /// A choice has these and nothing else.
    alternatives: Vec<Vec<Saying>>,
}

impl Saying {
    fn of_group(cells: &[Cell], number: impl Fn(Cell) -> usize) -> Self {
        let mut items: Vec<Vec<usize>> = cells.iter().map(|&cell| vec![number(cell)]).collect();
        items.sort_unstable();
        Self { is_distinct: true, items, ..Self::default() }
    }

    fn of_rule(rule: &Rule, number: impl Fn(Cell) -> usize + Copy) -> Self {
        if rule.choice.is_some() {
            let of_all = |rules: Vec<Rule>| rules.iter().map(|rule| Self::of_rule(rule, number)).collect();
            return Self { alternatives: flat::alternatives(rule).map(of_all).collect(), ..Self::default() };
        }
        let mut logic = rule.condition.logic.clone();
        if logic == Logic::default() && rule.condition.distinct {
            return Self::of_group(&rule.cells, number);
        }
        // Of just two cells, `along` and `holds` say the same.
        let is_pair = rule.cells.len() == 2 && rule.parts.is_none();
        if is_pair && logic.holds.is_none() && logic.totals.is_empty() && logic.is_one_pass() {
            logic.holds = logic.along.take_if(|test| test.letters() == 2);
        }
        let item = |place| rule.item(place).iter().map(|&cell| number(cell)).collect();
        let clues = if logic.uses_clue() { rule.clues(&[]).to_vec() } else { Vec::new() };
        Self {
            logic,
            is_distinct: rule.condition.distinct,
            items: (0..rule.items()).map(item).collect(),
            clues,
            alternatives: Vec::new(),
        }
    }
}

pub fn group_saying(plan: &Plan, cells: &[Cell]) -> Saying {
    Saying::of_group(cells, |cell| plan.number_when_read(cell))
}

pub fn rule_saying(plan: &Plan, rule: &Rule) -> Saying {
    Saying::of_rule(rule, |cell| plan.number_when_read(cell))
}

/// What some items say. `None` if they cannot be read, or have givens.
fn sayings(text: &str) -> Option<Vec<Saying>> {
    let imported = import::read(None, text, 0)?.ok().filter(|imported| imported.spec.givens.is_empty())?;
    let model = Model::from_spec(imported.spec).ok()?;
    let groups = model.groups.iter().filter(|group| group.cells.len() > 1);
    let groups = groups.map(|group| Saying::of_group(&group.cells, Cell::index));
    let said = |rule: &Rule| match rule.choice {
        Some(_) => flatten(std::slice::from_ref(rule), &[]),
        None => vec![rule.clone()],
    };
    let rules = model.rules.iter().flat_map(said).map(|rule| Saying::of_rule(&rule, Cell::index));
    Some(groups.chain(rules).collect())
}

/// Whether the rule says the same of ISS's numbers as it does of the model's values.
pub fn is_literal(plan: &Plan, rule: &Rule) -> bool {
    if rule.choice.is_some() {
        return flat::alternatives(rule).flatten().all(|rule| is_literal(plan, &rule));
    }
    let (model, logic) = (plan.model, &rule.condition.logic);
    let is_whole_range = |values: &[i64]| plan.range.clone().eq(values.iter().copied());
    let knows_range = !logic.bindings.is_empty() || logic.expressions().any(|one| one.mentions(Var::Size));
    let is_plain = |&cell: &Cell| {
        let values = model.values_at(cell);
        (plan.is_region(cell) || plan.numbers(cell) == values) && (!knows_range || is_whole_range(values))
    };
    logic.builtin.is_some()
        || rule.read().iter().all(is_plain) && (!knows_range || is_whole_range(&model.values))
}

/// What must hold together, and how much of it the items so far say.
pub struct Agenda(FxHashMap<Saying, bool>);

impl Agenda {
    /// With those of some rules that a named constraint might say.
    pub fn new(plan: &Plan, rules: &[Rule]) -> Self {
        let literal = rules.iter().filter(|rule| is_literal(plan, rule));
        Self(literal.map(|rule| (rule_saying(plan, rule), false)).collect())
    }

    pub fn add(&mut self, saying: Saying) {
        self.0.insert(saying, false);
    }

    pub fn is_said(&self, saying: &Saying) -> bool {
        self.0.get(saying) == Some(&true)
    }

    /// Ticks them off, if all are on it.
    fn take(&mut self, sayings: &[Saying]) -> bool {
        let are_known = sayings.iter().all(|saying| self.0.contains_key(saying));
        self.0.extend(sayings.iter().filter(|_| are_known).map(|saying| (saying.clone(), true)));
        are_known
    }
}

#[derive(Default)]
pub struct Namer {
    /// The items that the meaning of others depends on, and what they say themselves.
    pub header: Vec<String>,
    in_header: FxHashSet<Saying>,
    /// For each logic and template, how often it has missed, or `None` once it has matched.
    misses: FxHashMap<Logic, FxHashMap<&'static str, Option<usize>>>,
    /// ISS keeps only the last clue of a type in one place. These are the items so far, without their clues.
    places: FxHashSet<String>,
    is_strict: bool,
}

impl Namer {
    /// Takes these as the header, if they say only what is on the agenda.
    pub fn start(&mut self, header: Vec<String>, agenda: &mut Agenda) -> bool {
        let Some(said) = sayings(&header.concat()).filter(|said| agenda.take(said)) else { return false };
        (self.header, self.in_header) = (header, said.into_iter().collect());
        true
    }

    /// What the items say beyond the header.
    fn beyond(&self, items: &str) -> Option<Vec<Saying>> {
        let mut said = sayings(&(self.header.concat() + items))?;
        said.retain(|saying| !self.in_header.contains(saying));
        Some(said)
    }

    /// Ticks off what the items say, if all of it is on the agenda and some of it is new.
    pub fn advances(&self, items: &str, agenda: &mut Agenda) -> bool {
        self.beyond(items)
            .is_some_and(|said| said.iter().any(|one| !agenda.is_said(one)) && agenda.take(&said))
    }

    pub fn global(&self, agenda: &mut Agenda) -> Vec<String> {
        GLOBAL.into_iter().filter(|item| self.advances(item, agenda)).map(str::to_owned).collect()
    }

    /// `others` are the items at the top.
    pub fn strict(&mut self, others: &[String], agenda: &mut Agenda) -> Vec<String> {
        let marks: String = others.iter().filter(|item| is_mark(item)).map(String::as_str).collect();
        let items = STRICT.into_iter().filter(|item| self.advances(&format!("{item}{marks}"), agenda));
        let items: Vec<String> = items.map(str::to_owned).collect();
        self.is_strict = !items.is_empty();
        items
    }

    /// An item that says what the rule does, and nothing that is not on the agenda.
    pub fn local(&mut self, plan: &Plan, rule: &Rule, agenda: &mut Agenda, is_top: bool) -> Option<String> {
        let own = rule_saying(plan, rule);
        let is_bare = own.logic == Logic::default() && rule.condition.look.style != Some(Style::Cage);
        if is_bare || agenda.is_said(&own) {
            return None;
        }
        let is_hinted = |kind: &str| rule.condition.kinds.iter().any(|own| own == kind);
        let mut templates = LOCAL.to_vec();
        templates.extend(OF_REGIONS.iter().filter(|_| is_top && plan.chaos.is_some()));
        templates.retain(|(_, template)| {
            !(self.is_strict && is_mark(template) || is_unsound(plan, template, rule))
        });
        templates.sort_by_key(|(kind, _)| !is_hinted(kind));
        let mut misses = self.misses.remove(&own.logic).unwrap_or_default();
        let found = templates.into_iter().find_map(|(kind, template)| {
            let missed = misses.entry(template).or_insert(Some(0));
            if !is_hinted(kind) && *missed >= Some(MOST_MISSES) {
                return None;
            }
            let (item, place) = filled(plan, template, rule)?;
            if self.places.contains(&place) {
                return None;
            }
            if !self.beyond(&item).is_some_and(|said| said.contains(&own) && agenda.take(&said)) {
                *missed = missed.map(|count| count + 1);
                return None;
            }
            *missed = None;
            self.places.extend((!template.ends_with("CELLS")).then_some(place));
            Some(item)
        });
        self.misses.insert(own.logic, misses);
        found
    }
}
