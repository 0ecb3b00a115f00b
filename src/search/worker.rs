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

/// Guesses that the lanes may make without finding a solution, before the propagator takes over.
pub const LANES_PATIENCE: u64 = 20_000;

/// The kernels of `auto`, in the order that they are tried.
#[derive(Clone, Copy)]
enum Stage {
    Lanes,
    Propagator,
}

pub struct Worker<'s> {
    solver: &'s Solver,
    lanes: Option<lanes::Kernel<'s>>,
    propagator: Option<Box<dyn Propagator + 's>>,
    dancing: DancingLinks,
}

impl<'s> Worker<'s> {
    pub fn new(solver: &'s Solver) -> Self {
        let lanes = solver.lanes.as_ref().map(lanes::Kernel::new);
        Self { solver, lanes, propagator: None, dancing: DancingLinks::default() }
    }

    pub fn propagator(&mut self) -> &mut (dyn Propagator + 's) {
        &mut **self.propagator.get_or_insert_with(|| self.solver.propagator_plan().propagator())
    }

    pub fn run(&mut self, engine: Engine, query: Query, meter: &mut Meter, visit: Visitor<u8>) {
        match engine {
            Engine::Auto => self.run_stages(query, meter, visit),
            Engine::Dlx => {
                let encoding = Encoding::new(&self.solver.problem, query);
                self.dancing.search(&encoding.matrix, meter, &mut |cover| visit(&encoding.decode(cover)));
            }
            Engine::Dfs => {
                self.solver.dfs().search(&self.solver.model, &Board::new(query.givens.to_vec()), meter, visit)
            }
        }
    }

    /// A kernel that stalls hands over to the next, which starts from nothing.
    fn run_stages(&mut self, query: Query, meter: &mut Meter, visit: Visitor<u8>) {
        /// A kernel that has found this many solutions is not stalled, and keeps the job.
        const PRODUCTIVE: u64 = 1000;
        let mut shown = FxHashSet::default();
        let fresh = meter.clone();
        for stage in [Stage::Lanes, Stage::Propagator] {
            let mut attempt = fresh.clone();
            let mut fresh_only = |cells: &[u8]| {
                if fresh.wanted > 1 && shown.contains(cells) {
                    return ControlFlow::Continue(());
                } else if fresh.wanted > 1 && (shown.len() as u64) < 2 * PRODUCTIVE {
                    shown.insert(cells.to_vec());
                }
                visit(cells)
            };
            match (stage, &mut self.lanes) {
                (Stage::Lanes, None) => continue,
                (Stage::Lanes, Some(lanes)) => {
                    attempt.be_patient(LANES_PATIENCE, PRODUCTIVE);
                    lanes.search(query, &mut attempt, &mut fresh_only);
                }
                (Stage::Propagator, _) => self.propagator().search(query, &mut attempt, &mut fresh_only),
            }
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
        let Some(lanes) = &mut self.lanes else { return vec![None; queries.len()] };
        (meter.budget, meter.deadline) = (LANES_PATIENCE / 4, None);
        let tallies = lanes.search_batch(queries, &mut meter).into_iter();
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
