//! Maps a stream on several threads, and delivers the results in order, in bounded memory.
//!
//! There is no reader or writer thread. Each worker takes a chunk from the source, works on it, and delivers whatever
//! is next in order, so all cores do useful work and one thread needs no hand-over.
//!
//! A worker that has nothing to take leaves, and its seat can then help with a slow item. The stream still goes on:
//! the worker that has the oldest undelivered item never leaves before it has delivered that.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use super::scheduler::{Scheduler, Seat};
use crate::meter::Monitor;
use crate::platform::clock;
use crate::platform::threads::{self, Scope, lock};

/// A chunk that takes this long makes the cost of taking and delivering it too small to see.
const QUICK: Duration = Duration::from_millis(2);

/// One that takes this long holds up the output, and leaves other threads idle at the end.
const SLOW: Duration = Duration::from_millis(50);

/// Takes a chunk's next results, in order. It may be called several times per chunk.
pub type Emit<'a, R> = &'a mut dyn FnMut(Vec<R>);

/// How a chunk went, which decides the size of the next.
#[derive(Clone, Copy)]
pub enum Pace {
    Quick,
    Steady,
    Slow,
}

impl Pace {
    /// Does `work`, and judges it by the clock.
    pub fn of(work: impl FnOnce()) -> Self {
        let started = clock::now();
        work();
        match clock::since(started) {
            time if time < QUICK => Self::Quick,
            time if time < SLOW => Self::Steady,
            _ => Self::Slow,
        }
    }

    fn next_size(self, size: usize) -> usize {
        match self {
            Self::Quick => 2 * size,
            Self::Steady => size,
            Self::Slow => size.div_ceil(4),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Stream<'a> {
    /// The calling thread holds none of its seats.
    pub scheduler: &'a Scheduler,
    pub largest_chunk: usize,
    /// How many chunks per thread may be taken ahead of delivery.
    pub window: usize,
    /// Cancelled when the sink has had enough. Once it is cancelled, no more items are taken.
    pub monitor: &'a Monitor,
}

struct Inlet<I> {
    items: I,
    taken: usize,
}

struct Outlet<R, S> {
    sink: Option<S>,
    delivered: usize,
    /// Results that wait for earlier ones, by their place.
    parked: BTreeMap<usize, Vec<R>>,
}

struct Chunk<T> {
    /// The place of its first item in the stream.
    place: usize,
    items: Vec<T>,
}

struct Run<'a, I, R, S, F> {
    stream: Stream<'a>,
    inlet: Mutex<Inlet<I>>,
    outlet: Mutex<Outlet<R, S>>,
    /// Whether the next item may be long in coming.
    is_starved: AtomicBool,
    workers: AtomicUsize,
    new_worker: F,
}

impl Stream<'_> {
    /// A worker emits one result per item. A chunk holds only items that `size_hint` says are ready.
    pub fn run<I, R, S, F, W>(self, items: I, new_worker: F, sink: S)
    where
        I: Iterator + Send,
        R: Send,
        S: FnMut(Vec<R>) -> ControlFlow<()> + Send,
        F: Fn() -> W + Sync,
        W: FnMut(Vec<I::Item>, Emit<R>) -> Pace,
    {
        let run = Run {
            stream: self,
            inlet: Mutex::new(Inlet { items: items.fuse(), taken: 0 }),
            outlet: Mutex::new(Outlet { sink: Some(sink), delivered: 0, parked: BTreeMap::new() }),
            is_starved: AtomicBool::new(false),
            workers: AtomicUsize::new(1),
            new_worker,
        };
        threads::scope(|scope| run.work(scope));
    }
}

impl<I, R, S, F, W> Run<'_, I, R, S, F>
where
    I: Iterator + Send,
    R: Send,
    S: FnMut(Vec<R>) -> ControlFlow<()> + Send,
    F: Fn() -> W + Sync,
    W: FnMut(Vec<I::Item>, Emit<R>) -> Pace,
{
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let _guard = CancelOnPanic(self.stream.monitor);
        let mut worker = (self.new_worker)();
        let mut seat = None;
        let mut size = 1;
        while let Some(Chunk { mut place, items }) = self.take(size, &mut seat) {
            seat.get_or_insert_with(|| self.stream.scheduler.wait_for_seat());
            // Threads start one by one, and only once there is a second item, so a small job pays for none.
            if place > 0 || !self.is_starved.load(SeqCst) {
                self.recruit(scope);
            }
            let pace = worker(items, &mut |results| {
                let first = place;
                place += results.len();
                self.deliver(first, results);
            });
            size = pace.next_size(size).min(self.stream.largest_chunk);
        }
        self.workers.fetch_sub(1, SeqCst);
    }

    /// Starts a worker even if helpers have the seats just now, since this may be the last chunk for a long time.
    fn recruit<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let scheduler = self.stream.scheduler;
        let add_one = |workers| (workers < scheduler.threads()).then_some(workers + 1);
        if self.workers.fetch_update(SeqCst, SeqCst, add_one).is_err() {
            return;
        }
        if !threads::start_in(scope, move || self.work(scope)) {
            self.workers.fetch_sub(1, SeqCst);
        }
    }

    /// The next chunk, or `None` if the worker should leave. One that may have to wait for input gives up its seat.
    fn take(&self, size: usize, seat: &mut Option<Seat>) -> Option<Chunk<I::Item>> {
        let Stream { scheduler, largest_chunk, window, monitor } = self.stream;
        // It may wait for the lock, behind a worker that reads, and then for the source itself.
        seat.take_if(|_| self.is_starved.load(SeqCst));
        let mut inlet = lock(&self.inlet);
        seat.take_if(|_| self.is_starved.load(SeqCst));

        let place = inlet.taken;
        // One slow item must not let the results behind it pile up.
        let window = window * scheduler.threads() * largest_chunk;
        if place > window && place - lock(&self.outlet).delivered > window {
            return None;
        }
        // The first item is taken even so, since a caller with one puzzle expects one result.
        if monitor.is_cancelled() && place > 0 {
            return None;
        }
        let first = inlet.items.next()?;
        let (ready, most) = inlet.items.size_hint();
        // Near the end, leave the other threads a share.
        let share = most.map_or(usize::MAX, |left| left / scheduler.threads());
        let more = ready.min(size - 1).min(share);
        let mut items = Vec::with_capacity(1 + more);
        items.push(first);
        items.extend(inlet.items.by_ref().take(more));
        inlet.taken += items.len();
        self.is_starved.store(ready == more, SeqCst);
        Some(Chunk { place, items })
    }

    fn deliver(&self, place: usize, results: Vec<R>) {
        if results.is_empty() {
            return;
        }
        let outlet = &mut *lock(&self.outlet);
        outlet.parked.insert(place, results);
        while let Some(results) = outlet.parked.remove(&outlet.delivered) {
            outlet.delivered += results.len();
            if outlet.sink.as_mut().is_some_and(|sink| sink(results).is_break()) {
                outlet.sink = None;
                self.stream.monitor.cancel();
            }
        }
    }
}

/// Lets the other threads end, so that a panic in the caller's code is reported instead of hanging them.
struct CancelOnPanic<'m>(&'m Monitor);

impl Drop for CancelOnPanic<'_> {
    fn drop(&mut self) {
        if threads::panicking() {
            self.0.cancel();
        }
    }
}
