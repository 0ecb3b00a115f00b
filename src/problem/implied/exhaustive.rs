//! Remainders for reasoning: those of every region of a few houses.
//!
//! The choice must not depend on the order of anything, or a mirrored puzzle could get another grade.

use rustc_hash::FxHashSet;

use super::equation::{Equation, Term};
use super::remainder::{Index, Remainder, sorted_set};
use crate::board::members;
use crate::constraint::Variable;
use crate::problem::definition::Problem;

/// A person adds up no more houses than this.
const MOST_HOUSES: usize = 4;

/// Regions of one size are all tried, or none is. The 9x9 has fewer than this of each size.
const MOST_REGIONS: usize = 5000;

/// What is left of some houses' total once the sums among them are taken off. Each weight is 1 or -1.
#[derive(Clone, Debug, PartialEq)]
pub struct Leftover {
    /// Their numbers among the houses.
    pub houses: Vec<usize>,
    /// The rules of the sums.
    pub rules: Vec<usize>,
    pub equation: Equation,
}

/// Houses that do not overlap, sorted. The places that they do not need hold [`NO_HOUSE`].
type Region = [u16; MOST_HOUSES];
const NO_HOUSE: u16 = u16::MAX;

fn houses(region: &Region) -> impl Iterator<Item = usize> + Clone {
    region.iter().take_while(|&&house| house != NO_HOUSE).map(|&house| house.into())
}

/// Those of at most so many terms.
pub fn small_regions(problem: &Problem, longest: usize) -> Vec<Leftover> {
    let (rules, sums): (Vec<usize>, Vec<Equation>) =
        Equation::with_rules(problem, |weight| weight == 1).into_iter().unzip();
    if sums.is_empty() || problem.houses().count() > MOST_REGIONS {
        return Vec::new();
    }
    let mut finder = Finder::new(problem, &sums, &rules, longest);
    let mut regions: Vec<Region> =
        (0..finder.houses.len() as u16).map(|house| [house, NO_HOUSE, NO_HOUSE, NO_HOUSE]).collect();
    for size in 1..=MOST_HOUSES {
        regions.iter().for_each(|region| finder.examine(region));
        let Some(larger) = (size < MOST_HOUSES).then(|| finder.grown(&regions, size)).flatten() else {
            break;
        };
        regions = larger;
    }
    finder.found
}

struct House {
    whole: Equation,
    /// Each sum that reaches into it, and with how many terms.
    shares: Vec<(usize, usize)>,
    /// A bit for each house that one of those reaches, and for each that has a variable of its own.
    reached: Vec<u64>,
    overlapping: Vec<u64>,
}

struct Finder<'f> {
    sums: &'f [Equation],
    rules: &'f [usize],
    longest: usize,
    houses: Vec<House>,
    /// Whether no two sums share a variable. A remainder's length then follows from the shares alone.
    are_disjoint: bool,
    /// For each sum, how many of its terms lie in the region at hand; and the sums that have any.
    inside: Vec<usize>,
    touching: Vec<usize>,
    /// Zero between regions.
    remainder: Remainder,
    known: FxHashSet<Vec<Term>>,
    found: Vec<Leftover>,
}

impl<'f> Finder<'f> {
    fn new(problem: &Problem, sums: &'f [Equation], rules: &'f [usize], longest: usize) -> Self {
        let wholes = Equation::of_houses(problem);
        let (houses_of, sums_of) = (Index::new(problem, &wholes), Index::new(problem, sums));
        let words = wholes.len().div_ceil(u64::BITS as usize);
        let houses_meeting = |variables: &mut dyn Iterator<Item = Variable>| {
            let mut bits = vec![0; words];
            for house in variables.flat_map(|variable| houses_of.of(variable)) {
                bits[house / u64::BITS as usize] |= 1 << (house % u64::BITS as usize);
            }
            bits
        };
        let house = |whole: Equation| {
            let mut met: Vec<usize> = whole.variables().flat_map(|variable| sums_of.of(variable)).collect();
            met.sort_unstable();
            let shares: Vec<_> = met.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect();
            let reached = houses_meeting(&mut shares.iter().flat_map(|share| sums[share.0].variables()));
            let overlapping = houses_meeting(&mut whole.variables());
            House { whole, shares, reached, overlapping }
        };
        Self {
            sums,
            rules,
            longest,
            are_disjoint: sums
                .iter()
                .flat_map(Equation::variables)
                .all(|variable| sums_of.of(variable).len() == 1),
            houses: wholes.into_iter().map(house).collect(),
            inside: vec![0; sums.len()],
            touching: Vec::new(),
            remainder: Remainder::zero(problem),
            known: sums.iter().map(|sum| sum.terms.clone()).collect(),
            found: Vec::new(),
        }
    }

    /// Each of some regions of one size with a house outside it that one of its sums reaches. `None` if they are too many.
    fn grown(&self, regions: &[Region], size: usize) -> Option<Vec<Region>> {
        let mut larger = FxHashSet::default();
        for region in regions {
            for word in 0..self.houses[0].reached.len() {
                let parts = houses(region).map(|house| &self.houses[house]);
                let reached = parts.clone().fold(0, |bits, house| bits | house.reached[word]);
                let overlapping = parts.fold(0, |bits, house| bits | house.overlapping[word]);
                for bit in members(reached & !overlapping) {
                    let mut grown = *region;
                    grown[size] = (word * u64::BITS as usize + bit) as u16;
                    grown.sort_unstable();
                    larger.insert(grown);
                }
            }
            if larger.len() > MOST_REGIONS {
                return None;
            }
        }
        Some(sorted_set(larger))
    }

    fn examine(&mut self, region: &Region) {
        let mut cells = 0;
        for house in houses(region).map(|house| &self.houses[house]) {
            cells += house.whole.terms.len();
            for &(sum, terms) in &house.shares {
                if self.inside[sum] == 0 {
                    self.touching.push(sum);
                }
                self.inside[sum] += terms;
            }
        }
        // A cell inside stays unless some sum takes it, and a sum that is taken brings its cells outside.
        let (mut untaken, mut brought) = ([cells as isize; 3], [0; 3]);
        for &sum in &self.touching {
            let (inside, terms) = (self.inside[sum], self.sums[sum].terms.len());
            for halves in 0..3 {
                let is_taken = isize::from(2 * inside >= halves * terms);
                untaken[halves] -= is_taken * inside as isize;
                brought[halves] += is_taken * (terms - inside) as isize;
            }
        }
        // The sums that lie wholly inside, those that lie mostly inside, and all that reach in.
        for halves in [2, 1, 0] {
            let least_length = untaken[halves] + if self.are_disjoint { brought[halves] } else { 0 };
            if least_length <= self.longest as isize {
                self.take_off_sums(region, halves);
            }
        }
        for sum in self.touching.drain(..) {
            self.inside[sum] = 0;
        }
    }

    /// Keeps what the sums with at least so many halves inside leave of the region, if that is new, short and plain.
    fn take_off_sums(&mut self, region: &Region, halves: usize) {
        let is_taken = |&sum: &usize| 2 * self.inside[sum] >= halves * self.sums[sum].terms.len();
        let taken = self.touching.iter().copied().filter(is_taken);
        let wholes = houses(region).map(|house| (1, &self.houses[house].whole));
        let parts = wholes.chain(taken.clone().map(|sum| (-1, &self.sums[sum])));
        parts.clone().for_each(|(sign, part)| self.remainder.add(sign, part));
        let is_short = taken.clone().next().is_some() && (1..=self.longest).contains(&self.remainder.size());
        let staying = parts
            .clone()
            .flat_map(|(_, part)| part.variables())
            .filter(|&variable| self.remainder.weight(variable) != 0);
        let left = is_short.then(|| self.remainder.equation(sorted_set(staying).into_iter()));
        parts.for_each(|(sign, part)| self.remainder.add(-sign, part));

        let Some(mut equation) = left.filter(|left| left.terms.iter().all(|&(_, weight)| weight.abs() == 1))
        else {
            return;
        };
        if equation.terms.iter().all(|&(_, weight)| weight < 0) {
            equation.negate();
        }
        if self.known.insert(equation.terms.clone()) {
            let rules = taken.map(|sum| self.rules[sum]).collect();
            self.found.push(Leftover { houses: houses(region).collect(), rules, equation });
        }
    }
}
