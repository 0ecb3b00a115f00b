//! Audits the scheduler: never more threads at work than seats, and every item done once.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Barrier, Mutex, mpsc};

use super::team::{self, Helpers};
use super::{Emit, Memory, Pace, Scheduler, Stream};
use crate::meter::Monitor;

/// Counts the threads at work.
#[derive(Default)]
struct Census {
    now: AtomicUsize,
    most: AtomicUsize,
}

impl Census {
    fn work(&self) {
        let now = self.now.fetch_add(1, SeqCst) + 1;
        self.most.fetch_max(now, SeqCst);
        std::thread::yield_now();
        self.now.fetch_sub(1, SeqCst);
    }
}

/// Maps the items, and gives the results as they were delivered.
fn stream(
    scheduler: &Scheduler,
    items: impl Iterator<Item = usize> + Send,
    map: impl Fn(usize) -> usize + Sync,
) -> Vec<usize> {
    let mut delivered = Vec::new();
    let new_worker = || {
        |chunk: Vec<usize>, emit: Emit<usize>| {
            emit(chunk.into_iter().map(&map).collect());
            Pace::Quick
        }
    };
    Stream { scheduler, largest_chunk: 2, window: 1, monitor: &Monitor::new() }.run(
        items,
        new_worker,
        |results| {
            delivered.extend(results);
            ControlFlow::Continue(())
        },
    );
    delivered
}

#[test]
fn teams_within_a_stream_share_its_seats() {
    for threads in [1, 2, 3, 8] {
        let (scheduler, census) = (Scheduler::new(threads, 0), Census::default());
        let count_to = |item| {
            let count = AtomicUsize::new(0);
            team::for_each(&scheduler, 0..item, |_| {
                census.work();
                count.fetch_add(1, SeqCst);
            });
            count.into_inner()
        };
        assert_eq!(stream(&scheduler, 0..60, count_to), Vec::from_iter(0..60));
        // A filter hides how many items are ready, as a slow source does.
        assert_eq!(stream(&scheduler, (0..60).filter(|_| true), count_to), Vec::from_iter(0..60));
        assert!(census.most.into_inner() <= threads);
        let seats: Vec<_> = std::iter::from_fn(|| scheduler.free_seat()).collect();
        assert_eq!(seats.len(), threads);
    }
}

/// Returns once a second thread has joined this one.
fn wait_for_help(scheduler: &Scheduler) {
    let both = Barrier::new(2);
    let lead = |helpers: &dyn Helpers<()>| {
        while !helpers.offer(()) {
            std::thread::yield_now();
        }
        both.wait();
    };
    team::run(scheduler, lead, |(), _| _ = both.wait());
}

#[test]
fn a_slow_item_gets_the_seat_of_a_worker_that_is_too_far_ahead() {
    let scheduler = Scheduler::new(2, 0);
    let map = |item| {
        if item == 0 {
            wait_for_help(&scheduler);
        }
        item
    };
    assert_eq!(stream(&scheduler, 0..100, map), Vec::from_iter(0..100));
}

#[test]
fn a_slow_item_gets_the_seat_of_a_worker_that_waits_for_input() {
    let scheduler = Scheduler::new(2, 0);
    let (typist, typed) = mpsc::channel();
    typist.send(0).unwrap();
    typist.send(1).unwrap();
    let typist = Mutex::new(Some(typist));
    let map = |item| {
        if item == 1 {
            wait_for_help(&scheduler);
            typist.lock().unwrap().take();
        }
        item
    };
    assert_eq!(stream(&scheduler, typed.into_iter(), map), [0, 1]);
}

#[test]
fn a_seat_that_a_helper_had_for_a_while_goes_to_the_next_item() {
    let scheduler = Scheduler::new(3, 0);
    let [helper_has_seat, second_has_begun] = [2, 2].map(Barrier::new);
    let all_at_once = Barrier::new(3);
    let items = (0..3).inspect(|&item| _ = (item == 1).then(|| helper_has_seat.wait()));
    let help = |(), _: &dyn Helpers<()>| {
        helper_has_seat.wait();
        second_has_begun.wait();
    };
    let map = |item| {
        match item {
            0 => team::run(&scheduler, |helpers| assert!(helpers.offer(())), help),
            1 => _ = second_has_begun.wait(),
            _ => {}
        }
        all_at_once.wait();
        item
    };
    assert_eq!(stream(&scheduler, items, map), [0, 1, 2]);
}

#[test]
fn an_idle_lead_takes_the_next_task() {
    let lead_thread = std::thread::current().id();
    let doers = Mutex::new(Vec::new());
    let help = |more: bool, helpers: &dyn Helpers<bool>| {
        doers.lock().unwrap().push(std::thread::current().id() == lead_thread);
        while more && !helpers.offer(false) {
            std::thread::yield_now();
        }
    };
    Scheduler::new(2, 0).run(|scheduler| team::run(scheduler, |helpers| assert!(helpers.offer(true)), help));
    assert_eq!(doers.into_inner().unwrap(), [false, true]);
}

#[test]
fn leases_stay_within_the_memory() {
    let memory = Memory::new(100);
    let first = memory.lease(60).unwrap();
    assert!(memory.lease(41).is_none());
    let required = memory.require(50);
    assert_eq!(memory.free(), 0);
    drop((first, required));
    assert_eq!(memory.free(), 100);
}
