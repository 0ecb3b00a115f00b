//! Counts a search's work and solutions, and says when it must stop. Every engine reports to one.

pub mod background;
mod loan;
mod watch;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub use loan::Loan;
pub use watch::Watch;

/// Nodes between checks. Budgets end at a check, so the seeds' puzzles depend on this.
const CHECK_EVERY: u64 = 128;

/// Where nodes are slow, the clock and the monitor are also looked at between checks, about this often.
const LOOK_EVERY: Duration = Duration::from_millis(2);

/// Nodes before a search is long enough to be worth a second thread.
const SHARE_AFTER: u64 = 1000;

/// A handle for watching and cancelling searches from another thread. Clones share their state.
///
/// ```
/// use xsolve::{End, Model, Monitor, Search, Solver};
/// let model = Model::bundled("sudoku")?;
/// let monitor = Monitor::new();
/// monitor.cancel();
/// let outcome = Solver::new(&model)?.solve(model.givens(), &Search::new().monitor(&monitor));
/// assert_eq!(outcome.end, End::Cancelled);
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    nodes: AtomicU64,
    solutions: AtomicU64,
    /// The bits of an `f64`.
    fraction: AtomicU64,
    parent: Option<Monitor>,
    /// It is cancelled when this many looks have been used up.
    #[cfg(test)]
    looks_left: Option<std::sync::atomic::AtomicI64>,
}

impl Monitor {
    /// A monitor that has seen no work.
    pub fn new() -> Self {
        Self::default()
    }

    /// A monitor that reports to this one and is cancelled with it, but can also be cancelled alone.
    pub(crate) fn child(&self) -> Self {
        Self(Arc::new(Shared { parent: Some(self.clone()), ..Shared::default() }))
    }

    /// A monitor that is cancelled once it has been looked at so often, which stops work at a chosen point.
    #[cfg(test)]
    pub(crate) fn cancelled_after(looks: i64) -> Self {
        Self(Arc::new(Shared { looks_left: Some(looks.into()), ..Shared::default() }))
    }

    /// How often it has been looked at since it said stop, or `None` if it has not.
    #[cfg(test)]
    pub(crate) fn late_looks(&self) -> Option<u64> {
        u64::try_from(-1 - self.0.looks_left.as_ref()?.load(Relaxed)).ok()
    }

    /// Asks every search that uses this monitor to stop soon and report what it has.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        #[cfg(test)]
        if self.0.looks_left.as_ref().is_some_and(|left| left.fetch_sub(1, Relaxed) <= 0) {
            return true;
        }
        self.0.cancelled.load(Relaxed) || self.0.parent.as_ref().is_some_and(Self::is_cancelled)
    }

    /// Roughly how many nodes the searches have visited so far.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// Roughly how many solutions the searches have met so far.
    pub fn solutions(&self) -> u64 {
        self.0.solutions.load(Relaxed)
    }

    /// Roughly what share of the latest long count is done, once that is known.
    pub fn fraction(&self) -> Option<f64> {
        Some(f64::from_bits(self.0.fraction.load(Relaxed))).filter(|&fraction| fraction > 0.0)
    }

    pub(crate) fn set_fraction(&self, fraction: f64) {
        self.0.fraction.store(fraction.min(1.0).to_bits(), Relaxed);
        self.0.parent.iter().for_each(|parent| parent.set_fraction(fraction));
    }

    fn add(&self, nodes: u64, solutions: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
        self.0.solutions.fetch_add(solutions, Relaxed);
        if let Some(parent) = &self.0.parent {
            parent.add(nodes, solutions);
        }
    }
}

/// Why a search stopped before it had seen everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It found as many solutions as were asked for, or the visitor had enough.
    Limit,
    TimedOut,
    Cancelled,
    /// It used up its nodes, or went too long without a solution.
    OutOfWork,
}

/// Receives solutions, as one symbol per cell or as a cover's options.
pub type Visitor<'v, T> = &'v mut dyn FnMut(&[T]) -> ControlFlow<()>;

/// Part of a search, as the placements or options that it leaves open. A placement's number is its cell
/// times 128, plus its symbol.
pub type Piece = Vec<u32>;

/// The other threads that work on the same search.
pub trait Crew: Sync {
    /// Reports new solutions, and returns the total of all members.
    fn add_solutions(&self, found: u64) -> u64;
    fn has_room(&self) -> bool;
    /// Whether another thread now searches the piece.
    fn take(&self, piece: Piece) -> bool;
}

/// The account of one run of one engine.
#[derive(Clone)]
pub struct Meter<'a> {
    pub nodes: u64,
    pub count: u64,
    pub stop: Option<Stop>,
    /// Stop at this many solutions.
    pub limit: u64,
    /// How many solutions the visitor gets; the rest are only counted.
    pub wanted: u64,
    /// Stop at this many nodes.
    pub budget: u64,
    /// Nodes that each solution adds to the budget, so that only a search that has stalled runs out.
    reward: u64,
    /// With this many solutions, the budget no longer applies.
    productive: u64,
    pub deadline: Option<Instant>,
    pub monitor: Option<&'a Monitor>,
    crew: Option<&'a dyn Crew>,
    /// Whether the crew had room for a piece at the last check.
    pub may_share: bool,
    next_check: u64,
    /// The node at which to look at the clock and the monitor: the next check's, or an earlier one.
    next_look: u64,
    /// Nodes between looks. It starts at one, since a node of a large problem can take a tenth of a second.
    stride: u64,
    /// When the clock was last read.
    clock: Option<Instant>,
    reported: (u64, u64),
}

impl<'a> Meter<'a> {
    /// A meter that stops only at `limit` solutions, and shows the visitor one.
    pub fn new(limit: u64) -> Self {
        Self {
            nodes: 0,
            count: 0,
            stop: None,
            limit,
            wanted: 1,
            budget: u64::MAX,
            reward: 0,
            productive: u64::MAX,
            deadline: None,
            monitor: None,
            crew: None,
            may_share: false,
            next_check: CHECK_EVERY,
            next_look: 1,
            stride: 1,
            clock: None,
            reported: (0, 0),
        }
    }

    /// Allows `nodes` and a quarter as many again per solution, and any number after `productive` solutions.
    pub fn be_patient(&mut self, nodes: u64, productive: u64) {
        (self.budget, self.reward, self.productive) = (nodes, nodes / 4, productive);
        self.next_check = self.next_check.min(nodes);
        self.next_look = self.next_look.min(nodes);
    }

    /// A watch on the same deadline and monitor.
    pub fn watch(&self) -> Watch<'a> {
        Watch::new(self.deadline, self.monitor)
    }

    /// Does work that has no nodes. If its watch stops it, that stops this meter too, and the result is `None`.
    pub fn watched<T>(&mut self, work: impl FnOnce(&Watch) -> Result<T, Stop>) -> Option<T> {
        work(&self.watch()).inspect_err(|&stop| self.halt(stop)).ok()
    }

    /// Stops if the watch has.
    #[inline]
    pub fn heed(&mut self, watch: &Watch) {
        if let Some(stop) = watch.stop() {
            self.halt(stop);
        }
    }

    fn halt(&mut self, stop: Stop) {
        self.stop.get_or_insert(stop);
        (self.next_check, self.next_look) = (0, 0);
    }

    pub fn with_crew<'c>(&'c self, crew: &'c dyn Crew) -> Meter<'c> {
        Meter { crew: Some(crew), ..self.clone() }
    }

    /// Offers a piece to the crew. If the answer is `true`, the caller must not search it.
    pub fn share(&mut self, piece: Piece) -> bool {
        self.may_share = false;
        self.crew.is_some_and(|crew| crew.take(piece))
    }

    /// Counts a node, and says whether the search may go on.
    #[inline]
    pub fn node(&mut self) -> bool {
        self.nodes += 1;
        self.nodes < self.next_look || self.look()
    }

    /// Checks if that is due, and otherwise looks only at the clock and the monitor. Then fits the stride to the
    /// speed of the nodes.
    #[cold]
    fn look(&mut self) -> bool {
        /// Quick nodes reach the full stride in four looks, and slow ones leave it in as many.
        const GROWTH: u64 = 4;
        let before = self.clock;
        if self.nodes >= self.next_check {
            self.check();
        } else if let Some(stop) = self.interruption(self.monitor) {
            self.halt(stop);
        }
        self.stride = match (before, self.clock) {
            (_, None) => CHECK_EVERY,
            (None, Some(_)) => self.stride,
            (Some(before), Some(now)) if now > before + LOOK_EVERY => self.stride.div_ceil(GROWTH),
            _ => (self.stride * GROWTH).min(CHECK_EVERY),
        };
        self.next_look = self.next_check.min(self.nodes + self.stride);
        self.stop.is_none()
    }

    fn interruption(&mut self, monitor: Option<&Monitor>) -> Option<Stop> {
        // Quick nodes without a deadline do not pay for the clock.
        if self.deadline.is_some() || monitor.is_some() && self.stride < CHECK_EVERY {
            self.clock = Some(Instant::now());
        }
        if monitor.is_some_and(Monitor::is_cancelled) {
            return Some(Stop::Cancelled);
        }
        self.deadline.filter(|&deadline| self.clock >= Some(deadline)).map(|_| Stop::TimedOut)
    }

    /// Looks at the clock, the monitor and the budget now, and says whether the search may go on.
    #[cold]
    pub fn check(&mut self) -> bool {
        self.check_with(self.monitor)
    }

    fn check_with(&mut self, monitor: Option<&Monitor>) -> bool {
        let (nodes, found) = (self.nodes - self.reported.0, self.count - self.reported.1);
        self.reported = (self.nodes, self.count);
        monitor.inspect(|monitor| monitor.add(nodes, found));
        if let Some(crew) = self.crew {
            self.stop = self.stop.or((crew.add_solutions(found) >= self.limit).then_some(Stop::Limit));
            // A search that may yet stall and start again keeps all of its pieces.
            let committed = self.budget == u64::MAX || self.count >= self.productive;
            self.may_share = committed && self.nodes >= SHARE_AFTER && crew.has_room();
        }
        if self.stop.is_none() {
            let earned = self.count.saturating_mul(self.reward);
            let is_spent = self.nodes >= self.budget.saturating_add(earned) && self.count < self.productive;
            self.stop = self.interruption(monitor).or(is_spent.then_some(Stop::OutOfWork));
        }
        self.next_check = if self.stop.is_none() {
            (self.nodes + CHECK_EVERY).min(self.budget.max(self.nodes + 16))
        } else {
            0
        };
        self.next_look = self.next_check.min(self.nodes + self.stride);
        self.stop.is_none()
    }

    /// Counts a solution, calls `show` if the visitor wants it, and says whether the search may go on.
    #[inline]
    pub fn solution(&mut self, show: impl FnOnce() -> ControlFlow<()>) -> bool {
        self.count += 1;
        if self.count <= self.wanted && show().is_break() || self.count >= self.limit {
            self.stop = Some(Stop::Limit);
            (self.next_check, self.next_look) = (0, 0);
        }
        self.stop.is_none()
    }
}
