//! Chooses the primitives for tests: a sum, an automaton, a choice, or else the formula itself.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::statement::{Effort, Fuel, Refusal};
use super::terms::{Id, Terms};
use crate::board::set_of;
use crate::constraint::{
    Choice, Form, Formula, Linear, Member, Node, Primitive, Scratch, Span, Supports, Table, Unary, Variable,
};
use crate::problem::Problem;

/// Steps for one automaton, which are some tens of milliseconds. A test that takes more is narrowed in another way.
const MOST_STEPS: usize = 12_000_000;
/// Each failure halves that, down to this, since a model's large tests tend to be alike. A table always fits it.
const FEWEST_STEPS: usize = 1_500_000;
/// Steps for one automaton of several tests on the same variables, which also have their own to fall back on.
const JOINT_STEPS: usize = 300_000;
/// Steps for all the automata of a model: a couple of seconds' worth.
const ALL_STEPS: usize = 400_000_000;
/// Steps for one automaton of a sketch: some tenths of a millisecond. Unit tests take fewer, so as to go both ways.
const QUICK_STEPS: usize = if cfg!(test) { 1000 } else { 30_000 };
/// Choices nest no deeper within one test.
const DEEPEST_CHOICE: usize = 4;
/// The most that a [`Linear`] may reach.
const LARGEST_SUM: i64 = 1 << 40;

/// A primitive, on some variables.
pub type Piece = (Vec<Variable>, Arc<Form>);

/// What a model's rules share.
pub struct Forms {
    /// `None` for a formula whose automaton is too large.
    automata: FxHashMap<Formula, Option<Arc<Form>>>,
    steps_for_one: usize,
    steps_for_all: usize,
    pub effort: Effort,
    /// Whether some test has stayed a formula for want of effort.
    pub has_saved_effort: bool,
}

impl Forms {
    pub fn new(effort: Effort) -> Self {
        // Unit tests take fewer, so that small rules reach every primitive.
        let steps_for_one = if cfg!(test) { 5000 } else { MOST_STEPS };
        Self {
            automata: FxHashMap::default(),
            steps_for_one,
            steps_for_all: ALL_STEPS,
            effort,
            has_saved_effort: false,
        }
    }
}

pub struct Former<'f, 'w> {
    pub problem: &'f Problem,
    pub forms: &'f mut Forms,
    pub terms: &'f mut Terms,
    pub fuel: &'f mut Fuel<'w>,
    /// Whether only tables are wanted, and no longer automata.
    pub keeps_formulas: bool,
}

/// A test, and the same on its own.
struct Extracted {
    test: Id,
    formula: Formula,
    scope: Vec<Variable>,
}

impl Former<'_, '_> {
    /// Constraints that hold just when all of some [conjuncts] pass.
    pub fn pieces(&mut self, conjuncts: Vec<Id>, depth: usize) -> Result<Vec<Piece>, Refusal> {
        let mut pieces = Vec::new();
        let mut by_variables = IndexMap::<Vec<Variable>, Vec<Extracted>, FxBuildHasher>::default();
        for test in conjuncts {
            if let Some(sum) = self.sum(test) {
                pieces.push(sum);
                continue;
            }
            let extracted = self.extract(test)?;
            let mut variables = extracted.scope.clone();
            variables.sort_unstable();
            by_variables.entry(variables).or_default().push(extracted);
        }
        for tests in by_variables.into_values() {
            let joint = if tests.len() > 1 { self.joint(&tests)? } else { None };
            match joint {
                Some(joint) => pieces.push(joint),
                None => {
                    for test in tests {
                        pieces.extend(self.single(test, depth)?);
                    }
                }
            }
        }
        Ok(pieces)
    }

    fn extract(&mut self, test: Id) -> Result<Extracted, Refusal> {
        let (formula, scope) = self.terms.extract(test);
        self.terms.charge(self.fuel)?;
        Ok(Extracted { test, formula, scope })
    }

    /// One automaton for tests on the same variables sees more than one for each.
    fn joint(&mut self, tests: &[Extracted]) -> Result<Option<Piece>, Refusal> {
        let all = self.terms.all(tests.iter().map(|one| one.test).collect());
        if self.terms.span(all).value().is_some() {
            return Ok(None);
        }
        let Extracted { formula, scope, .. } = self.extract(all)?;
        let automaton = self.automaton(&formula, JOINT_STEPS.min(self.forms.steps_for_one))?;
        Ok(automaton.map(|form| (scope, form)))
    }

    fn single(&mut self, extracted: Extracted, depth: usize) -> Result<Option<Piece>, Refusal> {
        let Extracted { test, formula, scope } = extracted;
        let is_new = !self.forms.automata.contains_key(&formula);
        if let Some(form) = self.automaton(&formula, self.forms.steps_for_one)? {
            return Ok(Some((scope, form)));
        } else if self.forms.effort == Effort::Quick {
            return Ok(Some((scope, Arc::new(Form::Formula(formula)))));
        } else if is_new && self.forms.steps_for_one > FEWEST_STEPS {
            self.forms.steps_for_one /= 2;
        }
        let Some(tests) = self.disjuncts(test).filter(|_| depth < DEEPEST_CHOICE) else {
            return Ok(Some((scope, Arc::new(Form::Formula(formula)))));
        };
        let mut alternatives = Vec::new();
        for test in tests {
            if let Some(conjuncts) = conjuncts(self.terms, vec![test]) {
                alternatives.push(self.pieces(conjuncts, depth + 1)?);
            }
        }
        Ok(choice(self.problem, alternatives, scope[0]))
    }

    /// The tests that this one is the `or` of, if it is.
    fn disjuncts(&self, test: Id) -> Option<Vec<Id>> {
        let Node::Max(operands) = self.terms.node(test) else { return None };
        operands.iter().all(|&operand| self.terms.is_test(operand)).then(|| operands.clone())
    }

    fn automaton(&mut self, formula: &Formula, steps: usize) -> Result<Option<Arc<Form>>, Refusal> {
        let is_quick = self.forms.effort == Effort::Quick && formula.sizes.len() > 2;
        if is_quick && self.keeps_formulas {
            self.forms.has_saved_effort = true;
            return Ok(None);
        } else if let Some(known) = self.forms.automata.get(formula) {
            return Ok(known.clone());
        }
        let steps = if is_quick { steps.min(QUICK_STEPS) } else { steps };
        let granted = steps.min(self.forms.steps_for_all);
        let mut left = granted;
        let automaton = formula.automaton(&mut left, self.fuel.watch)?;
        self.forms.steps_for_all -= granted - left;
        let form = automaton.map(|automaton| Arc::new(Form::simplest(automaton)));
        self.forms.has_saved_effort |= form.is_none() && self.forms.effort == Effort::Quick;
        self.forms.automata.insert(formula.clone(), form.clone());
        Ok(form)
    }

    /// The test as a weighted sum of values, if it is one that a table would not say better.
    fn sum(&self, test: Id) -> Option<Piece> {
        let &Node::Within { operand, mut range, is_inside: true } = self.terms.node(test) else {
            return None;
        };
        let Node::Sum { constant: 0, terms } = self.terms.node(operand) else { return None };
        let amounts = terms.iter().map(|&(weight, term)| self.terms.span(term).times(weight).magnitude());
        if terms.len() == 2 && range.value().is_none() || amounts.sum::<i64>() > LARGEST_SUM {
            return None;
        }
        let mut weighted = Vec::new();
        for &(weight, term) in terms {
            let Node::Leaf { place, values } = self.terms.node(term) else { return None };
            let variable = Variable::new(*place);
            let (factor, offset) = self.problem.domain(variable).line_to(values)?;
            let factor = weight.checked_mul(factor)?;
            let reach = Span::around(self.problem.domain(variable).values().iter().copied()).times(factor);
            if reach.magnitude() > LARGEST_SUM {
                return None;
            }
            range = range.plus(Span::only(-weight * offset));
            weighted.push((variable, factor));
        }
        weighted.sort_unstable();
        let terms =
            weighted.iter().map(|&(variable, weight)| (weight, self.problem.domain(variable).clone()));
        let form = Form::Linear(Linear::new(terms, range.low, range.high));
        Some((weighted.iter().map(|&(variable, _)| variable).collect(), Arc::new(form)))
    }
}

/// Tests that all pass just when these do, none of them constant. `None` if they never do.
pub fn conjuncts(terms: &mut Terms, mut pending: Vec<Id>) -> Option<Vec<Id>> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    pending.reverse();
    while let Some(test) = pending.pop() {
        if !seen.insert(test) {
            continue;
        }
        let each_within = |terms: &mut Terms, operands: &[Id], range| -> Vec<Id> {
            operands.iter().rev().map(|&operand| terms.within(operand, range, true)).collect()
        };
        match terms.node(test).clone() {
            Node::Number(0) => return None,
            Node::Number(_) => {}
            Node::Min(operands) => {
                pending.extend(each_within(terms, &operands, Span { low: 1, high: i64::MAX }))
            }
            // The greatest is at most some bound if each is, and the least likewise.
            Node::Within { operand, range, is_inside: true } => {
                match (terms.node(operand).clone(), terms.span(operand)) {
                    (Node::Max(operands), span) if range.low == span.low => {
                        pending.extend(each_within(terms, &operands, Span { low: i64::MIN, ..range }));
                    }
                    (Node::Min(operands), span) if range.high == span.high => {
                        pending.extend(each_within(terms, &operands, Span { high: i64::MAX, ..range }));
                    }
                    _ => found.push(test),
                }
            }
            _ => found.push(test),
        }
    }
    Some(found)
}

/// The constraint that fails whatever a variable holds.
pub fn never(variable: Variable) -> Piece {
    (vec![variable], Arc::new(Form::Unary(Unary(0))))
}

/// The constraint that one of the alternatives holds, unless one always does. With none, it is put on `spare`.
pub fn choice(problem: &Problem, alternatives: Vec<Vec<Piece>>, spare: Variable) -> Option<Piece> {
    if alternatives.is_empty() {
        return Some(never(spare));
    } else if alternatives.iter().any(Vec::is_empty) {
        return None;
    }
    let mut scope = IndexSet::<Variable, FxBuildHasher>::default();
    let mut member = |(variables, form): Piece| {
        let places = variables.into_iter().map(|variable| scope.insert_full(variable).0);
        Member { places: places.collect(), form }
    };
    let alternatives =
        alternatives.into_iter().map(|pieces| pieces.into_iter().map(&mut member).collect()).collect();
    let choice = Choice { alternatives };
    let allows = |symbols: &[usize]| {
        let sets = symbols.iter().map(|symbol| 1 << symbol).collect();
        choice.narrow(&mut Supports { sets, required: None }, &mut Scratch::default()).is_ok()
    };
    let size = |place: usize| problem.domain(scope[place]).len();
    let form = match scope.len() {
        1 => Form::Unary(Unary(set_of((0..size(0)).filter(|&symbol| allows(&[symbol]))))),
        2 => Form::Table(Table::new([size(0), size(1)], |first, second| allows(&[first, second]))),
        _ => Form::Choice(choice),
    };
    Some((scope.into_iter().collect(), Arc::new(form)))
}
