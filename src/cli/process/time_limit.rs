//! `--timeout` over the steps of a command. A puzzle's steps share one deadline, and the first puzzle also pays for
//! reading and compiling its model.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use xsolve::Search;

use super::interrupt;

/// Preparation this short is free, so that a time-out of milliseconds per puzzle is not spent on an ordinary model.
/// It is half of the half second by which a command may overrun.
const FREE: Duration = Duration::from_millis(250);

/// How often work is looked at. Some systems count processor time only in steps of 10 ms.
const TICK: Duration = Duration::from_millis(20);

pub struct TimeLimit {
    timeout: Option<Duration>,
    /// When the command began.
    started: Instant,
    /// What preparation has taken of the next puzzle's time.
    owed: Duration,
}

impl TimeLimit {
    pub fn new(timeout: Option<Duration>) -> Self {
        Self { timeout, started: Instant::now(), owed: Duration::ZERO }
    }

    /// The time since the command began.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Runs `work`, which cannot be stopped, and ends the process if it uses up the time. So it must come before any
    /// result.
    pub fn prepare<T>(&mut self, work: impl FnOnce() -> T) -> T {
        const LATE: &str = "the time ran out while the model was being read and compiled\n\
                            help: give a longer --timeout";
        let Some(timeout) = self.timeout else { return work() };
        let (result, spent) = timed(timeout.max(FREE), work, || interrupt::give_up(LATE));
        self.owe(spent);
        result
    }

    /// Prepares a model of a collection, and takes the time from its puzzle. `fetch` may wait for input, so only its
    /// processor time counts. `build` must end by the deadline that it gets.
    pub fn charge<F, T>(&mut self, fetch: impl FnOnce() -> F, build: impl FnOnce(F, Deadline) -> T) -> T {
        let Some(timeout) = self.timeout else { return build(fetch(), Deadline(None)) };
        let before = thread_time();
        let fetched = fetch();
        let fetching = thread_time().saturating_sub(before);
        let started = Instant::now();
        let allowed = timeout.max(FREE).saturating_sub(fetching);
        let result = build(fetched, Deadline::after(Some(allowed)));
        self.owe(fetching + started.elapsed());
        result
    }

    /// Forgets what was owed for a model whose puzzle is not searched.
    pub fn write_off(&mut self) {
        self.owed = Duration::ZERO;
    }

    fn owe(&mut self, spent: Duration) {
        if spent >= FREE {
            self.owed += spent;
        }
    }

    pub fn owed(&self) -> Duration {
        self.owed
    }

    /// When the next puzzle's time would have begun, had the preparation been part of it.
    pub fn since(&self) -> Instant {
        let now = Instant::now();
        now.checked_sub(self.owed).unwrap_or(now)
    }

    /// Starts the next puzzle's time.
    pub fn start(&mut self) -> Deadline {
        let owed = std::mem::take(&mut self.owed);
        Deadline::after(self.timeout.map(|timeout| timeout.saturating_sub(owed)))
    }
}

/// The result of `work`, and the time that it took. Another thread calls `on_late` once that is all that is `allowed`.
fn timed<T>(allowed: Duration, work: impl FnOnce() -> T, on_late: impl FnOnce() + Send) -> (T, Duration) {
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        // If the system refuses a thread, the work is not timed.
        let watcher =
            std::thread::Builder::new().spawn_scoped(scope, move || busy_time(&ended, allowed, on_late));
        let result = work();
        drop(running);
        let spent = watcher.ok().and_then(|watcher| watcher.join().ok());
        (result, spent.unwrap_or_default())
    })
}

/// Adds up the time until the work has `ended`, or has taken all that is `allowed`. Waiting for input is left out.
fn busy_time(ended: &mpsc::Receiver<()>, allowed: Duration, on_late: impl FnOnce()) -> Duration {
    let mut spent = Duration::ZERO;
    while spent < allowed {
        let (started, computed) = (Instant::now(), processor_time());
        if ended.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout) {
            return spent;
        }
        // A model is parsed within the very call that may wait for its text. Only the processor tells the two apart.
        let is_computing = processor_time().saturating_sub(computed) > TICK / 10;
        let is_busy = if cfg!(unix) { is_computing } else { !interrupt::is_waiting() };
        if is_busy {
            spent += started.elapsed();
        }
    }
    on_late();
    spent
}

/// The processor time of this thread alone, since work that was left behind may still run on others.
#[cfg(unix)]
fn thread_time() -> Duration {
    nix::time::ClockId::CLOCK_THREAD_CPUTIME_ID.now().map_or(Duration::ZERO, Duration::from)
}

#[cfg(not(unix))]
fn thread_time() -> Duration {
    Duration::ZERO
}

#[cfg(unix)]
fn processor_time() -> Duration {
    nix::time::ClockId::CLOCK_PROCESS_CPUTIME_ID.now().map_or(Duration::ZERO, Duration::from)
}

#[cfg(not(unix))]
fn processor_time() -> Duration {
    Duration::ZERO
}

/// When one puzzle's time is up, if ever.
#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    fn after(timeout: Option<Duration>) -> Self {
        Self(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    pub fn left(self) -> Option<Duration> {
        self.0.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The same search, with the time that is left.
    pub fn bound(self, search: &Search) -> Search {
        search.clone().timeout(self.left().unwrap_or(Duration::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn work_that_does_not_end_is_reported() {
        let (report, reported) = mpsc::channel();
        let (heard, _) = timed(Duration::ZERO, || reported.recv(), move || report.send("late").unwrap());
        assert_eq!(heard, Ok("late"));
    }

    #[test]
    fn only_the_first_puzzle_pays_for_the_model_and_only_for_a_slow_one() {
        let mut limit = TimeLimit::new(Some(2 * HOUR));
        limit.owe(FREE / 2);
        assert_eq!(limit.owed(), Duration::ZERO);
        limit.owe(HOUR);
        assert!(limit.start().left() <= Some(HOUR));
        assert!(limit.start().left() > Some(HOUR));
    }
}
