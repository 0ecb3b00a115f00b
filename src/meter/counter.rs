//! Counts the nodes and solutions of one run of one engine, and holds them against its goal.

use std::ops::ControlFlow;

use super::alarm::Stop;
use super::goal::Goal;
use super::stride::{self, Stride};
use super::watch::Watch;

/// Nodes between checks once solutions have earned a search more than its first patience.
const EXTRA_TIME_STRIDE: u64 = 16;

/// Receives solutions, as one symbol per variable or as a cover's options.
pub type Visitor<'v, T> = &'v mut dyn FnMut(&[T]) -> ControlFlow<()>;

/// What a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Account {
    pub count: u64,
    pub nodes: u64,
    /// `None` if it saw everything.
    pub stop: Option<Stop>,
}

impl Account {
    /// After another try at the same search. Each count is a lower bound, and the later try says how it ended.
    pub fn retried(self, later: Self) -> Self {
        Self { count: self.count.max(later.count), nodes: self.nodes + later.nodes, stop: later.stop }
    }
}

impl From<Stop> for Account {
    fn from(stop: Stop) -> Self {
        Self { stop: Some(stop), ..Self::default() }
    }
}

#[derive(Clone)]
pub struct Meter {
    goal: Goal,
    account: Account,
    /// What the monitor has been told.
    reported: Account,
    /// The node at which to hold the account against the goal.
    next_check: u64,
    /// The node at which to look at the alarm: the next check's, or an earlier one.
    next_look: u64,
    stride: Stride,
}

impl Meter {
    pub fn new(goal: Goal) -> Self {
        let next_check = stride::LONGEST.min(goal.patience.nodes).min(goal.budget.saturating_add(1));
        let nothing = Account::default();
        Self { goal, account: nothing, reported: nothing, next_check, next_look: 1, stride: Stride::new() }
    }

    /// The account of `search`, on a new meter.
    #[inline]
    pub fn run(goal: Goal, search: impl FnOnce(&mut Self)) -> Account {
        let mut meter = Self::new(goal);
        search(&mut meter);
        meter.report();
        meter.account
    }

    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.account.nodes
    }

    pub fn count(&self) -> u64 {
        self.account.count
    }

    pub fn stop(&self) -> Option<Stop> {
        self.account.stop
    }

    pub fn may_stall(&self) -> bool {
        self.goal.patience.may_run_out(self.account.count)
    }

    /// Counts a node, and says whether the search may go on.
    #[inline]
    pub fn node(&mut self) -> bool {
        self.account.nodes += 1;
        self.account.nodes < self.next_look || self.look()
    }

    /// Counts a solution, calls `show` if the visitor wants it, and says whether the search may go on.
    #[inline]
    pub fn solution(&mut self, show: impl FnOnce() -> ControlFlow<()>) -> bool {
        self.account.count += 1;
        let has_had_enough = self.account.count <= self.goal.shown && show().is_break();
        if has_had_enough || self.account.count >= self.goal.limit {
            // The caller has all that it asked for, whatever else has happened.
            self.account.stop = None;
            self.halt(Stop::Limit);
        }
        self.account.stop.is_none()
    }

    /// Looks at the alarm and the goal now, and says whether the search may go on.
    #[cold]
    pub fn check(&mut self) -> bool {
        if self.account.stop.is_none() {
            let rung = self.goal.alarm.ring();
            self.settle(rung, true);
        }
        self.account.stop.is_none()
    }

    #[cold]
    fn look(&mut self) -> bool {
        if self.account.stop.is_none() {
            let rung = self.stride.look(&self.goal.alarm);
            self.settle(rung, self.account.nodes >= self.next_check);
        }
        // The node that went past the budget was refused.
        self.account.nodes = self.account.nodes.min(self.goal.budget);
        self.account.stop.is_none()
    }

    /// Stops, or decides when to look next.
    fn settle(&mut self, rung: Option<Stop>, is_check: bool) {
        let Account { count, nodes, .. } = self.account;
        let (budget, patience) = (self.goal.budget, self.goal.patience);
        let mut stop = rung;
        if is_check {
            self.report();
            stop = stop.or((nodes > budget).then_some(Stop::OutOfNodes));
            stop = stop.or(patience.has_run_out(nodes, count).then_some(Stop::Stalled));
            let end_of_patience = patience.nodes.max(nodes + EXTRA_TIME_STRIDE);
            self.next_check = (nodes + stride::LONGEST).min(end_of_patience).min(budget.saturating_add(1));
        }
        self.next_look = self.next_check.min(nodes + self.stride.nodes());
        if let Some(stop) = stop {
            self.halt(stop);
        }
    }

    fn report(&mut self) {
        if let Some(monitor) = &self.goal.alarm.monitor {
            let nodes = self.account.nodes.saturating_sub(self.reported.nodes);
            monitor.add(nodes, self.account.count - self.reported.count);
            self.reported = self.account;
        }
    }

    /// Refuses every further node. The first reason stands.
    pub fn halt(&mut self, stop: Stop) {
        self.account.stop.get_or_insert(stop);
        self.next_look = 0;
    }

    /// A watch on the same alarm.
    pub fn watch(&self) -> Watch {
        Watch::new(self.goal.alarm.clone())
    }

    /// Does work that has no nodes. If that is stopped, so is this meter, and the result is `None`.
    pub fn watched<T>(&mut self, work: impl FnOnce(&Watch) -> Result<T, Stop>) -> Option<T> {
        work(&self.watch()).inspect_err(|&stop| self.halt(stop)).ok()
    }

    /// Does work that has nodes, and long steps between them. If its watch stops, so does this meter.
    pub fn heeding<T>(&mut self, work: impl FnOnce(&mut Self, &Watch) -> T) -> T {
        let watch = self.watch();
        let result = work(self, &watch);
        self.heed(&watch);
        result
    }

    /// Stops if the watch has.
    #[inline]
    pub fn heed(&mut self, watch: &Watch) {
        if let Some(stop) = watch.stop() {
            self.halt(stop);
        }
    }
}
