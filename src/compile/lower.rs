//! Turns a rule's expressions into terms, by running them on its variables.

use rustc_hash::FxHashSet;

use super::statement::{Fuel, Refusal};
use super::terms::{Id, Terms};
use crate::board::Cell;
use crate::constraint::{Arithmetic, Node, Span};
use crate::model::expr::{Call, Expr, Function, List, Op, Term, Var};
use crate::model::{Model, Rule};
use crate::problem::Problem;

/// So many cells of regions are told apart pair by pair.
const MOST_COMPARED: usize = 32;

/// What a term of an expression comes to.
#[derive(Clone, Copy)]
pub struct Lowered {
    pub value: Id,
    /// The test that nothing is divided by zero, or is missing from its list, on the way to the value.
    pub defined: Id,
    overflows: bool,
}

/// What `x` and `i` stand for.
#[derive(Clone, Copy)]
pub enum Current {
    /// The rule's cell or part at this place, from 0.
    Item(usize),
    /// A member of some list, and its place from 0.
    Member(Id, usize),
}

/// What the names stand for that change within a rule.
#[derive(Clone, Copy)]
pub struct Frame<'f> {
    pub bound: &'f [i64],
    pub totals: &'f [Id],
    /// The place among the rule's cells or parts of each letter.
    pub letters: &'f [usize],
    pub current: Current,
}

pub struct Lowerer<'l, 'w> {
    pub model: &'l Model,
    pub problem: &'l Problem,
    pub rule: &'l Rule,
    pub clues: &'l [i64],
    pub terms: &'l mut Terms,
    pub fuel: &'l mut Fuel<'w>,
}

impl Lowerer<'_, '_> {
    pub fn cell(&mut self, cell: Cell) -> Id {
        self.terms.variable(cell.into(), self.problem.domain(cell.into()).shared_values())
    }

    /// A rule that can overflow is refused.
    pub fn value(&mut self, expression: &Expr, frame: Frame) -> Result<Lowered, Refusal> {
        let lowered = self.lower(expression, frame)?;
        if lowered.overflows { Err(Refusal::Overflow) } else { Ok(lowered) }
    }

    /// The tests that must pass for an expression to be true.
    pub fn test(&mut self, expression: &Expr, frame: Frame) -> Result<[Id; 2], Refusal> {
        let Lowered { value, defined, .. } = self.value(expression, frame)?;
        Ok([defined, self.terms.is_true(value)])
    }

    fn lower(&mut self, expression: &Expr, frame: Frame) -> Result<Lowered, Refusal> {
        let mut done: Vec<Lowered> = Vec::with_capacity(expression.terms.len());
        for &term in &expression.terms {
            let lowered = match term {
                Term::Number(number) => self.constant(number),
                Term::Var(var) => self.read(var, expression, frame)?,
                Term::Abs(inner) => {
                    let inner = done[inner];
                    let cases = vec![inner.value, self.terms.sum([(-1, inner.value)]), self.terms.number(0)];
                    let value = self.terms.extreme(cases, true);
                    self.strict(value, &[inner])
                }
                Term::Binary(op, a, b) => self.binary(op, done[a], done[b]),
                Term::If(test, yes, no) => self.branch(done[test], done[yes], done[no]),
            };
            self.terms.charge(self.fuel)?;
            done.push(lowered);
        }
        Ok(done[expression.root()])
    }

    /// A value that needs all these operands.
    fn strict(&mut self, value: Id, operands: &[Lowered]) -> Lowered {
        let defined = self.terms.all(operands.iter().map(|operand| operand.defined).collect());
        let overflows = std::mem::take(&mut self.terms.has_overflowed);
        Lowered { value, defined, overflows: overflows || operands.iter().any(|operand| operand.overflows) }
    }

    fn constant(&mut self, number: i64) -> Lowered {
        let value = self.terms.number(number);
        self.strict(value, &[])
    }

    /// The same, but defined only where a test passes.
    fn provided(&mut self, test: Id, lowered: Lowered) -> Lowered {
        Lowered { defined: self.terms.all(vec![test, lowered.defined]), ..lowered }
    }

    fn undefined(&mut self) -> Lowered {
        let zero = self.constant(0);
        self.provided(zero.value, zero)
    }

    /// The same, for an operand that is worked out only where a test passes.
    fn lazy(&mut self, is_needed: Id, operand: Lowered) -> Lowered {
        let is_spared = self.terms.not(is_needed);
        let overflows = operand.overflows && self.terms.span(is_needed).high > 0;
        Lowered { defined: self.terms.any(vec![is_spared, operand.defined]), overflows, ..operand }
    }

    fn branch(&mut self, test: Lowered, yes: Lowered, no: Lowered) -> Lowered {
        let (passes, fails) = (self.terms.is_true(test.value), self.terms.not(test.value));
        let value = self.terms.pick(passes, vec![no.value, yes.value]);
        let operands = [test, self.lazy(passes, yes), self.lazy(fails, no)];
        self.strict(value, &operands)
    }

    fn binary(&mut self, op: Op, left: Lowered, mut right: Lowered) -> Lowered {
        let (a, b, terms) = (left.value, right.value, &mut *self.terms);
        let mut compare = |low, high, is_inside| terms.compare(a, b, Span { low, high }, is_inside);
        let value = match op {
            Op::Equal => compare(0, 0, true),
            Op::Unequal => compare(0, 0, false),
            Op::Less => compare(i64::MIN, -1, true),
            Op::AtMost => compare(i64::MIN, 0, true),
            Op::Greater => compare(1, i64::MAX, true),
            Op::AtLeast => compare(0, i64::MAX, true),
            Op::Add => terms.sum([(1, a), (1, b)]),
            Op::Subtract => terms.sum([(1, a), (-1, b)]),
            Op::Min | Op::Max => terms.extreme(vec![a, b], op == Op::Max),
            Op::Multiply => terms.arithmetic(Arithmetic::Multiply, a, b),
            Op::Divide | Op::Remainder => {
                let divides = terms.is_true(b);
                right = self.provided(divides, right);
                self.terms.arithmetic(
                    if op == Op::Divide { Arithmetic::Divide } else { Arithmetic::Remainder },
                    a,
                    b,
                )
            }
            Op::And | Op::Or => {
                let tests = vec![terms.is_true(a), terms.is_true(b)];
                let goes_on = if op == Op::And { tests[0] } else { terms.not(a) };
                right = self.lazy(goes_on, right);
                self.terms.extreme(tests, op == Op::Or)
            }
        };
        self.strict(value, &[left, right])
    }

    fn read(&mut self, var: Var, expression: &Expr, frame: Frame) -> Result<Lowered, Refusal> {
        let (rule, cells) = (self.rule, self.rule.read());
        let mut of_all =
            |function| self.call(&Call { function, list: List::Whole, argument: None, maps: false }, frame);
        let value = match (var, frame.current) {
            (Var::Sum, _) => return of_all(Function::Sum),
            (Var::Product, _) => return of_all(Function::Product),
            (Var::Lowest, _) => return of_all(Function::Lowest),
            (Var::Highest, _) => return of_all(Function::Highest),
            (Var::Call(call), _) => return self.call(&expression.calls[call], frame),
            (Var::Letter(letter), _) => self.cell(rule.item(frame.letters[letter])[0]),
            (Var::X, Current::Item(place)) => self.cell(rule.item(place)[0]),
            (Var::X, Current::Member(member, _)) => member,
            (Var::Last, _) => self.cell(cells[cells.len() - 1]),
            (Var::Total(total), _) => frame.totals[total],
            (Var::I, Current::Item(place) | Current::Member(_, place)) => self.terms.number(place as i64 + 1),
            (Var::Bound(name), _) => self.terms.number(frame.bound[name]),
            (Var::Clue, _) => self.terms.number(self.clues.first().copied().unwrap_or(0)),
            (Var::N, _) => self.terms.number(cells.len() as i64),
            (Var::Size, _) => self.terms.number(self.model.symbols.len() as i64),
        };
        Ok(self.strict(value, &[]))
    }

    fn call(&mut self, call: &Call, frame: Frame) -> Result<Lowered, Refusal> {
        let cells = match (call.list, frame.current) {
            (List::Whole, _) => self.rule.read(),
            (List::Letter(letter), _) => self.rule.item(frame.letters[letter]),
            (List::Current, Current::Item(place)) => self.rule.item(place),
            (List::Current | List::Clue, _) => &[],
        };
        if let Function::Row | Function::Column = call.function {
            let Some(point) = cells.first().map(|&cell| self.model.layout.point(cell)) else {
                return Ok(self.undefined());
            };
            let from_zero = if call.function == Function::Row { point.row } else { point.column };
            return Ok(self.constant(i64::from(from_zero) + 1));
        }
        let mut members: Vec<Id> = match call.list {
            List::Clue => self.clues.iter().map(|&clue| self.terms.number(clue)).collect(),
            _ => cells.iter().map(|&cell| self.cell(cell)).collect(),
        };
        // It notes whether the members overflowed, before an argument can.
        let mut operands = vec![self.constant(0)];
        let mut argument = None;
        match &call.argument {
            Some(each) if call.maps => {
                for (place, member) in members.iter_mut().enumerate() {
                    let mapped =
                        self.lower(each, Frame { current: Current::Member(*member, place), ..frame })?;
                    *member = mapped.value;
                    operands.push(mapped);
                }
            }
            Some(once) => {
                let lowered = self.lower(once, frame)?;
                argument = Some(lowered.value);
                operands.push(lowered);
            }
            None => {}
        }
        if members.is_empty() && matches!(call.function, Function::Lowest | Function::Highest | Function::At)
        {
            return Ok(self.undefined());
        } else if let (Function::At, Some(place)) = (call.function, argument) {
            let is_listed = self.terms.within(place, Span { low: 1, high: members.len() as i64 }, true);
            operands[0] = self.provided(is_listed, operands[0]);
        }
        let value = self.apply(call.function, members, argument)?;
        Ok(self.strict(value, &operands))
    }

    /// Without an argument, the functions that test have been given the tests.
    fn apply(
        &mut self,
        function: Function,
        mut members: Vec<Id>,
        argument: Option<Id>,
    ) -> Result<Id, Refusal> {
        let terms = &mut *self.terms;
        let (zero, one) = (terms.number(0), terms.number(1));
        for member in members.iter_mut().filter(|_| function.tests()) {
            *member = match argument {
                Some(wanted) => terms.compare(*member, wanted, Span::only(0), true),
                None => terms.is_true(*member),
            };
        }
        Ok(match function {
            Function::Sum | Function::Count => terms.sum(members.into_iter().map(|member| (1, member))),
            Function::Product => members
                .into_iter()
                .fold(one, |product, member| terms.arithmetic(Arithmetic::Multiply, product, member)),
            Function::Lowest | Function::Highest => terms.extreme(members, function == Function::Highest),
            Function::Different => return self.different(&members),
            Function::All => terms.all(members),
            Function::Leading => {
                let from_the_end = members.into_iter().enumerate().rev();
                let whole = terms.number(from_the_end.len() as i64);
                from_the_end.fold(whole, |further, (place, passes)| {
                    let so_far = terms.number(place as i64);
                    terms.pick(passes, vec![so_far, further])
                })
            }
            Function::At => {
                let index = terms.sum([(1, argument.unwrap_or(one)), (-1, one)]);
                terms.pick(index, members)
            }
            Function::Number => {
                let base = argument.unwrap_or_else(|| terms.number(10));
                if let Some(weights) = terms.span(base).value().and_then(|base| powers(base, members.len())) {
                    return Ok(terms.sum(weights.into_iter().rev().zip(members)));
                }
                let mut number = zero;
                for digit in members {
                    let shifted = self.terms.arithmetic(Arithmetic::Multiply, number, base);
                    number = self.terms.sum([(1, shifted), (1, digit)]);
                    self.terms.charge(self.fuel)?;
                }
                number
            }
            Function::Length => terms.number(members.len() as i64),
            Function::Row | Function::Column => unreachable!("they read no values"),
        })
    }

    /// Counts the values that some member has or, if those are not known, the members that are unlike all before them.
    fn different(&mut self, members: &[Id]) -> Result<Id, Refusal> {
        let listed = |&member: &Id| match self.terms.node(member) {
            Node::Leaf { values, .. } => Some(values.to_vec()),
            _ => self.terms.span(member).value().map(|value| vec![value]),
        };
        let mut counted = Vec::new();
        // What is known of regions is which cells share one, long before their numbers are.
        let is_region = |&member: &Id| matches!(self.terms.node(member), Node::Leaf { place, .. } if self.model.is_region(Cell::new(*place)));
        let are_regions = members.len() <= MOST_COMPARED && members.iter().all(is_region);
        if let Some(lists) = members.iter().map(listed).collect::<Option<Vec<_>>>().filter(|_| !are_regions) {
            let mut seen = FxHashSet::default();
            for value in lists.into_iter().flatten().filter(|&value| seen.insert(value)) {
                let has_it = members
                    .iter()
                    .map(|&member| self.terms.within(member, Span::only(value), true))
                    .collect();
                counted.push((1, self.terms.any(has_it)));
                self.terms.charge(self.fuel)?;
            }
        } else {
            for (place, &member) in members.iter().enumerate() {
                let differs = |&earlier: &Id| self.terms.compare(member, earlier, Span::only(0), false);
                let is_new = members[..place].iter().map(differs).collect();
                counted.push((1, self.terms.all(is_new)));
                self.terms.charge(self.fuel)?;
            }
        }
        Ok(self.terms.sum(counted))
    }
}

/// So many powers of a base, from 1. `None` if they overflow.
fn powers(base: i64, count: usize) -> Option<Vec<i64>> {
    (0..count).map(|exponent| base.checked_pow(exponent.try_into().ok()?)).collect()
}
