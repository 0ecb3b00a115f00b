//! Remainders for a search: from each house, a region grows by whichever house leaves the fewest variables.

use rustc_hash::FxHashSet;

use super::equation::{Equation, Term};
use super::remainder::{Remainder, System};
use crate::constraint::Variable;
use crate::problem::definition::Problem;

/// Steps to spend, so that a large board gets some of the sums instead of a long wait.
const BUDGET: usize = 20_000_000;

/// Trying an equation on a house costs about this many steps.
const STEPS_PER_EQUATION: usize = 16;

/// Arrows and double arrows have no heavier weights, and heavier ones seldom cancel against a house.
const HEAVIEST: i64 = 2;

/// Equations of at most `longest` variables that follow from the problem, the shortest first.
pub fn grown_regions(problem: &Problem, longest: usize) -> Vec<Equation> {
    let equations = Equation::all_of(problem, |weight| weight.abs() <= HEAVIEST);
    if equations.is_empty() || equations.len() * problem.groups().len() > BUDGET / STEPS_PER_EQUATION {
        return Vec::new();
    }
    let system = &System::new(problem, equations);
    let mut grower = Grower {
        problem,
        system,
        longest,
        known: system.known(),
        regions: FxHashSet::default(),
        found: Vec::new(),
        budget: BUDGET,
    };
    for first in 0..system.houses.len() {
        grower.grow(first);
    }
    grower.found.sort_by_key(|equation| equation.terms.len());
    grower.found
}

struct Grower<'p> {
    problem: &'p Problem,
    system: &'p System,
    longest: usize,
    known: FxHashSet<Vec<Term>>,
    /// Those that were reached already, each as its houses in order.
    regions: FxHashSet<Vec<usize>>,
    found: Vec<Equation>,
    budget: usize,
}

impl Grower<'_> {
    fn grow(&mut self, first: usize) {
        if self.budget == 0 {
            return;
        }
        let mut is_inside = vec![false; self.problem.variables()];
        // Whether each equation shares a variable with the region.
        let mut is_touched = vec![false; self.system.equations.len()];
        let mut region = Vec::new();
        self.spend_on(first);
        let mut next = Some((first, self.with_house(&Remainder::zero(self.problem), first)));
        while let Some((house, remainder)) = next.filter(|_| self.budget > 0) {
            for variable in self.system.houses[house].variables() {
                is_inside[variable.index()] = true;
            }
            for &equation in &self.system.touching[house] {
                is_touched[equation] = true;
            }
            region.insert(region.partition_point(|&other| other < house), house);
            if !self.regions.insert(region.clone()) {
                return;
            }
            self.record(&remainder);
            next = self.best_neighbour(&is_inside, &is_touched, &remainder);
        }
    }

    /// The house that leaves the fewest variables when it joins the region, and what it leaves.
    fn best_neighbour(
        &mut self,
        is_inside: &[bool],
        is_touched: &[bool],
        remainder: &Remainder,
    ) -> Option<(usize, Remainder)> {
        let mut best: Option<(usize, Remainder)> = None;
        for (number, house) in self.system.houses.iter().enumerate() {
            if self.budget == 0 || house.variables().any(|variable| is_inside[variable.index()]) {
                continue;
            }
            self.spend_on(number);
            // A house that nothing joins to the region would only add its own equation.
            let has_outie = house.variables().any(|variable| remainder.weight(variable) != 0);
            if !has_outie && !self.system.touching[number].iter().any(|&equation| is_touched[equation]) {
                continue;
            }
            let grown = self.with_house(remainder, number);
            if grown.size() < remainder.size() {
                self.record(&grown);
            }
            if best.as_ref().is_none_or(|(_, best)| grown.size() < best.size()) {
                best = Some((number, grown));
            }
        }
        best
    }

    fn spend_on(&mut self, house: usize) {
        let steps = self.problem.variables() + STEPS_PER_EQUATION * self.system.touching[house].len();
        self.budget = self.budget.saturating_sub(steps);
    }

    /// Adds a house, and takes off each equation on it that then makes the remainder smaller.
    fn with_house(&self, remainder: &Remainder, house: usize) -> Remainder {
        let System { houses, equations, touching } = self.system;
        let mut grown = remainder.clone();
        grown.add(1, &houses[house]);
        for equation in touching[house].iter().map(|&number| &equations[number]) {
            if let Some(factor) = [-1, 1].into_iter().find(|&factor| grown.would_shrink(factor, equation)) {
                grown.add(factor, equation);
            }
        }
        grown
    }

    fn record(&mut self, remainder: &Remainder) {
        if remainder.size() > self.longest {
            return;
        }
        let mut equation = remainder.equation((0..self.problem.variables()).map(Variable::new));
        // With no terms, any total but 0 is a contradiction, which is well worth knowing.
        let is_trivial = equation.terms.is_empty() && equation.total == 0;
        if is_trivial || self.system.houses.iter().any(|house| house.terms == equation.terms) {
            return;
        }
        if equation.terms.first().is_some_and(|&(_, weight)| weight < 0) {
            equation.negate();
        }
        if self.known.insert(equation.terms.clone()) {
            self.found.push(equation);
        }
    }
}
