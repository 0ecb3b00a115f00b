//! `xsolve.ExactCover`.

use std::sync::Arc;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use xsolve::InputError;

use crate::errors::{self, OrRaise};
use crate::settings::{FilePath, Settings};
use crate::solutions::{Listing, Solutions};
use crate::{matrix, options, results, waiting};

/// Options, of which a solution takes some so that each primary item is used once and each secondary item at most
/// once. A solution is a list of the options' places from 0, in rising order.
///
/// An option is a collection of items, which may be any hashable values but None and NaN. It may also be a dict from its
/// items to their colours, with None for no colour: options can share a secondary item if they give it the same colour.
/// An option without a primary item is in no solution.
///
/// All items are primary, unless `primary` or `secondary` is given. If just one of them is, the other items are of
/// the other class. `multiplicities` maps a primary item to how often it is used: a number, or the least and the most.
///
/// `engine`, `threads`, `timeout` and `limit` are as for a `Model`.
#[pyclass(frozen, module = "xsolve")]
pub struct ExactCover(Arc<xsolve::ExactCover>);

impl ExactCover {
    fn read_by(
        py: Python,
        read: impl FnOnce() -> Result<xsolve::ExactCover, InputError> + Send + 'static,
    ) -> PyResult<Self> {
        let problem = waiting::abandonable(py, read)?.or_raise(py)?;
        errors::warn_of(py, problem.warnings())?;
        Ok(Self(Arc::new(problem)))
    }
}

#[pymethods]
impl ExactCover {
    #[new]
    #[pyo3(signature = (options, *, primary=None, secondary=None, multiplicities=None))]
    fn new(
        options: &Bound<PyAny>,
        primary: Option<&Bound<PyAny>>,
        secondary: Option<&Bound<PyAny>>,
        multiplicities: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        Ok(Self(Arc::new(options::from_options(options, primary, secondary, multiplicities)?)))
    }

    /// The problem of a matrix of 0 and 1, as an array or as lists, with a row for each option and a column for each
    /// item. `secondary` lists the columns that may stay uncovered.
    #[staticmethod]
    #[pyo3(signature = (matrix, *, secondary=None))]
    fn from_matrix(matrix: &Bound<PyAny>, secondary: Option<&Bound<PyAny>>) -> PyResult<Self> {
        Ok(Self(Arc::new(matrix::from_matrix(matrix, secondary)?)))
    }

    /// Reads a text in Knuth's format, which errors call `file`.
    #[staticmethod]
    #[pyo3(signature = (text, file="problem"))]
    fn from_dlx(py: Python, text: String, file: &str) -> PyResult<Self> {
        let file = file.to_owned();
        Self::read_by(py, move || xsolve::ExactCover::from_dlx(&file, &text))
    }

    /// Reads a file in Knuth's format, which may be gzipped.
    #[staticmethod]
    fn load(py: Python, path: FilePath) -> PyResult<Self> {
        Self::read_by(py, move || xsolve::ExactCover::from_path(path.0))
    }

    /// One solution, or None if there is none.
    #[pyo3(signature = (*, engine="auto", threads=None, timeout=None))]
    fn solve(
        &self,
        py: Python,
        engine: &str,
        threads: Option<i64>,
        timeout: Option<f64>,
    ) -> PyResult<Option<Vec<usize>>> {
        let settings = Settings::new(py, engine, threads, timeout)?.limit(py, Some(1))?;
        results::solution(py, settings.search(py, |search| self.0.solve(search))?)
    }

    /// The exact number of solutions, or `limit` if there are at least so many. If the time runs out, it raises
    /// `TimedOut`.
    #[pyo3(signature = (*, limit=None, engine="auto", threads=None, timeout=None))]
    fn count<'py>(
        &self,
        py: Python<'py>,
        limit: Option<i128>,
        engine: &str,
        threads: Option<i64>,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let settings = Settings::new(py, engine, threads, timeout)?.limit(py, limit)?.count_only();
        results::count(py, &settings.search(py, |search| self.0.solve(search))?)
    }

    /// Iterates over the solutions, as `Model.solutions` does.
    #[pyo3(signature = (*, limit=None, engine="auto", timeout=None))]
    fn solutions(
        &self,
        py: Python,
        limit: Option<i128>,
        engine: &str,
        timeout: Option<f64>,
    ) -> PyResult<Solutions> {
        let settings = Settings::new(py, engine, None, timeout)?.limit(py, limit)?;
        let listing = Listing::new(
            py,
            &settings,
            |search, visit| self.0.for_each_solution(search, |found| visit(found.to_vec())).end,
            |search| self.0.solutions(search),
        )?;
        let convert = |py: Python, options: Vec<usize>| Ok(PyList::new(py, options)?.into_any().unbind());
        let too_large = |py: Python| errors::mistake(py, "the problem is too large", "use the engine `auto`");
        Ok(Solutions::new(listing, convert, too_large))
    }

    /// Estimates a count that is too large to make, by sampling for `timeout` or else for a few seconds.
    #[pyo3(signature = (*, threads=None, timeout=None))]
    fn estimate<'py>(
        &self,
        py: Python<'py>,
        threads: Option<i64>,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let settings = Settings::new(py, "auto", threads, timeout)?;
        results::estimate(py, &settings.run(py, |search| self.0.estimate(search))?)
    }

    /// An option as a line of Knuth's format. Its items have their names if they were read from one, and else numbers.
    fn option_text(&self, option: isize) -> PyResult<String> {
        match usize::try_from(option) {
            Ok(option) if option < self.0.option_count() => Ok(self.0.option_text(option)),
            _ => Err(PyIndexError::new_err(format!("the problem has no option {option}"))),
        }
    }

    /// The problem in Knuth's format. An option with no primary item, or with one whose multiplicity is 0, is left out,
    /// so the later ones move up.
    fn to_dlx(&self, py: Python) -> PyResult<String> {
        let problem = Arc::clone(&self.0);
        let write = move || {
            let mut text = Vec::new();
            problem.export_dlx(&mut text).map(|()| text)
        };
        Ok(String::from_utf8_lossy(&waiting::abandonable(py, write)??).into_owned())
    }

    /// How many options there are.
    fn __len__(&self) -> usize {
        self.0.option_count()
    }

    fn __repr__(&self) -> String {
        format!("<xsolve.ExactCover of {} options>", self.__len__())
    }
}
