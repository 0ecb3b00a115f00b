//! Threads. The system may refuse one, so every caller can do without.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::Builder;
pub use std::thread::{JoinHandle, Scope, panicking, scope, sleep};

pub fn cores() -> usize {
    // Asking the system takes longer than solving a puzzle.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Starts a thread that nobody has to wait for. If the system refuses, the job is dropped.
pub fn start<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Option<JoinHandle<T>> {
    Builder::new().spawn(job).ok()
}

/// Starts a thread that ends with the scope, and says whether the system allowed it.
pub fn start_in<'scope>(scope: &'scope Scope<'scope, '_>, job: impl FnOnce() + Send + 'scope) -> bool {
    Builder::new().spawn_scoped(scope, job).is_ok()
}

/// Waits for a thread's result. Its panic becomes the caller's.
pub fn join<T>(thread: JoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// A panic on another thread is reported when that thread is joined, so a poisoned lock is taken like any other.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
