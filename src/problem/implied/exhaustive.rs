//! Remainders for reasoning: those of every region of a few houses.
//!
//! The choice must not depend on the order of anything, or a mirrored puzzle could get another grade.

use std::collections::BTreeSet;

use super::equation::Equation;
use super::remainder::{Index, Remainder, System, sorted_set};
use crate::constraint::Variable;
use crate::problem::definition::Problem;

/// A person adds up no more houses than this, and uses no longer remainder.
const MOST_HOUSES: usize = 4;
const MOST_TERMS: usize = 4;

/// Regions of one size are all tried, or none is. The 9x9 has fewer than this of each size.
const MOST_REGIONS: usize = 5000;

/// What is left of some houses' total once the sums among them are taken off. Each weight is 1 or -1.
#[derive(Clone, Debug, PartialEq)]
pub struct Leftover {
    /// Their numbers among the houses.
    pub houses: Vec<usize>,
    pub equation: Equation,
}

pub fn small_regions(problem: &Problem) -> Vec<Leftover> {
    let sums = Equation::all_of(problem, |weight| weight == 1);
    if sums.is_empty() || problem.houses().count() > MOST_REGIONS {
        return Vec::new();
    }
    let system = &System::new(problem, sums);
    let houses_of = Index::new(problem, &system.houses);
    let mut known = system.known();
    let mut remainder = Remainder::zero(problem);
    let mut found = Vec::new();
    let mut regions: BTreeSet<Vec<usize>> = (0..system.houses.len()).map(|house| vec![house]).collect();
    while (1..=MOST_REGIONS).contains(&regions.len()) {
        for houses in std::mem::take(&mut regions) {
            let region = Region::new(system, &houses);
            // The sums that lie wholly inside, those that lie mostly inside, and all that reach in.
            for halves in [2, 1, 0] {
                let Some(equation) = region.less_sums(halves, &mut remainder) else { continue };
                if known.insert(equation.terms.clone()) {
                    found.push(Leftover { houses: houses.clone(), equation });
                }
            }
            if houses.len() < MOST_HOUSES && regions.len() <= MOST_REGIONS {
                for next in region.neighbours(&houses_of) {
                    regions.insert(sorted_set(houses.iter().copied().chain([next])));
                }
            }
        }
    }
    found
}

struct Region<'s> {
    /// Its houses, added up.
    whole: Equation,
    /// The sums that reach into it.
    sums: Vec<&'s Equation>,
}

impl<'s> Region<'s> {
    fn new(system: &'s System, numbers: &[usize]) -> Self {
        let houses = numbers.iter().map(|&house| &system.houses[house]);
        let inside: Vec<Variable> = houses.clone().flat_map(Equation::variables).collect();
        let whole = Equation::plain(&inside, houses.map(|house| house.total).sum());
        let touching = sorted_set(numbers.iter().flat_map(|&house| &system.touching[house]));
        Self { whole, sums: touching.into_iter().map(|&sum| &system.equations[sum]).collect() }
    }

    fn reach(&self) -> impl Iterator<Item = Variable> {
        self.sums.iter().flat_map(|sum| sum.variables())
    }

    /// The houses outside it that one of its sums reaches.
    fn neighbours(&self, houses_of: &Index) -> Vec<usize> {
        let overlapping = houses_of.meeting(self.whole.variables());
        let mut reached = houses_of.meeting(self.reach());
        reached.retain(|house| overlapping.binary_search(house).is_err());
        reached
    }

    /// What the sums with at least so many halves inside leave of it, if that is short and plain. `remainder` is zero
    /// before and after.
    fn less_sums(&self, halves: usize, remainder: &mut Remainder) -> Option<Equation> {
        remainder.add(1, &self.whole);
        let is_inside_enough = |sum: &&Equation| {
            let inside = sum.variables().filter(|&variable| remainder.weight(variable) != 0).count();
            2 * inside >= halves * sum.terms.len()
        };
        let taken: Vec<&Equation> = self.sums.iter().copied().filter(is_inside_enough).collect();
        for sum in &taken {
            remainder.add(-1, sum);
        }
        let is_short = !taken.is_empty() && (1..=MOST_TERMS).contains(&remainder.size());
        let among = || sorted_set(self.whole.variables().chain(self.reach())).into_iter();
        let left = is_short.then(|| remainder.equation(among()));
        for sum in &taken {
            remainder.add(1, sum);
        }
        remainder.add(-1, &self.whole);

        let mut left = left.filter(|left| left.terms.iter().all(|&(_, weight)| weight.abs() == 1))?;
        if left.terms.iter().all(|&(_, weight)| weight < 0) {
            left.negate();
        }
        Some(left)
    }
}
