//! `xsolve.Board`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use pyo3::exceptions::{PyIndexError, PyKeyError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList, PyTuple};

use crate::arrays::Cells;
use crate::errors::{self, OrRaise};
use crate::loaded::Loaded;
use crate::model::Model;
use crate::settings::FilePath;
use crate::{shutdown, waiting};

/// A puzzle or a solution, with its model. `Model.board` makes one, and it does not change.
///
/// It prints in the board's own shape, and a notebook shows it as a picture. `board["r1c2"]` and `board[1]` give a
/// cell's symbol, or None for a blank. Boards that have blanks are equal only if their rules are the same too.
#[pyclass(frozen, module = "xsolve")]
pub struct Board {
    /// The model that the board belongs to.
    #[pyo3(get)]
    pub model: Py<Model>,
    pub board: xsolve::Board,
}

impl Board {
    pub fn new(model: &Bound<Model>, board: xsolve::Board) -> Self {
        Self { model: model.clone().unbind(), board }
    }

    pub fn loaded(&self) -> &Arc<Loaded> {
        &self.model.get().0
    }

    /// Whether another model has the same cells, each with the same symbols.
    pub fn fits(&self, other: &xsolve::Model) -> bool {
        let own = &self.loaded().model;
        let same_cell = |(cell, (a, b)): (usize, (xsolve::CellInfo, xsolve::CellInfo))| {
            a.position == b.position && own.symbols_of(cell) == other.symbols_of(cell)
        };
        own.cells().len() == other.cells().len() && own.cells().zip(other.cells()).enumerate().all(same_cell)
    }

    /// The rules that fill its blanks, if it has any. Two killers without givens differ only in those.
    fn open_rules(&self) -> Option<&str> {
        (self.board.clues() < self.board.symbols().len()).then(|| self.loaded().rules())
    }

    /// The cell with a name, or at a place that may count back from the end.
    fn find(&self, cell: &Bound<PyAny>) -> PyResult<usize> {
        let _delay = shutdown::delay(cell.py());
        if let Ok(name) = cell.extract::<&str>() {
            return self.loaded().model.find_cell(name).ok_or_else(|| PyKeyError::new_err(name.to_owned()));
        }
        let wanted = "a cell must be a name such as \"r1c2\", or a place in reading order";
        let place: isize = cell.extract().map_err(|_| errors::wrong_type(cell, wanted))?;
        let cell = usize::try_from(place).ok().or_else(|| self.__len__().checked_add_signed(place));
        let missing = || PyIndexError::new_err(format!("the board has no cell {place}"));
        cell.filter(|&cell| cell < self.__len__()).ok_or_else(missing)
    }

    fn spelling(&self, cell: usize, symbol: Option<usize>) -> Option<&str> {
        symbol.map(|symbol| self.loaded().model.symbols_of(cell)[symbol].as_str())
    }
}

#[pymethods]
impl Board {
    /// The cells in reading order on one line, with `.` for a blank.
    #[getter]
    fn line(&self) -> String {
        self.loaded().model.line(&self.board)
    }

    /// How many cells are filled.
    #[getter]
    fn clues(&self) -> usize {
        self.board.clues()
    }

    /// The cells as the model's `numbers`, with its `blank` for an empty one. A rectangle without layers gives a list
    /// of rows, and any other board a flat list.
    fn tolist<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let mut numbers = Vec::new();
        self.loaded().numerals.write(&self.board, |number| number, &mut numbers);
        match self.loaded().numerals.rectangle() {
            Some((_, columns)) => PyList::new(py, numbers.chunks(columns)),
            None => PyList::new(py, numbers),
        }
    }

    /// As `tolist`, but a NumPy array. Its type is `int8` if that holds the model's numbers, and else `int32`.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let numerals = &self.loaded().numerals;
        let mut cells = Cells::new(numerals, self.__len__())?;
        cells.push(numerals, &self.board);
        match numerals.rectangle() {
            Some((rows, columns)) => cells.into_array(py, &[rows, columns]),
            None => cells.into_array(py, &[self.__len__()]),
        }
    }

    /// Writes a picture of the board. This is `xsolve.draw(board, path, **options)`.
    #[pyo3(signature = (path, **options))]
    fn draw(this: &Bound<Self>, path: FilePath, options: Option<&Bound<PyDict>>) -> PyResult<()> {
        crate::drawing::draw(this.as_any(), path, options)
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(PyValueError::new_err("a board's array is always a copy"));
        }
        let _delay = shutdown::delay(py);
        let array = self.to_numpy(py)?;
        dtype.map_or(Ok(array.clone()), |dtype| array.call_method1("astype", (dtype,)))
    }

    fn __len__(&self) -> usize {
        self.board.symbols().len()
    }

    fn __getitem__(&self, py: Python, cell: &Bound<PyAny>) -> PyResult<Option<&str>> {
        let cell = self.find(cell)?;
        Ok(self.spelling(cell, self.board.get(cell).or_raise(py)?))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let spellings = self.board.symbols().enumerate().map(|(cell, symbol)| self.spelling(cell, symbol));
        PyList::new(py, spellings)?.try_iter()
    }

    fn __eq__(&self, other: &Self) -> bool {
        let is_alike = || self.fits(&other.loaded().model) && self.open_rules() == other.open_rules();
        self.board == other.board && (self.model.is(&other.model) || is_alike())
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.board, self.open_rules()).hash(&mut hasher);
        hasher.finish()
    }

    fn __str__(&self) -> PyResult<String> {
        waiting::caught(|| self.loaded().model.picture(&self.board).trim_end_matches('\n').to_owned())
    }

    fn __repr__(&self) -> String {
        format!("<xsolve.Board {}>", self.line())
    }

    pub fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        crate::drawing::svg(py, &self.loaded().model, self.board.clone())
    }

    /// A pickle holds the model, and each cell's symbol or pencil marks.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let model = &self.loaded().model;
        let (mut filled, mut marks) = (Vec::new(), Vec::new());
        for (cell, symbol) in self.board.symbols().enumerate() {
            filled.push(symbol.map_or(u8::MAX, |symbol| symbol as u8));
            let candidates = self.board.candidates(model, cell).or_raise(py)?;
            if symbol.is_none() && candidates.len() < model.symbols_of(cell).len() {
                marks.push((cell, candidates));
            }
        }
        let arguments = (&self.model, filled, marks).into_pyobject(py)?;
        Ok((py.get_type::<Self>().getattr("_unpickle")?, arguments))
    }

    #[staticmethod]
    fn _unpickle(model: &Bound<Model>, filled: &[u8], marks: Vec<(usize, Vec<usize>)>) -> PyResult<Self> {
        let (py, rules) = (model.py(), &model.get().0.model);
        let symbols = filled.iter().map(|&symbol| (symbol != u8::MAX).then_some(symbol.into()));
        let mut board = xsolve::Board::from_symbols(rules, symbols).or_raise(py)?;
        for (cell, candidates) in marks {
            board.set_candidates(rules, cell, candidates).or_raise(py)?;
        }
        Ok(Self::new(model, board))
    }
}
