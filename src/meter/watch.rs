//! Lets work that has no nodes to count, such as building a matrix, notice a time-out or a cancellation.

use std::cell::Cell;
use std::time::Instant;

use super::{Monitor, Stop};

/// Steps between looks at the clock. A step takes some nanoseconds and a look about 25, so looking is free and still
/// happens every millisecond. Unit tests look far more often, to stop small problems in every phase.
const STEPS_PER_LOOK: usize = if cfg!(test) { 16 } else { 1 << 16 };

/// A deadline and a monitor, for one thread. Once it has said stop it keeps saying so, as would any other watch on
/// the same two.
///
/// It only ever ends work. It never steers any, so results that are reached do not depend on it.
#[derive(Clone, Default)]
pub struct Watch<'a> {
    deadline: Option<Instant>,
    monitor: Option<&'a Monitor>,
    /// Steps since the last look.
    spent: Cell<usize>,
    stop: Cell<Option<Stop>>,
}

impl<'a> Watch<'a> {
    pub fn new(deadline: Option<Instant>, monitor: Option<&'a Monitor>) -> Self {
        Self { deadline, monitor, ..Self::default() }
    }

    /// Runs `work` to its end, under a watch that never stops it.
    pub fn unlimited<T>(work: impl FnOnce(&Watch) -> Result<T, Stop>) -> T {
        work(&Watch::default()).expect("there is neither a deadline nor a monitor")
    }

    pub fn can_stop(&self) -> bool {
        self.deadline.is_some() || self.monitor.is_some()
    }

    /// Why the work must stop, if a look has shown that it must.
    #[inline]
    pub fn stop(&self) -> Option<Stop> {
        self.stop.get()
    }

    /// Accounts for about this many steps, and looks if enough have added up.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<(), Stop> {
        let spent = self.spent.get() + steps;
        self.spent.set(spent);
        if spent < STEPS_PER_LOOK { Ok(()) } else { self.look() }
    }

    /// Looks at the monitor and the clock now.
    #[cold]
    pub fn look(&self) -> Result<(), Stop> {
        let stop = if self.monitor.is_some_and(Monitor::is_cancelled) {
            Stop::Cancelled
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Stop::TimedOut
        } else {
            self.spent.set(0);
            return Ok(());
        };
        self.spent.set(STEPS_PER_LOOK);
        self.stop.set(Some(stop));
        Err(stop)
    }
}
