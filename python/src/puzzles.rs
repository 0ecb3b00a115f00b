//! Reads a puzzle in any of the forms that Python has for one.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;

use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyInt, PyList, PyMapping, PySequence, PyString};

use crate::board::Board;
use crate::errors::{self, OrRaise};
use crate::loaded::Loaded;
use crate::model::Model;
use crate::{arrays, shutdown, waiting};

/// A line of digits that has become a number has lost its leading zeros, and perhaps its last digits.
pub const KEEP_DIGITS: &str =
    "have pandas keep lines of digits as text with `dtype=str`, or use `model.read`";

/// A board, and the model under whose rules it is to be taken.
pub struct Puzzle<'py> {
    pub model: Bound<'py, Model>,
    pub board: xsolve::Board,
}

impl<'py> Puzzle<'py> {
    /// Without a value, it is the model's own puzzle. One that a template has made keeps its own rules.
    pub fn new(model: &Bound<'py, Model>, value: Option<&Bound<'py, PyAny>>) -> PyResult<Self> {
        let loaded = &model.get().0;
        let Some(value) = value else {
            return Ok(Self { model: model.clone(), board: loaded.model.givens().clone() });
        };
        if let Ok(made) = value.cast::<Board>().map(Bound::get)
            && made.loaded().template.as_ref().is_some_and(|template| template.is(model))
        {
            return Ok(Self { model: made.model.bind(model.py()).clone(), board: made.board.clone() });
        }
        Ok(Self { model: model.clone(), board: read(loaded, value)? })
    }

    /// As `new`, for a job whose answer depends on the rules.
    pub fn to_search(model: &Bound<'py, Model>, value: Option<&Bound<'py, PyAny>>) -> PyResult<Self> {
        let puzzle = Self::new(model, value)?;
        warn_of_template(model.py(), puzzle.loaded())?;
        Ok(puzzle)
    }

    pub fn loaded(&self) -> &Arc<Loaded> {
        &self.model.get().0
    }
}

pub fn warn_of_template(py: Python, loaded: &Loaded) -> PyResult<()> {
    if !loaded.is_template {
        return Ok(());
    }
    errors::warn(
        py,
        "this model is a template, and what it leaves to \"?\" or `random` says nothing yet; \
         each new puzzle has its whole rules in its own `model`",
    )
}

pub fn read(loaded: &Loaded, value: &Bound<PyAny>) -> PyResult<xsolve::Board> {
    let py = value.py();
    let _delay = shutdown::delay(py);
    if let Ok(text) = value.cast::<PyString>() {
        parse(py, loaded, &text.to_string_lossy())
    } else if let Ok(board) = value.cast::<Board>() {
        adopt(py, loaded, board.get())
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        parse(py, loaded, &String::from_utf8_lossy(bytes.as_bytes()))
    } else if let Some(array) = arrays::of(value)? {
        read_array(loaded, &array)
    } else if value.cast::<PySequence>().is_ok() {
        read_list(loaded, value)
    } else {
        let error = errors::wrong_type(
            value,
            "a puzzle must be a Board, such as `made.puzzle`, a string, a list or an array",
        );
        Err(if value.is_instance_of::<PyInt>() {
            errors::noted(py, error, format!("help: {KEEP_DIGITS}"))
        } else {
            error
        })
    }
}

fn parse(py: Python, loaded: &Loaded, text: &str) -> PyResult<xsolve::Board> {
    waiting::caught(|| loaded.model.parse_board(text))?.or_raise(py)
}

/// Takes a board that may be another model's.
fn adopt(py: Python, loaded: &Loaded, board: &Board) -> PyResult<xsolve::Board> {
    if Arc::ptr_eq(&board.loaded().model, &loaded.model) {
        return Ok(board.board.clone());
    }
    let is_made_with_rules = board.loaded().template.is_some() && board.loaded().rules() != loaded.rules();
    if loaded.is_template || is_made_with_rules {
        let cause = "the board has rules of its own, which this model lacks";
        return Err(errors::mistake(py, cause, "call the method on the board's own `model`"));
    }
    if !board.fits(&loaded.model) {
        let cause = "the board belongs to a model with other cells or symbols";
        return Err(errors::mistake(py, cause, "use the board's own `model`, or give its `tolist()`"));
    }
    Ok(board.board.clone())
}

fn read_array(loaded: &Loaded, array: &Bound<PyUntypedArray>) -> PyResult<xsolve::Board> {
    let py = array.py();
    if !arrays::is_numeric(array) {
        return read(loaded, &array.call_method0("tolist")?);
    }
    check_shape(py, loaded, array.shape())?;
    arrays::with_numbers(array, |numbers| numbers.board(0, array.len(), &loaded.numerals).or_raise(py))
}

/// Checks that an array of this shape is one board: its cells, or its rows.
pub fn check_shape(py: Python, loaded: &Loaded, shape: &[usize]) -> PyResult<()> {
    match *shape {
        [cells] => loaded.numerals.check_cells(cells).or_raise(py),
        [rows, columns] => loaded.numerals.check_rows(std::iter::repeat_n(columns, rows)).or_raise(py),
        _ => Err(errors::mistake(
            py,
            &format!("the puzzle's array has {} axes", shape.len()),
            "give one puzzle's cells or rows; `solve_many` and `count_many` take one more axis, for the puzzles",
        )),
    }
}

/// Cells, or rows of them.
fn read_list(loaded: &Loaded, list: &Bound<PyAny>) -> PyResult<xsolve::Board> {
    let py = list.py();
    let (mut cells, mut rows) = (Vec::new(), Vec::new());
    for entry in list.try_iter()? {
        let entry = entry?;
        if is_row(&entry) {
            let row: Vec<_> = entry.try_iter()?.collect::<PyResult<_>>()?;
            rows.push(row.len());
            cells.extend(row);
        } else {
            cells.push(entry);
        }
    }
    if cells.iter().any(is_text) {
        check_texts(loaded, &cells)?;
        let list = if rows.is_empty() { with_bars(py, loaded, cells)?.into_any() } else { list.clone() };
        return parse(py, loaded, &json(&list, None)?);
    }
    let numbers: Vec<f64> = cells.iter().map(number).collect::<PyResult<_>>()?;
    if !rows.is_empty() {
        loaded.numerals.check_rows(rows.iter().copied()).or_raise(py)?;
        if rows.iter().sum::<usize>() != numbers.len() {
            return Err(errors::mistake(
                py,
                "the list has both rows and cells",
                "give only one or the other",
            ));
        }
    }
    loaded.numerals.read(&numbers).or_raise(py)
}

/// A list that holds any text is left to the reader of text, which knows its many forms. That reader would skip a
/// boolean, and of a table's row it would take whichever field holds a board, even the solution.
fn check_texts(loaded: &Loaded, cells: &[Bound<PyAny>]) -> PyResult<()> {
    let model = &loaded.model;
    let grid = model.layers().next().map_or(model.cells().len(), |layer| layer.cells.start);
    let is_board = |text: &str| text.len() >= grid && model.parse_board(text).is_ok();
    for cell in cells {
        if cell.extract::<bool>().is_ok() {
            return Err(errors::wrong_type(
                cell,
                "beside symbols, a cell must be a symbol, a number or None",
            ));
        }
        if cells.len() > 1 && waiting::caught(|| cell.extract().is_ok_and(is_board))? {
            return Err(errors::mistake(
                cell.py(),
                "the list has a whole board among other entries",
                "give one puzzle; for many, give `count_many` or `solve_many` a list, or one column of a table",
            ));
        }
    }
    Ok(())
}

/// Text has a bar before each layer, which a list of all the cells lacks.
fn with_bars<'py>(
    py: Python<'py>,
    loaded: &Loaded,
    cells: Vec<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::new(py, cells)?;
    if list.len() == loaded.model.cells().len() {
        for (bars, layer) in loaded.model.layers().enumerate() {
            list.insert(layer.cells.start + bars, "|")?;
        }
    }
    Ok(list)
}

fn is_row(entry: &Bound<PyAny>) -> bool {
    let is_cell = entry.is_instance_of::<PyInt>()
        || entry.is_none()
        || entry.is_instance_of::<PyFloat>()
        || is_text(entry);
    // A set or a dict has a length too, but no order of cells.
    !is_cell
        && entry.len().is_ok()
        && (entry.cast::<PySequence>().is_ok() || entry.hasattr("__array__").unwrap_or(false))
}

pub fn is_text(value: &Bound<PyAny>) -> bool {
    value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>()
}

fn number(cell: &Bound<PyAny>) -> PyResult<f64> {
    if cell.is_none() {
        return Ok(f64::NAN);
    }
    cell.extract().or_else(|_| {
        if is_missing(cell)? {
            Ok(f64::NAN)
        } else {
            Err(errors::wrong_type(cell, "a cell must be a number, a symbol or None"))
        }
    })
}

/// Whether it is `pandas.NA`. Its type's name tells that without an import of pandas.
pub fn is_missing(value: &Bound<PyAny>) -> PyResult<bool> {
    Ok(value.get_type().name()? == "NAType")
}

/// JSON is also YAML, so the library reads both puzzles and models from it.
pub fn json(value: &Bound<PyAny>, indent: Option<usize>) -> PyResult<String> {
    let py = value.py();
    let options = PyDict::new(py);
    options.set_item("default", wrap_pyfunction!(plain, py)?)?;
    options.set_item("ensure_ascii", false)?;
    options.set_item("indent", indent)?;
    let text = py.import("json")?.call_method("dumps", (value,), Some(&options))?;
    Ok(text.cast::<PyString>()?.to_string_lossy().into_owned())
}

/// The plain form of what `json` does not know: a board, bytes, an array or a number of NumPy's, a mapping, or a sequence.
#[pyfunction]
fn plain<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if let Ok(board) = value.cast::<Board>() {
        board.getattr("line")
    } else if is_missing(value)? {
        Ok(value.py().None().into_bound(value.py()))
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        Ok(PyString::new(value.py(), &String::from_utf8_lossy(bytes.as_bytes())).into_any())
    } else if value.hasattr("tolist")? {
        value.call_method0("tolist")
    } else if let Ok(mapping) = value.cast::<PyMapping>() {
        Ok(PyDict::from_sequence(mapping.items()?.as_any())?.into_any())
    } else if let Ok(sequence) = value.cast::<PySequence>() {
        Ok(sequence.to_list()?.into_any())
    } else {
        Err(errors::wrong_type(value, "a value must be a number, a string, a list or a dict"))
    }
}

/// All the puzzles of a file, which is a path or is open.
pub fn read_file(
    model: &Bound<Model>,
    file: &Bound<PyAny>,
    column: Option<&Bound<PyAny>>,
    pencilmarks: bool,
) -> PyResult<Vec<Board>> {
    let py = model.py();
    let _delay = shutdown::delay(py);
    let column = column.map(ToString::to_string);
    let (name, source) = open(file)?;
    let rules = Arc::clone(&model.get().0.model);
    let boards = waiting::abandonable(py, move || {
        let reader = rules.read_boards(&name, source);
        let reader = column.as_deref().into_iter().fold(reader, xsolve::BoardReader::column);
        let mut reader = if pencilmarks { reader.pencilmarks() } else { reader };
        let boards: Vec<_> =
            reader.by_ref().map(|read| read.map(|read| read.board)).collect::<Result<_, _>>()?;
        if boards.is_empty() { Err(reader.nothing_found()) } else { Ok(boards) }
    })?;
    Ok(boards.or_raise(py)?.into_iter().map(|board| Board::new(model, board)).collect())
}

/// A file's name for messages, and its bytes.
fn open(file: &Bound<PyAny>) -> PyResult<(String, Box<dyn Read + Send>)> {
    if !file.hasattr("read")? {
        let path: PathBuf = file.extract()?;
        let name = path.to_string_lossy().into_owned();
        // Opening a pipe waits for its writer.
        return match waiting::abandonable(file.py(), move || File::open(path))? {
            Ok(opened) => Ok((name, Box::new(opened))),
            Err(error) => Err(errors::unopened(error, &name)),
        };
    }
    let name = file.getattr("name").and_then(|name| name.extract()).unwrap_or_else(|_| "<file>".to_owned());
    let content = file.call_method0("read")?;
    let bytes = match content.cast::<PyString>() {
        Ok(text) => text.to_string_lossy().into_owned().into_bytes(),
        Err(_) => content.cast::<PyBytes>()?.as_bytes().to_vec(),
    };
    Ok((name, Box::new(Cursor::new(bytes))))
}
