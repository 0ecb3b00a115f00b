//! Runs the library's work without the GIL, and so that Ctrl-C ends the wait and a panic becomes an exception.
//!
//! Python hears a signal only when its main thread asks. So long work goes to another thread, while the caller's asks.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use xsolve::Monitor;

use crate::{errors, shutdown};

/// How often a waiting caller asks for signals. People do not notice such a delay, and other threads keep the GIL.
pub const LISTEN_EVERY: Duration = Duration::from_millis(50);

/// The stack of a main thread, on which the command line does the same work.
const STACK_BYTES: usize = 8 << 20;

/// For work that is over too soon for anyone to interrupt it.
pub fn brief<T: Send>(py: Python, job: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| caught(job))
}

/// For work that takes less time than letting go of the GIL.
pub fn caught<T>(job: impl FnOnce() -> T) -> PyResult<T> {
    panic::catch_unwind(AssertUnwindSafe(job)).map_err(errors::bug)
}

/// For work that stops when its monitor is cancelled. Its result is never one that was cut short in that way.
pub fn cancellable<T: Send>(py: Python, job: impl FnOnce(&Monitor) -> T + Send) -> PyResult<T> {
    let monitor = &Monitor::new();
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel();
            let worker = builder().spawn_scoped(scope, move || {
                let _running = running;
                job(monitor)
            })?;
            let heard = listen_until(&ended).inspect_err(|_| monitor.cancel());
            let result = worker.join();
            heard?;
            result.map_err(errors::bug)
        })
    })
}

/// For work that cannot be stopped, such as reading or drawing. After Ctrl-C it ends in the background.
pub fn abandonable<T: Send + 'static>(py: Python, job: impl FnOnce() -> T + Send + 'static) -> PyResult<T> {
    py.detach(|| {
        let (running, ended) = mpsc::channel();
        let worker = builder().spawn(move || {
            let _running = running;
            job()
        })?;
        listen_until(&ended)?;
        worker.join().map_err(errors::bug)
    })
}

/// A long call asks now and then whether it should go on.
pub fn listen(py: Python) -> PyResult<()> {
    shutdown::pause_if_exiting(py);
    py.check_signals()
}

fn builder() -> thread::Builder {
    thread::Builder::new().name("xsolve".to_owned()).stack_size(STACK_BYTES)
}

/// Waits until the sender is dropped, or a signal's handler raises an exception.
fn listen_until(ended: &Receiver<()>) -> PyResult<()> {
    while ended.recv_timeout(LISTEN_EVERY) == Err(RecvTimeoutError::Timeout) {
        // An interpreter that is shutting down has no more signals to give.
        Python::try_attach(listen).transpose()?;
    }
    Ok(())
}
