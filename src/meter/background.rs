//! Bounded work that is not cut short, but that nobody has to wait for: it runs on a thread of its own, and a caller
//! whose time is up leaves it behind. That suits other crates' code, which cannot be stopped, and tables that the
//! next puzzle will want anyway. Each job that is left behind holds a thread and memory until it ends, so new ones
//! wait while there is one for each core.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use super::alarm::Stop;
use super::watch::Watch;
use crate::platform::threads::{self, lock};

/// How often a waiting caller looks at its watch. The end of the work wakes it at once.
const LOOK_EVERY: Duration = Duration::from_millis(5);

/// Work on fewer entries than this is over in some tens of milliseconds, and is not worth a thread.
const LARGE: usize = if cfg!(test) { 2000 } else { 200_000 };

/// More jobs than cores would end no sooner, and hold more memory.
static BACKLOG: LazyLock<Backlog> = LazyLock::new(|| Backlog::new(threads::cores()));

/// Counts the jobs that were left behind and still run.
struct Backlog {
    jobs: AtomicUsize,
    /// The process whose jobs they are.
    process: AtomicU32,
    /// No job starts while there are this many. Those that have started may still be left behind.
    most: usize,
}

/// A job's place in a backlog, until this is dropped.
struct Abandoned(&'static Backlog);

impl Backlog {
    const fn new(most: usize) -> Self {
        Self { jobs: AtomicUsize::new(0), process: AtomicU32::new(0), most }
    }

    /// A forked process inherits the count, but not the threads that would bring it down.
    fn jobs(&self) -> &AtomicUsize {
        let process = std::process::id();
        if self.process.swap(process, Relaxed) != process {
            self.jobs.store(0, Relaxed);
        }
        &self.jobs
    }

    fn wait_for_room(&self, watch: &Watch) -> Result<(), Stop> {
        watch.look()?;
        while self.jobs().load(Relaxed) >= self.most {
            threads::sleep(LOOK_EVERY);
            watch.look()?;
        }
        Ok(())
    }

    fn add(&'static self) -> Abandoned {
        self.jobs().fetch_add(1, Relaxed);
        Abandoned(self)
    }
}

impl Drop for Abandoned {
    fn drop(&mut self) {
        let _ = self.0.jobs().fetch_update(Relaxed, Relaxed, |jobs| jobs.checked_sub(1));
    }
}

/// The result of `job`, unless the watch stops first.
pub fn run<T: Send + 'static>(watch: &Watch, job: impl FnOnce() -> T + Send + 'static) -> Result<T, Stop> {
    if watch.can_stop() { run_on_thread(&BACKLOG, watch, job) } else { Ok(job()) }
}

fn run_on_thread<T: Send + 'static>(
    backlog: &'static Backlog,
    watch: &Watch,
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Stop> {
    backlog.wait_for_room(watch)?;
    // The job is handed over only once there is a thread, so that it can be done here if the system refuses one.
    let (give_job, take_job) = mpsc::channel::<Box<dyn FnOnce() -> T + Send>>();
    let (give_result, take_result) = mpsc::channel();
    let place = Arc::new(OnceLock::new());
    let held_place = Arc::clone(&place);
    let spawned = threads::start(move || {
        if let Ok(job) = take_job.recv() {
            let _ = give_result.send(job());
        }
        drop(held_place);
    });
    let Some(thread) = spawned else { return Ok(job()) };
    let _ = give_job.send(Box::new(job));
    loop {
        match take_result.recv_timeout(LOOK_EVERY) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => watch.look().inspect_err(|_| _ = place.set(backlog.add()))?,
            Err(RecvTimeoutError::Disconnected) => {
                threads::join(thread);
                unreachable!("only a panic ends it without a result")
            }
        }
    }
}

/// As [`run`], for a job whose time goes with its number of `entries`. A small one is done on this thread.
pub fn run_if_large<T: Send + 'static>(
    watch: &Watch,
    entries: usize,
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Stop> {
    if is_large(entries) { run(watch, job) } else { Ok(job()) }
}

pub fn is_large(entries: usize) -> bool {
    entries >= LARGE
}

/// Frees something of this many entries without waiting for it.
pub fn discard(value: impl Send + 'static, entries: usize) {
    if is_large(entries) {
        // If the system refuses a thread, the value is dropped here.
        threads::start(move || drop(value));
    }
}

/// A value that is built when it is first wanted. The building outlasts a caller that gives up, so the value is
/// never partial, and short time-outs get it in the end.
pub struct Lazy<T> {
    slot: Arc<Slot<T>>,
    /// Whether it takes so little time that the caller builds it, whatever the watch says.
    is_quick: bool,
}

struct Slot<T> {
    value: OnceLock<T>,
    progress: Mutex<Progress>,
    ended: Condvar,
}

enum Progress {
    Unstarted,
    /// With a place in the backlog, once a caller has given up on it.
    Building(Option<Abandoned>),
    Ended,
}

/// Wakes those who wait when the building ends, be it by a panic or because no thread could be started.
struct Building<T>(Arc<Slot<T>>);

impl<T> Drop for Building<T> {
    fn drop(&mut self) {
        *lock(&self.0.progress) = Progress::Ended;
        self.0.ended.notify_all();
    }
}

impl<T: Send + Sync + 'static> Lazy<T> {
    pub fn new(is_quick: bool) -> Self {
        let progress = Mutex::new(Progress::Unstarted);
        Self { slot: Arc::new(Slot { value: OnceLock::new(), progress, ended: Condvar::new() }), is_quick }
    }

    /// The value that `build` makes of `source`, unless the watch stops first.
    #[inline]
    pub fn get<S: Send + Sync + 'static>(
        &self,
        watch: &Watch,
        source: &Arc<S>,
        build: impl Fn(&S) -> T + Copy + Send + 'static,
    ) -> Result<&T, Stop> {
        if self.slot.value.get().is_none() && !self.is_quick && watch.can_stop() {
            watch.look()?;
            self.start(watch, source, build)?;
            self.wait(watch)?;
        }
        Ok(self.slot.value.get_or_init(|| build(source)))
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        lock(&self.slot.progress)
    }

    fn start<S: Send + Sync + 'static>(
        &self,
        watch: &Watch,
        source: &Arc<S>,
        build: impl Fn(&S) -> T + Copy + Send + 'static,
    ) -> Result<(), Stop> {
        if matches!(*self.progress(), Progress::Unstarted) {
            BACKLOG.wait_for_room(watch)?;
        }
        let mut progress = self.progress();
        if !matches!(*progress, Progress::Unstarted) {
            return Ok(());
        }
        *progress = Progress::Building(None);
        drop(progress);
        let (building, source) = (Building(Arc::clone(&self.slot)), Arc::clone(source));
        threads::start(move || {
            building.0.value.get_or_init(|| build(&source));
            drop(building);
        });
        Ok(())
    }

    fn wait(&self, watch: &Watch) -> Result<(), Stop> {
        let mut progress = self.progress();
        while let Progress::Building(place) = &mut *progress {
            if let Err(stop) = watch.look() {
                place.get_or_insert_with(|| BACKLOG.add());
                return Err(stop);
            }
            progress =
                self.slot.ended.wait_timeout(progress, LOOK_EVERY).unwrap_or_else(PoisonError::into_inner).0;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;
    use crate::meter::{Alarm, Monitor};

    fn watch(monitor: &Monitor) -> Watch {
        Watch::new(Alarm { deadline: None, monitor: Some(monitor.clone()) })
    }

    #[test]
    fn a_caller_leaves_a_job_that_does_not_end() {
        let monitor = Monitor::new();
        let (handle, (_release, released)) = (monitor.clone(), mpsc::channel::<()>());
        let job = move || {
            handle.cancel();
            released.recv()
        };
        assert_eq!(run(&watch(&monitor), job), Err(Stop::Cancelled));
    }

    #[test]
    fn no_job_starts_while_the_backlog_is_full() {
        static ONE: Backlog = Backlog::new(1);
        let monitor = Monitor::new();
        let (handle, (release, released)) = (monitor.clone(), mpsc::channel::<()>());
        let endless = move || {
            handle.cancel();
            released.recv()
        };
        assert_eq!(run_on_thread(&ONE, &watch(&monitor), endless), Err(Stop::Cancelled));

        let (start, started) = mpsc::channel();
        let impatient = Monitor::cancelled_after(3);
        let refused = run_on_thread(&ONE, &watch(&impatient), move || start.send(()));
        assert_eq!(refused, Err(Stop::Cancelled));
        assert!(started.recv().is_err());

        drop(release);
        assert_eq!(run_on_thread(&ONE, &watch(&Monitor::new()), || 7), Ok(7));
    }

    #[test]
    fn the_jobs_of_another_process_do_not_fill_the_backlog() {
        let inherited =
            Backlog { jobs: AtomicUsize::new(1), process: AtomicU32::new(std::process::id() + 1), most: 1 };
        assert_eq!(inherited.wait_for_room(&watch(&Monitor::cancelled_after(3))), Ok(()));
    }

    #[test]
    fn a_value_that_one_caller_gave_up_on_serves_the_next() {
        let source = Arc::new((Monitor::new(), Barrier::new(2), AtomicUsize::new(0)));
        let build = |(monitor, gate, builds): &(Monitor, Barrier, AtomicUsize)| {
            monitor.cancel();
            gate.wait();
            builds.fetch_add(1, Relaxed) + 1
        };
        let lazy = Lazy::new(false);
        assert_eq!(lazy.get(&watch(&source.0), &source, build), Err(Stop::Cancelled));
        source.1.wait();
        assert_eq!(lazy.get(&watch(&Monitor::new()), &source, build), Ok(&1));
    }

    #[test]
    #[should_panic(expected = "a bug")]
    fn a_panic_reaches_the_caller() {
        let _ = run(&watch(&Monitor::new()), || panic!("a bug"));
    }
}
