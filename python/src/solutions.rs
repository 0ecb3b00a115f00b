//! The iterator over the solutions of a puzzle or an exact cover.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError, TryLockError};
use std::task::Poll;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use xsolve::{End, Search};

use crate::settings::Settings;
use crate::{errors, results, waiting};

/// A first try gives up at this many solutions, so that little is lost where there are more.
const FEW: usize = 64;

/// Where the solutions come from.
pub enum Listing<S> {
    /// The first try found them all.
    Found(std::vec::IntoIter<S>),
    Running(Running<S>),
}

/// A search that runs a little ahead, on another thread.
pub struct Running<S> {
    /// `None` only while this is dropped.
    solutions: Option<xsolve::Solutions<S>>,
    /// The process that has the thread.
    process: u32,
}

impl<S: Send> Listing<S> {
    /// `visit_all` lists the solutions on the calling thread, and `start` on another.
    pub fn new(
        py: Python,
        settings: &Settings,
        visit_all: impl FnOnce(&Search, &mut dyn FnMut(S) -> ControlFlow<()>) -> End + Send,
        start: impl FnOnce(&Search) -> xsolve::Solutions<S> + Send,
    ) -> PyResult<Self> {
        let mut found = Vec::new();
        let end = settings.first_try(py, |search| {
            visit_all(search, &mut |solution| {
                found.push(solution);
                if found.len() < FEW { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        })?;
        if found.len() < FEW && end.is_some_and(|end| !results::is_cut_short(end)) {
            return Ok(Self::Found(found.into_iter()));
        }
        let solutions = Some(waiting::brief(py, || start(&settings.search))?);
        Ok(Self::Running(Running { solutions, process: std::process::id() }))
    }

    /// The next solution, or else why there is none.
    fn next(&mut self, py: Python) -> PyResult<Result<S, End>> {
        let (solutions, process) = match self {
            Self::Found(found) => return Ok(found.next().ok_or(End::Finished)),
            Self::Running(running) => {
                (running.solutions.as_mut().expect("it is not dropped"), running.process)
            }
        };
        // Mostly a solution is waiting. If the GIL were let go for it, a busy thread would keep that for milliseconds.
        let mut polled = waiting::caught(|| solutions.poll(Duration::ZERO))?;
        loop {
            // `list(solutions)` runs no Python code, which would ask for signals itself.
            waiting::listen(py)?;
            if let Poll::Ready(solution) = polled {
                return Ok(solution.ok_or(solutions.end().unwrap_or(End::Cancelled)));
            }
            if std::process::id() != process {
                return Err(forked());
            }
            polled = waiting::brief(py, || solutions.poll(waiting::LISTEN_EVERY))?;
        }
    }
}

impl<S> Drop for Running<S> {
    fn drop(&mut self) {
        // A forked process would wait for a thread that it does not have.
        if std::process::id() != self.process {
            std::mem::forget(self.solutions.take());
        }
    }
}

fn forked() -> PyErr {
    PyRuntimeError::new_err("the search runs in the process that this one was forked from")
}

type Advance = Box<dyn FnMut(Python) -> PyResult<Option<Py<PyAny>>> + Send>;

/// Each solution, once. The search ends when this is dropped.
#[pyclass(frozen, module = "xsolve")]
pub struct Solutions {
    /// `None` once an exception has ended the search.
    advance: Mutex<Option<Advance>>,
    /// The process that made it.
    process: u32,
}

impl Solutions {
    /// `convert` makes Python's object of a solution, and `too_large` the exception for a matrix that is too large.
    pub fn new<S: Send + 'static>(
        mut listing: Listing<S>,
        convert: impl Fn(Python, S) -> PyResult<Py<PyAny>> + Send + 'static,
        too_large: impl Fn(Python) -> PyErr + Send + 'static,
    ) -> Self {
        let advance = move |py: Python| match listing.next(py)? {
            Ok(solution) => convert(py, solution).map(Some),
            Err(End::TooLarge) => Err(too_large(py)),
            Err(end) if results::is_cut_short(end) => {
                Err(errors::timed_out(py, "the time ran out, and there may be more solutions", py.None()))
            }
            Err(_) => Ok(None),
        };
        Self { advance: Mutex::new(Some(Box::new(advance))), process: std::process::id() }
    }
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        // A forked process lacks the thread that would let go of the lock.
        if matches!(self.advance.try_lock(), Err(TryLockError::WouldBlock))
            && std::process::id() != self.process
        {
            return Err(forked());
        }
        let mut running = self.advance.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        let Some(advance) = running.as_mut() else {
            // To stop quietly would pass for the end of the solutions.
            return Err(PyRuntimeError::new_err("the search was broken off; call `solutions` again"));
        };
        // No search goes on after Ctrl-C.
        advance(py).inspect_err(|_| *running = None)
    }
}
