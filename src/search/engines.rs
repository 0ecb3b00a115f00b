//! One thread's engines for a compiled model, and the way that `auto` goes from one kernel to the next.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, OnceLock};

use rustc_hash::FxHashSet;

use super::compiled::Compiled;
use super::tuning::{self, Course, Kernel};
use crate::board::Board;
use crate::encode::RuleEncoding;
use crate::engine::dancing::DancingLinks;
use crate::engine::lanes::{self, Tally};
use crate::engine::propagator::Propagator;
use crate::engine::sat;
use crate::engine::sharing::{Piece, Sharing};
use crate::meter::{Account, Goal, Meter, Patience, Stop, Visitor};
use crate::options::Engine;
use crate::platform::threads::lock;
use crate::problem::Query;
use crate::schedule::Scheduler;
use crate::schedule::team::{self, Helpers};

/// They keep their buffers from one query to the next.
pub struct Engines<'c> {
    pub compiled: &'c Compiled,
    lanes: Option<lanes::Searcher<'c>>,
    propagator: Option<Box<dyn Propagator + 'c>>,
    dancing: DancingLinks,
}

impl<'c> Engines<'c> {
    pub fn new(compiled: &'c Compiled) -> Self {
        let lanes = compiled.lanes.as_ref().map(lanes::Searcher::new);
        Self {
            compiled,
            lanes,
            propagator: None,
            dancing: DancingLinks::new(compiled.problem.has_circuits()),
        }
    }

    /// `None` if the meter stopped while its tables were being built.
    pub fn propagator(&mut self, meter: &mut Meter) -> Option<&mut (dyn Propagator + 'c)> {
        if self.propagator.is_none() {
            let compiled = self.compiled;
            let plan = meter.watched(|watch| compiled.propagator(watch))?;
            self.propagator = Some(plan.propagator());
        }
        self.propagator.as_deref_mut()
    }

    /// Searches on this thread alone, so that what happens depends on nothing but the query. For `dfs`, its givens
    /// must not clash.
    pub fn run(&mut self, engine: Engine, query: Query, goal: Goal, visit: Visitor<u8>) -> Account {
        match engine {
            Engine::Auto => self.follow(self.compiled.whole_course(u64::MAX), query, &goal, None, visit),
            Engine::Sat => self.run_kernel(Kernel::Sat, query, goal, Sharing::alone(), visit),
            Engine::Dlx => Meter::run(goal, |meter| _ = self.dance(query, meter, visit)),
            Engine::Dfs => Meter::run(goal, |meter| {
                let Some(dfs) = meter.watched(|watch| self.compiled.dfs(watch)) else { return };
                let puzzle = Board { cells: query.givens.to_vec(), marks: query.within.map(Into::into) };
                dfs.search(&self.compiled.model, &puzzle, meter, visit);
            }),
        }
    }

    fn dance(&mut self, query: Query, meter: &mut Meter, visit: Visitor<u8>) -> Option<()> {
        let candidates = self.compiled.problem.restricted(query);
        let encoding = meter
            .watched(|watch| self.compiled.encode_candidates(&candidates, RuleEncoding::Fillings, watch))?;
        self.dancing.search(&encoding.matrix, meter, &mut |cover| visit(&encoding.decode(cover)));
        Some(())
    }

    fn learn_clauses(&mut self, query: Query, meter: &mut Meter, visit: Visitor<u8>) -> Option<()> {
        let candidates = self.propagator(meter)?.probe(query, meter)?;
        let encoding = meter.watched(|watch| {
            self.compiled.encode_candidates(&candidates, RuleEncoding::Transitions, watch)
        })?;
        sat::search(&encoding.matrix, meter, &mut |cover| visit(&encoding.decode(cover)));
        Some(())
    }

    /// The propagator stands in for the lanes if the problem does not fit them.
    pub(super) fn run_kernel(
        &mut self,
        kernel: Kernel,
        query: Query,
        goal: Goal,
        mut sharing: Sharing,
        visit: Visitor<u8>,
    ) -> Account {
        let problem = &self.compiled.problem;
        Meter::run(goal, |meter| {
            match (kernel, &mut self.lanes) {
                (Kernel::QuickLanes, Some(lanes)) => lanes.quickly(query, meter, &mut sharing, visit),
                (Kernel::ThoroughLanes, Some(lanes)) => {
                    lanes.thoroughly(problem, query, meter, &mut sharing, visit)
                }
                (Kernel::Sat, _) => _ = self.learn_clauses(query, meter, visit),
                _ => {
                    if let Some(propagator) = self.propagator(meter) {
                        propagator.search(query, meter, &mut sharing, visit);
                    }
                }
            }
            sharing.report(meter);
        })
    }

    /// A kernel that stalls hands over to the next, which starts from nothing. With a scheduler, its free threads
    /// help, and the visitor gets at most one of their solutions.
    pub fn follow(
        &mut self,
        course: Course,
        query: Query,
        goal: &Goal,
        scheduler: Option<&Scheduler>,
        visit: Visitor<u8>,
    ) -> Account {
        // A kernel that stalls has shown fewer solutions than would make it productive.
        const MOST_REMEMBERED: usize = Course::LONGEST * tuning::PRODUCTIVE as usize;
        let mut shown = FxHashSet::default();
        let visit_once: Visitor<u8> = &mut |solution| {
            if goal.shown > 1 {
                if shown.contains(solution) {
                    return ControlFlow::Continue(());
                } else if shown.len() < MOST_REMEMBERED {
                    shown.insert(solution.to_vec());
                }
            }
            visit(solution)
        };
        let mut total = Account::default();
        for (kernel, patience) in course.turns() {
            let goal = goal.after(total.nodes).with_patience(patience);
            // Without a matrix there are no clauses, so the best of the other kernels has that turn too.
            let is_impossible = kernel == Kernel::Sat && self.compiled.lacks_matrix(&goal.alarm);
            let kernel = if is_impossible { Kernel::ThoroughLanes } else { kernel };
            // A search that may stall to the last never shares, so it is spared the setting up of a team.
            let turn = match scheduler.filter(|_| !patience.may_run_out(goal.limit - 1)) {
                Some(scheduler) => self.run_with_help(kernel, query, goal, scheduler, visit_once),
                None => self.run_kernel(kernel, query, goal, Sharing::alone(), visit_once),
            };
            total = total.retried(turn);
            if turn.stop != Some(Stop::Stalled) {
                break;
            }
        }
        total
    }

    fn run_with_help(
        &mut self,
        kernel: Kernel,
        query: Query,
        goal: Goal,
        scheduler: &Scheduler,
        visit: Visitor<u8>,
    ) -> Account {
        let compiled = self.compiled;
        let solutions = AtomicU64::new(0);
        let helpers_accounts = Mutex::new(Vec::new());
        let helpers_solution = OnceLock::new();
        let help = |piece: Piece, helpers: &dyn Helpers<Piece>| {
            let query = Query { within: Some(&piece), ..query };
            let goal = goal.clone().with_patience(Patience::ENDLESS);
            let sharing = Sharing::new(helpers, &solutions);
            let account = Engines::new(compiled).run_kernel(kernel, query, goal, sharing, &mut |solution| {
                helpers_solution.get_or_init(|| solution.to_vec());
                ControlFlow::Continue(())
            });
            lock(&helpers_accounts).push(account);
        };
        let mut total = Account::default();
        let lead = |helpers: &dyn Helpers<Piece>| {
            total = self.run_kernel(kernel, query, goal.clone(), Sharing::new(helpers, &solutions), visit);
        };
        team::run(scheduler, lead, help);

        if let Some(solution) = helpers_solution.get().filter(|_| total.count == 0) {
            let _ = visit(solution);
        }
        for account in lock(&helpers_accounts).iter() {
            total.count += account.count;
            total.nodes += account.nodes;
            total.stop = total.stop.or(account.stop);
        }
        if total.count >= goal.limit {
            total.count = goal.limit;
            total.stop = Some(Stop::Limit);
        }
        total
    }

    /// Runs the queries side by side in the quick lanes, each to the goal's limit. Those that they do not settle are
    /// stalled. Unless it `may_split`, each keeps to one lane.
    pub fn batch(&mut self, queries: &[Query], goal: Goal, may_split: bool) -> Vec<Tally> {
        match &mut self.lanes {
            Some(lanes) => lanes.batch(queries, goal, tuning::quick_nodes(&self.compiled.problem), may_split),
            None => vec![Tally { account: Stop::Stalled.into(), ..Tally::default() }; queries.len()],
        }
    }
}
