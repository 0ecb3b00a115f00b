//! One thread's engines, and the choice among them.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::{Engine, Outcome, Search, Solver};
use crate::board::Board;
use crate::compile::{Encoding, Query};
use crate::engine::dancing::DancingLinks;
use crate::engine::lanes::{self, Tally};
use crate::engine::propagator::Propagator;
use crate::meter::{Meter, Stop, Visitor};

/// The kernels of `auto`, in the order that they are tried.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    QuickLanes,
    ThoroughLanes,
    Propagator,
}

pub struct Worker<'s> {
    solver: &'s Solver,
    lanes: Option<lanes::Searcher<'s>>,
    propagator: Option<Box<dyn Propagator + 's>>,
    dancing: DancingLinks,
}

impl<'s> Worker<'s> {
    pub fn new(solver: &'s Solver) -> Self {
        let lanes = solver.lanes.as_ref().map(lanes::Searcher::new);
        Self { solver, lanes, propagator: None, dancing: DancingLinks::default() }
    }

    pub fn propagator(&mut self) -> &mut (dyn Propagator + 's) {
        &mut **self.propagator.get_or_insert_with(|| self.solver.propagator_plan().propagator())
    }

    pub fn run(&mut self, engine: Engine, query: Query, meter: &mut Meter, visit: Visitor<u8>) {
        match engine {
            Engine::Auto => self.run_stages(u64::MAX, query, meter, visit),
            Engine::Dlx => {
                let encoding = Encoding::new(&self.solver.problem, query);
                self.dancing.search(&encoding.matrix, meter, &mut |cover| visit(&encoding.decode(cover)));
            }
            Engine::Dfs => {
                self.solver.dfs().search(&self.solver.model, &Board::new(query.givens.to_vec()), meter, visit)
            }
        }
    }

    pub fn run_stage(&mut self, stage: Stage, query: Query, meter: &mut Meter, visit: Visitor<u8>) {
        match (stage, &mut self.lanes) {
            (Stage::QuickLanes, Some(lanes)) => lanes.quickly(query, meter, visit),
            (Stage::ThoroughLanes, Some(lanes)) => {
                lanes.thoroughly(&self.solver.problem, query, meter, visit)
            }
            _ => self.propagator().search(query, meter, visit),
        }
    }

    /// Each kernel to try, and the guesses that it may make without finding a solution.
    fn stages(&self, budget: u64) -> Vec<(Stage, u64)> {
        match self.lanes {
            Some(_) => vec![
                (Stage::QuickLanes, self.quick_patience().min(budget / 2)),
                (Stage::ThoroughLanes, budget),
            ],
            None => vec![(Stage::Propagator, budget)],
        }
    }

    /// Rules gain far more from a thorough search than groups do.
    fn quick_patience(&self) -> u64 {
        if self.solver.problem.has_only_groups() { 2000 } else { 200 }
    }

    /// A kernel that stalls hands over to the next, which starts from nothing. The last has `budget` guesses.
    /// The course of the search depends on nothing but the query.
    pub fn run_stages(&mut self, budget: u64, query: Query, meter: &mut Meter, visit: Visitor<u8>) {
        /// A kernel that has found this many solutions is not stalled, and keeps the job.
        const PRODUCTIVE: u64 = 1000;
        let mut shown = FxHashSet::default();
        let fresh = meter.clone();
        for (stage, patience) in self.stages(budget) {
            let mut attempt = fresh.clone();
            let mut fresh_only = |cells: &[u8]| {
                if fresh.wanted > 1 && shown.contains(cells) {
                    return ControlFlow::Continue(());
                } else if fresh.wanted > 1 && (shown.len() as u64) < 2 * PRODUCTIVE {
                    shown.insert(cells.to_vec());
                }
                visit(cells)
            };
            attempt.be_patient(patience, PRODUCTIVE);
            self.run_stage(stage, query, &mut attempt, &mut fresh_only);
            meter.nodes += attempt.nodes;
            meter.count = meter.count.max(attempt.count);
            meter.stop = attempt.stop;
            if attempt.stop != Some(Stop::OutOfWork) {
                return;
            }
        }
    }

    /// Runs the queries side by side in the lanes. Those that it could not settle are `None`.
    pub fn quick_batch(&mut self, queries: &[Query], mut meter: Meter) -> Vec<Option<Tally>> {
        (meter.budget, meter.deadline) = (self.quick_patience(), None);
        let Some(lanes) = &mut self.lanes else { return vec![None; queries.len()] };
        let tallies = lanes.batch(queries, &mut meter).into_iter();
        tallies.map(|tally| (tally.stop != Some(Stop::OutOfWork)).then_some(tally)).collect()
    }

    pub fn solve(&mut self, puzzle: &Board, search: &Search) -> Outcome {
        let mut solution = None;
        let outcome = self.visit(puzzle, search.engine, search.meter(), &mut |cells| {
            solution = Some(Board::new(cells.to_vec()));
            ControlFlow::Continue(())
        });
        Outcome { solution, ..outcome }
    }

    pub fn visit(&mut self, puzzle: &Board, engine: Engine, mut meter: Meter, visit: Visitor<u8>) -> Outcome {
        if self.solver.model.clash(puzzle).is_none() && meter.check() {
            self.run(engine, Query::new(&puzzle.cells), &mut meter, visit);
        }
        Outcome { count: meter.count.into(), end: meter.stop.into(), solution: None, nodes: meter.nodes }
    }
}

impl From<Tally> for Outcome {
    fn from(tally: Tally) -> Self {
        Self {
            count: tally.count.into(),
            end: tally.stop.into(),
            solution: tally.first.map(Board::new),
            nodes: tally.nodes,
        }
    }
}
