//! Which variables share a group.

use super::definition::Problem;
use crate::constraint::{Mask, Variable};

/// For each variable, the others that share a group with it, sorted.
pub struct Peers(Vec<Vec<Variable>>);

/// Variables outside a scope that are peers of those at some places in it.
pub struct View {
    pub places: u128,
    pub outsiders: Vec<Variable>,
}

impl Peers {
    pub fn new(problem: &Problem) -> Self {
        // For each variable, the latest one whose peer it was found to be.
        let mut seen_by = vec![usize::MAX; problem.variables()];
        let peers_of = |variable: Variable| {
            let groups = problem.groups_of(variable).iter().map(|&group| &problem.groups()[group as usize]);
            let mut peers = Vec::with_capacity(groups.clone().map(|group| group.variables.len()).sum());
            seen_by[variable.index()] = variable.index();
            for &peer in groups.flat_map(|group| &group.variables) {
                if std::mem::replace(&mut seen_by[peer.index()], variable.index()) != variable.index() {
                    peers.push(peer);
                }
            }
            peers
        };
        let mut lists: Vec<Vec<Variable>> =
            (0..problem.variables()).map(Variable::new).map(peers_of).collect();
        // Being peers is mutual, so writing each variable into its peers' lists in turn sorts them all.
        let mut sorted: Vec<Vec<Variable>> =
            lists.iter().map(|peers| Vec::with_capacity(peers.len())).collect();
        for (variable, peers) in lists.drain(..).enumerate() {
            for peer in peers {
                sorted[peer.index()].push(Variable::new(variable));
            }
        }
        Self(sorted)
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
        let all = scope
            .iter()
            .flat_map(|&variable| self.of(variable).first().into_iter().chain(self.of(variable).last()));
        let (Some(first), Some(last)) = (all.clone().min(), all.max()) else { return Vec::new() };
        // The places that each variable from the first to the last sees.
        let mut seen = vec![0u128; last.index() - first.index() + 1];
        for (place, &variable) in scope.iter().enumerate() {
            for peer in self.of(variable) {
                seen[peer.index() - first.index()] |= 1 << place;
            }
        }
        let outsiders = seen.into_iter().zip((first.index()..=last.index()).map(Variable::new));
        let is_wanted = |(places, outsider): &(u128, Variable)| places.is_open() && !scope.contains(outsider);
        let mut outsiders: Vec<(u128, Variable)> = outsiders.filter(is_wanted).collect();
        outsiders.sort_unstable();
        let view = |same: &[(u128, Variable)]| View {
            places: same[0].0,
            outsiders: same.iter().map(|one| one.1).collect(),
        };
        outsiders.chunk_by(|a, b| a.0 == b.0).map(view).collect()
    }
}
