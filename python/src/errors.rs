//! The library's errors and warnings as the classes of `xsolve.errors`.

use std::any::Any;

use pyo3::exceptions::{PyOSError, PyTypeError};
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, import_exception};
use xsolve::Advice;

use crate::shutdown;

import_exception!(xsolve.errors, GenerateError);
import_exception!(xsolve.errors, InputError);
import_exception!(xsolve.errors, InputWarning);
import_exception!(xsolve.errors, InternalError);
import_exception!(xsolve.errors, TimedOut);

/// The exception with an attribute set.
pub fn with<'py>(py: Python<'py>, error: PyErr, name: &str, value: impl IntoPyObject<'py>) -> PyErr {
    match error.value(py).setattr(name, value) {
        Ok(()) => error,
        Err(failure) => failure,
    }
}

/// What Python calls a setting that a cure names.
fn in_python(advice: &Advice) -> String {
    match advice {
        Advice::Model(Some(name)) => format!("`Model.load({name:?})`"),
        Advice::ReadAsModel => "`Model.load` or `Model.from_yaml`".to_owned(),
        Advice::ReadAsCollection => "`Model.load_all` and the command line".to_owned(),
        Advice::Symbols(spelling) => format!("`model.with_symbols({spelling:?})`"),
        Advice::Column(None) => "`model.read(file, column=…)`".to_owned(),
        Advice::Column(Some(name)) => format!("`model.read(file, column={name:?})`"),
        Advice::Pencilmarks => "`model.read(file, pencilmarks=True)`".to_owned(),
        Advice::Font => "`fonts=[…]`".to_owned(),
        other => other.to_string(),
    }
}

pub fn input(py: Python, error: xsolve::InputError) -> PyErr {
    let error = error.reword(in_python);
    let raised = InputError::new_err(error.to_string());
    let raised = with(py, raised, "cause", error.cause());
    let raised = with(py, raised, "cure", error.cure());
    let raised = with(py, raised, "file", error.file());
    let raised = with(py, raised, "line", error.line());
    with(py, raised, "column", error.column())
}

pub trait OrRaise<T> {
    /// The value, or the mistake as an `InputError`.
    fn or_raise(self, py: Python) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, xsolve::InputError> {
    fn or_raise(self, py: Python) -> PyResult<T> {
        self.map_err(|error| input(py, error))
    }
}

/// A mistake in an argument, which the library never gets to see.
pub fn mistake(py: Python, cause: &str, cure: &str) -> PyErr {
    let raised = InputError::new_err(format!("{cause}\nhelp: {cure}"));
    with(py, with(py, raised, "cause", cause), "cure", cure)
}

/// `wanted` is a sentence that says what the value should be.
pub fn wrong_type(value: &Bound<PyAny>, wanted: &str) -> PyErr {
    match value.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{wanted}, not `{name}`")),
        Err(failure) => failure,
    }
}

/// The exception with a line that a traceback shows below it.
pub fn noted(py: Python, error: PyErr, note: String) -> PyErr {
    error.add_note(py, note).err().unwrap_or(error)
}

/// Says which entry of a `list`, such as `puzzles`, is at fault.
pub fn in_entry(py: Python, error: PyErr, list: &str, index: usize) -> PyErr {
    let place = format!("{list}[{index}]");
    let error = with(py, error, "index", index);
    if !error.is_instance_of::<InputError>(py) {
        return noted(py, error, format!("in {place}"));
    }
    let message = format!("{place}: {}", error.value(py));
    with(py, error, "args", (message,))
}

pub fn timed_out<'py>(py: Python<'py>, cause: &str, found: impl IntoPyObject<'py>) -> PyErr {
    let raised = TimedOut::new_err(format!("{cause}\nhelp: give a longer timeout"));
    match found.into_bound_py_any(py) {
        Ok(found) => with(py, raised, "found", found),
        Err(failure) => failure,
    }
}

/// The `OSError` that `open` would raise, which names the file.
pub fn unopened(error: std::io::Error, file: &str) -> PyErr {
    let Some(number) = error.raw_os_error() else { return error.into() };
    // Python shows the number itself.
    let words = error.to_string().replace(&format!(" (os error {number})"), "");
    PyOSError::new_err((number, words, file.to_owned()))
}

/// PyO3's own exception for a panic would pass through `except Exception`.
pub fn bug(panic: Box<dyn Any + Send>) -> PyErr {
    let words = panic.downcast_ref::<String>().map(String::as_str);
    let words = words.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
    InternalError::new_err(format!("{words}; please report this bug"))
}

pub fn warn(py: Python, message: &str) -> PyResult<()> {
    let _delay = shutdown::delay(py);
    py.import("warnings")?.call_method1("warn", (message, py.get_type::<InputWarning>()))?;
    Ok(())
}

pub fn warn_of<'a>(py: Python, warnings: impl IntoIterator<Item = &'a xsolve::InputError>) -> PyResult<()> {
    warnings.into_iter().try_for_each(|warning| warn(py, &warning.clone().reword(in_python).summary()))
}
