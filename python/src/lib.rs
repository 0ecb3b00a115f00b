//! `xsolve._native`: turns Python's objects into those of the library's public API, and its results back.
//!
//! The doc comments of the classes, their methods and the functions are their Python docstrings.

mod arrays;
mod batch;
mod board;
mod cover;
mod drawing;
mod errors;
mod generate;
mod loaded;
mod matrix;
mod model;
mod options;
mod puzzles;
mod results;
mod rows;
mod settings;
mod shutdown;
mod solutions;
mod waiting;

use pyo3::prelude::*;

#[cfg(panic = "abort")]
compile_error!("a panic would end the interpreter: build with `--profile python`, as `pip install` does");

/// The licences of xsolve, its fonts and the code that it includes.
#[pyfunction]
fn licences() -> &'static str {
    include_str!("../../NOTICES")
}

/// Fails as a bug in the library would, so that the tests can show that the interpreter survives one.
#[pyfunction]
fn _panic(py: Python) -> PyResult<()> {
    waiting::cancellable(py, |_| panic!("this is only a test"))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    shutdown::register(module.py())?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<board::Board>()?;
    module.add_class::<cover::ExactCover>()?;
    module.add_class::<model::Model>()?;
    module.add_function(wrap_pyfunction!(drawing::draw, module)?)?;
    module.add_function(wrap_pyfunction!(drawing::render, module)?)?;
    module.add_function(wrap_pyfunction!(licences, module)?)?;
    module.add_function(wrap_pyfunction!(_panic, module)?)
}
