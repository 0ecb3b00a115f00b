//! The generator's time-out. It runs from one puzzle to the next, over any number of draws and threads, so no draw
//! can know its own deadline.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use super::options::GenerateError;
use crate::meter::Monitor;
use crate::platform::clock::{self, Instant};
use crate::platform::threads::{self, lock};

pub struct Timer {
    timeout: Option<Duration>,
    /// When the latest puzzle was delivered.
    latest: Mutex<Instant>,
    has_rung: AtomicBool,
}

impl Timer {
    pub fn new(timeout: Option<Duration>, started: Instant) -> Self {
        Self { timeout, latest: Mutex::new(started), has_rung: AtomicBool::new(false) }
    }

    /// `None` once the time is up.
    fn left(&self) -> Option<Duration> {
        let latest = lock(&self.latest);
        self.timeout.unwrap_or(Duration::MAX).checked_sub(clock::since(*latest))
    }

    /// Starts the next puzzle's time once `deliver` is done. A slow reader does not use it up.
    pub fn restart_after<T>(&self, deliver: impl FnOnce() -> T) -> T {
        let mut latest = lock(&self.latest);
        let result = deliver();
        *latest = clock::now();
        result
    }

    /// Runs `work`, and cancels its monitor if the time runs out.
    pub fn guard(
        &self,
        monitor: &Monitor,
        work: impl FnOnce() -> Result<(), GenerateError>,
    ) -> Result<(), GenerateError> {
        if self.timeout.is_none() {
            return work();
        }
        let (running, ended) = mpsc::channel::<()>();
        let wait = move || {
            while let Some(left) = self.left() {
                if ended.recv_timeout(left) != Err(mpsc::RecvTimeoutError::Timeout) {
                    return;
                }
            }
            self.has_rung.store(!monitor.is_cancelled(), Relaxed);
            monitor.cancel();
        };
        let result = threads::scope(|scope| {
            // If the system refuses a thread, each draw still has the time-out to itself.
            threads::start_in(scope, wait);
            let _running = running;
            work()
        });
        match result {
            Err(GenerateError::Cancelled) if self.has_rung.load(Relaxed) => Err(GenerateError::TimedOut),
            result => result,
        }
    }
}
