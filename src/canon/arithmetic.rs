//! States a test that has no automaton by its operations. That shows only the symmetries which keep every one of them.

use std::collections::BTreeMap;

use super::alphabets::Alphabets;
use super::facts::{Fact, Meaning, Parts, Vertex};
use crate::board::SymbolSet;
use crate::constraint::{Arithmetic, Linear, Node, Span};

/// The part for the last of a formula's nodes.
pub fn part(nodes: &[Node], cells: &[usize], alphabets: &Alphabets, parts: &mut Parts) -> Vertex {
    let mut vertices: Vec<Vertex> = Vec::new();
    for node in nodes {
        let operands = || node.operands().map(|operand| vertices[operand]);
        let in_any_order = || vec![Fact::among(Meaning::Operands, operands())];
        let in_order = || vec![Fact::new(Meaning::Operands, operands().zip(0..))];
        let (meaning, facts) = match *node {
            Node::Number(number) => (Meaning::Number(number), Vec::new()),
            Node::Leaf { place, ref values } => (Meaning::Leaf, leaf(cells[place], values, alphabets)),
            Node::Sum { constant, ref terms } => (Meaning::Sum { constant }, weights(terms, &vertices)),
            Node::Within { range: Span { low, high }, is_inside, .. } => {
                (Meaning::Within { low, high, is_inside }, in_order())
            }
            Node::Min(_) => (Meaning::Min, in_any_order()),
            Node::Max(_) => (Meaning::Max, in_any_order()),
            Node::Binary(Arithmetic::Multiply, _) => (Meaning::Product, in_any_order()),
            Node::Binary(Arithmetic::Divide, _) => (Meaning::Quotient, in_order()),
            Node::Binary(Arithmetic::Remainder, _) => (Meaning::Remainder, in_order()),
            Node::Pick { .. } => (Meaning::Pick, in_order()),
        };
        vertices.push(parts.vertex(meaning, facts));
    }
    vertices[nodes.len() - 1]
}

fn leaf(cell: usize, values: &[i64], alphabets: &Alphabets) -> Vec<Fact> {
    let mut by_value = BTreeMap::<i64, SymbolSet>::new();
    for (symbol, &value) in values.iter().enumerate() {
        *by_value.entry(value).or_default() |= 1 << symbol;
    }
    let fact = |(value, symbols)| {
        Fact::about(Meaning::Value(value), alphabets.vertex(cell), alphabets.vertices(cell, symbols))
    };
    by_value.into_iter().map(fact).collect()
}

/// Operands that have become one part add their weights, since a fact that comes twice counts once.
fn weights(terms: &[(i64, usize)], vertices: &[Vertex]) -> Vec<Fact> {
    let mut weights = BTreeMap::<Vertex, i64>::new();
    for &(weight, operand) in terms {
        *weights.entry(vertices[operand]).or_default() += weight;
    }
    weights.into_iter().map(|(operand, weight)| Fact::among(Meaning::Weight(weight), [operand])).collect()
}

/// A weighted sum as a formula.
pub fn nodes_of(sum: &Linear) -> Vec<Node> {
    let places = || sum.terms.iter().enumerate();
    let mut nodes: Vec<Node> =
        places().map(|(place, term)| Node::Leaf { place, values: term.domain.shared_values() }).collect();
    let total = nodes.len();
    nodes
        .push(Node::Sum { constant: 0, terms: places().map(|(place, term)| (term.weight, place)).collect() });
    nodes.push(Node::Within {
        operand: total,
        range: Span { low: sum.low, high: sum.high },
        is_inside: true,
    });
    nodes
}
