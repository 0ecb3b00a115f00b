//! Clause learning, by CaDiCaL. Each cover found is ruled out by a new clause, and the search goes on.

use crate::matrix::{Cnf, Matrix};
use crate::meter::{Meter, Visitor};

/// Counts each learnt clause as a node, and stops the solver when the meter says so.
struct Watch<'a, 'b>(&'a mut Meter<'b>);

impl cadical::Callbacks for Watch<'_, '_> {
    fn terminate(&mut self) -> bool {
        !self.0.check()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, _: &[i32]) {
        self.0.nodes += 1;
    }
}

pub fn search(matrix: &Matrix, meter: &mut Meter, visit: Visitor<u32>) {
    const CHECK_EVERY: usize = 1 << 16;
    let (cnf, may_nest) = (Cnf::new(matrix), matrix.has_multiplicities());
    // Staying in the stable mode was quickest on large boards, for proofs of uniqueness too.
    let mut solver = cadical::Solver::<Watch>::with_config("sat").unwrap_or_default();
    solver.reserve(cnf.variables);
    for (index, clause) in cnf.clauses().enumerate() {
        if index % CHECK_EVERY == 0 && !meter.check() {
            return;
        }
        solver.add_clause(clause.iter().copied());
    }
    solver.set_callbacks(Some(Watch(meter)));
    while solver.solve() == Some(true) {
        let cover: Vec<u32> = (0..matrix.options().len() as u32)
            .filter(|&option| solver.value(option as i32 + 1) == Some(true))
            .collect();
        if !solver
            .get_callbacks()
            .is_some_and(|Watch(meter)| meter.solution(|| visit(&cover)) && meter.check())
        {
            return;
        }
        // Only with multiplicities can one cover contain another.
        let others = (0..matrix.options().len() as u32)
            .filter(|option| may_nest && cover.binary_search(option).is_err());
        solver.add_clause(
            cover.iter().map(|&option| -(option as i32 + 1)).chain(others.map(|option| option as i32 + 1)),
        );
    }
}
