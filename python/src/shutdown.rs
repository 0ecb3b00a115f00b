//! Lets the interpreter exit while a daemon thread is inside a call to xsolve.
//!
//! Before 3.14, an interpreter that exits ends each thread that asks for the GIL, by unwinding its stack. That aborts the
//! process if Rust has called the Python code that asks. So whatever may run Python code, or NumPy's, holds a [`Delay`].
//! The interpreter waits until each thread with one has paused, where PyO3 guards its return.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

/// The caller's own code may never return, as with a generator that waits for a queue.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Less than Python's own 5 ms between switches of threads.
const LOOK_EVERY: Duration = Duration::from_millis(1);

/// The delays of all threads that have not paused. The GIL orders the uses of this and of [`IS_EXITING`].
static DELAYS: AtomicUsize = AtomicUsize::new(0);

static IS_EXITING: AtomicBool = AtomicBool::new(false);

thread_local! {
    static OWN_DELAYS: Cell<usize> = const { Cell::new(0) };
}

/// Holds up the interpreter's exit until it is dropped, or its thread pauses.
#[must_use]
pub struct Delay(());

pub fn delay(py: Python) -> Delay {
    pause_if_exiting(py);
    OWN_DELAYS.set(OWN_DELAYS.get() + 1);
    DELAYS.fetch_add(1, Relaxed);
    Delay(())
}

impl Drop for Delay {
    fn drop(&mut self) {
        OWN_DELAYS.set(OWN_DELAYS.get() - 1);
        DELAYS.fetch_sub(1, Relaxed);
    }
}

pub fn pause_if_exiting(py: Python) {
    while IS_EXITING.load(Relaxed) {
        DELAYS.fetch_sub(OWN_DELAYS.get(), Relaxed);
        py.detach(|| thread::sleep(LOOK_EVERY));
        DELAYS.fetch_add(OWN_DELAYS.get(), Relaxed);
    }
}

/// An argument of an `atexit` handler. Those are dropped after all handlers, any of which may still need a daemon thread,
/// and the interpreter then keeps the GIL until it has begun to exit.
#[pyclass(frozen)]
struct LastToGo;

impl Drop for LastToGo {
    fn drop(&mut self) {
        Python::try_attach(wait_for_other_threads);
    }
}

/// The pause ends with the wait, since a program can run its handlers and carry on.
fn wait_for_other_threads(py: Python) {
    let started = Instant::now();
    IS_EXITING.store(true, Relaxed);
    while DELAYS.load(Relaxed) > OWN_DELAYS.get() && started.elapsed() < LONGEST_WAIT {
        py.detach(|| thread::sleep(LOOK_EVERY));
    }
    IS_EXITING.store(false, Relaxed);
}

/// A handler that is registered during the exit is not run, and is dropped after all the others.
#[pyfunction]
fn go_last(py: Python) -> PyResult<()> {
    let no_effect = py.import("builtins")?.getattr("id")?;
    py.import("atexit")?.call_method1("register", (no_effect, LastToGo))?;
    Ok(())
}

/// A forked process has only the thread that forked it.
#[pyfunction]
fn forget_other_threads() {
    DELAYS.store(OWN_DELAYS.get(), Relaxed);
    IS_EXITING.store(false, Relaxed);
}

pub fn register(py: Python) -> PyResult<()> {
    if py.version_info() >= (3, 14) {
        return Ok(());
    }
    py.import("atexit")?.call_method1("register", (wrap_pyfunction!(go_last, py)?,))?;
    if let Some(register_at_fork) = py.import("os")?.getattr_opt("register_at_fork")? {
        let hooks = [("after_in_child", wrap_pyfunction!(forget_other_threads, py)?)].into_py_dict(py)?;
        register_at_fork.call((), Some(&hooks))?;
    }
    Ok(())
}
