//! The arguments and the results of `Model.generate`.

use std::ops::ControlFlow;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use xsolve::{Generate, GenerateError, Generated, Level, Masking};

use crate::board::Board;
use crate::errors::{self, OrRaise};
use crate::loaded::Loaded;
use crate::model::Model;
use crate::settings::{Range, at_least};
use crate::{results, shutdown, waiting};

/// One level's name, or a list of them.
pub fn levels(difficulty: Option<&Bound<PyAny>>) -> PyResult<Vec<Level>> {
    let Some(difficulty) = difficulty else { return Ok(Vec::new()) };
    let _delay = shutdown::delay(difficulty.py());
    let names = difficulty.extract().map(|name| vec![name]).or_else(|_| difficulty.extract::<Vec<String>>());
    let names = names.map_err(|_| {
        errors::wrong_type(difficulty, "`difficulty` must be a level such as \"easy\", or a list of them")
    })?;
    names.iter().map(|name| name.parse().or_raise(difficulty.py())).collect()
}

pub fn masking(py: Python, clues: Option<Range>, mask: Option<f64>) -> PyResult<Option<Masking>> {
    let count = |clues| at_least(py, "clues", 0, clues).map(|clues| clues.try_into().unwrap_or(usize::MAX));
    Ok(match (clues, mask) {
        (None, mask) => mask.map(Masking::Coin),
        (Some(Range::Exactly(clues)), None) => Some(Masking::Clues(count(clues)?)),
        (Some(Range::Between([fewest, most])), None) => Some(Masking::Between(count(fewest)?, count(most)?)),
        (Some(_), Some(_)) => {
            return Err(errors::mistake(py, "`clues` and `mask` are both given", "give one of them"));
        }
    })
}

/// The caller's seed, or a random one that is as short as those of the command line.
pub fn seed(py: Python, seed: Option<i128>) -> PyResult<u64> {
    let _delay = shutdown::delay(py);
    let Some(seed) = seed else { return py.import("secrets")?.call_method1("randbits", (32,))?.extract() };
    seed.try_into().map_err(|_| {
        errors::mistake(py, &format!("`seed` cannot be {seed}"), "give a whole number from 0 to 2**64 - 1")
    })
}

/// `count` and `seed` are those of the settings.
pub fn run<'py>(
    model: &Bound<'py, Model>,
    settings: Generate,
    count: u64,
    seed: u64,
) -> PyResult<Bound<'py, PyList>> {
    let py = model.py();
    let solver = model.get().0.solver(py)?;
    let mut made = Vec::new();
    let ending = waiting::cancellable(py, |monitor| {
        solver.generate_stream(&settings.monitor(monitor), |some| {
            made.extend(some);
            ControlFlow::Continue(())
        })
    })?;
    let _delay = shutdown::delay(py);
    let (class, list) = (results::class(py, "Generated")?, PyList::empty(py));
    for puzzle in made {
        waiting::listen(py)?;
        list.append(class.call((), Some(&fields(model, puzzle, seed)?))?)?;
    }
    match ending {
        Ok(()) => Ok(list),
        Err(GenerateError::Settings(error)) => Err(errors::input(py, error)),
        Err(error) => {
            let message = format!("made {} of {count} puzzle(s): {error}", list.len());
            Err(errors::with(py, errors::GenerateError::new_err(message), "made", list))
        }
    }
}

fn fields<'py>(asked: &Bound<'py, Model>, made: Generated, seed: u64) -> PyResult<Bound<'py, PyDict>> {
    let py = asked.py();
    let model = match made.model {
        Some(own) => Bound::new(py, Model(Loaded::new(*own, Some(asked.as_any().clone().unbind()))))?,
        None => asked.clone(),
    };
    let fields = PyDict::new(py);
    fields.set_item("clues", made.puzzle.clues())?;
    fields.set_item("puzzle", Board::new(&model, made.puzzle))?;
    fields.set_item("solution", Board::new(&model, made.solution))?;
    fields.set_item("model", model)?;
    fields.set_item("seed", seed)?;
    fields.set_item("minimal", made.minimal)?;
    fields.set_item("distinct", made.distinct)?;
    fields.set_item("verified_by", made.verified_by.map(|engine| engine.to_string()))?;
    fields.set_item("difficulty", made.level.map(|level| level.to_string()))?;
    Ok(fields)
}
