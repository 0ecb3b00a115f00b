//! The learner, as the rival of a kernel that backtracks. It gets a turn whenever it has had less than its share of the
//! work. Both keep their places between turns, and the first to finish settles the query.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::compiled::Compiled;
use super::tuning::{self, Record, Share};
use crate::engine::learner::{Learner, Progress};
use crate::engine::sharing;
use crate::meter::{Account, Meter, Stop, Visitor, Watch};
use crate::platform::threads::lock;
use crate::problem::Query;

/// A thread's learner, once it has needed one.
pub type Seat<'c> = Option<Box<dyn Learner + 'c>>;

pub struct Rival<'r, 'c> {
    compiled: &'c Compiled,
    query: Query<'r>,
    /// Whichever thread holds this gives it its turn.
    run: Mutex<Run<'r, 'c>>,
    /// Those that the backtracking has taken, on all threads.
    other_steps: AtomicU64,
    is_at_work: AtomicBool,
    /// Why it has ended, if that settles the query.
    end: OnceLock<Option<Stop>>,
}

struct Run<'r, 'c> {
    learner: &'r mut Seat<'c>,
    has_started: bool,
    /// Whether it can do no more, without having settled anything.
    has_retired: bool,
    count: u64,
    steps: u64,
}

impl<'r, 'c> Rival<'r, 'c> {
    pub fn new(compiled: &'c Compiled, learner: &'r mut Seat<'c>, query: Query<'r>) -> Self {
        Self {
            compiled,
            query,
            run: Mutex::new(Run { learner, has_started: false, has_retired: false, count: 0, steps: 0 }),
            other_steps: AtomicU64::new(0),
            is_at_work: AtomicBool::new(false),
            end: OnceLock::new(),
        }
    }

    /// Whether a solution that is shown now is the learner's.
    pub fn is_at_work(&self) -> bool {
        self.is_at_work.load(Relaxed)
    }

    /// Searches alone for so many steps, or until it has found so many solutions.
    pub fn open(&self, steps: u64, solutions: u64, meter: &mut Meter, visit: Visitor<u8>) {
        self.advance(&mut lock(&self.run), steps, solutions, meter, visit);
        meter.halt(Stop::Stalled);
    }

    /// The account of a turn, with what the learner has found by now.
    pub fn settled(&self, turn: Account) -> Account {
        let count = lock(&self.run).count;
        match self.end.get() {
            Some(&stop) => Account { count, stop, ..turn },
            None => Account { count: count.max(turn.count), ..turn },
        }
    }

    /// Searches on until it has taken so many steps in all, or found so many solutions.
    fn advance(
        &self,
        run: &mut Run<'r, 'c>,
        steps: u64,
        solutions: u64,
        meter: &mut Meter,
        visit: Visitor<u8>,
    ) {
        let Some(plan) = meter.watched(|watch| self.compiled.learner(watch)) else { return };
        let learner = run.learner.get_or_insert_with(|| plan.learner());
        if !std::mem::replace(&mut run.has_started, true) {
            learner.start(self.query);
        }
        let (limit, shown, allowed) =
            (meter.goal().limit, meter.goal().shown, steps.saturating_sub(run.steps));
        self.is_at_work.store(true, Relaxed);
        let search = |meter: &mut Meter, watch: &Watch| {
            while run.count < solutions && self.end.get().is_none() {
                match learner.advance(watch, &mut || watch.steps() < allowed && meter.node()) {
                    Progress::Solution => {
                        run.count += 1;
                        let has_had_enough = run.count <= shown && visit(learner.solution()).is_break();
                        if has_had_enough || run.count >= limit {
                            self.end.get_or_init(|| Some(Stop::Limit));
                        }
                    }
                    Progress::Exhausted => _ = self.end.get_or_init(|| None),
                    Progress::Paused => break,
                    Progress::Stopped => {
                        run.has_retired = true;
                        break;
                    }
                }
            }
            watch.steps()
        };
        run.steps += meter.heeding(search);
        self.is_at_work.store(false, Relaxed);
    }
}

/// A rival, and the share that it gets beside one kernel.
pub struct Contest<'a, 'r, 'c> {
    pub rival: &'a Rival<'r, 'c>,
    pub share: Share,
}

impl sharing::Rival for Contest<'_, '_, '_> {
    fn keep_up(&self, steps: u64, solutions: u64, meter: &mut Meter, visit: Visitor<u8>) -> bool {
        let rival = self.rival;
        if solutions < tuning::PRODUCTIVE {
            let other = Record { steps: rival.other_steps.fetch_add(steps, Relaxed) + steps, solutions };
            if let Ok(mut run) = rival.run.try_lock()
                && !run.has_retired
                && let Some(steps) =
                    self.share.next_turn(Record { steps: run.steps, solutions: run.count }, other)
            {
                let most = tuning::most_learnt_solutions(&rival.compiled.problem);
                rival.advance(&mut run, steps, most, meter, visit);
            }
        }
        rival.end.get().is_some()
    }
}
