//! What ends work from outside.

use super::monitor::Monitor;
use crate::platform::clock::{self, Instant};

/// Why work stopped before it had seen everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It found as many solutions as were asked for, or the visitor had enough.
    Limit,
    TimedOut,
    Cancelled,
    /// It used up the caller's budget.
    OutOfNodes,
    /// It used up its patience, so another way should be tried.
    Stalled,
    /// It needs a matrix that is past the limits.
    TooLarge,
}

/// A deadline and a monitor. Once it has rung it keeps ringing.
///
/// It only ever ends work. It never steers any, so results that are reached do not depend on it.
#[derive(Clone, Debug, Default)]
pub struct Alarm {
    pub deadline: Option<Instant>,
    pub monitor: Option<Monitor>,
}

impl Alarm {
    pub fn can_ring(&self) -> bool {
        self.deadline.is_some() || self.monitor.is_some()
    }

    pub fn ring(&self) -> Option<Stop> {
        self.ring_at(self.deadline.map(|_| clock::now()))
    }

    /// For a caller that has just read the clock.
    pub(super) fn ring_at(&self, now: Option<Instant>) -> Option<Stop> {
        if self.monitor.as_ref().is_some_and(Monitor::is_cancelled) {
            return Some(Stop::Cancelled);
        }
        let is_late = self.deadline.is_some() && now >= self.deadline;
        is_late.then_some(Stop::TimedOut)
    }

    pub fn with_deadline(&self, deadline: Option<Instant>) -> Self {
        Self { deadline, monitor: self.monitor.clone() }
    }
}
