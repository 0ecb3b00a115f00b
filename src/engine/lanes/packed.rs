//! The primitives that the lanes know, packed for 16-bit masks.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::constraint::{Form, Graph, Linear, Variable};
use crate::engine::network::{self, HEAVIEST_PLAIN, Lock, Narrower};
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
    Linear(PlaceSum),
    Regular(Arc<Graph>),
}

pub struct Sets {
    pub choices: Vec<u16>,
    pub locks: Vec<Lock>,
}

/// A weighted sum of the places of bits in masks. A subtracted variable is read with its bits reversed.
pub struct PlaceSum {
    pub parts: Vec<Part>,
    pub low: i16,
    pub high: i16,
    /// With every bit in the highest place.
    pub most: i16,
    /// How many parts there are, and cells in them.
    pub size: usize,
    /// Whether some part weighs more than 1.
    pub is_weighted: bool,
}

/// Variables of a [`PlaceSum`] that have one weight and share a group, so their values differ.
pub struct Part {
    pub cells: Vec<Variable>,
    pub negative: bool,
    pub weight: u16,
    /// 2¹⁶ over the weight, rounded up, so that dividing by way of it never gives too little.
    pub reciprocal: u16,
}

impl Packed {
    /// What it costs a sweep.
    pub fn edges(&self) -> usize {
        if let PackedForm::Regular(graph) = &self.form { graph.edge_count() } else { EDGES_PER_OTHER }
    }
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
            Form::Linear(sum) if network::fits_lanes(sum) => {
                PackedForm::Linear(place_sum(problem, &scope, sum))
            }
            Form::Regular(regular) => PackedForm::Regular(Arc::clone(regular.graph())),
            Form::Nondeterministic(pattern) => PackedForm::Regular(Arc::clone(&pattern.graph)),
            _ => return None,
        };
        let packed = Packed { scope, form };
        room = room.checked_sub(packed.edges())?;
        Some(packed)
    };
    constraints.map(pack_one).collect()
}

fn place_sum(problem: &Problem, scope: &[Variable], sum: &Linear) -> PlaceSum {
    let mut parts = Vec::new();
    let mut add = |weight: i64, is_among: &dyn Fn(i64) -> bool| {
        let among = scope.iter().zip(&sum.terms).filter(|(_, term)| is_among(term.weight));
        let (negative, weight) = (weight < 0, weight.unsigned_abs() as u16);
        let reciprocal = (1u32 << u16::BITS).div_ceil(weight.into()) as u16;
        let split = problem.split_by_groups(among.map(|(&variable, _)| variable).collect());
        parts.extend(split.into_iter().map(|cells| Part { cells, negative, weight, reciprocal }));
    };
    if network::is_plain(sum) {
        // A variable of weight 2 comes twice, so that it can be in a part with those of weight 1.
        for level in (-HEAVIEST_PLAIN..=HEAVIEST_PLAIN).filter(|&level| level != 0) {
            add(level.signum(), &|weight| weight / level > 0);
        }
    } else {
        let weights: BTreeSet<i64> = sum.terms.iter().map(|term| term.weight).collect();
        for wanted in weights {
            add(wanted, &|weight| weight == wanted);
        }
    }
    // A value is `first + place`, and its negative is `reversed place - first - 15`.
    let mut offset = 0;
    for term in &sum.terms {
        let first = term.domain.values()[0];
        offset += term.weight * if term.weight > 0 { first } else { first + 15 };
    }
    let most = 15 * sum.terms.iter().map(|term| term.weight.abs()).sum::<i64>();
    let bound = |bound: i64| (bound - offset).clamp(-1, most + 1) as i16;
    let size = parts.iter().map(|part| 1 + part.cells.len()).sum();
    let is_weighted = parts.iter().any(|part| part.weight > 1);
    PlaceSum { parts, size, is_weighted, low: bound(sum.low), high: bound(sum.high), most: most as i16 }
}
