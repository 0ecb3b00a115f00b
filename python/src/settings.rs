//! The keyword arguments that searches share.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use xsolve::{Board, Engine, Grade, Outcome, Search, Solver, Verdict};

use crate::errors::{self, OrRaise};
use crate::{results, shutdown, waiting};

/// Starting a thread and waking the caller take as long as solving twenty puzzles, so a search first gets this long on the
/// caller's own. One that needs more starts again, which nobody notices in a single call. A tenth of this was too short for
/// a hard sudoku as an exact cover, which then took three times as long.
const FIRST_TRY: Duration = Duration::from_millis(5);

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

    pub fn limit(self, py: Python, limit: Option<i128>) -> PyResult<Self> {
        // The library takes the greatest limit for none.
        let checked = |limit| match u64::try_from(limit) {
            Ok(limit) if (1..u64::MAX).contains(&limit) => Ok(limit),
            _ => Err(errors::mistake(
                py,
                &format!("`limit` cannot be {limit}"),
                "give a whole number from 1 to 2**64 - 2, or None",
            )),
        };
        let limit = limit.map(checked).transpose()?;
        Ok(Self { search: limit.into_iter().fold(self.search, Search::limit), ..self })
    }

    pub fn count_only(self) -> Self {
        Self { search: self.search.count_only(), ..self }
    }

    /// Runs a job that may take long.
    pub fn run<T: Send>(&self, py: Python, job: impl FnOnce(&Search) -> T + Send) -> PyResult<T> {
        waiting::cancellable(py, |monitor| job(&self.search.clone().monitor(monitor)))
    }

    /// Runs a job for a moment on the caller's thread, unless the settings rule that out.
    pub fn first_try<T: Send>(
        &self,
        py: Python,
        job: impl FnOnce(&Search) -> T + Send,
    ) -> PyResult<Option<T>> {
        // The other engines may leave work running when their time is up.
        if self.engine != Engine::Auto || self.timeout.is_some_and(|timeout| timeout < FIRST_TRY) {
            return Ok(None);
        }
        waiting::brief(py, || Some(job(&self.search.clone().timeout(FIRST_TRY))))
    }

    /// Runs a job that mostly takes microseconds. `is_whole` tells whether the time was enough for a result.
    pub fn run_quick<T: Send>(
        &self,
        py: Python,
        job: impl Fn(&Search) -> T + Sync,
        is_whole: impl FnOnce(&T) -> bool,
    ) -> PyResult<T> {
        self.first_try(py, &job)?.filter(is_whole).map_or_else(|| self.run(py, &job), Ok)
    }

    pub fn grade(&self, py: Python, solver: &Solver, puzzle: &Board) -> PyResult<Result<Grade, Verdict>> {
        self.run_quick(py, |search| solver.grade(puzzle, search), |grade| *grade != Err(Verdict::Unknown))
    }

    /// Runs a search for solutions.
    pub fn search<S: Send>(
        &self,
        py: Python,
        job: impl Fn(&Search) -> Outcome<S> + Sync,
    ) -> PyResult<Outcome<S>> {
        self.run_quick(py, job, |outcome| !results::is_cut_short(outcome.end))
    }
}

/// A number, or the least and the most.
pub enum Range {
    Exactly(i64),
    Between([i64; 2]),
}

impl FromPyObject<'_, '_> for Range {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        let range = value.extract().map(Self::Exactly).or_else(|_| value.extract().map(Self::Between));
        range.map_err(|_| errors::wrong_type(&value, "it must be a whole number, or a pair such as (28, 32)"))
    }
}

/// A string, or an object that gives one by running Python code, as a `pathlib.Path` does.
pub struct FilePath(pub PathBuf);

impl FromPyObject<'_, '_> for FilePath {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        let _delay = shutdown::delay(value.py());
        value.extract().map(Self)
    }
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
