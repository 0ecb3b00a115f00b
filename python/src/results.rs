//! The library's results as Python's integers and the classes of `xsolve.results`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde::Serialize;
use xsolve::{Count, End, Estimate, Explanation, Magnitude, Model, Named, Outcome};

use crate::{errors, shutdown};

pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("xsolve.results")?.getattr(name)
}

/// An object of a `class` whose fields are the result's keys in JSON.
pub fn record<'py>(class: &Bound<'py, PyAny>, result: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    let _delay = shutdown::delay(class.py());
    let fields = pythonize::pythonize(class.py(), result)?;
    class.call((), Some(fields.cast()?))
}

pub fn integer<'py>(py: Python<'py>, count: &Count) -> PyResult<Bound<'py, PyAny>> {
    let _delay = shutdown::delay(py);
    match count.to_u64() {
        Some(small) => Ok(small.into_pyobject(py)?.into_any()),
        // `int` refuses a text of over 4,300 digits.
        None => py.import("decimal")?.call_method1("Decimal", (count.to_string(),))?.call_method0("__int__"),
    }
}

/// The count, which is whole unless it reached the caller's limit.
pub fn count<'py, S>(py: Python<'py>, outcome: &Outcome<S>) -> PyResult<Bound<'py, PyAny>> {
    let count = integer(py, &outcome.count)?;
    if is_cut_short(outcome.end) {
        return Err(errors::timed_out(
            py,
            &format!("the time ran out at {} solutions", outcome.count),
            count,
        ));
    }
    Ok(count)
}

/// A solution, or `None` if it is proved that there is none.
pub fn solution<S>(py: Python, outcome: Outcome<S>) -> PyResult<Option<S>> {
    if outcome.solution.is_none() && is_cut_short(outcome.end) {
        return Err(errors::timed_out(py, "the time ran out before a solution was found", py.None()));
    }
    Ok(outcome.solution)
}

pub fn is_cut_short(end: End) -> bool {
    !matches!(end, End::Finished | End::Limit)
}

pub fn estimate<'py>(py: Python<'py>, estimate: &Estimate) -> PyResult<Bound<'py, PyAny>> {
    let _delay = shutdown::delay(py);
    // As it displays, a count that was found exactly is a whole number.
    let float = |number: Magnitude| number.to_string().parse().unwrap_or(number.to_f64());
    let fields = PyDict::new(py);
    fields.set_item("estimate", float(estimate.estimate))?;
    fields.set_item("low", float(estimate.low))?;
    fields.set_item("high", estimate.high.map(float))?;
    fields.set_item("samples", estimate.samples)?;
    class(py, "Estimate")?.call((), Some(&fields))
}

/// `reached` is the explanation's board, as Python is to have it.
pub fn explanation<'py>(
    py: Python<'py>,
    model: &Model,
    explanation: &Explanation,
    reached: impl IntoPyObject<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let _delay = shutdown::delay(py);
    let step_class = class(py, "Step")?;
    let steps = PyList::empty(py);
    for step in &explanation.steps {
        steps.append(record(&step_class, &Named::new(model, step))?)?;
    }
    let fields = PyDict::new(py);
    fields.set_item("steps", steps)?;
    fields.set_item("reached", reached)?;
    fields.set_item("verdict", explanation.verdict.to_string())?;
    fields.set_item("ending", &explanation.ending)?;
    class(py, "Explanation")?.call((), Some(&fields))
}
