//! The arithmetic of innies and outies: houses as equations, and what is left when others are taken off them.

use rustc_hash::FxHashSet;

use super::equation::{Equation, Term};
use crate::constraint::Variable;
use crate::problem::definition::Problem;

/// A problem's houses, some of its equations, and how they meet.
pub struct System {
    pub houses: Vec<Equation>,
    pub equations: Vec<Equation>,
    /// For each house, the equations that share a variable with it, in order.
    pub touching: Vec<Vec<usize>>,
}

impl System {
    pub fn new(problem: &Problem, equations: Vec<Equation>) -> Self {
        let houses = Equation::of_houses(problem);
        let equations_of = Index::new(problem, &equations);
        let touching = houses.iter().map(|house| equations_of.meeting(house.variables())).collect();
        Self { houses, equations, touching }
    }

    /// The terms of its equations, which are no news.
    pub fn known(&self) -> FxHashSet<Vec<Term>> {
        self.equations.iter().map(|equation| equation.terms.clone()).collect()
    }
}

/// For each variable, the equations of some list that have it.
pub struct Index(Vec<Vec<usize>>);

impl Index {
    pub fn new(problem: &Problem, equations: &[Equation]) -> Self {
        let mut lists = vec![Vec::new(); problem.variables()];
        for (number, equation) in equations.iter().enumerate() {
            for variable in equation.variables() {
                lists[variable.index()].push(number);
            }
        }
        Self(lists)
    }

    pub fn of(&self, variable: Variable) -> impl ExactSizeIterator<Item = usize> {
        self.0[variable.index()].iter().copied()
    }

    /// The equations that have any of the variables, in order.
    pub fn meeting(&self, variables: impl Iterator<Item = Variable>) -> Vec<usize> {
        sorted_set(variables.flat_map(|variable| &self.0[variable.index()]).copied())
    }
}

pub fn sorted_set<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// A sum of multiples of equations, with a weight for every variable.
#[derive(Clone)]
pub struct Remainder {
    weights: Vec<i64>,
    total: i64,
    /// How many weights are not 0.
    size: usize,
}

impl Remainder {
    pub fn zero(problem: &Problem) -> Self {
        Self { weights: vec![0; problem.variables()], total: 0, size: 0 }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn weight(&self, variable: Variable) -> i64 {
        self.weights[variable.index()]
    }

    pub fn add(&mut self, factor: i64, equation: &Equation) {
        for &(variable, weight) in &equation.terms {
            let own = &mut self.weights[variable.index()];
            self.size -= usize::from(*own != 0);
            *own += factor * weight;
            self.size += usize::from(*own != 0);
        }
        self.total += factor * equation.total;
    }

    /// Whether adding would bring the weights nearer to 0, all in all.
    pub fn would_shrink(&self, factor: i64, equation: &Equation) -> bool {
        let growth = |&(variable, weight): &Term| {
            let own = self.weight(variable);
            (own + factor * weight).abs() - own.abs()
        };
        equation.terms.iter().map(growth).sum::<i64>() < 0
    }

    /// All its variables must be among these, which are in order.
    pub fn equation(&self, among: impl Iterator<Item = Variable>) -> Equation {
        let terms = among.map(|variable| (variable, self.weight(variable)));
        let terms: Vec<Term> = terms.filter(|&(_, weight)| weight != 0).collect();
        debug_assert_eq!(terms.len(), self.size);
        Equation { terms, total: self.total }
    }
}
