//! The keyword arguments that searches share.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use xsolve::{Engine, Search};

use crate::errors::{self, OrRaise};
use crate::waiting;

/// Starting a thread takes as long as solving ten puzzles, so a search first gets this long on the caller's. One that
/// needs more starts again, and loses no more than this.
const FIRST_TRY: Duration = Duration::from_millis(2);

#[derive(Default)]
pub struct Settings {
    pub search: Search,
    engine: Engine,
    timeout: Option<Duration>,
}

impl Settings {
    pub fn new(py: Python, engine: &str, threads: Option<i64>, timeout: Option<f64>) -> PyResult<Self> {
        let engine = engine.parse().or_raise(py)?;
        let timeout = timeout.map(|timeout| seconds(py, timeout)).transpose()?;
        let search = Search::new().engine(engine).threads(thread_count(py, threads)?);
        Ok(Self { search: timeout.into_iter().fold(search, Search::timeout), engine, timeout })
    }

    /// For jobs that have no other setting.
    pub fn of_timeout(py: Python, timeout: Option<f64>) -> PyResult<Self> {
        Self::new(py, "auto", None, timeout)
    }

    pub fn limit(self, py: Python, limit: Option<i64>) -> PyResult<Self> {
        let limit = limit.map(|limit| at_least(py, "limit", 1, limit)).transpose()?;
        Ok(Self { search: limit.into_iter().fold(self.search, Search::limit), ..self })
    }

    pub fn count_only(self) -> Self {
        Self { search: self.search.count_only(), ..self }
    }

    /// Runs a job that may take long.
    pub fn run<T: Send>(&self, py: Python, job: impl FnOnce(&Search) -> T + Send) -> PyResult<T> {
        waiting::cancellable(py, |monitor| job(&self.search.clone().monitor(monitor)))
    }

    /// Runs a job that mostly takes microseconds, and whose result does not depend on the time that it is given.
    pub fn run_quick<T: Send>(&self, py: Python, job: impl Fn(&Search) -> T + Sync) -> PyResult<T> {
        // The other engines may leave work running when their time is up.
        if self.engine == Engine::Auto && self.timeout.is_none_or(|timeout| timeout > FIRST_TRY) {
            let first_try = || {
                let started = Instant::now();
                let result = job(&self.search.clone().timeout(FIRST_TRY));
                (started.elapsed() < FIRST_TRY).then_some(result)
            };
            if let Some(result) = waiting::brief(py, first_try)? {
                return Ok(result);
            }
        }
        self.run(py, &job)
    }
}

/// A number, or the least and the most.
#[derive(FromPyObject)]
pub enum Range {
    #[pyo3(annotation = "int")]
    Exactly(i64),
    #[pyo3(annotation = "tuple[int, int]")]
    Between([i64; 2]),
}

pub fn at_least(py: Python, name: &str, least: u64, number: i64) -> PyResult<u64> {
    u64::try_from(number).ok().filter(|&number| number >= least).ok_or_else(|| {
        let cure = format!("give a whole number from {least} up");
        errors::mistake(py, &format!("`{name}` cannot be {number}"), &cure)
    })
}

/// The library's 0 stands for one per core.
pub fn thread_count(py: Python, threads: Option<i64>) -> PyResult<usize> {
    let threads = threads.map_or(Ok(0), |threads| at_least(py, "threads", 1, threads))?;
    Ok(threads.try_into().unwrap_or(usize::MAX))
}

pub fn seconds(py: Python, timeout: f64) -> PyResult<Duration> {
    if timeout > 0.0 {
        return Ok(Duration::try_from_secs_f64(timeout).unwrap_or(Duration::MAX));
    }
    let cause = format!("`timeout` cannot be {timeout}");
    Err(errors::mistake(py, &cause, "give a number of seconds above 0, or None"))
}
