//! Many puzzles in one call, on all cores and without the GIL.

use std::convert::Infallible;
use std::ops::ControlFlow;

use numpy::{PyArray1, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use xsolve::{Count, End, Graded, Outcome, Search, Solver};

use crate::arrays::{self, Cells};
use crate::board::Board;
use crate::loaded::Loaded;
use crate::model::Model;
use crate::rows::{Item, Items, Rows};
use crate::settings::Settings;
use crate::{errors, puzzles, results, shutdown, waiting};

pub struct Batch<'py> {
    model: Bound<'py, Model>,
    source: Source<'py>,
}

enum Source<'py> {
    /// Its first axis is the puzzles. The workers read each one when they come to it.
    Array(Bound<'py, PyUntypedArray>),
    List(Vec<xsolve::Board>),
}

impl<'py> Batch<'py> {
    pub fn new(model: &Bound<'py, Model>, puzzles: &Bound<'py, PyAny>) -> PyResult<Self> {
        let _delay = shutdown::delay(model.py());
        let loaded = &model.get().0;
        if puzzles::is_text(puzzles) || puzzles.is_instance_of::<Board>() {
            return Err(errors::wrong_type(
                puzzles,
                "the puzzles must be a list or an array, as from `model.read`",
            ));
        }
        let source = match arrays::of(puzzles)? {
            Some(array) if arrays::is_numeric(&array) => Source::of_array(loaded, array)?,
            Some(array) => Source::of_list(loaded, &array.call_method0("tolist")?)?,
            None => Source::of_list(loaded, puzzles)?,
        };
        puzzles::warn_of_template(model.py(), loaded)?;
        Ok(Self { model: model.clone(), source })
    }

    /// The shape of the array that the puzzles came in.
    fn shape(&self) -> Option<Vec<usize>> {
        match &self.source {
            Source::Array(array) => Some(array.shape().to_vec()),
            Source::List(_) => None,
        }
    }

    /// Has `stream` work through the puzzles, unless one turns out to be faulty.
    fn run(self, settings: &Settings, stream: impl FnOnce(&Solver, Items, &Search) + Send) -> PyResult<()> {
        let (py, loaded) = (self.model.py(), &self.model.get().0);
        let solver = &*loaded.solver(py)?;
        let array = match self.source {
            Source::Array(array) => array,
            Source::List(boards) => {
                return settings
                    .run(py, |search| stream(solver, &mut boards.into_iter().map(Item::Read), search));
            }
        };
        let shape = array.shape().to_vec();
        let ending = arrays::with_numbers(&array, |numbers| {
            waiting::cancellable(py, |monitor| {
                let search = settings.search.clone().monitor(monitor);
                Rows::new(loaded, numbers, &shape, monitor).search(|items| stream(solver, items, &search))
            })
        })?;
        ending.map_err(|(index, error)| errors::in_entry(py, errors::input(py, error), "puzzles", index))
    }

    /// Shows `keep` each puzzle's outcome in order. It returns the places of those whose time ran out.
    fn search(self, settings: &Settings, mut keep: impl FnMut(Outcome) + Send) -> PyResult<Vec<usize>> {
        let model = self.model.clone();
        let (mut unfinished, mut done, mut is_too_large) = (Vec::new(), 0, false);
        let mut take = |outcome: Outcome| {
            is_too_large |= outcome.end == End::TooLarge;
            unfinished.extend(results::is_cut_short(outcome.end).then_some(done));
            done += 1;
            keep(outcome);
        };
        self.run(settings, |solver, items, search| {
            solver.solve_stream(items.map(Ok), search, |results| deliver(results, &mut take));
        })?;
        if is_too_large { Err(model.get().0.too_large(model.py())) } else { Ok(unfinished) }
    }

    pub fn count(self, settings: &Settings) -> PyResult<Bound<'py, PyAny>> {
        let (py, is_array) = (self.model.py(), self.shape().is_some());
        let mut counts: Vec<i64> = Vec::new();
        let mut huge: Vec<(usize, Count)> = Vec::new();
        let unfinished = self.search(settings, |outcome| {
            let count = outcome.count.to_u64().and_then(|count| count.try_into().ok());
            huge.extend(count.is_none().then_some((counts.len(), outcome.count)));
            counts.push(count.unwrap_or_default());
        })?;
        let _delay = shutdown::delay(py);
        let counts = match (is_array, huge.is_empty()) {
            (true, true) => PyArray1::from_vec(py, counts).into_any(),
            (true, false) => PyArray1::from_vec(py, counts).call_method1("astype", ("object",))?,
            (false, _) => PyList::new(py, counts)?.into_any(),
        };
        for (index, count) in &huge {
            counts.set_item(index, results::integer(py, count)?)?;
        }
        unless_unfinished(counts, &unfinished)
    }

    pub fn solve(self, settings: &Settings) -> PyResult<Bound<'py, PyAny>> {
        let model = self.model.clone();
        let (py, loaded) = (model.py(), &model.get().0);
        let Some(shape) = self.shape() else {
            let mut solutions = Vec::new();
            let unfinished = self.search(settings, |outcome| solutions.push(outcome.solution))?;
            let boards =
                solutions.into_iter().map(|solution| solution.map(|board| Board::new(&model, board)));
            return unless_unfinished(PyList::new(py, boards)?.into_any(), &unfinished);
        };
        let (numerals, blank) = (&loaded.numerals, xsolve::Board::blank(&loaded.model));
        let shape =
            if numerals.rectangle().is_some() { shape } else { vec![shape[0], blank.symbols().len()] };
        let mut cells = Cells::new(numerals, shape.iter().product())?;
        let unfinished = self
            .search(settings, |outcome| cells.push(numerals, outcome.solution.as_ref().unwrap_or(&blank)))?;
        unless_unfinished(cells.into_array(py, &shape)?, &unfinished)
    }

    pub fn grade(self, settings: &Settings) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let py = self.model.py();
        let mut grades = Vec::new();
        self.run(settings, |solver, items, search| {
            solver.grade_stream(items.map(Ok), search, |results| {
                deliver(results, |grade| grades.push(Graded(grade)))
            });
        })?;
        let class = results::class(py, "Grade")?;
        grades.iter().map(|grade| results::record(&class, grade)).collect()
    }
}

impl<'py> Source<'py> {
    fn of_array(loaded: &Loaded, array: Bound<'py, PyUntypedArray>) -> PyResult<Self> {
        if !(2..=3).contains(&array.ndim()) {
            let cause = format!("the array of puzzles has the shape {}", array.getattr("shape")?);
            let cure = format!(
                "give it the shape (puzzles, cells) or (puzzles, rows, columns); or {}",
                puzzles::KEEP_DIGITS
            );
            return Err(errors::mistake(array.py(), &cause, &cure));
        }
        puzzles::check_shape(array.py(), loaded, &array.shape()[1..])?;
        Ok(Self::Array(array))
    }

    /// All are read before any is searched, so that a mistake wastes no work.
    fn of_list(loaded: &Loaded, list: &Bound<'py, PyAny>) -> PyResult<Self> {
        let py = list.py();
        let mut boards = Vec::new();
        for (index, puzzle) in list.try_iter()?.enumerate() {
            waiting::listen(py)?;
            let board = puzzles::read(loaded, &puzzle?);
            boards.push(board.map_err(|error| errors::in_entry(py, error, "puzzles", index))?);
        }
        Ok(Self::List(boards))
    }
}

/// Hands on a stream's results, without their puzzles.
fn deliver<R>(results: Vec<Result<(Item, R), Infallible>>, mut take: impl FnMut(R)) -> ControlFlow<()> {
    for Ok((_, result)) in results {
        take(result);
    }
    ControlFlow::Continue(())
}

/// The exception carries the results, since those of the other puzzles are right.
fn unless_unfinished<'py>(found: Bound<'py, PyAny>, unfinished: &[usize]) -> PyResult<Bound<'py, PyAny>> {
    let py = found.py();
    let Some(first) = unfinished.first() else { return Ok(found) };
    let cause =
        format!("the time ran out on {} puzzle(s), of which the first is puzzles[{first}]", unfinished.len());
    Err(errors::with(py, errors::timed_out(py, &cause, found), "unfinished", PyTuple::new(py, unfinished)?))
}
