//! Builds the nodes of formulas, each in its simplest form and only once. A leaf's place is its variable's number.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::statement::{Fuel, Refusal};
use crate::constraint::{Arithmetic, Formula, Node, Span, Variable};

/// Up to here, the difference of any two values or partial sums fits 64 bits, and so does a bound on it.
const LARGEST: i64 = 1 << 61;

/// A node's number.
pub type Id = usize;

#[derive(Default)]
pub struct Terms {
    nodes: Vec<Node>,
    spans: Vec<Span>,
    numbers: FxHashMap<Node, Id>,
    /// Whether something too large was asked for, and got 0 in its place.
    pub has_overflowed: bool,
    /// The operands and values that have been handled, and not yet charged for.
    work: usize,
}

impl Terms {
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id]
    }

    pub fn span(&self, id: Id) -> Span {
        self.spans[id]
    }

    pub fn is_test(&self, id: Id) -> bool {
        self.spans[id].low >= 0 && self.spans[id].high <= 1
    }

    /// Burns fuel for the work so far.
    pub fn charge(&mut self, fuel: &mut Fuel) -> Result<(), Refusal> {
        fuel.burn_terms(std::mem::take(&mut self.work))
    }

    fn overflow(&mut self) -> Id {
        self.has_overflowed = true;
        self.number(0)
    }

    fn add(&mut self, node: Node) -> Id {
        self.work +=
            1 + if let Node::Leaf { values, .. } = &node { values.len() } else { node.operands().count() };
        let span = node.span(|operand| self.spans[operand]);
        if span.magnitude() > LARGEST {
            return self.overflow();
        } else if let Some(leaf) = self.as_leaf(&node) {
            return self.add(leaf);
        }
        let node = span.value().map_or(node, Node::Number);
        *self.numbers.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.spans.push(span);
            self.nodes.len() - 1
        })
    }

    /// An operation on one variable alone, worked out for each symbol.
    fn as_leaf(&self, node: &Node) -> Option<Node> {
        let mut sole = None;
        for operand in node.operands() {
            match &self.nodes[operand] {
                Node::Number(_) => {}
                Node::Leaf { place, values } if sole.is_none_or(|(sole, _)| sole == *place) => {
                    sole = Some((*place, values.len()));
                }
                _ => return None,
            }
        }
        let (place, symbols) = sole?;
        let value_for = |symbol: usize| {
            let of = |operand: Id| match &self.nodes[operand] {
                Node::Leaf { values, .. } => Span::only(values[symbol]),
                _ => self.spans[operand],
            };
            node.span(of).low
        };
        Some(Node::Leaf { place, values: (0..symbols).map(value_for).collect() })
    }

    pub fn number(&mut self, number: i64) -> Id {
        self.add(Node::Number(number))
    }

    pub fn variable(&mut self, variable: Variable, values: Arc<[i64]>) -> Id {
        self.add(Node::Leaf { place: variable.index(), values })
    }

    /// Sums within it are opened, and all that depends on one variable alone becomes one term.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (i64, Id)>) -> Id {
        let mut opened = Vec::new();
        let mut constant: i64 = 0;
        let mut magnitude: i64 = 0;
        for (weight, id) in terms {
            let (own, inner) = match &self.nodes[id] {
                Node::Number(number) => (*number, &[][..]),
                Node::Sum { constant, terms } => (*constant, &terms[..]),
                _ => (0, &[(1, id)][..]),
            };
            let amounts = inner
                .iter()
                .map(|&(factor, operand)| self.spans[operand].times(factor))
                .chain([Span::only(own)]);
            magnitude =
                amounts.fold(magnitude, |sum, amount| sum.saturating_add(amount.times(weight).magnitude()));
            if magnitude > LARGEST {
                return self.overflow();
            }
            constant += weight * own;
            opened.extend(inner.iter().map(|&(factor, operand)| (weight * factor, operand)));
        }
        self.work += opened.len();
        let mut terms = Vec::new();
        for like in self.like_terms(opened) {
            let (weight, id) = match like.as_slice() {
                [only] => *only,
                [(_, id), ..] if !matches!(self.nodes[*id], Node::Leaf { .. }) => {
                    (like.iter().map(|term| term.0).sum(), *id)
                }
                _ => (1, self.add(Node::Sum { constant: 0, terms: like })),
            };
            match self.spans[id].value() {
                Some(value) => constant += weight * value,
                None if weight != 0 => terms.push((weight, id)),
                None => {}
            }
        }
        match terms.as_slice() {
            &[(1, only)] if constant == 0 => only,
            _ => self.add(Node::Sum { constant, terms }),
        }
    }

    /// Terms with the same operand, or with leaves of the same variable, in the order in which each first comes.
    fn like_terms(&self, terms: Vec<(i64, Id)>) -> impl Iterator<Item = Vec<(i64, Id)>> + use<> {
        #[derive(PartialEq, Eq, Hash)]
        enum Likeness {
            Variable(usize),
            Operand(Id),
        }
        let mut groups = IndexMap::<Likeness, Vec<(i64, Id)>, FxBuildHasher>::default();
        for (weight, id) in terms {
            let likeness = match self.nodes[id] {
                Node::Leaf { place, .. } => Likeness::Variable(place),
                _ => Likeness::Operand(id),
            };
            groups.entry(likeness).or_default().push((weight, id));
        }
        groups.into_values()
    }

    /// Whether a node lies in a range or, unless `is_inside`, does not.
    pub fn within(&mut self, operand: Id, range: Span, is_inside: bool) -> Id {
        let span = self.spans[operand];
        if let Some(lies_inside) = span.lies_in(range) {
            return self.number((lies_inside == is_inside).into());
        }
        let range = range.and(span);
        // A range at one end is turned into the rest, so that only one in the middle is ever negated.
        let (range, is_inside) = match is_inside {
            false if range.low == span.low => (Span { low: range.high + 1, ..span }, true),
            false if range.high == span.high => (Span { high: range.low - 1, ..span }, true),
            _ => (range, is_inside),
        };
        match self.nodes[operand].clone() {
            _ if self.is_test(operand) && range.low == 1 => operand,
            Node::Within { operand, range, is_inside } => self.within(operand, range, !is_inside),
            // At its least or its most, every term is at its own.
            Node::Sum { terms, .. } if is_inside && (range.high == span.low || range.low == span.high) => {
                let at_extreme = |(weight, term): (i64, Id)| {
                    let Span { low, high } = self.spans[term];
                    let extreme = if (weight > 0) == (range.high == span.low) { low } else { high };
                    self.within(term, Span::only(extreme), true)
                };
                let each = terms.into_iter().map(at_extreme).collect();
                self.all(each)
            }
            Node::Sum { constant, terms } if constant != 0 => {
                let operand = self.sum(terms);
                self.within(operand, range.plus(Span::only(-constant)), is_inside)
            }
            _ => self.add(Node::Within { operand, range, is_inside }),
        }
    }

    /// Whether `a - b` lies in a range or, unless `is_inside`, does not.
    pub fn compare(&mut self, a: Id, b: Id, range: Span, is_inside: bool) -> Id {
        let difference = self.sum([(1, a), (-1, b)]);
        self.within(difference, range, is_inside)
    }

    pub fn is_true(&mut self, id: Id) -> Id {
        self.within(id, Span::only(0), false)
    }

    pub fn not(&mut self, id: Id) -> Id {
        self.within(id, Span::only(0), true)
    }

    /// Of tests.
    pub fn all(&mut self, tests: Vec<Id>) -> Id {
        if tests.is_empty() { self.number(1) } else { self.extreme(tests, false) }
    }

    /// Of tests.
    pub fn any(&mut self, tests: Vec<Id>) -> Id {
        if tests.is_empty() { self.number(0) } else { self.extreme(tests, true) }
    }

    /// The least or the greatest of one or more.
    pub fn extreme(&mut self, operands: Vec<Id>, is_greatest: bool) -> Id {
        let mut opened = Vec::new();
        for operand in operands {
            match (&self.nodes[operand], is_greatest) {
                (Node::Max(inner), true) | (Node::Min(inner), false) => opened.extend(inner),
                _ => opened.push(operand),
            }
        }
        self.work += opened.len();
        let oriented = |id: Id| self.spans[id].times(if is_greatest { 1 } else { -1 });
        let surest = opened
            .iter()
            .copied()
            .max_by_key(|&id| (oriented(id).low, oriented(id).high))
            .expect("there is one");
        let mut seen = FxHashSet::default();
        opened.retain(|&id| (id == surest || oriented(id).high > oriented(surest).low) && seen.insert(id));
        match opened.as_slice() {
            [only] => *only,
            _ => self.add(if is_greatest { Node::Max(opened) } else { Node::Min(opened) }),
        }
    }

    pub fn arithmetic(&mut self, op: Arithmetic, a: Id, b: Id) -> Id {
        match (op, self.spans[a].value(), self.spans[b].value()) {
            (Arithmetic::Multiply, Some(factor), _) => self.sum([(factor, b)]),
            (Arithmetic::Multiply, _, Some(factor)) => self.sum([(factor, a)]),
            _ => self.add(Node::Binary(op, [a, b])),
        }
    }

    /// The index counts from 0, and there is an option.
    pub fn pick(&mut self, index: Id, options: Vec<Id>) -> Id {
        match Node::pickable(&options, self.spans[index]) {
            [first, others @ ..] if others.iter().all(|other| other == first) => *first,
            _ => self.add(Node::Pick { index, options }),
        }
    }

    /// The nodes that a node depends on, and itself, rising.
    fn below(&self, root: Id) -> Vec<Id> {
        let (mut seen, mut pending) = (FxHashSet::from_iter([root]), vec![root]);
        while let Some(id) = pending.pop() {
            pending.extend(self.nodes[id].operands().filter(|&operand| seen.insert(operand)));
        }
        let mut ids: Vec<Id> = seen.into_iter().collect();
        ids.sort_unstable();
        ids
    }

    /// A test that is not constant, on its own. Its variables come in the order in which they are first operands.
    pub fn extract(&mut self, root: Id) -> (Formula, Vec<Variable>) {
        let mut formula = Formula { nodes: Vec::new(), sizes: Vec::new() };
        let (mut variables, mut places) = (Vec::new(), FxHashMap::default());
        let mut numbers = FxHashMap::<Id, usize>::default();
        let operations = self
            .below(root)
            .into_iter()
            .filter(|&id| id == root || self.nodes[id].operands().next().is_some());
        for operation in operations.collect::<Vec<Id>>() {
            for id in self.nodes[operation].operands().chain([operation]) {
                self.work += 1;
                if numbers.contains_key(&id) {
                    continue;
                }
                let mut node = self.nodes[id].with_operands(|operand| numbers[&operand]);
                if let Node::Leaf { place, values } = &mut node {
                    *place = *places.entry(*place).or_insert_with_key(|&variable| {
                        variables.push(Variable::new(variable));
                        formula.sizes.push(values.len());
                        variables.len() - 1
                    });
                }
                numbers.insert(id, formula.nodes.len());
                formula.nodes.push(node);
            }
        }
        (formula, variables)
    }
}
