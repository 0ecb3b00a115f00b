//! Solves one puzzle after another with the same buffers.

use super::compiled::Compiled;
use super::engines::Engines;
use super::outcome::Outcome;
use super::puzzle;
use crate::board::Board;
use crate::meter::Account;
use crate::options::Search;
use crate::schedule::Scheduler;

/// One thread's buffers for a [`Solver`](crate::Solver). Once they have grown to fit, a puzzle that
/// [`Engine::Auto`](crate::Engine::Auto) settles by backtracking allocates nothing.
///
/// ```
/// use xsolve::{Model, Search, Solver};
/// let model = Model::bundled("sudoku4")?;
/// let (solver, search) = (Solver::new(&model)?, Search::new().limit(2));
/// let mut session = solver.session();
/// assert!(session.solve(&model.parse_board("123. 3.1. .1.3 4..1")?, &search).is_unique());
/// assert!(!session.solve(model.givens(), &search).is_unique());
/// # Ok::<(), xsolve::InputError>(())
/// ```
pub struct Session<'s> {
    engines: Engines<'s>,
    latest: Outcome,
    /// The cells of a solution, while the latest outcome has none.
    spare: Vec<u8>,
}

impl<'s> Session<'s> {
    pub(crate) fn new(compiled: &'s Compiled) -> Self {
        Self {
            engines: Engines::new(compiled),
            latest: Outcome::new(Account::default(), None),
            spare: Vec::new(),
        }
    }

    /// As [`Solver::solve`](crate::Solver::solve), on the calling thread alone. To use more, give each a session.
    ///
    /// # Panics
    /// If the board does not fit the model.
    pub fn solve(&mut self, puzzle: &Board, search: &Search) -> &Outcome {
        if let Some(solution) = self.latest.solution.take() {
            self.spare = solution.cells;
        }
        let scheduler = Scheduler::new(1, search.memory);
        self.latest = scheduler
            .run(|scheduler| puzzle::solve_in(&mut self.engines, scheduler, puzzle, search, &mut self.spare));
        &self.latest
    }
}
