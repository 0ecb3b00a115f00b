//! The seats of a run: one for each thread that may compute at a time.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::memory::Memory;
use crate::options::Search;
use crate::platform::threads;

/// A thread waits for a seat only while all are computing, so nothing is lost by looking this seldom.
const LOOK_EVERY: Duration = Duration::from_millis(1);

#[derive(Debug)]
pub struct Scheduler {
    seats: usize,
    free: AtomicUsize,
    pub memory: Memory,
}

/// The right to compute, until this is dropped.
pub struct Seat<'s>(&'s Scheduler);

impl Scheduler {
    /// With every seat free.
    pub fn new(threads: usize, bytes: usize) -> Self {
        Self { seats: threads, free: AtomicUsize::new(threads), memory: Memory::new(bytes) }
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

    pub(super) fn has_free_seat(&self) -> bool {
        self.free.load(Relaxed) > 0
    }

    pub(super) fn free_seat(&self) -> Option<Seat<'_>> {
        self.free.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(1)).ok()?;
        Some(Seat(self))
    }

    pub(super) fn wait_for_seat(&self) -> Seat<'_> {
        loop {
            match self.free_seat() {
                Some(seat) => return seat,
                None => threads::sleep(LOOK_EVERY),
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
