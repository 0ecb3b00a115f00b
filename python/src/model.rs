//! `xsolve.Model`. Each method reads its arguments, calls the library's method and returns what that gives.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping, PyString, PyTuple};
use xsolve::{End, Explanation, Export, Generate, Graded, InputError, Named, Outcome, Search, Solver};

use crate::batch::Batch;
use crate::board::Board;
use crate::errors::{self, OrRaise};
use crate::loaded::{Loaded, no_symmetries};
use crate::puzzles::{self, Puzzle};
use crate::settings::{self, FilePath, Range, Settings};
use crate::solutions::{Listing, Solutions};
use crate::{drawing, generate, results, shutdown, waiting};

/// A board, the symbols that go on it, and what must hold. `Model.load`, `from_yaml` and `from_dict` make one.
///
/// A model does not change, and any number of threads can share it.
///
/// A `puzzle` may be a `Board`, a text in any notation that xsolve reads, a list of cells or of rows, or a NumPy
/// array. It replaces the model's own givens, which are used if it is left out.
///
/// `engine` is "auto", "dlx" (Dancing Links), "dfs" (the plain search) or "sat". `threads` is one per core by default.
/// `timeout` is in seconds, for each puzzle.
#[pyclass(frozen, module = "xsolve")]
pub struct Model(pub Arc<Loaded>);

type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

impl Model {
    fn of(py: Python, model: xsolve::Model) -> PyResult<Self> {
        errors::warn_of(py, model.warnings())?;
        Ok(Self(Loaded::new(model, None)))
    }

    fn read_by(
        py: Python,
        read: impl FnOnce() -> Result<xsolve::Model, InputError> + Send + 'static,
    ) -> PyResult<Self> {
        Self::of(py, waiting::abandonable(py, read)?.or_raise(py)?)
    }
}

fn search(puzzle: &Puzzle, settings: &Settings) -> PyResult<Outcome> {
    let (py, board) = (puzzle.model.py(), &puzzle.board);
    let solver = puzzle.loaded().solver(py)?;
    let outcome = settings.search(py, |search| solver.solve(board, search))?;
    if outcome.end == End::TooLarge { Err(puzzle.loaded().too_large(py)) } else { Ok(outcome) }
}

fn reason<'py>(
    puzzle: &Puzzle<'py>,
    timeout: Option<f64>,
    explain: fn(&Solver, &xsolve::Board, &Search) -> Explanation,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, board) = (puzzle.model.py(), &puzzle.board);
    let solver = puzzle.loaded().solver(py)?;
    let found = Settings::of_timeout(py, timeout)?.run(py, |search| explain(&solver, board, search))?;
    results::explanation(py, solver.model(), &found, Board::new(&puzzle.model, found.reached.clone()))
}

#[pymethods]
impl Model {
    /// Finds a model as the command line does: a file at that path, one in `./models/`, or a bundled one. The name may
    /// also be a link to f-puzzles, SudokuPad or Interactive Sudoku Solver, or a game ID. Nothing is downloaded.
    #[staticmethod]
    fn load(name: &Bound<PyAny>) -> PyResult<Self> {
        let (is_name, FilePath(path)) = (name.is_instance_of::<PyString>(), name.extract()?);
        let has_lines = path.to_string_lossy().contains('\n');
        let model = Self::read_by(name.py(), move || match path.to_str().filter(|_| is_name) {
            Some(name) => xsolve::Model::load(name),
            None => xsolve::Model::from_path(path),
        });
        if has_lines {
            let cure = "help: a model's text is read by `Model.from_yaml`";
            return model.map_err(|error| errors::noted(name.py(), error, cure.to_owned()));
        }
        model
    }

    /// As `load`, for a collection: a file of models with a `---` line between them.
    #[staticmethod]
    fn load_all(py: Python, name: FilePath) -> PyResult<Vec<Self>> {
        let models = waiting::abandonable(py, move || xsolve::Model::load_all(&name.0.to_string_lossy()))?;
        models.or_raise(py)?.into_iter().map(|model| Self::of(py, model)).collect()
    }

    /// Reads a model from its text, which errors call `file`. It may extend only a bundled model. The text may also be
    /// another program's puzzle.
    #[staticmethod]
    #[pyo3(signature = (text, file="model"))]
    fn from_yaml(py: Python, text: String, file: &str) -> PyResult<Self> {
        let file = file.to_owned();
        Self::read_by(py, move || xsolve::Model::from_text(&file, &text))
    }

    /// Makes a model from the keys of its YAML. An error's line is that of `json.dumps(keys, indent=1)`, and the
    /// message shows it.
    #[staticmethod]
    fn from_dict(keys: &Bound<PyAny>) -> PyResult<Self> {
        let _delay = shutdown::delay(keys.py());
        let text = puzzles::json(keys.cast::<PyMapping>()?, Some(1))?;
        Self::read_by(keys.py(), move || xsolve::Model::from_yaml("model", &text))
    }

    /// The names of the models that come with xsolve.
    #[staticmethod]
    fn bundled_names() -> Vec<&'static str> {
        xsolve::Model::bundled_names().collect()
    }

    /// The same model with other symbols: a list such as "H,He,Li,Be", or the theme "elements", "music", "fruit" or
    /// "letters".
    fn with_symbols(&self, py: Python, spelling: &str) -> PyResult<Self> {
        let respelled =
            waiting::caught(|| xsolve::Model::clone(&self.0.model).with_symbols(spelling))?.or_raise(py)?;
        Ok(Self(Loaded::new(respelled, None)))
    }

    /// The model's `name`, or the stem of its file.
    #[getter]
    fn name(&self) -> &str {
        self.0.model.name()
    }

    /// The model's `description`, which may be empty.
    #[getter]
    fn description(&self) -> &str {
        self.0.model.description()
    }

    /// The spellings of the symbols, in order.
    #[getter]
    fn symbols(&self) -> &[String] {
        self.0.model.symbols()
    }

    /// The number that stands for each symbol in a list or an array.
    #[getter]
    fn numbers(&self) -> &[i32] {
        self.0.numerals.of_symbols()
    }

    /// The number that stands for an empty cell: 0, or -1 if 0 is a symbol's.
    #[getter]
    fn blank(&self) -> i32 {
        self.0.numerals.blank()
    }

    /// The names of the cells in reading order, and then those of each layer.
    #[getter]
    fn cells(&self) -> Vec<String> {
        (0..self.0.model.cells().len()).map(|cell| self.0.model.cell_name(cell)).collect()
    }

    /// Each rule in words, once for each place where it applies.
    #[getter]
    fn rules(&self) -> Vec<String> {
        self.0.model.rules().collect()
    }

    /// Whether it leaves clues or a layout to the generator.
    #[getter]
    fn is_template(&self) -> bool {
        self.0.is_template
    }

    /// The model's own puzzle, which is the empty board if it has no givens.
    #[getter]
    fn givens(this: &Bound<Self>) -> Board {
        Board::new(this, this.get().0.model.givens().clone())
    }

    /// A puzzle in any of its forms as a `Board`.
    fn board(this: &Bound<Self>, puzzle: &Bound<PyAny>) -> PyResult<Board> {
        let Puzzle { model, board } = Puzzle::new(this, Some(puzzle))?;
        Ok(Board::new(&model, board))
    }

    /// All the puzzles of a file, which is a path or is open: lines, grids, CSV, JSON or XML, gzipped or not.
    ///
    /// `column` is the column or key that holds them: its name, or its number from 1. With `pencilmarks`, each cell lists
    /// its candidates.
    #[pyo3(signature = (file, *, column=None, pencilmarks=false))]
    fn read(
        this: &Bound<Self>,
        file: &Bound<PyAny>,
        column: Given,
        pencilmarks: bool,
    ) -> PyResult<Vec<Board>> {
        puzzles::read_file(this, file, column, pencilmarks)
    }

    /// One solution, or None if there is none. It does not look for a second: `count(puzzle, limit=2)` does.
    #[pyo3(signature = (puzzle=None, *, engine="auto", threads=None, timeout=None))]
    fn solve(
        this: &Bound<Self>,
        puzzle: Given,
        engine: &str,
        threads: Option<i64>,
        timeout: Option<f64>,
    ) -> PyResult<Option<Board>> {
        let py = this.py();
        let settings = Settings::new(py, engine, threads, timeout)?.limit(py, Some(1))?;
        let puzzle = Puzzle::to_search(this, puzzle)?;
        let solution = results::solution(py, search(&puzzle, &settings)?)?;
        Ok(solution.map(|board| Board::new(&puzzle.model, board)))
    }

    /// The exact number of solutions, or `limit` if there are at least so many.
    ///
    /// It never returns a count that was cut short: if the time runs out, it raises `TimedOut`.
    #[pyo3(signature = (puzzle=None, *, limit=None, engine="auto", threads=None, timeout=None))]
    fn count<'py>(
        this: &Bound<'py, Self>,
        puzzle: Given<'_, 'py>,
        limit: Option<i128>,
        engine: &str,
        threads: Option<i64>,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = this.py();
        let settings = Settings::new(py, engine, threads, timeout)?.limit(py, limit)?.count_only();
        results::count(py, &search(&Puzzle::to_search(this, puzzle)?, &settings)?)
    }

    /// Iterates over the solutions, which are found as they are asked for.
    ///
    /// The `timeout` counts from this call, and the iterator raises `TimedOut` if it ends the search.
    #[pyo3(signature = (puzzle=None, *, limit=None, engine="auto", timeout=None))]
    fn solutions(
        this: &Bound<Self>,
        puzzle: Given,
        limit: Option<i128>,
        engine: &str,
        timeout: Option<f64>,
    ) -> PyResult<Solutions> {
        let py = this.py();
        let settings = Settings::new(py, engine, None, timeout)?.limit(py, limit)?;
        let Puzzle { model, board } = Puzzle::to_search(this, puzzle)?;
        let (loaded, model) = (Arc::clone(&model.get().0), model.unbind());
        let solver = loaded.solver(py)?;
        let listing = Listing::new(
            py,
            &settings,
            |search, visit| solver.for_each_solution(&board, search, |found| visit(found.clone())).end,
            |search| solver.solutions(&board, search),
        )?;
        let convert = move |py: Python, board| Ok(Py::new(py, Board::new(model.bind(py), board))?.into_any());
        Ok(Solutions::new(listing, convert, move |py| loaded.too_large(py)))
    }

    /// Estimates a count that is too large to make, by sampling for `timeout` or else for a few seconds.
    #[pyo3(signature = (puzzle=None, *, threads=None, timeout=None))]
    fn estimate<'py>(
        this: &Bound<'py, Self>,
        puzzle: Given<'_, 'py>,
        threads: Option<i64>,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = this.py();
        let settings = Settings::new(py, "auto", threads, timeout)?;
        let Puzzle { model, board } = Puzzle::to_search(this, puzzle)?;
        let solver = model.get().0.solver(py)?;
        results::estimate(py, &settings.run(py, |search| solver.estimate(&board, search))?)
    }

    /// One solution of each puzzle, on all cores.
    ///
    /// An array of numbers, with the shape (puzzles, cells) or (puzzles, rows, columns), gives an array in which a
    /// puzzle with no solution is all blank. Anything else gives a list, with None for such a puzzle.
    #[pyo3(signature = (puzzles, *, engine="auto", threads=None, timeout=None))]
    fn solve_many<'py>(
        this: &Bound<'py, Self>,
        puzzles: &Bound<'py, PyAny>,
        engine: &str,
        threads: Option<i64>,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let settings = Settings::new(this.py(), engine, threads, timeout)?.limit(this.py(), Some(1))?;
        Batch::new(this, puzzles)?.solve(&settings)
    }

    /// The `count` of each puzzle, on all cores. An array of numbers gives an array, and anything else a list.
    ///
    /// If some puzzles run out of time, the others go on. `TimedOut` then has all results, and says which those are.
    #[pyo3(signature = (puzzles, *, limit=None, engine="auto", threads=None, timeout=None))]
    fn count_many<'py>(
        this: &Bound<'py, Self>,
        puzzles: &Bound<'py, PyAny>,
        limit: Option<i128>,
        engine: &str,
        threads: Option<i64>,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let settings = Settings::new(this.py(), engine, threads, timeout)?.limit(this.py(), limit)?;
        Batch::new(this, puzzles)?.count(&settings.count_only())
    }

    /// The `grade` of each puzzle, on all cores.
    #[pyo3(signature = (puzzles, *, threads=None, timeout=None))]
    fn grade_many<'py>(
        this: &Bound<'py, Self>,
        puzzles: &Bound<'py, PyAny>,
        threads: Option<i64>,
        timeout: Option<f64>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let settings = Settings::new(this.py(), "auto", threads, timeout)?;
        Batch::new(this, puzzles)?.grade(&settings)
    }

    /// Makes `n` different puzzles with one solution each. A seed gives the same ones as on the command line.
    ///
    /// Clues are hidden until none can go. Instead, `clues` leaves that many, or from the first of a pair to the
    /// second, and `mask` hides each cell with that probability. `difficulty` is a level, or a list of levels that get
    /// equal shares. `symmetry` is the clues' pattern. `distinct` drops puzzles that are equivalent to earlier ones.
    /// `solution` is shuffled in place of a new one. `verify=False` skips the count by Dancing Links.
    ///
    /// If there are not that many, it raises `GenerateError`, whose `made` has those that there are.
    #[pyo3(signature = (
        n=1, *, seed=None, difficulty=None, clues=None, mask=None, symmetry="none", distinct=false, solution=None,
        verify=true, threads=None, timeout=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "Python passes them by keyword")]
    fn generate<'py>(
        this: &Bound<'py, Self>,
        n: i64,
        seed: Option<i128>,
        difficulty: Given,
        clues: Option<Range>,
        mask: Option<f64>,
        symmetry: &str,
        distinct: bool,
        solution: Given,
        verify: bool,
        threads: Option<i64>,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyList>> {
        let py = this.py();
        let (count, seed) = (settings::at_least(py, "n", 0, n)?, generate::seed(py, seed)?);
        let mut wanted = Generate::new(seed)
            .count(count)
            .difficulties(generate::levels(difficulty)?)
            .pattern(symmetry.parse().or_raise(py)?)
            .distinct(distinct)
            .verify(verify)
            .threads(settings::thread_count(py, threads)?);
        if let Some(masking) = generate::masking(py, clues, mask)? {
            wanted = wanted.masking(masking);
        }
        if let Some(solution) = solution {
            wanted = wanted.from_solution(puzzles::read(&this.get().0, solution)?);
        }
        if let Some(timeout) = timeout {
            wanted = wanted.timeout(settings::seconds(py, timeout)?);
        }
        generate::run(this, wanted, count, seed)
    }

    /// Rates a puzzle by the hardest step that it needs. One that is not unique has only a `verdict`.
    #[pyo3(signature = (puzzle=None, *, timeout=None))]
    fn grade<'py>(
        this: &Bound<'py, Self>,
        puzzle: Given<'_, 'py>,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = this.py();
        let Puzzle { model, board } = Puzzle::to_search(this, puzzle)?;
        let solver = model.get().0.solver(py)?;
        let grade = Settings::of_timeout(py, timeout)?.grade(py, &solver, &board)?;
        results::record(&results::class(py, "Grade")?, &Graded(grade))
    }

    /// The steps that solve a puzzle as a person would, or that go as far as reasoning can.
    #[pyo3(signature = (puzzle=None, *, timeout=None))]
    fn explain<'py>(
        this: &Bound<'py, Self>,
        puzzle: Given<'_, 'py>,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        reason(&Puzzle::to_search(this, puzzle)?, timeout, Solver::explain)
    }

    /// As `explain`, but only as far as the next symbol that can be placed.
    #[pyo3(signature = (puzzle=None, *, timeout=None))]
    fn hint<'py>(
        this: &Bound<'py, Self>,
        puzzle: Given<'_, 'py>,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        reason(&Puzzle::to_search(this, puzzle)?, timeout, Solver::hint)
    }

    /// Says whether a puzzle is unique, and what is wrong with it or with the model: the givens that clash, the cells
    /// in which solutions differ, or the givens that are not needed.
    #[pyo3(signature = (puzzle=None, *, timeout=None))]
    fn check<'py>(
        this: &Bound<'py, Self>,
        puzzle: Given<'_, 'py>,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = this.py();
        let Puzzle { model, board } = Puzzle::to_search(this, puzzle)?;
        let solver = model.get().0.solver(py)?;
        let found = Settings::of_timeout(py, timeout)?.run(py, |search| solver.diagnose(&board, search))?;
        results::record(&results::class(py, "Diagnosis")?, &Named::new(solver.model(), &found))
    }

    /// Whether the board is full and breaks no rule. This check shares no code with the engines.
    fn is_solution(this: &Bound<Self>, board: &Bound<PyAny>) -> PyResult<bool> {
        let Puzzle { model, board } = Puzzle::to_search(this, Some(board))?;
        let rules = &model.get().0.model;
        waiting::brief(this.py(), || rules.is_solution(&board))
    }

    /// The puzzle's canonical form, which it shares with just those that a symmetry of the model takes it to.
    #[pyo3(signature = (puzzle=None))]
    fn canon(this: &Bound<Self>, puzzle: Given) -> PyResult<Board> {
        let py = this.py();
        let Puzzle { model, board } = Puzzle::to_search(this, puzzle)?;
        let canon = model.get().0.canon(py)?;
        let form = Settings::default().run_quick(py, |search| canon.form(&board, search), Result::is_ok)?;
        Ok(Board::new(&model, form.map_err(|error| no_symmetries(py, error))?))
    }

    /// A hash of the rules and the puzzle together, which equivalent puzzles of any models share.
    #[pyo3(signature = (puzzle=None))]
    fn key(this: &Bound<Self>, puzzle: Given) -> PyResult<String> {
        let py = this.py();
        let Puzzle { model, board } = Puzzle::to_search(this, puzzle)?;
        let solver = model.get().0.solver(py)?;
        let key = Settings::default().run(py, |search| solver.key(&board, search))?;
        let key = key.map_err(|error| no_symmetries(py, error))?;
        errors::warn_of(py, &key.warning)?;
        Ok(key.to_string())
    }

    /// The whole model as YAML that extends nothing, with the puzzle as its givens.
    #[pyo3(signature = (puzzle=None))]
    fn to_yaml(this: &Bound<Self>, puzzle: Given) -> PyResult<String> {
        let Puzzle { model, board } = Puzzle::new(this, puzzle)?;
        let rules = &model.get().0.model;
        waiting::brief(this.py(), || rules.to_yaml(&board))
    }

    /// The puzzle's matrix in Knuth's text format, whose covers are its solutions.
    #[pyo3(signature = (puzzle=None))]
    fn to_dlx(this: &Bound<Self>, puzzle: Given) -> PyResult<String> {
        let py = this.py();
        let Puzzle { model, board } = Puzzle::to_search(this, puzzle)?;
        let solver = model.get().0.solver(py)?;
        let written = waiting::abandonable(py, move || {
            let mut text = Vec::new();
            solver.check_matrix().map(|()| solver.export_dlx(&board, &mut text).map(|()| text))
        })?;
        Ok(String::from_utf8_lossy(&written.or_raise(py)??).into_owned())
    }

    /// The puzzle and its rules for another program. `to` is "sudokupad" or "fpuzzles" for a link, "iss" for the text
    /// of Interactive Sudoku Solver, or "yaml". A link checks a player's answer if it is given the `solution`.
    #[pyo3(signature = (puzzle=None, *, to, solution=None))]
    fn export(this: &Bound<Self>, puzzle: Given, to: &str, solution: Given) -> PyResult<String> {
        let py = this.py();
        let target = to.parse().or_raise(py)?;
        let Puzzle { model, board } = Puzzle::new(this, puzzle)?;
        let solution = solution.map(|solution| puzzles::read(&model.get().0, solution)).transpose()?;
        let rules = Arc::clone(&model.get().0.model);
        let written = waiting::abandonable(py, move || {
            solution.iter().fold(Export::new(&rules, &board), Export::solution).write(target)
        })?;
        let written = written.or_raise(py)?;
        errors::warn_of(py, &written.warnings)?;
        Ok(written.text.trim_end().to_owned())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("<xsolve.Model {}>", PyString::new(py, self.name()).repr()?))
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        drawing::svg(py, &self.0.model, self.0.model.givens().clone())
    }

    /// A pickle holds the model's YAML, and any template that it was made from.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let arguments = (Self::to_yaml(this, None)?, &this.get().0.template).into_pyobject(this.py())?;
        Ok((this.get_type().getattr("_unpickle")?, arguments))
    }

    #[staticmethod]
    fn _unpickle(py: Python, yaml: String, template: Option<Py<PyAny>>) -> PyResult<Self> {
        let model = waiting::abandonable(py, move || xsolve::Model::from_yaml("model", &yaml))?;
        Ok(Self(Loaded::new(model.or_raise(py)?, template)))
    }
}
