//! The settings of a search.

use std::time::Duration;

use super::engine::Engine;
use super::shard::Shard;
use crate::meter::{Alarm, Goal, Monitor, Watch};
use crate::platform::clock::{self, Instant};
use crate::platform::threads;

/// More threads than this would only use up memory for their stacks.
const MOST_THREADS: usize = 1024;

/// One GiB, which every machine that runs long counts can spare.
const DEFAULT_MEMORY: usize = 1 << 30;

/// The settings of a search. The default counts without limit, with [`Engine::Auto`], on all cores.
///
/// ```
/// use std::time::Duration;
/// let uniqueness = xsolve::Search::new().limit(2).timeout(Duration::from_secs(5)).threads(1);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search {
    pub(crate) engine: Engine,
    limit: u64,
    nodes: u64,
    pub(crate) timeout: Option<Duration>,
    pub(crate) memory: usize,
    pub(crate) shard: Option<Shard>,
    threads: usize,
    count_only: bool,
    pub(crate) monitor: Option<Monitor>,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            limit: u64::MAX,
            nodes: u64::MAX,
            timeout: None,
            memory: DEFAULT_MEMORY,
            shard: None,
            threads: 0,
            count_only: false,
            monitor: None,
        }
    }
}

impl Search {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Stops at this many solutions, and at least one.
    pub fn limit(self, solutions: u64) -> Self {
        Self { limit: solutions.max(1), ..self }
    }

    /// Gives each puzzle this long, for all that is done with it. Tables that the puzzles share, and other libraries'
    /// work on a large problem, may go on for some seconds in the background after the call has returned.
    pub fn timeout(self, timeout: Duration) -> Self {
        // One that is too long for the clock is none.
        Self { timeout: clock::after(timeout).and(Some(timeout)), ..self }
    }

    /// Gives each puzzle this many [nodes](crate::Outcome::nodes). Unlike a time-out, that always gets as far, on any
    /// machine, and so each puzzle is searched on one thread.
    ///
    /// ```
    /// use xsolve::{End, Model, Search, Solver};
    /// let model = Model::bundled("sudoku")?;
    /// let outcome = Solver::new(&model)?.solve(model.givens(), &Search::new().nodes(1000));
    /// assert_eq!((outcome.end, outcome.nodes), (End::OutOfNodes, 1000));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Uses this many threads; 0 means one per core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Leaves [`Outcome::solution`](crate::Outcome::solution) empty. That is faster, and lets [`Engine::Auto`]
    /// count by symmetry and memoisation instead of listing.
    pub fn count_only(self) -> Self {
        Self { count_only: true, ..self }
    }

    /// Bounds the bytes that the caches of one call's counts take together; the default is 1 GiB. Less is slower, never
    /// wrong.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Has `solve` search only this share of the solutions. `for_each_solution` and `solutions` list them all.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// The same engine, threads, time-out and monitor, for a whole count to 2 that keeps a solution.
    pub(crate) fn for_uniqueness(&self) -> Self {
        Self { limit: 2, count_only: false, shard: None, ..self.clone() }
    }

    /// The same, with the time that is left until `deadline`, for one step of a longer job.
    pub(crate) fn until(self, deadline: Option<Instant>) -> Self {
        Self { timeout: deadline.map(clock::until), ..self }
    }

    /// Reports to `monitor`, and stops when it is cancelled.
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: Some(monitor.clone()), ..self }
    }

    /// Whether the engine or a shard needs the matrix, which may be [too large](crate::Solver::check_matrix).
    pub fn needs_matrix(&self) -> bool {
        matches!(self.engine, Engine::Dlx | Engine::Sat) || self.shard.is_some()
    }

    pub(crate) fn thread_count(&self) -> usize {
        if self.threads == 0 { threads::cores() } else { self.threads.min(MOST_THREADS) }
    }

    /// The same with a monitor of its own, which can be cancelled without cancelling the caller's.
    pub(crate) fn with_own_monitor(&self) -> (Self, Monitor) {
        let monitor = self.monitor.clone().unwrap_or_default().child();
        (self.clone().monitor(&monitor), monitor)
    }

    /// The alarm of a puzzle whose time starts now.
    pub(crate) fn alarm(&self) -> Alarm {
        Alarm { deadline: self.timeout.and_then(clock::after), monitor: self.monitor.clone() }
    }

    pub(crate) fn watch(&self) -> Watch {
        Watch::new(self.alarm())
    }

    /// The goal for a puzzle whose time starts now.
    pub(crate) fn goal(&self) -> Goal {
        let shown = u64::from(!self.count_only);
        Goal { shown, budget: self.nodes, ..Goal::count(self.limit, self.alarm()) }
    }
}
