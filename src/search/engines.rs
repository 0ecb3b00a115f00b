//! One thread's engines for a compiled model, and the way that `auto` goes from one kernel to the next.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, OnceLock};

use rustc_hash::FxHashSet;

use super::compiled::{Compiled, Unfolded};
use super::rival::{Contest, Rival, Seat};
use super::route::{Course, Kernel, Route, Turn};
use super::tuning;
use crate::board::Board;
use crate::encode::RuleEncoding;
use crate::engine::dancing::{DancingLinks, steered};
use crate::engine::lanes::{self, Tally};
use crate::engine::propagator::Propagator;
use crate::engine::sat;
use crate::engine::sharing::{self, Piece, Sharing};
use crate::meter::{Account, Goal, Meter, Patience, Stop, Visitor, Watch};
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
    learner: Seat<'c>,
    dancing: DancingLinks,
}

/// One kernel's part in a course.
#[derive(Clone, Copy)]
struct Leg<'a> {
    kernel: Kernel,
    query: Query<'a>,
    rival: Option<&'a dyn sharing::Rival>,
}

impl<'c> Engines<'c> {
    pub fn new(compiled: &'c Compiled) -> Self {
        Self { compiled, lanes: None, propagator: None, learner: None, dancing: DancingLinks::default() }
    }

    /// `None` if the problem does not fit them.
    fn lanes(&mut self, unfolded: &'c Unfolded) -> Option<&mut lanes::Searcher<'c>> {
        let plan = unfolded.lanes.as_ref()?;
        Some(self.lanes.get_or_insert_with(|| lanes::Searcher::new(plan)))
    }

    /// `None` if the meter stopped while its tables were being built.
    pub fn propagator(&mut self, meter: &mut Meter) -> Option<&mut (dyn Propagator + 'c)> {
        if self.propagator.is_none() {
            let compiled = self.compiled;
            let plan = meter.watched(|watch| compiled.unfolded(watch)?.propagator(watch))?;
            self.propagator = Some(plan.propagator());
        }
        self.propagator.as_deref_mut()
    }

    /// Searches on this thread alone, so that what happens depends on nothing but the query. For `dfs`, its givens
    /// must not clash.
    pub fn run(&mut self, engine: Engine, query: Query, goal: Goal, visit: Visitor<u8>) -> Account {
        match engine {
            Engine::Auto => self.follow(Route::Whole(u64::MAX), query, &goal, None, visit),
            Engine::Sat => self.run_kernel(Kernel::Sat, query, goal, Sharing::alone(), visit),
            Engine::Dlx => self.follow(Route::Dancing(u64::MAX), query, &goal, None, visit),
            Engine::Dfs => Meter::run(goal, |meter| {
                let Some(dfs) = meter.watched(|watch| self.compiled.dfs(watch)) else { return };
                let puzzle = Board { cells: query.givens.to_vec(), marks: query.within.map(Into::into) };
                dfs.search(&self.compiled.model, &puzzle, meter, visit);
            }),
        }
    }

    fn dance(&mut self, query: Query, meter: &mut Meter, visit: Visitor<u8>) -> Option<()> {
        let problem = &meter.watched(|watch| self.compiled.unfolded(watch))?.problem;
        let candidates = problem.restricted(query);
        self.dancing.heeds_failures = problem.has_circuits();
        let encoding = meter
            .watched(|watch| self.compiled.encode_candidates(&candidates, RuleEncoding::Fillings, watch))?;
        self.dancing.search(&encoding.matrix, meter, &mut |cover| visit(&encoding.decode(cover)));
        Some(())
    }

    /// The plain matrix stands in if the problem has no tight one.
    fn dance_tightly(&mut self, query: Query, meter: &mut Meter, visit: Visitor<u8>) -> Option<()> {
        let Some(tight) = meter.watched(|watch| self.compiled.encode_tightly(query, watch))? else {
            return self.dance(query, meter, visit);
        };
        let items = [tight.variables, tight.branching];
        steered::search(&tight.matrix, items, meter, &mut |cover| visit(&tight.decode(cover)));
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
        let compiled = self.compiled;
        Meter::run(goal, |meter| {
            let Some(unfolded) = meter.watched(|watch| compiled.unfolded(watch)) else { return };
            match (kernel, self.lanes(unfolded)) {
                (Kernel::QuickLanes, Some(lanes)) => lanes.quickly(query, meter, &mut sharing, visit),
                (Kernel::ThoroughLanes, Some(lanes)) => {
                    lanes.thoroughly(&unfolded.problem, query, meter, &mut sharing, visit)
                }
                (Kernel::PlainLinks, _) => _ = self.dance(query, meter, visit),
                (Kernel::TightLinks, _) => _ = self.dance_tightly(query, meter, visit),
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

    /// Takes the kernels of a route in turn. With a scheduler, its free threads help, and the visitor gets at most one of
    /// their solutions.
    pub fn follow(
        &mut self,
        route: Route,
        query: Query,
        goal: &Goal,
        scheduler: Option<&Scheduler>,
        visit: Visitor<u8>,
    ) -> Account {
        // A kernel that stalls, or still has a rival, has shown fewer solutions than would make it productive.
        const MOST_REMEMBERED: usize = Course::LONGEST * tuning::PRODUCTIVE as usize;
        let mut learner = self.learner.take();
        let rival = Rival::new(self.compiled, &mut learner, query);
        let (mut seen, mut room, mut shown) = (FxHashSet::default(), MOST_REMEMBERED, 0);
        let mut flow = ControlFlow::Continue(());
        let visit_once: Visitor<u8> = &mut |solution| {
            // A kernel may find one more before it hears that its rival has ended the search.
            flow?;
            if goal.shown <= 1 {
                return visit(solution);
            } else if seen.contains(solution) {
                return flow;
            } else if rival.is_at_work() || room > 0 {
                room -= usize::from(!rival.is_at_work());
                seen.insert(solution.to_vec());
            }
            shown += 1;
            // Kernels meet solutions in different orders, so together they may reach the limit before any one does.
            if visit(solution).is_break() || shown == goal.limit {
                flow = ControlFlow::Break(());
            }
            flow
        };
        let mut account = self.take_turns(route, query, &rival, goal, scheduler, visit_once);
        if flow.is_break() {
            (account.count, account.stop) = (shown, Some(Stop::Limit));
        } else if account.stop.is_some() {
            account.count = account.count.max(shown);
        }
        self.learner = learner;
        account
    }

    /// A kernel that stalls hands over to the next. The learner keeps its place throughout.
    fn take_turns(
        &mut self,
        route: Route,
        query: Query,
        rival: &Rival,
        goal: &Goal,
        scheduler: Option<&Scheduler>,
        visit: Visitor<u8>,
    ) -> Account {
        let compiled = self.compiled;
        let open = |before: Account, steps: u64, visit: Visitor<u8>| {
            let search = |meter: &mut Meter| rival.open(steps, tuning::OPENING_SOLUTIONS, meter, visit);
            before.retried(rival.settled(Meter::run(goal.after(before.nodes), search)))
        };
        let mut total = Account::from(Stop::Stalled);
        if let Some(steps) = route.opening_on_sketch(&compiled.problem) {
            total = open(total, steps, visit);
            if total.stop != Some(Stop::Stalled) {
                return total;
            }
        }
        let course = match compiled.unfolded(&Watch::new(goal.alarm.clone())) {
            Ok(unfolded) => route.course(compiled, unfolded),
            Err(stop) => return total.retried(stop.into()),
        };
        if course.has_opening {
            total = open(total, tuning::OPENING_STEPS, visit);
        }
        for Turn { kernel, patience, share } in course.turns() {
            if total.stop != Some(Stop::Stalled) {
                break;
            }
            let goal = goal.after(total.nodes).with_patience(patience);
            // Without a matrix there are no clauses, so the best of the other kernels has that turn too.
            let is_impossible = kernel == Kernel::Sat && compiled.lacks_matrix(&goal.alarm);
            let kernel = if is_impossible { Kernel::ThoroughLanes } else { kernel };
            let contest = share.map(|share| Contest { rival, share });
            let leg = Leg { kernel, query, rival: contest.as_ref().map(|contest| contest as _) };
            // A search that may stall to the last never shares, so it is spared the setting up of a team.
            let turn = match scheduler.filter(|_| !patience.may_run_out(goal.limit - 1)) {
                Some(scheduler) => self.run_with_help(leg, goal, scheduler, visit),
                None => self.run_kernel(kernel, query, goal, Sharing::alone().against(leg.rival), visit),
            };
            total = total.retried(rival.settled(turn));
        }
        total
    }

    fn run_with_help(
        &mut self,
        Leg { kernel, query, rival }: Leg,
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
            let sharing = Sharing::new(helpers, &solutions).against(rival);
            let account = Engines::new(compiled).run_kernel(kernel, query, goal, sharing, &mut |solution| {
                helpers_solution.get_or_init(|| solution.to_vec());
                ControlFlow::Continue(())
            });
            lock(&helpers_accounts).push(account);
        };
        let mut total = Account::default();
        let lead = |helpers: &dyn Helpers<Piece>| {
            let sharing = Sharing::new(helpers, &solutions).against(rival);
            total = self.run_kernel(kernel, query, goal.clone(), sharing, visit);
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
        let unfolded = self.compiled.unfolded(&Watch::new(goal.alarm.clone())).ok();
        match unfolded.and_then(|unfolded| Some((&unfolded.problem, self.lanes(unfolded)?))) {
            Some((problem, lanes)) => lanes.batch(queries, goal, tuning::quick_nodes(problem), may_split),
            None => vec![Tally { account: Stop::Stalled.into(), ..Tally::default() }; queries.len()],
        }
    }
}
