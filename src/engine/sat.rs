//! Clause learning, by CaDiCaL. Each cover found is ruled out by a new clause, and the search goes on.
//!
//! On a large formula CaDiCaL can go for seconds without asking whether to stop, and takes as long to free. So it
//! works in the background then, and reports to a meter on loan.

use crate::matrix::{Cnf, Matrix};
use crate::meter::{Loan, Meter, Visitor, background};

/// Counts each learnt clause as a node, and stops the solver when the meter says so.
struct Metered(Loan);

impl cadical::Callbacks for Metered {
    fn terminate(&mut self) -> bool {
        !self.0.check()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, _: &[i32]) {
        self.0.node();
    }
}

type Solver = cadical::Solver<Metered>;

/// A solver that is freed in the background if it is large.
struct Formula {
    solver: Option<Solver>,
    literals: usize,
}

impl Drop for Formula {
    fn drop(&mut self) {
        background::discard(self.solver.take(), self.literals);
    }
}

impl Formula {
    /// `None` if the meter stopped.
    fn load(cnf: &Cnf, meter: &Loan) -> Option<Self> {
        /// A clause loads in the order of a microsecond, so checks are cheap and yet far within half a second.
        const CHECK_EVERY: usize = 1 << 14;
        let mut formula = Self { solver: None, literals: cnf.literals.len() };
        // Staying in the stable mode was quickest on large boards, for proofs of uniqueness too.
        let solver = formula.solver.insert(Solver::with_config("sat").unwrap_or_default());
        solver.reserve(cnf.variables);
        for (index, clause) in cnf.clauses().enumerate() {
            if index % CHECK_EVERY == 0 && !meter.check() {
                return None;
            }
            solver.add_clause(clause.iter().copied());
        }
        Some(formula)
    }

    /// Adds the clause that rules out the latest cover, and finds another. `None` if there is none, or the meter
    /// stopped.
    fn next_cover(&mut self, ruling_out: Option<Vec<i32>>, options: u32, meter: Loan) -> Option<Vec<u32>> {
        let solver = self.solver.as_mut()?;
        if let Some(clause) = ruling_out {
            solver.add_clause(clause);
        }
        solver.set_callbacks(Some(Metered(meter)));
        let is_satisfied = solver.solve() == Some(true);
        is_satisfied
            .then(|| (0..options).filter(|&option| solver.value(option as i32 + 1) == Some(true)).collect())
    }
}

pub fn search(matrix: &Matrix, meter: &mut Meter, visit: Visitor<u32>) {
    let Some(cnf) = meter.watched(|watch| Cnf::new(matrix, watch)) else { return };
    let literals = cnf.literals.len();
    let Some(Some(mut formula)) = Loan::run(meter, literals, move |meter| Formula::load(&cnf, &meter)) else {
        return;
    };
    let options = matrix.options().len() as u32;
    // Only with multiplicities can one cover contain another.
    let may_nest = matrix.has_multiplicities();
    let mut ruling_out = None;
    loop {
        let step = move |meter| formula.next_cover(ruling_out, options, meter).map(|cover| (formula, cover));
        let Some(Some((same, cover))) = Loan::run(meter, literals, step) else { return };
        if !(meter.solution(|| visit(&cover)) && meter.check()) {
            return;
        }
        let taken = cover.iter().map(|&option| -(option as i32 + 1));
        let others = (0..options).filter(|option| may_nest && cover.binary_search(option).is_err());
        ruling_out = Some(taken.chain(others.map(|option| option as i32 + 1)).collect());
        formula = same;
    }
}
