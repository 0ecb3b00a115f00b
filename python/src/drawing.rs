//! Pictures, books and playable pages.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use xsolve::{Book, Figure, Language, Medium, Solver, Study};

use crate::board::Board;
use crate::errors::{self, OrRaise};
use crate::settings::{FilePath, Settings};
use crate::{puzzles, results, shutdown, waiting};

/// Writes one puzzle or many as a picture, a booklet or a page to play on. The path's ending chooses: .svg, .png, .pdf
/// or .html. A puzzle is a `Board` or a `Generated`.
///
/// The options are those of the command line: `title`, `subtitle`, `author`, `title_page`, `per_page`, `answers`,
/// `answers_per_page`, `paper` (such as "letter" or "6x9in"), `margin` and `gutter` (such as "10mm"), `first_page`,
/// `name_line`, `black`, `show_seed`, `show_level`, `hints`, `secret_answers`, `language` (a code or a file) and
/// `fonts` (a list of files).
#[pyfunction]
#[pyo3(signature = (puzzles, path, **options))]
pub fn draw(puzzles: &Bound<PyAny>, path: FilePath, options: Option<&Bound<PyDict>>) -> PyResult<()> {
    let (py, FilePath(path)) = (puzzles.py(), path);
    let Some(medium) = Medium::of_path(&path) else {
        let cause = format!("{path:?} does not end as a picture does");
        return Err(errors::mistake(py, &cause, "give a path that ends in .svg, .png, .pdf or .html"));
    };
    let bytes = write(puzzles, medium, options)?;
    let name = path.to_string_lossy().into_owned();
    waiting::abandonable(py, move || std::fs::write(path, bytes))?
        .map_err(|error| errors::unopened(error, &name))
}

/// As `draw`, but returns the file's bytes. The format is "svg", "png", "pdf" or "html".
#[pyfunction]
#[pyo3(signature = (puzzles, format, **options))]
pub fn render<'py>(
    puzzles: &Bound<'py, PyAny>,
    format: &str,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyBytes>> {
    let py = puzzles.py();
    Ok(PyBytes::new(py, &write(puzzles, format.parse().or_raise(py)?, options)?))
}

/// What a notebook shows. It needs no search.
pub fn svg(py: Python, model: &Arc<xsolve::Model>, board: xsolve::Board) -> PyResult<String> {
    let book = Book::new([Figure::new(model, board)]);
    let bytes = waiting::abandonable(py, move || book.write(Medium::Svg))?.or_raise(py)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn write(puzzles: &Bound<PyAny>, medium: Medium, options: Option<&Bound<PyDict>>) -> PyResult<Vec<u8>> {
    let py = puzzles.py();
    let _delay = shutdown::delay(py);
    let options = options.map_or_else(|| Ok(PyDict::new(py)), Bound::copy)?;
    let wants_hints = options.call_method1("pop", ("hints", true))?.extract::<bool>()?;
    let is_secret = options.call_method1("get", ("secret_answers", false))?.is_truthy()?;
    let with_hints = medium == Medium::Html && wants_hints && !is_secret;
    let book = |figures| with_options(Book::new(figures), &options);
    // Bad settings are refused before any time goes into the puzzles.
    let empty = book(Vec::new())?;
    let with_answers = empty.has_answers();
    waiting::abandonable(py, move || empty.check().and_then(|()| empty.check_fonts(medium)))?.or_raise(py)?;

    let entries = entries(puzzles)?;
    let mut figures = Vec::new();
    for (number, entry) in (1..).zip(&entries) {
        waiting::listen(py)?;
        let figure = entry.figure(py, medium, with_answers, with_hints)?;
        figures.push(if entries.len() > 1 { figure.number(number) } else { figure });
    }
    let book = book(figures)?;
    let (warnings, bytes) = waiting::abandonable(py, move || (book.warnings(), book.write(medium)))?;
    errors::warn_of(py, &warnings)?;
    bytes.or_raise(py)
}

fn with_options(book: Book, options: &Bound<PyDict>) -> PyResult<Book> {
    // Other options imply these two, so they come last and have the last word.
    let mut options = Vec::from_iter(options);
    options.sort_by_key(|(name, _)| matches!(name.extract(), Ok("title_page" | "answers")));
    options.iter().try_fold(book, |book, (name, value)| {
        set(book, name, value).map_err(|error| errors::noted(name.py(), error, format!("in `{name}`")))
    })
}

fn set(book: Book, name: &Bound<PyAny>, value: &Bound<PyAny>) -> PyResult<Book> {
    let py = name.py();
    Ok(match name.extract()? {
        "title" | "subtitle" | "author" | "answers_per_page" if value.is_none() => book,
        "title" => book.title(value.extract()?),
        "subtitle" => book.subtitle(value.extract()?).title_page(true),
        "author" => book.author(value.extract()?).title_page(true),
        "title_page" => book.title_page(value.extract()?),
        "per_page" => book.per_page(value.extract()?),
        "answers" => book.answers(value.extract()?),
        "answers_per_page" => book.answers_per_page(value.extract()?).answers(true),
        "paper" => book.paper(value.extract::<&str>()?.parse().or_raise(py)?),
        "margin" => book.margin(value.extract::<&str>()?.parse().or_raise(py)?),
        "gutter" => book.gutter(value.extract::<&str>()?.parse().or_raise(py)?),
        "first_page" => book.first_page(value.extract()?),
        "name_line" => book.name_line(value.extract()?),
        "black" => book.black(value.extract()?),
        "show_seed" => book.show_seed(value.extract()?),
        "show_level" => book.show_level(value.extract()?),
        "secret_answers" => book.secret_answers(value.extract()?),
        "language" => book.language(Language::load(value.extract::<PathBuf>()?).or_raise(py)?),
        "fonts" if value.extract::<PathBuf>().is_ok() => book.font(value.extract::<PathBuf>()?),
        "fonts" => value.extract::<Vec<PathBuf>>()?.into_iter().fold(book, Book::font),
        _ => {
            return Err(PyTypeError::new_err(format!(
                "unknown option {name:?}; `help(xsolve.draw)` lists them"
            )));
        }
    })
}

/// A puzzle to draw.
struct Entry {
    puzzle: Py<Board>,
    made: Option<Made>,
}

/// What the generator has said of one.
#[derive(FromPyObject)]
struct Made {
    solution: Py<Board>,
    seed: u64,
    difficulty: Option<String>,
}

impl Made {
    /// A new puzzle has its answer already, and always shows its level.
    fn figure(&self, py: Python, solver: &Solver, puzzle: &Board) -> PyResult<Figure> {
        let solution = puzzles::read(puzzle.loaded(), self.solution.bind(py))?;
        let figure = solver.figure(puzzle.board.clone()).answer(solution).seed(self.seed);
        if let Some(level) = &self.difficulty {
            return Ok(figure.level(level));
        }
        let grade = Settings::default().grade(py, solver, &puzzle.board)?;
        Ok(grade.into_iter().fold(figure, |figure, grade| figure.level(grade.level)))
    }
}

impl Entry {
    fn figure(&self, py: Python, medium: Medium, with_answer: bool, with_hints: bool) -> PyResult<Figure> {
        let Board { model, board } = self.puzzle.get();
        let solver = model.get().0.solver(py)?;
        let figure = match &self.made {
            Some(made) => made.figure(py, &solver, self.puzzle.get())?,
            None => study(py, &solver, board, medium, with_answer)?,
        };
        if with_hints {
            Settings::default().run(py, |search| solver.add_hints(figure, search))
        } else {
            Ok(figure)
        }
    }
}

fn study(
    py: Python,
    solver: &Solver,
    board: &xsolve::Board,
    medium: Medium,
    with_answer: bool,
) -> PyResult<Figure> {
    let Study { figure, flaw, .. } =
        Settings::default().run(py, |search| solver.study(board, medium, with_answer, search))?;
    if let Some(verdict) = flaw {
        errors::warn(
            py,
            &format!("the puzzle {} is not unique: its verdict is `{verdict}`", solver.model().line(board)),
        )?;
    }
    Ok(figure)
}

fn entries(puzzles: &Bound<PyAny>) -> PyResult<Vec<Entry>> {
    let py = puzzles.py();
    let generated = results::class(py, "Generated")?;
    let entry = |value: &Bound<PyAny>| -> PyResult<Option<Entry>> {
        if value.is_instance(&generated)? {
            return Ok(Some(Entry {
                puzzle: value.getattr("puzzle")?.extract()?,
                made: Some(value.extract()?),
            }));
        }
        Ok(value.extract().ok().map(|puzzle| Entry { puzzle, made: None }))
    };
    if let Some(only) = entry(puzzles)? {
        return Ok(vec![only]);
    }
    let wanted = "a puzzle to draw must be a Generated or a Board, as from `model.board` or `model.givens`";
    let mut all = Vec::new();
    for value in puzzles.try_iter().map_err(|_| errors::wrong_type(puzzles, wanted))? {
        waiting::listen(py)?;
        let value = value?;
        all.push(entry(&value)?.ok_or_else(|| errors::wrong_type(&value, wanted))?);
    }
    Ok(all)
}
