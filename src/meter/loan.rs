//! A meter for a search that runs in the background, and so can borrow nothing.

use std::sync::{Arc, Mutex};

use super::background;
use super::counter::Meter;
use crate::platform::threads::lock;

/// A copy of a meter, which the lender can still read if it gives up waiting.
#[derive(Clone)]
pub struct Loan(Arc<Mutex<Meter>>);

impl Loan {
    /// Runs `job`, in the background if it has many `entries`. The meter takes over the nodes that it counts and the
    /// stop that it meets. `None` if it was left behind.
    pub fn run<T: Send + 'static>(
        meter: &mut Meter,
        entries: usize,
        job: impl FnOnce(Self) -> T + Send + 'static,
    ) -> Option<T> {
        let loan = Self(Arc::new(Mutex::new(meter.clone())));
        let lent = loan.clone();
        let result = background::run_if_large(&meter.watch(), entries, move || job(lent));
        meter.clone_from(&lock(&loan.0));
        result.inspect_err(|&stop| meter.halt(stop)).ok()
    }

    /// Counts a node. The next [`check`](Self::check) says whether to go on.
    pub fn node(&self) {
        lock(&self.0).node();
    }

    /// As [`Meter::check`].
    pub fn check(&self) -> bool {
        lock(&self.0).check()
    }
}
