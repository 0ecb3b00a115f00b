//! A model with what has been worked out for it, which its Python objects share.

use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use xsolve::{Canon, CanonError, Model, Numerals, Search, Solver};

use crate::errors::{self, OrRaise};
use crate::waiting;

pub struct Loaded {
    pub model: Arc<Model>,
    pub numerals: Numerals,
    /// Asking the model would look at each of its rules.
    pub is_template: bool,
    /// The template that the generator made it from.
    pub template: Option<Arc<Model>>,
    /// Compiled when it is first wanted, since most of a template's puzzles are only stored or drawn.
    solver: OnceLock<Arc<Solver>>,
    canon: OnceLock<Canon>,
}

impl Loaded {
    pub fn new(model: Model, template: Option<Arc<Model>>) -> Arc<Self> {
        let model = Arc::new(model);
        let numerals = Numerals::new(&model);
        let is_template = model.is_template();
        Arc::new(Self {
            model,
            numerals,
            is_template,
            template,
            solver: OnceLock::new(),
            canon: OnceLock::new(),
        })
    }

    pub fn solver(&self, py: Python) -> PyResult<&Arc<Solver>> {
        if let Some(solver) = self.solver.get() {
            return Ok(solver);
        }
        let compiled = waiting::cancellable(py, |monitor| {
            Solver::new_within(&self.model, &Search::new().monitor(monitor))
        })?;
        let solver = compiled.or_raise(py)?.expect("only Ctrl-C stops it");
        Ok(self.solver.get_or_init(|| Arc::new(solver)))
    }

    pub fn canon(&self, py: Python) -> PyResult<&Canon> {
        if let Some(canon) = self.canon.get() {
            return Ok(canon);
        }
        let solver = self.solver(py)?;
        let canon = waiting::cancellable(py, |monitor| solver.canon(&Search::new().monitor(monitor)))?;
        let canon = canon.map_err(|error| no_symmetries(py, error))?;
        errors::warn_of(py, canon.warning())?;
        Ok(self.canon.get_or_init(|| canon))
    }

    /// The exception for a search that ended with `End::TooLarge`, which names the rule.
    pub fn too_large(&self, py: Python) -> PyErr {
        let solver = self.solver.get().cloned();
        let check = move || solver?.check_matrix().err();
        match waiting::abandonable(py, check) {
            Ok(Some(error)) => errors::input(py, error),
            Ok(None) => errors::mistake(py, "the model's matrix is too large", "use the engine `auto`"),
            Err(interruption) => interruption,
        }
    }
}

pub fn no_symmetries(py: Python, error: CanonError) -> PyErr {
    errors::mistake(py, &error.to_string(), "use a smaller board, or fewer rules")
}
