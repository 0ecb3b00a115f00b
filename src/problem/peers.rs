//! Which variables share a group.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::definition::Problem;
use crate::constraint::Variable;

/// For each variable, the others that share a group with it, sorted.
pub struct Peers(Vec<Vec<Variable>>);

/// Variables outside a scope that are peers of those at some places in it.
pub struct View {
    pub places: u128,
    pub outsiders: Vec<Variable>,
}

impl Peers {
    pub fn new(problem: &Problem) -> Self {
        let peers_of = |variable: Variable| {
            let groups = problem.groups_of(variable).iter().map(|&group| &problem.groups()[group as usize]);
            let mut peers: Vec<Variable> = groups.flat_map(|group| &group.variables).copied().collect();
            peers.sort_unstable();
            peers.dedup();
            peers.retain(|&peer| peer != variable);
            peers
        };
        Self((0..problem.variables()).map(Variable::new).map(peers_of).collect())
    }

    #[inline(always)]
    pub fn of(&self, variable: Variable) -> &[Variable] {
        &self.0[variable.index()]
    }

    /// Whether each of the variables is a peer of each other one.
    pub fn are_mutual(&self, variables: &[Variable]) -> bool {
        let sees_earlier = |(place, &variable): (usize, &Variable)| {
            variables[..place].iter().all(|earlier| self.of(variable).binary_search(earlier).is_ok())
        };
        variables.iter().enumerate().all(sees_earlier)
    }

    /// The views that take in two or more places of a scope of at most 128, in order.
    pub fn views(&self, scope: &[Variable]) -> Vec<View> {
        let mut seen = FxHashMap::<Variable, u128>::default();
        for (place, &variable) in scope.iter().enumerate() {
            for &peer in self.of(variable) {
                *seen.entry(peer).or_default() |= 1 << place;
            }
        }
        let mut views = BTreeMap::<u128, Vec<Variable>>::new();
        for (outsider, places) in seen {
            if !places.is_power_of_two() && !scope.contains(&outsider) {
                views.entry(places).or_default().push(outsider);
            }
        }
        let sorted = |(places, mut outsiders): (u128, Vec<Variable>)| {
            outsiders.sort_unstable();
            View { places, outsiders }
        };
        views.into_iter().map(sorted).collect()
    }
}
