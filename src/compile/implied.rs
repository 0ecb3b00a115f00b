//! Derives the sums that houses and equations imply together: what setters call innies and outies.
//!
//! A house adds up to the total of all values. Take some disjoint houses, subtract the equations that lie
//! mostly inside them, and what is left is an equation too. It is worth having if few cells are left.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Linear, Problem, Sum};
use crate::board::Cell;

/// Steps to spend, so that a large board gets some of the sums instead of a long wait.
const BUDGET: usize = 20_000_000;

/// `Σ weight × value = total`, with a weight for every cell.
#[derive(Clone)]
struct Equation {
    weights: Vec<i64>,
    total: i64,
    /// How many weights are not 0.
    size: usize,
}

impl Equation {
    fn add(&mut self, factor: i64, terms: impl Iterator<Item = (Cell, i64)>, total: i64) {
        for (cell, weight) in terms {
            let old = self.weights[cell.index()];
            self.weights[cell.index()] += factor * weight;
            self.size = self.size + usize::from(old + factor * weight != 0) - usize::from(old != 0);
        }
        self.total += factor * total;
    }
}

fn terms(sum: &Sum) -> impl Iterator<Item = (Cell, i64)> + '_ {
    sum.cells.iter().copied().zip(sum.linear.weights.iter().copied())
}

struct Deriver<'p> {
    houses: Vec<&'p [Cell]>,
    house_total: i64,
    equations: Vec<&'p Sum>,
    /// For each house, the equations that share a cell with it.
    touching: Vec<Vec<usize>>,
    longest: usize,
    seen: FxHashSet<Vec<(Cell, i64)>>,
    found: Vec<Sum>,
    budget: usize,
}

/// Equations of at most `longest` cells that follow from the problem, the shortest first.
pub fn implied_sums(problem: &Problem, longest: usize) -> Vec<Sum> {
    let small = |numbers: &[i64], bound: i64| numbers.iter().all(|number| (-bound..=bound).contains(number));
    let equations: Vec<&Sum> = problem
        .sums
        .iter()
        .filter(|sum| sum.linear.low == sum.linear.high && small(&sum.linear.weights, 2))
        .collect();
    if equations.is_empty()
        || !small(&problem.values, 1 << 20)
        || equations.len() * problem.groups.len() > BUDGET / 16
    {
        return Vec::new();
    }
    let houses: Vec<&[Cell]> =
        problem.groups.iter().filter(|group| problem.is_house(group)).map(Vec::as_slice).collect();
    let touching = |house: &&[Cell]| {
        (0..equations.len())
            .filter(|&index| house.iter().any(|cell| equations[index].cells.binary_search(cell).is_ok()))
            .collect()
    };
    let mut deriver = Deriver {
        touching: houses.iter().map(touching).collect(),
        houses,
        house_total: problem.values.iter().sum(),
        seen: equations.iter().map(|sum| terms(sum).collect()).collect(),
        equations,
        longest,
        found: Vec::new(),
        budget: BUDGET,
    };
    let nothing = Equation { weights: vec![0; problem.cells()], total: 0, size: 0 };
    let mut regions = FxHashSet::default();
    for first in 0..deriver.houses.len() {
        deriver.grow(first, &nothing, &mut regions);
    }
    deriver.found.sort_by_key(|sum| sum.cells.len());
    deriver.found
}

impl Deriver<'_> {
    /// Starts from one house, and keeps adding the one that leaves the fewest cells.
    fn grow(&mut self, first: usize, nothing: &Equation, regions: &mut FxHashSet<Vec<usize>>) {
        let mut inside = vec![false; nothing.weights.len()];
        let mut region = Vec::new();
        let mut best = Some((first, self.with_house(nothing, first)));
        while let Some((house, equation)) = best.take().filter(|_| self.budget > 0) {
            self.houses[house].iter().for_each(|cell| inside[cell.index()] = true);
            region.insert(region.partition_point(|&other| other < house), house);
            if !regions.insert(region.clone()) {
                return;
            }
            self.record(&equation);
            for next in 0..self.houses.len() {
                if self.budget > 0 && self.houses[next].iter().all(|cell| !inside[cell.index()]) {
                    let grown = self.with_house(&equation, next);
                    // A house that nothing joins to the region would only add its own equation.
                    if self.houses[next].iter().any(|cell| equation.weights[cell.index()] != 0)
                        || self.shares_equation(next, &region)
                    {
                        if grown.size < equation.size {
                            self.record(&grown);
                        }
                        best = best
                            .filter(|(_, best): &(_, Equation)| best.size <= grown.size)
                            .or(Some((next, grown)));
                    }
                }
            }
        }
    }

    fn shares_equation(&self, house: usize, region: &[usize]) -> bool {
        self.touching[house]
            .iter()
            .any(|index| region.iter().any(|&other| self.touching[other].binary_search(index).is_ok()))
    }

    fn with_house(&mut self, equation: &Equation, house: usize) -> Equation {
        let mut equation = equation.clone();
        equation.add(1, self.houses[house].iter().map(|&cell| (cell, 1)), self.house_total);
        self.budget = self.budget.saturating_sub(equation.weights.len() + 16 * self.touching[house].len());
        for sum in self.touching[house].iter().map(|&index| self.equations[index]) {
            for factor in [-1, 1] {
                let change = |(cell, weight): (Cell, i64)| {
                    let old = equation.weights[cell.index()];
                    (old + factor * weight).abs() - old.abs()
                };
                if terms(sum).map(change).sum::<i64>() < 0 {
                    equation.add(factor, terms(sum), sum.linear.low);
                    break;
                }
            }
        }
        equation
    }

    fn record(&mut self, equation: &Equation) {
        if equation.size > self.longest || equation.size == 0 && equation.total == 0 {
            return;
        }
        let used = equation.weights.iter().enumerate().filter(|&(_, &weight)| weight != 0);
        let sign = used.clone().next().map_or(1, |(_, weight)| weight.signum());
        let terms: Vec<(Cell, i64)> = used.map(|(cell, weight)| (Cell::new(cell), sign * weight)).collect();
        let is_house = || {
            self.houses.iter().any(|house| {
                house.len() == terms.len() && house.iter().all(|cell| equation.weights[cell.index()] == 1)
            })
        };
        if !is_house() && self.seen.insert(terms.clone()) {
            let (cells, weights) = terms.into_iter().unzip();
            let total = sign * equation.total;
            self.found.push(Sum { cells, linear: Arc::new(Linear::new(weights, total, total)) });
        }
    }
}

/// Totals of several sums that are tighter than any one of them, because together they crowd into groups,
/// where they cannot all have high values or all low ones.
pub fn crowded_sums(problem: &Problem) -> Vec<Sum> {
    const MOST_SUMS: usize = 24;
    let mut values = problem.values.clone();
    values.sort_unstable();
    let is_loose = |sum: &&Sum| {
        sum.linear.low == sum.linear.high
            && sum.linear.weights.iter().all(|&weight| weight == 1)
            && !problem.share_a_group(&sum.cells)
    };
    let loose: Vec<&Sum> = problem
        .sums
        .iter()
        .filter(|sum| sum.cells.len() <= 2 * problem.symbols)
        .filter(is_loose)
        .take(MOST_SUMS)
        .collect();
    let slack = |cells: &[Cell], total: i64| {
        let sizes = problem.split_by_groups(cells.to_vec()).into_iter().map(|part| part.len());
        let (least, most) = sizes.fold((0, 0), |(least, most), size| {
            (
                least + values[..size].iter().sum::<i64>(),
                most + values[values.len() - size..].iter().sum::<i64>(),
            )
        });
        (total - least).min(most - total)
    };
    let mut found: Vec<Sum> = Vec::new();
    for first in &loose {
        let (mut cells, mut total) = (first.cells.clone(), first.linear.low);
        let mut tightest = (slack(&cells, total), cells.clone(), total);
        // Only a neighbour can crowd it.
        let joins = |cells: &[Cell], sum: &Sum| {
            sum.cells.iter().all(|cell| !cells.contains(cell))
                && sum.cells.iter().all(|&cell| cells.iter().any(|&other| problem.are_peers(cell, other)))
        };
        let joined = |cells: &[Cell], total: i64, sum: &Sum| {
            let (cells, total) = ([cells, &sum.cells].concat(), total + sum.linear.low);
            (slack(&cells, total), cells, total)
        };
        while let Some(next) =
            loose.iter().filter(|sum| joins(&cells, sum)).map(|sum| joined(&cells, total, sum)).min()
        {
            (_, cells, total) = next.clone();
            tightest = tightest.min(next);
        }
        let (_, mut cells, total) = tightest;
        cells.sort_unstable();
        if cells != first.cells && found.iter().all(|sum| sum.cells != cells) {
            found.push(Sum { linear: Arc::new(Linear::new(vec![1; cells.len()], total, total)), cells });
        }
    }
    found
}
