//! The iterator over the solutions of a puzzle or an exact cover.

use std::sync::{Mutex, PoisonError};
use std::task::Poll;
use std::time::Duration;

use pyo3::prelude::*;

use crate::{errors, results, waiting};

type Advance = Box<dyn FnMut(Python) -> PyResult<Option<Py<PyAny>>> + Send>;

/// Each solution, once. The search runs a little ahead on another thread, and ends when this is dropped.
#[pyclass(module = "xsolve")]
pub struct Solutions {
    /// `None` once the search has ended. The lock is never contended: it only makes the class `Sync`.
    advance: Mutex<Option<Advance>>,
}

impl Solutions {
    /// `convert` makes Python's object of a solution, and `too_large` the exception for a matrix that is too large.
    pub fn new<S: Send + 'static>(
        mut solutions: xsolve::Solutions<S>,
        convert: impl Fn(Python, S) -> PyResult<Py<PyAny>> + Send + 'static,
        too_large: impl Fn(Python) -> PyErr + Send + 'static,
    ) -> Self {
        let advance = move |py: Python| match (next(py, &mut solutions)?, solutions.end()) {
            (Some(solution), _) => convert(py, solution).map(Some),
            (None, Some(xsolve::End::TooLarge)) => Err(too_large(py)),
            (None, Some(end)) if results::is_cut_short(end) => {
                Err(errors::timed_out(py, "the time ran out, and there may be more solutions", py.None()))
            }
            (None, _) => Ok(None),
        };
        Self { advance: Mutex::new(Some(Box::new(advance))) }
    }
}

fn next<S: Send>(py: Python, solutions: &mut xsolve::Solutions<S>) -> PyResult<Option<S>> {
    // Mostly a solution is waiting. If the GIL were let go for it, a busy thread would keep that for milliseconds.
    let mut polled = waiting::caught(|| solutions.poll(Duration::ZERO))?;
    loop {
        // `list(solutions)` runs no Python code, which would ask for signals itself.
        py.check_signals()?;
        match polled {
            Poll::Ready(solution) => return Ok(solution),
            Poll::Pending => polled = waiting::brief(py, || solutions.poll(waiting::LISTEN_EVERY))?,
        }
    }
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        let running = self.advance.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(advance) = running else { return Ok(None) };
        let solution = advance(py);
        // An exception ends it as it ends a generator, so that no search goes on after Ctrl-C.
        if !matches!(solution, Ok(Some(_))) {
            *running = None;
        }
        solution
    }
}
