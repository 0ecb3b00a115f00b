//! Guesses, learns and restarts.

use super::analysis::Analysis;
use super::literal::Literal;
use super::order::Order;
use super::propagation::State;
use super::tables::Tables;
use super::trail::Cause;
use crate::constraint::Mask;
use crate::meter::Watch;
use crate::problem::Query;

/// Restarts come after multiples of this many failures. From 15 to 1,000, no benchmark tells. Unit tests have few
/// failures, so they restart and thin sooner.
const RESTART_UNIT: u64 = if cfg!(test) { 3 } else { 100 };
/// The clauses are first thinned when so many may go, and each time after that when there are so many more. Few clauses
/// keep a guess cheap, and three times as many save hardly a guess.
const FIRST_CLAUSES: usize = if cfg!(test) { 10 } else { 1000 };
const MORE_CLAUSES: usize = FIRST_CLAUSES / 10;
/// Before any failure, a variable's activity is this for each task or table that reads it, where a failure adds 1.
const FIRST_ACTIVITY: f32 = 0.01;
/// An auxiliary variable has this many times more, since it says something of several cells.
const AUXILIARY_ACTIVITY: f32 = 2.0;
/// They are also thinned once they have gained so many literals, as a few long clauses can take much memory.
const MOST_NEW_LITERALS: usize = 4_000_000;

/// Why the learner has handed back control.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// It has found a solution that it had not found before.
    Solution,
    /// There is no other.
    Exhausted,
    /// It was refused a guess, and can go on.
    Paused,
    /// Its watch has stopped, and it must be started again.
    Stopped,
}

/// One thread's learner.
pub trait Learner: Send {
    /// Forgets all that it has learnt.
    fn start(&mut self, query: Query);

    /// Searches on. Before each guess it asks whether it may.
    fn advance(&mut self, watch: &Watch, may_guess: &mut dyn FnMut() -> bool) -> Progress;

    /// The latest that it has found.
    fn solution(&self) -> &[u8];
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Searching,
    AtSolution,
    Exhausted,
}

pub struct Searcher<'p, M> {
    state: State<'p, M>,
    analysis: Analysis<M>,
    order: Order,
    stage: Stage,
    solution: Vec<u8>,
    failures: u64,
    restarts: u64,
    next_restart: u64,
    /// The clauses are thinned once there are this many that may go, or this many literals.
    most_clauses: usize,
    most_literals: usize,
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, … from its place 1 (Luby, Sinclair and Zuckerman, 1993).
fn luby(mut place: u64) -> u64 {
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}

impl<'p, M: Mask> Searcher<'p, M> {
    pub fn new(tables: &'p Tables<M>) -> Self {
        Self {
            state: State::new(tables),
            analysis: Analysis::new(tables.candidates.len()),
            order: Order::default(),
            stage: Stage::Exhausted,
            solution: Vec::new(),
            failures: 0,
            restarts: 0,
            next_restart: 0,
            most_clauses: 0,
            most_literals: 0,
        }
    }

    /// Learns from the trail's failure, and goes back to where the clause has something to say.
    fn recover(&mut self, watch: &Watch) {
        self.failures += 1;
        if !self.analysis.learn(&mut self.state, &mut self.order, self.failures, watch) {
            self.stage = Stage::Exhausted;
            return;
        }
        self.order.age();
        let Analysis { clause, level, glue, .. } = &self.analysis;
        self.state.trail.back_to(*level);
        self.state.resume();
        let cause = match clause.len() {
            1 => Cause::Guess,
            _ => Cause::Clause(self.state.clauses.add(clause, *glue, self.failures)),
        };
        let asserted = self.state.trail.keep(clause[0].variable, clause[0].symbols, cause);
        debug_assert!(asserted.is_ok());
    }

    /// Adds the clause that some variable differs from the solution, and fails by it.
    fn rule_out_solution(&mut self, watch: &Watch) {
        let trail = &mut self.state.trail;
        let differs =
            |variable: u32| Literal::new(variable, trail.root[variable as usize] & !trail.get(variable));
        let clause = &mut self.analysis.clause;
        clause.clear();
        clause.extend((0..self.state.tables.own as u32).map(differs).filter(|literal| literal.symbols.any()));
        self.stage = Stage::Searching;
        if clause.len() > 1 {
            // The two that are watched must be the last to have become false.
            for place in 0..2 {
                let latest = (place..clause.len()).max_by_key(|&other| trail.level_of(clause[other]));
                clause.swap(place, latest.unwrap_or(place));
            }
            self.state.clauses.add(clause, 0, self.failures);
        }
        let _ = watch.spend(self.state.tables.own);
        let cause = trail.note(clause.iter().copied());
        let _ = trail.fail(cause);
        self.recover(watch);
    }

    fn is_crowded(&self) -> bool {
        self.state.clauses.droppable() >= self.most_clauses || self.state.clauses.size() >= self.most_literals
    }

    fn restart(&mut self) {
        self.state.trail.back_to(0);
        self.state.resume();
        self.restarts += 1;
        self.next_restart = self.failures + RESTART_UNIT * luby(self.restarts);
        if self.is_crowded() {
            self.state.clauses.thin(&self.state.trail.root);
            self.most_clauses += MORE_CLAUSES;
            self.most_literals = self.state.clauses.size() + MOST_NEW_LITERALS;
        }
    }
}

impl<M: Mask> Learner for Searcher<'_, M> {
    fn start(&mut self, query: Query) {
        let tables = self.state.tables;
        let is_possible = self.state.reset(|variable| M::from_set(query.allows(variable))).is_ok();
        self.stage = if is_possible { Stage::Searching } else { Stage::Exhausted };
        let activity = |variable: usize| {
            let readers = 1 + tables.readers[variable].len() + tables.links_from(variable as u32).len();
            readers as f32 * FIRST_ACTIVITY * if variable < tables.own { 1.0 } else { AUXILIARY_ACTIVITY }
        };
        self.order.reset((0..tables.candidates.len()).map(activity));
        (self.failures, self.restarts, self.next_restart) = (0, 0, RESTART_UNIT);
        self.most_clauses = FIRST_CLAUSES;
        self.most_literals = self.state.clauses.size() + MOST_NEW_LITERALS;
    }

    fn advance(&mut self, watch: &Watch, may_guess: &mut dyn FnMut() -> bool) -> Progress {
        if self.stage == Stage::AtSolution {
            self.rule_out_solution(watch);
        }
        while self.stage == Stage::Searching {
            let narrowed = self.state.propagate(watch);
            if watch.stop().is_some() {
                break;
            } else if narrowed.is_err() {
                self.recover(watch);
                continue;
            } else if self.failures >= self.next_restart || self.is_crowded() {
                self.restart();
            }
            let Some((guess, steps)) = self.order.choose(&self.state.trail) else {
                let own = &self.state.trail.candidates[..self.state.tables.own];
                self.solution.clear();
                self.solution.extend(own.iter().map(|candidates| candidates.first() as u8));
                self.stage = Stage::AtSolution;
                return Progress::Solution;
            };
            let _ = watch.spend(steps);
            if !may_guess() {
                return Progress::Paused;
            }
            self.state.trail.guess(guess);
        }
        if watch.stop().is_some() { Progress::Stopped } else { Progress::Exhausted }
    }

    fn solution(&self) -> &[u8] {
        &self.solution
    }
}
