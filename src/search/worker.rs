//! One thread's engines, and the choice among them.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::crew::{self, Cores};
use super::{End, Engine, Outcome, Search, Solver};
use crate::board::{Board, SymbolSet};
use crate::compile::{Encoding, Query, Style};
use crate::engine::dancing::DancingLinks;
use crate::engine::lanes::{self, Tally};
use crate::engine::propagator::Propagator;
use crate::engine::sat;
use crate::meter::{Meter, Piece, Stop, Visitor};

/// A kernel that has found this many solutions is not stalled, and keeps the job.
const PRODUCTIVE: u64 = 1000;

/// A board with more placements than the 9x9's is beyond backtracking alone, if it is hard.
const SMALL: usize = 1000;

/// A count that gets this far is started again, without listing, if the board has no more placements than that.
pub const MANY: u64 = 20_000;
const LARGEST_DIVIDED: usize = 1 << 20;

/// The kernels of `auto`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    QuickLanes,
    ThoroughLanes,
    Propagator,
    Sat,
}

/// Kernels in the order to try them, each with the nodes that it may spend without finding a solution.
pub type Course = Vec<(Stage, u64)>;

pub struct Worker<'s> {
    solver: &'s Solver,
    /// Set if idle cores may help.
    pub cores: Option<&'s Cores>,
    lanes: Option<lanes::Searcher<'s>>,
    propagator: Option<Box<dyn Propagator + 's>>,
    dancing: DancingLinks,
}

impl<'s> Worker<'s> {
    pub fn new(solver: &'s Solver) -> Self {
        let lanes = solver.lanes.as_ref().map(lanes::Searcher::new);
        Self { solver, cores: None, lanes, propagator: None, dancing: DancingLinks::default() }
    }

    /// `None` if the meter stopped while its tables were being built.
    pub fn propagator(&mut self, meter: &mut Meter) -> Option<&mut (dyn Propagator + 's)> {
        if self.propagator.is_none() {
            let solver = self.solver;
            self.propagator = Some(meter.watched(|watch| solver.propagator_plan(watch))?.propagator());
        }
        self.propagator.as_deref_mut()
    }

    pub fn run(&mut self, engine: Engine, query: Query, meter: &mut Meter, visit: Visitor<u8>) {
        match engine {
            Engine::Auto => self.follow(&self.whole_course(u64::MAX), query, meter, visit),
            Engine::Sat => self.run_stage(Stage::Sat, query, meter, visit),
            Engine::Dlx => {
                let candidates = self.solver.problem.restricted(query);
                let Some(encoding) = self.encode(candidates, Style::Fillings, meter) else { return };
                self.dancing.search(&encoding.matrix, meter, &mut |cover| visit(&encoding.decode(cover)));
            }
            Engine::Dfs => {
                let puzzle = Board { cells: query.givens.to_vec(), marks: query.within.map(Into::into) };
                let Some(dfs) = meter.watched(|watch| self.solver.dfs(watch)) else { return };
                dfs.search(&self.solver.model, &puzzle, meter, visit)
            }
        }
    }

    fn encode(&self, candidates: Vec<SymbolSet>, style: Style, meter: &mut Meter) -> Option<Encoding> {
        meter.watched(|watch| Encoding::new(&self.solver.problem, candidates, style, watch))
    }

    pub fn run_stage(&mut self, stage: Stage, query: Query, meter: &mut Meter, visit: Visitor<u8>) {
        let problem = &self.solver.problem;
        match (stage, &mut self.lanes) {
            (Stage::QuickLanes, Some(lanes)) => lanes.quickly(query, meter, visit),
            (Stage::ThoroughLanes, Some(lanes)) => lanes.thoroughly(problem, query, meter, visit),
            (Stage::Sat, _) => {
                if let Some(candidates) =
                    self.propagator(meter).and_then(|propagator| propagator.probe(query, meter))
                    && let Some(encoding) = self.encode(candidates, Style::Transitions, meter)
                {
                    sat::search(&encoding.matrix, meter, &mut |cover| visit(&encoding.decode(cover)));
                }
            }
            _ => {
                if let Some(propagator) = self.propagator(meter) {
                    propagator.search(query, meter, visit);
                }
            }
        }
    }

    /// The backtracking kernels, of which the last has `budget` nodes.
    pub fn course(&self, budget: u64) -> Course {
        match self.lanes {
            Some(_) => vec![
                (Stage::QuickLanes, self.quick_patience().min(budget / 2)),
                (Stage::ThoroughLanes, budget),
            ],
            None => vec![(Stage::Propagator, budget)],
        }
    }

    /// The same, with clause learning to end it on a large board.
    pub fn whole_course(&self, budget: u64) -> Course {
        let problem = &self.solver.problem;
        if problem.cells() * problem.symbols <= SMALL {
            return self.course(budget);
        }
        // Sums and automata make poor clauses, so backtracking gets much longer on them.
        let patience = match self.lanes {
            _ if !problem.sums.is_empty() || !problem.ties.is_empty() => 4_000_000,
            Some(_) => 8000,
            None => 100,
        };
        // With few symbols, a board too large for the lanes may need a guess in every cell and still be easy.
        let guesses = if self.lanes.is_none() && problem.symbols <= 16 {
            2 * problem.cells()
        } else {
            problem.cells() / 2
        };
        [self.course(budget.min(patience + guesses as u64)), vec![(Stage::Sat, budget)]].concat()
    }

    /// Rules and large boards gain far more from a thorough search than the 9x9 does.
    fn quick_patience(&self) -> u64 {
        if self.solver.problem.has_only_groups() && self.solver.problem.symbols <= 9 { 2000 } else { 200 }
    }

    /// A kernel that stalls hands over to the next, which starts from nothing. Without `cores`, what
    /// happens depends on nothing but the query.
    pub fn follow(&mut self, course: &Course, query: Query, meter: &mut Meter, visit: Visitor<u8>) {
        let mut shown = FxHashSet::default();
        let fresh = meter.clone();
        for &(stage, patience) in course {
            let mut attempt = fresh.clone();
            attempt.be_patient(patience, PRODUCTIVE);
            self.run_with_help(stage, query, &mut attempt, &mut |cells| {
                if fresh.wanted > 1 && shown.contains(cells) {
                    return ControlFlow::Continue(());
                } else if fresh.wanted > 1 && shown.len() < course.len() * PRODUCTIVE as usize {
                    shown.insert(cells.to_vec());
                }
                visit(cells)
            });
            meter.nodes += attempt.nodes;
            meter.count = meter.count.max(attempt.count);
            meter.stop = attempt.stop;
            if attempt.stop != Some(Stop::OutOfWork) {
                return;
            }
        }
    }

    fn run_with_help(&mut self, stage: Stage, query: Query, meter: &mut Meter, visit: Visitor<u8>) {
        let Some(cores) = self.cores else { return self.run_stage(stage, query, meter, visit) };
        let (solver, found) = (self.solver, OnceLock::new());
        let help = |piece: &Piece, meter: &mut Meter| {
            let mut within: Vec<SymbolSet> = solver.problem.unpack(piece);
            within.iter_mut().zip(query.within.unwrap_or_default()).for_each(|(set, marks)| *set &= marks);
            Worker::new(solver).run_stage(
                stage,
                Query { within: Some(&within), ..query },
                meter,
                &mut |cells| {
                    found.get_or_init(|| cells.to_vec());
                    ControlFlow::Continue(())
                },
            );
        };
        crew::together(cores, meter, |meter| self.run_stage(stage, query, meter, visit), help);
        if let Some(cells) = found.get() {
            let _ = visit(cells);
        }
    }

    /// Runs the queries side by side in the lanes. Those that it could not settle are `None`.
    pub fn quick_batch(&mut self, queries: &[Query], mut meter: Meter) -> Vec<Option<Tally>> {
        /// The puzzles share this time, or one's own if that is longer. Those that it cuts off are searched alone.
        const SHORTEST_TIME: Duration = Duration::from_millis(100);
        meter.budget = self.quick_patience();
        meter.deadline = meter.deadline.map(|deadline| deadline.max(Instant::now() + SHORTEST_TIME));
        let Some(lanes) = &mut self.lanes else { return vec![None; queries.len()] };
        let tallies = lanes.batch(queries, &mut meter).into_iter();
        tallies.map(|tally| (tally.stop != Some(Stop::OutOfWork)).then_some(tally)).collect()
    }

    pub fn solve(&mut self, puzzle: &Board, search: &Search) -> Outcome {
        let mut meter = search.meter();
        if search.shard.is_some() {
            return self.solver.divided(puzzle, search, meter);
        } else if search.is_plain_count()
            && self.solver.problem.cells() * self.solver.problem.symbols <= LARGEST_DIVIDED
        {
            // Only a puzzle with many solutions has anything to gain from not listing them.
            meter.limit = MANY.min(100 * MANY / self.solver.problem.cells() as u64);
            let few = self.visit(puzzle, search.engine, meter.clone(), &mut |_| ControlFlow::Continue(()));
            if few.end != End::Limit {
                return few;
            }
            meter.limit = search.meter().limit;
            let all = self.solver.divided(puzzle, search, meter);
            return Outcome { count: all.count.max(few.count), nodes: all.nodes + few.nodes, ..all };
        }
        let mut solution = None;
        let outcome = self.visit(puzzle, search.engine, meter, &mut |cells| {
            solution = Some(Board::new(cells.to_vec()));
            ControlFlow::Continue(())
        });
        Outcome { solution, ..outcome }
    }

    pub fn visit(&mut self, puzzle: &Board, engine: Engine, mut meter: Meter, visit: Visitor<u8>) -> Outcome {
        if self.solver.model.clash(puzzle).is_none() && meter.check() {
            self.run(engine, Query::of(puzzle), &mut meter, visit);
        }
        Outcome::of(&meter)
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
