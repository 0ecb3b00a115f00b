//! Goes through a constraint's alternatives and operations.

use std::sync::Arc;

use super::store::Gates;
use super::view::{Total, View};
use crate::constraint::{Form, Formula, Node, Span};
use crate::engine::learner::literal::Literal;

impl Gates<'_> {
    /// Adds what makes a constraint hold whenever its guard is true.
    pub fn require(&mut self, guard: Option<Literal>, scope: Vec<u32>, form: &Arc<Form>) {
        let excuse = guard.map(Literal::negated);
        match &**form {
            Form::Unary(unary) => {
                self.parts.add_clause(excuse.into_iter().chain([Literal::new(scope[0], unary.0)]))
            }
            Form::Choice(choice) => {
                let mut clause = Vec::from_iter(excuse);
                for members in &choice.alternatives {
                    let chosen = self.add_test();
                    clause.push(chosen);
                    for member in members {
                        let own = member.places.iter().map(|&place| scope[place]).collect();
                        self.require(Some(chosen), own, &member.form);
                    }
                }
                self.parts.add_clause(clause);
            }
            Form::Formula(formula) => match self.formula(formula, &scope) {
                Some(holds) => self.parts.add_clause(excuse.into_iter().chain([holds])),
                None => self.parts.add(guard, scope, Arc::clone(form)),
            },
            _ => self.parts.add(guard, scope, Arc::clone(form)),
        }
    }

    /// The test that a formula holds. `None` if some operation has too many values to be a variable, or there is no room.
    fn formula(&mut self, formula: &Formula, scope: &[u32]) -> Option<Literal> {
        let mut totals: Vec<Total> = Vec::with_capacity(formula.nodes.len());
        for node in &formula.nodes {
            if !self.has_room() {
                return None;
            }
            let total = match node {
                Node::Number(number) => vec![self.constant(*number)],
                Node::Leaf { place, values } => {
                    vec![View { variable: scope[*place], values: Arc::clone(values) }]
                }
                Node::Sum { constant, terms } => self
                    .sum(*constant, terms.iter().map(|&(weight, operand)| (weight, &totals[operand][..])))?,
                Node::Within { operand, range, is_inside } => {
                    let inside = self.within(&totals[*operand], *range);
                    vec![self.view(if *is_inside { inside } else { inside.negated() })]
                }
                _ => {
                    let operands = node.operands().map(|operand| self.value(&totals[operand]));
                    let operands = operands.collect::<Option<Vec<View>>>()?;
                    vec![self.operation(node, operands)?]
                }
            };
            totals.push(total);
        }
        Some(self.within(totals.last()?, Span::only(0)).negated())
    }

    fn operation(&mut self, node: &Node, operands: Vec<View>) -> Option<View> {
        let are_tests =
            operands.iter().all(|operand| operand.values.iter().all(|value| (0..=1).contains(value)));
        let having =
            |wanted: i64| operands.iter().map(|operand| operand.literal(|value| value == wanted)).collect();
        match node {
            Node::Max(_) if are_tests => {
                let any_true = self.any(having(1));
                Some(self.view(any_true))
            }
            Node::Min(_) if are_tests => {
                let any_false = self.any(having(0));
                Some(self.view(any_false.negated()))
            }
            Node::Min(_) | Node::Max(_) => {
                let pick = if matches!(node, Node::Min(_)) { i64::min } else { i64::max };
                let mut operands = operands.into_iter();
                let first = operands.next()?;
                operands.try_fold(first, |so_far, next| {
                    self.function(&[so_far, next], |two| pick(two[0], two[1]))
                })
            }
            Node::Binary(op, _) => self.function(&operands, |two| op.apply(two[0], two[1])),
            _ => self.pick(&operands),
        }
    }
}
