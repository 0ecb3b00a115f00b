//! The primitives that the lanes know, packed for 16-bit masks.

use std::sync::Arc;

use crate::constraint::{Form, Graph, Linear, Variable};
use crate::engine::network::{self, HEAVIEST_PLAIN, LONGEST_PLAIN, Lock, Narrower};
use crate::problem::Problem;

/// Every sweep follows every edge, and with more than this the propagator's work on what changed is less.
const MOST_EDGES: usize = 200_000;

/// A constraint that is no automaton costs about as much as this many.
const EDGES_PER_OTHER: usize = 16;

pub struct Packed {
    pub scope: Vec<Variable>,
    pub form: PackedForm,
}

pub enum PackedForm {
    Table(Vec<u16>),
    Combinations(Sets),
    Linear(UnitSum),
    Regular(Arc<Graph>),
}

pub struct Sets {
    pub choices: Vec<u16>,
    pub locks: Vec<Lock>,
}

/// A sum of the places of bits in masks. A subtracted variable is read with its bits reversed, and one of weight 2 comes
/// twice.
pub struct UnitSum {
    pub parts: Vec<Part>,
    pub low: i16,
    pub high: i16,
}

/// Variables of a [`UnitSum`] that have one sign and share a group, so their values differ.
pub struct Part {
    pub cells: Vec<Variable>,
    pub negative: bool,
}

/// `None` unless the lanes know them all, and a sweep can bear their cost.
pub fn pack(problem: &Problem, constraints: impl Iterator<Item = Narrower>) -> Option<Vec<Packed>> {
    let narrowed = |sets: &[u128]| sets.iter().map(|&set| set as u16).collect();
    let mut room = MOST_EDGES;
    let pack_one = |Narrower { scope, form, locks }| {
        let form = match &*form {
            Form::Table(table) => PackedForm::Table(narrowed(&table.seconds)),
            Form::Combinations(sets) => {
                PackedForm::Combinations(Sets { choices: narrowed(&sets.choices), locks })
            }
            Form::Linear(sum) if network::is_plain(sum) => PackedForm::Linear(unit_sum(problem, &scope, sum)),
            Form::Regular(regular) => PackedForm::Regular(Arc::clone(regular.graph())),
            _ => return None,
        };
        let edges = if let PackedForm::Regular(graph) = &form { graph.edge_count() } else { EDGES_PER_OTHER };
        room = room.checked_sub(edges)?;
        Some(Packed { scope, form })
    };
    constraints.map(pack_one).collect()
}

fn unit_sum(problem: &Problem, scope: &[Variable], sum: &Linear) -> UnitSum {
    let mut parts = Vec::new();
    for level in (-HEAVIEST_PLAIN..=HEAVIEST_PLAIN).filter(|&level| level != 0) {
        let reaching = scope.iter().zip(&sum.terms).filter(|(_, term)| term.weight / level > 0);
        let split = problem.split_by_groups(reaching.map(|(&variable, _)| variable).collect());
        parts.extend(split.into_iter().map(|cells| Part { cells, negative: level < 0 }));
    }
    // A value is `first + place`, and its negative is `reversed place - first - 15`.
    let mut offset = 0;
    for term in &sum.terms {
        let first = term.domain.values()[0];
        offset += term.weight * if term.weight > 0 { first } else { first + 15 };
    }
    let bound = |bound: i64| (bound - offset).clamp(-1, 16 * HEAVIEST_PLAIN * LONGEST_PLAIN as i64) as i16;
    UnitSum { parts, low: bound(sum.low), high: bound(sum.high) }
}
