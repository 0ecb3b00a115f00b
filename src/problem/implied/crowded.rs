//! Totals of several sums that are tighter than any one of them. Together they crowd into groups, where they cannot
//! all have high values or all low ones.

use super::equation::Equation;
use crate::constraint::Variable;
use crate::problem::definition::Problem;

/// The time goes with the cube of the sums. A puzzle of diagonals has fewer than this.
const MOST_SUMS: usize = 24;

/// A plain sum. The tightest is the least.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Crowd {
    /// How far its total is from the nearer of the least and the most that its groups allow.
    slack: i64,
    variables: Vec<Variable>,
    total: i64,
}

struct Crowder<'p> {
    problem: &'p Problem,
    /// In rising order.
    values: Vec<i64>,
}

pub fn crowded_sums(problem: &Problem) -> Vec<Equation> {
    let Some(domain) = problem.sole_domain() else { return Vec::new() };
    let mut values = domain.values().to_vec();
    values.sort_unstable();
    let crowder = Crowder { problem, values };

    let sums = Equation::all_of(problem, |weight| weight == 1);
    let short = sums.iter().filter(|sum| sum.terms.len() <= 2 * domain.len());
    let as_loose = |sum: &Equation| {
        let variables: Vec<Variable> = sum.variables().collect();
        // A sum within one group is as tight as that group makes it.
        (!problem.share_a_group(&variables)).then(|| crowder.crowd(variables, sum.total))
    };
    let loose: Vec<Crowd> = short.filter_map(as_loose).take(MOST_SUMS).collect();
    let mut found: Vec<Equation> = Vec::new();
    for first in &loose {
        let tightest = crowder.tightest(first, &loose);
        let equation = Equation::plain(&tightest.variables, tightest.total);
        let has_grown = tightest.variables.len() > first.variables.len();
        if has_grown && found.iter().all(|known| known.terms != equation.terms) {
            found.push(equation);
        }
    }
    found
}

impl Crowder<'_> {
    fn crowd(&self, variables: Vec<Variable>, total: i64) -> Crowd {
        let (mut least, mut most) = (0, 0);
        for part in self.problem.split_by_groups(variables.clone()) {
            least += self.values.iter().take(part.len()).sum::<i64>();
            most += self.values.iter().rev().take(part.len()).sum::<i64>();
        }
        Crowd { slack: (total - least).min(most - total), variables, total }
    }

    /// Keeps adding the sum that leaves the least slack, and gives the tightest crowd on the way.
    fn tightest(&self, first: &Crowd, sums: &[Crowd]) -> Crowd {
        let mut crowd = first.clone();
        let mut tightest = first.clone();
        while let Some(next) = sums.iter().filter_map(|sum| self.joined(&crowd, sum)).min() {
            crowd = next.clone();
            tightest = tightest.min(next);
        }
        tightest
    }

    /// `None` unless each of the sum's variables is outside the crowd, and has a peer in it.
    fn joined(&self, crowd: &Crowd, sum: &Crowd) -> Option<Crowd> {
        let is_neighbour = |&variable: &Variable| {
            let is_peer = |&other: &Variable| self.problem.are_peers(variable, other);
            !crowd.variables.contains(&variable) && crowd.variables.iter().any(is_peer)
        };
        let join = || self.crowd([&crowd.variables[..], &sum.variables].concat(), crowd.total + sum.total);
        sum.variables.iter().all(is_neighbour).then(join)
    }
}
