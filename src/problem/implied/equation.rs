//! Sums that have just one total.

use crate::constraint::{Form, Linear, Variable};
use crate::problem::definition::{Constraint, Problem};

/// With values up to this, the totals of all the houses and equations of a board cannot overflow.
const LARGEST_VALUE: u64 = 1 << 20;

/// A variable and its weight.
pub type Term = (Variable, i64);

/// `Σ weight × value = total`.
#[derive(Clone, Debug, PartialEq)]
pub struct Equation {
    /// In the order of their variables, which all differ.
    pub terms: Vec<Term>,
    pub total: i64,
}

impl Equation {
    /// Those of a problem whose weights all pass a test. None if its values are too large to add up.
    pub(super) fn all_of(problem: &Problem, accepts: impl Fn(i64) -> bool) -> Vec<Self> {
        Self::with_rules(problem, accepts).into_iter().map(|(_, equation)| equation).collect()
    }

    /// The same, each after the number of its rule.
    pub(super) fn with_rules(problem: &Problem, accepts: impl Fn(i64) -> bool) -> Vec<(usize, Self)> {
        let of = |Constraint { scope, form, rule }: &Constraint| {
            let Form::Linear(sum) = &**form else { return None };
            let weights = sum.terms.iter().map(|term| term.weight);
            let is_wanted = sum.low == sum.high && weights.clone().all(&accepts);
            is_wanted.then(|| {
                (*rule, Self { terms: scope.iter().copied().zip(weights).collect(), total: sum.low })
            })
        };
        let equations: Vec<(usize, Self)> = problem.constraints().iter().filter_map(of).collect();
        let mut values = problem.domains().iter().flat_map(|domain| domain.values());
        let is_safe = equations.is_empty() || values.all(|value| value.unsigned_abs() <= LARGEST_VALUE);
        if is_safe { equations } else { Vec::new() }
    }

    pub(super) fn of_houses(problem: &Problem) -> Vec<Self> {
        problem
            .houses()
            .map(|house| Self::plain(house, problem.domain(house[0]).values().iter().sum()))
            .collect()
    }

    /// With every weight 1.
    pub(super) fn plain(variables: &[Variable], total: i64) -> Self {
        let mut terms: Vec<Term> = variables.iter().map(|&variable| (variable, 1)).collect();
        terms.sort_unstable();
        Self { terms, total }
    }

    pub fn variables(&self) -> impl Iterator<Item = Variable> + Clone {
        self.terms.iter().map(|term| term.0)
    }

    pub(super) fn negate(&mut self) {
        for (_, weight) in &mut self.terms {
            *weight = -*weight;
        }
        self.total = -self.total;
    }

    /// Its primitive, for its [variables](Self::variables).
    pub fn form(&self, problem: &Problem) -> Form {
        let terms = self.terms.iter().map(|&(variable, weight)| (weight, problem.domain(variable).clone()));
        Form::Linear(Linear::new(terms, self.total, self.total))
    }
}
