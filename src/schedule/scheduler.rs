//! The seats of a run: one for each thread that may compute at a time.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::memory::Memory;
use crate::meter::Goal;
use crate::options::Search;
use crate::platform::threads;

/// A thread waits for a seat only while all are computing, so nothing is lost by looking this seldom.
const LOOK_EVERY: Duration = Duration::from_millis(1);

#[derive(Debug)]
pub struct Scheduler {
    seats: usize,
    free: AtomicUsize,
    /// Threads that have work and no seat. They go before any that would only help.
    waiting: AtomicUsize,
    pub memory: Memory,
}

/// The right to compute, until this is dropped.
pub struct Seat<'s>(&'s Scheduler);

impl Scheduler {
    /// With every seat free.
    pub fn new(threads: usize, bytes: usize) -> Self {
        Self {
            seats: threads,
            free: AtomicUsize::new(threads),
            waiting: AtomicUsize::new(0),
            memory: Memory::new(bytes),
        }
    }

    pub fn of(search: &Search) -> Self {
        Self::new(search.thread_count(), search.memory)
    }

    /// Does `work` on this thread, in the first seat.
    pub fn run<T>(self, work: impl FnOnce(&Self) -> T) -> T {
        let _seat = self.wait_for_seat();
        work(&self)
    }

    pub fn threads(&self) -> usize {
        self.seats
    }

    /// A budget is spent on one thread, so that it always gets as far.
    pub fn may_spread(&self, goal: &Goal) -> bool {
        self.seats > 1 && !goal.has_budget()
    }

    pub(super) fn has_free_seat(&self) -> bool {
        self.free.load(Relaxed) > self.waiting.load(Relaxed)
    }

    pub(super) fn free_seat(&self) -> Option<Seat<'_>> {
        self.has_free_seat().then(|| self.take_seat())?
    }

    fn take_seat(&self) -> Option<Seat<'_>> {
        self.free.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(1)).ok()?;
        Some(Seat(self))
    }

    pub(super) fn wait_for_seat(&self) -> Seat<'_> {
        if let Some(seat) = self.take_seat() {
            return seat;
        }
        self.waiting.fetch_add(1, Relaxed);
        loop {
            threads::sleep(LOOK_EVERY);
            if let Some(seat) = self.take_seat() {
                self.waiting.fetch_sub(1, Relaxed);
                return seat;
            }
        }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        let free = self.0.free.fetch_add(1, Relaxed);
        debug_assert!(free < self.0.seats, "each seat is given back once");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_that_waits_goes_before_a_helper() {
        let scheduler = Scheduler::new(1, 0);
        let held = scheduler.wait_for_seat();
        threads::scope(|scope| {
            let waiter = scope.spawn(|| scheduler.wait_for_seat());
            while scheduler.waiting.load(Relaxed) == 0 {
                std::thread::yield_now();
            }
            drop(held);
            assert!(scheduler.free_seat().is_none());
            drop(waiter.join());
        });
        assert!(scheduler.free_seat().is_some());
    }
}
