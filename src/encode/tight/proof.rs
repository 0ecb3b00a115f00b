//! Checks that an implied sum follows from a problem's houses and equations. The kernels use the same sums, so without
//! this a mistake in finding them would mislead Dancing Links and the kernels alike.
//!
//! It eliminates variables modulo a large prime. A sum that does not follow passes about once in that many times.

use std::collections::BTreeMap;

use crate::constraint::{Form, Variable};
use crate::problem::Problem;

const PRIME: i128 = (1 << 61) - 1;
/// Stands for the total, which comes after all variables.
const TOTAL: usize = usize::MAX;

/// The weights that are not 0.
type Row = BTreeMap<usize, i128>;

fn row(terms: impl Iterator<Item = (Variable, i64)>, total: i128) -> Row {
    let entries = terms.map(|(variable, weight)| (variable.index(), weight.into())).chain([(TOTAL, total)]);
    entries.map(|(place, weight)| (place, weight % PRIME)).filter(|&(_, weight)| weight != 0).collect()
}

/// Rows that give the same as the problem's, by their first variables.
pub struct Basis(BTreeMap<usize, Row>);

impl Basis {
    pub fn new(problem: &Problem) -> Self {
        let houses = problem.houses().map(|house| {
            let values = problem.domain(house[0]).values().iter();
            row(house.iter().map(|&variable| (variable, 1)), values.map(|&value| i128::from(value)).sum())
        });
        let equations = problem.constraints().iter().filter_map(|constraint| match &*constraint.form {
            Form::Linear(sum) if sum.low == sum.high => {
                let weights = sum.terms.iter().map(|term| term.weight);
                Some(row(constraint.scope.iter().copied().zip(weights), sum.low.into()))
            }
            _ => None,
        });
        let mut basis = Self(BTreeMap::new());
        for given in houses.chain(equations) {
            let left = basis.reduced(given);
            if let Some((&first, _)) = left.first_key_value() {
                basis.0.insert(first, left);
            }
        }
        basis
    }

    pub fn implies(&self, terms: &[(Variable, i64)], total: i64) -> bool {
        self.reduced(row(terms.iter().copied(), total.into())).is_empty()
    }

    /// What is left of a multiple of the row once the basis can no longer cancel its first variable.
    fn reduced(&self, mut row: Row) -> Row {
        while let Some((first, &factor)) = row.first_key_value()
            && let Some(pivot) = self.0.get(first)
        {
            let scale = pivot[first];
            row.values_mut().for_each(|weight| *weight = *weight * scale % PRIME);
            for (&place, weight) in pivot {
                let own = row.entry(place).or_default();
                *own = (*own - weight * factor) % PRIME;
            }
            row.retain(|_, weight| *weight != 0);
        }
        row
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::meter::Watch;
    use crate::model::Model;

    #[test]
    fn only_sums_that_follow_are_implied() {
        let model =
            Model::from_yaml("cage.yaml", "{extends: sudoku4, rules: [{cage: r1c1 r1c2 r1c3, clue: 7}]}");
        let problem =
            Watch::unlimited(|watch| crate::compile::compile(model.as_ref().unwrap(), watch)).unwrap();
        let basis = Basis::new(&problem);
        let implies = |terms: &[(usize, i64)], total| {
            basis.implies(
                &Vec::from_iter(terms.iter().map(|&(cell, weight)| (Variable::new(cell), weight))),
                total,
            )
        };
        // The rest of the first row, and what the first box has outside the cage less what the cage has outside the box.
        assert!(implies(&[(3, 1)], 3) && implies(&[(4, 1), (5, 1), (2, -1)], 3));
        assert!(!implies(&[(3, 1)], 4) && !implies(&[(2, 1)], 3) && !implies(&[(4, 1), (5, 1), (2, 1)], 3));
    }
}
