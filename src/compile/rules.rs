//! Compiles each statement once, and places it on the cells of every rule that makes it.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::explore::{Explorer, Prefix};
use super::forms::{self, Piece};
use super::general::{General, variables};
use super::linear::{self, Sum};
use super::statement::{Effort, Fuel, Refusal, Statement};
use crate::board::SymbolSet;
use crate::constraint::{Automaton, Domain, Form, Linear, Table, Unary, Variable};
use crate::error::InputError;
use crate::limits;
use crate::meter::{Stop, Watch};
use crate::model::{Group, Logic, Model, Rule};
use crate::problem::{Constraint, Problem, Source};

/// Terms that may be evaluated for one model: a couple of seconds' worth.
const FUEL: usize = 400_000_000;

/// Terms that a sketch may evaluate for one statement: a few milliseconds' worth. Unit tests allow fewer, so as to go both
/// ways.
const QUICK_STEPS: usize = if cfg!(test) { 4000 } else { 3_000_000 };
/// Rules that differ only in their clues are mostly written together, so few prefixes are worth their memory.
const KEPT_PREFIXES: usize = 4;

/// No matrix has fewer entries than this for each variable of a constraint. So the limit on those bounds a problem's
/// memory too, whether or not a matrix is made.
const LEAST_ENTRIES_PER_VARIABLE: usize = 2;

/// With an automaton for every rule that can have one. The outer error means that the watch stopped first.
pub fn compile(model: &Model, watch: &Watch) -> Result<Result<Problem, InputError>, Stop> {
    compile_with(model, &model.groups, &model.rules, Effort::Full, watch)
}

/// The same for some rules on the model's board, without its own groups and rules.
pub fn compile_alone(
    model: &Model,
    rules: &[Rule],
    watch: &Watch,
) -> Result<Result<Problem, InputError>, Stop> {
    compile_with(model, &[], rules, Effort::Full, watch)
}

/// The same, but a rule whose automaton would take long stays a formula. If any does, the problem is a sketch.
pub fn sketch(model: &Model, watch: &Watch) -> Result<Result<Problem, InputError>, Stop> {
    compile_with(model, &model.groups, &model.rules, Effort::Quick, watch)
}

fn compile_with(
    model: &Model,
    groups: &[Group],
    rules: &[Rule],
    effort: Effort,
    watch: &Watch,
) -> Result<Result<Problem, InputError>, Stop> {
    let domain = Domain::new(&model.values);
    let mut domains = vec![domain.clone(); model.layout.len()];
    for (place, layer) in model.layout.layers.iter().zip(&model.layers) {
        domains.extend(std::iter::repeat_n(Domain::new(&layer.values), place.layout.len()));
    }
    let mut problem = Problem::new(domains);
    let mut entries = problem.placements();
    for (number, group) in groups.iter().enumerate().filter(|(_, group)| group.cells.len() > 1) {
        watch.spend(group.cells.len())?;
        entries += group.cells.len() * model.values_at(group.cells[0]).len();
        problem.add_group(variables(&group.cells), Source::Group(number));
    }
    let mut compiler = Compiler {
        model,
        domain,
        watch,
        problem,
        general: General::new(model, effort),
        effort,
        exploring: FUEL,
        is_sketch: false,
        is_in_alternative: false,
        constraints: Vec::new(),
        rule: 0,
        logics: FxHashMap::default(),
        latest_logic: None,
        statements: FxHashMap::default(),
        prefixes: FxHashMap::default(),
        sums: FxHashMap::default(),
        fuel: Fuel { steps: FUEL, watch },
        room: limits::MATRIX_ENTRIES.saturating_sub(entries),
    };
    for (number, rule) in rules.iter().enumerate().filter(|(_, rule)| rule.is_active()) {
        compiler.rule = number;
        if let Err(refusal) = compiler.add_rule(rule, &[]) {
            return Ok(Err(rule.origin.blame(refusal.into_error()?)));
        }
    }
    compiler.problem.add_constraints(compiler.constraints);
    compiler.problem.is_sketch = compiler.is_sketch || compiler.general.has_saved_effort();
    Ok(Ok(compiler.problem))
}

fn unless_too_long<T>(explored: Result<T, Refusal>) -> Result<Option<T>, Refusal> {
    match explored {
        Err(Refusal::TooManyTransitions | Refusal::TooMuchWork) => Ok(None),
        other => other.map(Some),
    }
}

/// A statement, compiled for any cells.
struct Compiled {
    sums: Vec<Sum>,
    /// What the sums leave unsaid.
    rest: Option<Arc<Form>>,
}

/// What tells statements apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    logic: usize,
    is_along: bool,
    length: usize,
    clue: i64,
}

struct Compiler<'m> {
    model: &'m Model,
    /// That of the board's own cells.
    domain: Domain,
    watch: &'m Watch,
    problem: Problem,
    general: General<'m>,
    effort: Effort,
    /// The steps that may still be spent on exploring statements.
    exploring: usize,
    /// Whether some statement was not explored to save time.
    is_sketch: bool,
    /// If so, `constraints` are those of the alternative, and it can add no groups.
    is_in_alternative: bool,
    constraints: Vec<Constraint>,
    /// The number of the rule that is being added.
    rule: usize,
    /// A number for each different logic.
    logics: FxHashMap<&'m Logic, usize>,
    latest_logic: Option<(&'m Logic, usize)>,
    /// `None` for one that took too long with that effort.
    statements: FxHashMap<(Key, Effort), Option<Rc<Compiled>>>,
    /// By the conjuncts that they were made for, and likewise.
    prefixes: FxHashMap<(Key, Vec<usize>, Effort), Option<Prefix>>,
    sums: FxHashMap<Sum, Arc<Form>>,
    fuel: Fuel<'m>,
    /// Matrix entries still allowed.
    room: usize,
}

impl<'m> Compiler<'m> {
    fn number_of(&mut self, logic: &'m Logic) -> usize {
        // The placements of one entry are consecutive and share their logic, so it is hashed once.
        let fresh = self.logics.len();
        let number = match self.latest_logic {
            Some((latest, number)) if std::ptr::eq(latest, logic) => number,
            _ => *self.logics.entry(logic).or_insert(fresh),
        };
        self.latest_logic = Some((logic, number));
        number
    }

    /// `outer` has the clue of the rule that this is an alternative of.
    fn add_rule(&mut self, rule: &'m Rule, outer: &[i64]) -> Result<(), Refusal> {
        let (scope, clues) = (variables(&rule.cells), rule.clues(outer));
        if rule.condition.distinct {
            self.add_group(&scope)?;
        }
        self.add_logic(rule, &scope, clues)?;
        match rule.choice.as_ref().map(|choice| choice.alternatives.as_slice()) {
            None => Ok(()),
            Some([only]) => only.iter().try_for_each(|inner| self.add_rule(inner, clues)),
            Some(several) => {
                let alternatives = several.iter().map(|rules| self.alternative(rules, clues));
                let alternatives = alternatives.collect::<Result<_, _>>()?;
                let choice = forms::choice(&self.problem, alternatives, scope[0]);
                choice.map_or(Ok(()), |(scope, form)| self.place_form(&form, &scope))
            }
        }
    }

    /// Compiles rules apart from the problem.
    fn alternative(&mut self, rules: &'m [Rule], clues: &[i64]) -> Result<Vec<Piece>, Refusal> {
        let outer = std::mem::take(&mut self.constraints);
        let was_in_alternative = std::mem::replace(&mut self.is_in_alternative, true);
        rules.iter().try_for_each(|rule| self.add_rule(rule, clues))?;
        self.is_in_alternative = was_in_alternative;
        let own = std::mem::replace(&mut self.constraints, outer);
        Ok(own.into_iter().map(|constraint| (constraint.scope, constraint.form)).collect())
    }

    /// Explores a rule's statements if it can, and else goes by way of terms.
    fn add_logic(&mut self, rule: &'m Rule, scope: &[Variable], clues: &[i64]) -> Result<(), Refusal> {
        let (logic, clue) = (&rule.condition.logic, clues.first().copied().unwrap_or(0));
        let has_one_domain = || scope.iter().all(|&variable| *self.problem.domain(variable) == self.domain);
        let is_explorable = rule.parts.is_none() && logic.is_one_pass() && has_one_domain();
        let is_wanted = is_explorable && !self.general.keeps_formulas(rule);
        if is_wanted && self.add_statements(logic, scope, clue, self.effort)? {
            return Ok(());
        }
        let was_spared = is_explorable && self.effort == Effort::Quick;
        let pieces = match self.general.pieces(&self.problem, rule, clues, &mut self.fuel) {
            // Terms are only bounded, so they may seem to overflow where no state does.
            Err(Refusal::Overflow)
                if was_spared && self.add_statements(logic, scope, clue, Effort::Full)? =>
            {
                return Ok(());
            }
            pieces => pieces?,
        };
        self.is_sketch |= was_spared;
        pieces.iter().try_for_each(|(scope, form)| self.place_form(form, scope))
    }

    /// The quick way, for expressions that take one pass over cells of the board's domain. Each step then costs only
    /// its own terms, and rules that say the same are compiled once. `false` means that it took too long.
    fn add_statements(
        &mut self,
        logic: &'m Logic,
        scope: &[Variable],
        clue: i64,
        effort: Effort,
    ) -> Result<bool, Refusal> {
        let (length, values) = (scope.len(), &self.model.values);
        let key = Key { logic: self.number_of(logic), is_along: false, length, clue };
        let holds = logic.holds.as_ref();
        let whole = Statement { totals: &logic.totals, holds, cells: length, n: length, clue, values };
        let along = logic.along.as_ref().filter(|along| along.letters() <= length).map(|along| {
            (
                Statement { totals: &[], holds: Some(along), cells: along.letters(), ..whole },
                Key { is_along: true, ..key },
            )
        });
        let mut ready = Vec::new();
        for (statement, key) in
            along.into_iter().chain((holds.is_some() || !whole.totals.is_empty()).then_some((whole, key)))
        {
            let Some(compiled) = self.compiled(&statement, key, effort)? else { return Ok(false) };
            ready.push((compiled, statement.cells));
        }
        for (compiled, cells) in ready {
            scope.windows(cells).try_for_each(|run| self.place(&compiled, run))?;
        }
        Ok(true)
    }

    fn compiled(
        &mut self,
        statement: &Statement,
        key: Key,
        effort: Effort,
    ) -> Result<Option<Rc<Compiled>>, Refusal> {
        if let Some(compiled) = self.statements.get(&(key, effort)) {
            return Ok(compiled.clone());
        }
        let compiled = unless_too_long(self.split(statement, key, effort))?.map(Rc::new);
        self.statements.insert((key, effort), compiled.clone());
        Ok(compiled)
    }

    fn split(&mut self, statement: &Statement, key: Key, effort: Effort) -> Result<Compiled, Refusal> {
        self.watch.spend(statement.cells * statement.terms().len())?;
        let linear::Split { mut sums, rest, mut complete } = linear::split(statement);
        let whole: Vec<usize> = statement.holds.iter().map(|holds| holds.root()).collect();
        let mut conjuncts = &rest;
        if statement.cells <= 2 {
            // A table says it all, but equations are kept, since others follow from them.
            complete &= sums.iter().all(Sum::is_equation);
            sums.retain(Sum::is_equation);
            conjuncts = &whole;
        }
        let mut form = None;
        if !complete {
            let automaton = match self.explore(statement, key, conjuncts, effort) {
                // A sum that was split off may have guarded the rest against overflow.
                Err(Refusal::Overflow) if *conjuncts != whole => self.explore(statement, key, &whole, effort),
                explored => explored,
            };
            form = Some(Arc::new(Form::simplest(automaton?)));
        }
        Ok(Compiled { sums, rest: form })
    }

    fn explore(
        &mut self,
        statement: &Statement,
        key: Key,
        conjuncts: &[usize],
        effort: Effort,
    ) -> Result<Automaton, Refusal> {
        let is_quick = effort == Effort::Quick && statement.cells > 2;
        let granted = if is_quick { self.exploring.min(QUICK_STEPS) } else { self.exploring };
        let mut left = granted;
        let mut explorer = Explorer::new(statement, conjuncts, &mut left, self.watch);
        let clue = if explorer.prefix_needs_clue() { key.clue } else { 0 };
        let key = (Key { clue, ..key }, conjuncts.to_vec(), effort);
        if !self.prefixes.contains_key(&key) {
            if self.prefixes.len() == KEPT_PREFIXES {
                self.prefixes.clear();
            }
            self.prefixes.insert(key.clone(), unless_too_long(explorer.prefix())?);
        }
        let automaton =
            self.prefixes[&key].as_ref().map_or(Err(Refusal::TooMuchWork), |prefix| explorer.finish(prefix));
        self.exploring -= granted - left;
        automaton
    }

    fn place(&mut self, compiled: &Compiled, scope: &[Variable]) -> Result<(), Refusal> {
        self.watch.spend(scope.len() * self.domain.len())?;
        for sum in &compiled.sums {
            self.add_sum(sum, scope)?;
        }
        compiled.rest.as_ref().map_or(Ok(()), |form| self.place_form(form, scope))
    }

    fn place_form(&mut self, form: &Arc<Form>, scope: &[Variable]) -> Result<(), Refusal> {
        let is_group = |table: &Table| {
            let [first, second] = [0, 1].map(|place| self.problem.domain(scope[place]));
            !self.is_in_alternative && first == second && table.is_not_equal()
        };
        match &**form {
            Form::Unary(unary) => self.restrict(scope[0], unary.0),
            Form::Table(table) if scope[0] == scope[1] => self.restrict(scope[0], table.diagonal()),
            Form::Table(table) if is_group(table) => self.add_group(scope),
            _ => self.add(scope.to_vec(), Arc::clone(form)),
        }
    }

    fn spend(&mut self, entries: usize) -> Result<(), Refusal> {
        self.room = self.room.checked_sub(entries).ok_or(Refusal::TooManyEntries)?;
        Ok(())
    }

    fn add(&mut self, scope: Vec<Variable>, form: Arc<Form>) -> Result<(), Refusal> {
        self.spend(LEAST_ENTRIES_PER_VARIABLE * scope.len())?;
        self.constraints.push(Constraint { scope, form, rule: self.rule });
        Ok(())
    }

    fn restrict(&mut self, variable: Variable, allowed: SymbolSet) -> Result<(), Refusal> {
        if allowed == self.problem.domain(variable).all() {
            return Ok(());
        }
        self.add(vec![variable], Arc::new(Form::Unary(Unary(allowed))))
    }

    fn add_group(&mut self, scope: &[Variable]) -> Result<(), Refusal> {
        self.watch.spend(scope.len() * self.problem.groups_of(scope[0]).len())?;
        let symbols = self.problem.domain(scope[0]).len();
        if self.problem.share_a_group(scope) {
            return Ok(());
        } else if !self.is_in_alternative {
            self.spend(scope.len() * symbols)?;
            self.problem.add_group(scope.to_vec(), Source::Rule(self.rule));
            return Ok(());
        }
        let differ = Arc::new(Form::Table(Table::new([symbols; 2], |first, second| first != second)));
        for (place, &second) in scope.iter().enumerate() {
            for &first in &scope[..place] {
                self.add(vec![first, second], Arc::clone(&differ))?;
            }
        }
        Ok(())
    }

    /// Adds up the weights of a variable that is visited twice, and drops those of weight 0.
    fn add_sum(&mut self, sum: &Sum, scope: &[Variable]) -> Result<(), Refusal> {
        let mut terms: Vec<(Variable, i64)> =
            scope.iter().copied().zip(sum.weights.iter().copied()).collect();
        terms.sort_unstable();
        let visits = terms.chunk_by(|a, b| a.0 == b.0);
        let merged = visits.map(|same| (same[0].0, same.iter().map(|term| term.1).sum::<i64>()));
        let (kept, weights): (Vec<Variable>, Vec<i64>) = merged.filter(|&(_, weight)| weight != 0).unzip();
        if kept.is_empty() {
            let holds = (sum.low..=sum.high).contains(&0);
            return if holds { Ok(()) } else { self.restrict(scope[0], 0) };
        }
        let form = self.sums.entry(Sum { weights, ..*sum }).or_insert_with_key(|sum| {
            let terms = sum.weights.iter().map(|&weight| (weight, self.domain.clone()));
            Arc::new(Form::Linear(Linear::new(terms, sum.low, sum.high)))
        });
        let form = Arc::clone(form);
        self.add(kept, form)
    }
}
