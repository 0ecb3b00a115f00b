//! A model with what has been worked out for it, which its Python objects share.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use pyo3::prelude::*;
use xsolve::{Board, Canon, CanonError, Model, Numerals, Search, Solver};

use crate::errors::{self, OrRaise};
use crate::waiting;

pub struct Loaded {
    pub model: Arc<Model>,
    pub numerals: Numerals,
    /// Asking the model would look at each of its rules.
    pub is_template: bool,
    /// Python's `Model` of the template that the generator made it from.
    pub template: Option<Py<PyAny>>,
    /// Compiled when it is first wanted, since most of a template's puzzles are only stored or drawn.
    compiled: Mutex<Option<Compiled>>,
    canon: OnceLock<Canon>,
    rules: OnceLock<String>,
}

#[derive(Clone)]
struct Compiled {
    solver: Arc<Solver>,
    /// A forked process compiles its own, since it lacks any thread that is still building this one's tables.
    process: u32,
}

impl Loaded {
    pub fn new(model: Model, template: Option<Py<PyAny>>) -> Arc<Self> {
        let model = Arc::new(model);
        Arc::new(Self {
            numerals: Numerals::new(&model),
            is_template: model.is_template(),
            model,
            template,
            compiled: Mutex::default(),
            canon: OnceLock::new(),
            rules: OnceLock::new(),
        })
    }

    /// The model without its givens, as a text that tells it from others.
    pub fn rules(&self) -> &str {
        self.rules.get_or_init(|| self.model.to_yaml(&Board::blank(&self.model)))
    }

    pub fn solver(&self, py: Python) -> PyResult<Arc<Solver>> {
        let compiled = || self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        let process = std::process::id();
        let known = compiled().clone();
        if let Some(known) = known.filter(|known| known.process == process) {
            return Ok(known.solver);
        }
        let solver = waiting::cancellable(py, |monitor| {
            Solver::new_within(&self.model, &Search::new().monitor(monitor))
        })?;
        let solver = Arc::new(solver.or_raise(py)?.expect("only Ctrl-C stops it"));
        *compiled() = Some(Compiled { solver: Arc::clone(&solver), process });
        Ok(solver)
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
        match self.solver(py).and_then(|solver| waiting::abandonable(py, move || solver.check_matrix().err()))
        {
            Ok(Some(error)) => errors::input(py, error),
            Ok(None) => errors::mistake(py, "the model's matrix is too large", "use the engine `auto`"),
            Err(interruption) => interruption,
        }
    }
}

pub fn no_symmetries(py: Python, error: CanonError) -> PyErr {
    errors::mistake(py, &error.to_string(), "use a smaller board, or fewer rules")
}
