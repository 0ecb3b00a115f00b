//! Whether a problem's matrix is within the limits, whatever the puzzle.

use rustc_hash::FxHashMap;

use super::shape::Shape;
use crate::constraint::Form;
use crate::error::InputError;
use crate::limits;
use crate::problem::{Constraint, Problem};

/// A transition is an option of up to this many entries.
const ENTRIES_PER_TRANSITION: usize = 4;

/// A sum whose bound takes less than one part in this many of the room is not built just to be counted.
const NEGLIGIBLE_PARTS: usize = 1000;

/// Transitions that may be explored for the sums of one model: a couple of seconds' worth.
const MOST_EXPLORED: usize = 100_000_000;

/// The rule that takes the matrix past a limit.
#[derive(Clone, Copy, Debug)]
pub struct Oversize {
    pub rule: usize,
    /// Whether it is too large by itself.
    is_alone: bool,
}

impl Oversize {
    pub fn error(self) -> InputError {
        let cure = "split the rule, or use smaller weights and values; or do without the matrix: solve with the engine `auto`, and generate without verifying";
        if self.is_alone {
            limits::too_many_transitions(cure)
        } else {
            InputError::limit("matrix entries", "50 million", cure)
        }
    }
}

/// About how many entries it has, and no fewer.
pub fn check_size(problem: &Problem) -> Result<usize, Oversize> {
    let group_entries = problem
        .groups()
        .iter()
        .flat_map(|group| &group.variables)
        .map(|&variable| problem.domain(variable).len());
    let mut room = limits::MATRIX_ENTRIES.saturating_sub(problem.placements() + group_entries.sum::<usize>());
    let mut explored = 0;
    let mut counted = FxHashMap::default();
    let mut in_order: Vec<&Constraint> = problem.non_unary().iter().collect();
    in_order.sort_by_key(|constraint| constraint.rule);
    for constraint in in_order {
        let &Constraint { ref scope, ref form, rule } = constraint;
        let crowded = Oversize { rule, is_alone: false };
        let bound = if let Form::Linear(sum) = &**form { Some(sum.most_transitions()) } else { None };
        let key: *const Form = &**form;
        let entries = match (bound, counted.get(&key)) {
            (Some(bound), _) if bound <= room / NEGLIGIBLE_PARTS => bound * ENTRIES_PER_TRANSITION,
            (_, Some(&entries)) => entries,
            _ => {
                explored += bound.unwrap_or(0).min(limits::TRANSITIONS);
                if explored > MOST_EXPLORED {
                    return Err(crowded);
                }
                let shape = Shape::of(problem, constraint).ok_or(Oversize { rule, is_alone: true })?;
                let last = problem.domain(scope[scope.len() - 1]);
                *counted.entry(key).or_insert(entries(&shape, last.len()))
            }
        };
        room = room.checked_sub(entries).ok_or(crowded)?;
    }
    Ok(limits::MATRIX_ENTRIES - room)
}

/// Its last variable has so many `symbols`.
fn entries(shape: &Shape, symbols: usize) -> usize {
    match shape {
        // Each of the first's symbols has one, and so has each pair that is forbidden.
        Shape::Table(table) => {
            table.seconds.iter().map(|allowed| 1 + symbols - allowed.count_ones() as usize).sum()
        }
        Shape::Automaton(automaton) => automaton.transitions() * ENTRIES_PER_TRANSITION,
        Shape::Circuit(circuit) => circuit.entries(),
    }
}
