//! Maps a stream on several threads, and delivers the results in order, in bounded memory.
//!
//! There is no reader or writer thread. Each worker takes a chunk from the source, works on it, and
//! delivers whatever is next in order, so all cores do useful work and one thread needs no hand-over.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::Scope;
use std::time::{Duration, Instant};

use crate::meter::Monitor;

/// Chunks grow while they take less than this, and shrink when they take much longer.
const CHUNK_TIME: Duration = Duration::from_millis(2);

/// Takes a chunk's next results, in order. It may be called several times per chunk.
pub type Emit<'a, R> = &'a mut dyn FnMut(Vec<R>);

pub struct Pipeline<'m> {
    pub threads: usize,
    pub largest_chunk: usize,
    /// How many chunks per thread may be taken ahead of delivery.
    pub window: usize,
    /// Cancelled when the sink has had enough. Once it is cancelled, no more items are taken.
    pub monitor: &'m Monitor,
}

struct Inlet<I> {
    items: I,
    taken: usize,
    threads_started: usize,
}

struct Outlet<R, S> {
    sink: Option<S>,
    delivered: usize,
    /// Results that wait for earlier ones, by their place.
    parked: BTreeMap<usize, Vec<R>>,
}

struct Run<'a, I, R, S, F> {
    pipeline: &'a Pipeline<'a>,
    inlet: Mutex<Inlet<I>>,
    outlet: Mutex<Outlet<R, S>>,
    advanced: Condvar,
    new_worker: F,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pipeline<'_> {
    /// A worker emits one result per item. A chunk holds only items that `size_hint` says are ready.
    pub fn run<I, R, S, F, W>(&self, items: I, new_worker: F, sink: S)
    where
        I: Iterator + Send,
        R: Send,
        S: FnMut(Vec<R>) -> ControlFlow<()> + Send,
        F: Fn() -> W + Sync,
        W: FnMut(Vec<I::Item>, Emit<R>),
    {
        let run = Run {
            pipeline: self,
            inlet: Mutex::new(Inlet { items: items.fuse(), taken: 0, threads_started: 1 }),
            outlet: Mutex::new(Outlet { sink: Some(sink), delivered: 0, parked: BTreeMap::new() }),
            advanced: Condvar::new(),
            new_worker,
        };
        std::thread::scope(|scope| run.work(scope));
    }
}

impl<I, R, S, F, W> Run<'_, I, R, S, F>
where
    I: Iterator + Send,
    R: Send,
    S: FnMut(Vec<R>) -> ControlFlow<()> + Send,
    F: Fn() -> W + Sync,
    W: FnMut(Vec<I::Item>, Emit<R>),
{
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let _guard = CancelOnPanic(self.pipeline.monitor);
        let mut worker = (self.new_worker)();
        let mut size = 1;
        while let Some((mut place, chunk)) = self.take(size, scope) {
            let started = Instant::now();
            worker(chunk, &mut |results| {
                let first = place;
                place += results.len();
                self.deliver(first, results);
            });
            size = match started.elapsed() {
                time if time < CHUNK_TIME => (2 * size).min(self.pipeline.largest_chunk),
                time if time > 25 * CHUNK_TIME => size.div_ceil(4),
                _ => size,
            };
        }
    }

    fn take<'scope>(
        &'scope self,
        size: usize,
        scope: &'scope Scope<'scope, '_>,
    ) -> Option<(usize, Vec<I::Item>)> {
        let Pipeline { threads, largest_chunk, window, monitor } = *self.pipeline;
        let mut inlet = lock(&self.inlet);
        let window = window.saturating_mul(threads * largest_chunk);
        if inlet.taken > window {
            // One slow item must not let the results behind it pile up.
            let mut outlet = lock(&self.outlet);
            while inlet.taken - outlet.delivered > window && !monitor.is_cancelled() {
                outlet = self
                    .advanced
                    .wait_timeout(outlet, 25 * CHUNK_TIME)
                    .unwrap_or_else(PoisonError::into_inner)
                    .0;
            }
        }
        // The first item is taken even so, since a caller with one puzzle expects one result.
        if monitor.is_cancelled() && inlet.taken > 0 {
            return None;
        }
        let first = inlet.items.next()?;
        let (ready, most) = inlet.items.size_hint();
        // Near the end, leave the other threads a share.
        let more = ready.min(size - 1).min(most.map_or(usize::MAX, |left| left / threads));
        let mut chunk = Vec::with_capacity(1 + more);
        chunk.push(first);
        chunk.extend(inlet.items.by_ref().take(more));
        // Threads start one by one, and only once there is a second item, so a small job pays for none.
        if inlet.threads_started < threads && (ready > more || inlet.taken > 0) {
            inlet.threads_started += 1;
            // If the system refuses a thread, those that run do the work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || self.work(scope));
        }
        inlet.taken += chunk.len();
        Some((inlet.taken - chunk.len(), chunk))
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
                self.pipeline.monitor.cancel();
            }
        }
        self.advanced.notify_all();
    }
}

/// Lets the other threads end, so that a panic in the caller's code is reported instead of hanging them.
struct CancelOnPanic<'m>(&'m Monitor);

impl Drop for CancelOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.cancel();
        }
    }
}
