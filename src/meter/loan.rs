//! A meter for a search that runs in the background, and so can borrow nothing.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Meter, Monitor, background};

/// A copy of a meter, which the lender can still read if it gives up waiting.
#[derive(Clone)]
pub struct Loan {
    meter: Arc<Mutex<Meter<'static>>>,
    monitor: Option<Monitor>,
}

impl Loan {
    fn meter(&self) -> MutexGuard<'_, Meter<'static>> {
        self.meter.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count_node(&self) {
        self.meter().nodes += 1;
    }

    /// As [`Meter::check`].
    pub fn check(&self) -> bool {
        self.meter().check_with(self.monitor.as_ref())
    }
}

impl Meter<'_> {
    /// A copy without what it borrows. Every field is named, so that a new one cannot be forgotten.
    fn detached(&self) -> Meter<'static> {
        Meter {
            nodes: self.nodes,
            count: self.count,
            stop: self.stop,
            limit: self.limit,
            wanted: self.wanted,
            budget: self.budget,
            reward: self.reward,
            productive: self.productive,
            deadline: self.deadline,
            monitor: None,
            crew: None,
            may_share: false,
            next_check: self.next_check,
            next_look: self.next_look,
            stride: self.stride,
            clock: self.clock,
            reported: self.reported,
        }
    }

    /// Runs `job`, in the background if it has many `entries`, and takes over the nodes that it counts and the stop
    /// that it meets. `None` if it was left behind.
    pub fn lend<T: Send + 'static>(
        &mut self,
        entries: usize,
        job: impl FnOnce(Loan) -> T + Send + 'static,
    ) -> Option<T> {
        let copy = self.detached();
        let loan = Loan { meter: Arc::new(Mutex::new(copy)), monitor: self.monitor.cloned() };
        let lent = loan.clone();
        let result = self.watched(|watch| background::run_if_large(watch, entries, move || job(lent)));
        let returned = loan.meter();
        (self.nodes, self.reported) = (returned.nodes, returned.reported);
        if let Some(stop) = returned.stop {
            self.halt(stop);
        }
        result
    }
}
