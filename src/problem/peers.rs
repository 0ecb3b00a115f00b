//! Which variables share a group.

use super::definition::Problem;
use crate::constraint::{Mask, Variable};

/// For each variable, the others that share a group with it, sorted.
pub struct Peers {
    /// One variable's after another's.
    all: Vec<Variable>,
    /// Where each variable's start, and where the last one's end.
    starts: Vec<usize>,
}

/// Variables outside a scope that are peers of those at some places in it.
pub struct View {
    pub places: u128,
    pub outsiders: Vec<Variable>,
}

impl Peers {
    pub fn new(problem: &Problem) -> Self {
        // For each variable, the latest one whose peer it was found to be.
        let mut seen_by = vec![usize::MAX; problem.variables()];
        let mut unsorted = Vec::new();
        let mut starts = vec![0];
        for variable in (0..problem.variables()).map(Variable::new) {
            let groups = problem.groups_of(variable).iter().map(|&group| &problem.groups()[group as usize]);
            seen_by[variable.index()] = variable.index();
            for group in groups {
                let is_new = |peer: &&Variable| {
                    std::mem::replace(&mut seen_by[peer.index()], variable.index()) != variable.index()
                };
                unsorted.extend(group.variables.iter().filter(is_new));
            }
            starts.push(unsorted.len());
        }
        // Being peers is mutual, so writing each variable into its peers' lists in turn sorts them all.
        let mut all: Vec<Variable> = unsorted.clone();
        let mut ends = starts.clone();
        for (variable, list) in starts.windows(2).enumerate() {
            for peer in &unsorted[list[0]..list[1]] {
                all[ends[peer.index()]] = Variable::new(variable);
                ends[peer.index()] += 1;
            }
        }
        Self { all, starts }
    }

    #[inline(always)]
    pub fn of(&self, variable: Variable) -> &[Variable] {
        &self.all[self.starts[variable.index()]..self.starts[variable.index() + 1]]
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
