//! Sums, with the knowledge of which of their variables are peers.

use super::definition::Problem;
use crate::constraint::{Form, Grouped, Linear, Variable};

/// A sum that is bounded by the groups of its variables, if they have any in common. A place without a variable is none
/// of the problem's.
pub fn grouped(
    problem: &Problem,
    scope: impl Iterator<Item = Option<Variable>>,
    sum: &Linear,
) -> Option<Form> {
    let places = scope.zip(&sum.terms).enumerate().filter_map(|(place, (variable, term))| {
        variable
            .filter(|&variable| *problem.domain(variable) == term.domain)
            .map(|variable| (variable, place))
    });
    let mut places: Vec<(Variable, usize)> = places.collect();
    places.sort_unstable();
    let place_of = |variable: &Variable| places[places.partition_point(|(other, _)| other < variable)].1;
    let parts = problem.split_by_groups(places.iter().map(|&(variable, _)| variable).collect());
    let parts: Vec<Vec<usize>> = parts.iter().map(|part| part.iter().map(place_of).collect()).collect();
    Grouped::new(sum, &parts).map(Form::Grouped)
}
