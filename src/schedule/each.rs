//! Does a job on each item of a stream, for jobs that gain nothing from taking several at once.

use std::ops::ControlFlow;

use super::scheduler::Scheduler;
use super::stream::{Emit, Pace, Stream};
use crate::options::Search;

/// Easy puzzles take some tens of microseconds, so this many make a quick chunk.
const LARGEST_CHUNK: usize = 64;

/// One puzzle may take as long as a thousand others.
const WINDOW: usize = 16;

/// Hands `sink` each item with its result, in order. Errors pass through. Each of the search's threads has its own job.
pub fn map_each<P: Send, E: Send, R: Send, J: FnMut(&P, &Search) -> R>(
    items: impl Iterator<Item = Result<P, E>> + Send,
    search: &Search,
    new_job: impl Fn() -> J + Sync,
    sink: impl FnMut(Vec<Result<(P, R), E>>) -> ControlFlow<()> + Send,
) {
    let scheduler = &Scheduler::of(search);
    // Each worker counts in its own seat.
    let (search, monitor) = &search.clone().threads(1).with_own_monitor();
    let new_worker = || {
        let mut job = new_job();
        let mut with_result = move |item: P| {
            let result = job(&item, search);
            (item, result)
        };
        move |chunk: Vec<Result<P, E>>, emit: Emit<Result<(P, R), E>>| {
            Pace::of(|| emit(chunk.into_iter().map(|item| item.map(&mut with_result)).collect()))
        }
    };
    Stream { scheduler, largest_chunk: LARGEST_CHUNK, window: WINDOW, monitor }.run(items, new_worker, sink);
}
