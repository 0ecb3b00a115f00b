//! NumPy's arrays, read where they lie. NumPy is imported only once the caller has given or asked for an array.

use numpy::{
    PyArray1, PyArrayDescr, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::exceptions::PyMemoryError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyTuple};
use xsolve::{Board, InputError, Number, Numerals};

use crate::shutdown;

/// What is done with an array's numbers, whatever their type.
pub trait Numbers: Sync {
    /// The board in one row, of so many numbers each.
    fn board(&self, row: usize, width: usize, numerals: &Numerals) -> Result<Board, InputError>;

    /// Adds to `found` the column and the number of each entry of that row which is not 0.
    fn nonzero(&self, row: usize, width: usize, found: &mut Vec<(usize, f64)>);
}

/// NumPy's letters for booleans, signed and unsigned integers, and floats.
const NUMERIC_KINDS: &str = "biuf";

/// So many numbers are looked at together, since most of a matrix is 0. Bytes then fill two vector registers.
const STRETCH: usize = 32;

impl<T: Number + Default + PartialEq + Sync> Numbers for &[T] {
    fn board(&self, row: usize, width: usize, numerals: &Numerals) -> Result<Board, InputError> {
        numerals.read(&self[row * width..][..width])
    }

    fn nonzero(&self, row: usize, width: usize, found: &mut Vec<(usize, f64)>) {
        let is_nonzero = |number: &T| *number != T::default();
        for (start, stretch) in (0..).step_by(STRETCH).zip(self[row * width..][..width].chunks(STRETCH)) {
            if stretch.iter().fold(false, |any, number| any | is_nonzero(number)) {
                let entries = (start..).zip(stretch).filter(|(_, number)| is_nonzero(number));
                found.extend(entries.map(|(column, number)| (column, number.to_f64())));
            }
        }
    }
}

/// The value as an array, if it is one or can give one, as a pandas table or a tensor can.
pub fn of<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyUntypedArray>>> {
    let py = value.py();
    if !value.hasattr(intern!(py, "__array__"))? {
        return Ok(None);
    }
    if let Ok(array) = value.cast_exact::<PyUntypedArray>() {
        return Ok(Some(array.clone()));
    }
    if would_give_objects(value)? {
        let options = [("na_value", f64::NAN)].into_py_dict(py)?;
        return Ok(Some(value.call_method("to_numpy", ("float64",), Some(&options))?.cast_into()?));
    }
    let array = py.import("numpy")?.call_method1("asanyarray", (value,))?;
    // A masked cell is a blank.
    let is_masked = array.is_instance(&py.import("numpy.ma")?.getattr("MaskedArray")?)?;
    let array = if is_masked && is_numeric(array.cast()?) {
        array.call_method1("astype", ("float64",))?.call_method1("filled", (f64::NAN,))?
    } else {
        array
    };
    Ok(Some(array.cast_into()?))
}

/// Whether it is a table with named columns, as pandas has them. Iterating over one gives the names.
pub fn is_table(value: &Bound<PyAny>) -> PyResult<bool> {
    Ok(value.hasattr("columns")? && value.hasattr("dtypes")?)
}

/// Whether it is a table of numbers that NumPy has no one type for, since it has booleans or pandas' own types.
fn would_give_objects(value: &Bound<PyAny>) -> PyResult<bool> {
    if !is_table(value)? {
        return Ok(false);
    }
    let mut has_odd_type = false;
    for dtype in value.getattr("dtypes")?.try_iter()? {
        let dtype = dtype?;
        let kind: Option<char> = dtype.getattr_opt("kind")?.and_then(|kind| kind.extract().ok());
        if !kind.is_some_and(|kind| NUMERIC_KINDS.contains(kind)) {
            return Ok(false);
        }
        has_odd_type |= kind == Some('b') || !dtype.is_instance_of::<PyArrayDescr>();
    }
    Ok(has_odd_type)
}

pub fn is_numeric(array: &Bound<PyUntypedArray>) -> bool {
    NUMERIC_KINDS.contains(char::from(array.dtype().kind()))
}

/// Lends `work` the numbers of a [numeric](is_numeric) array in C's order. Only an array that is laid out otherwise, or
/// has a rare type, is copied.
pub fn with_numbers<R>(
    array: &Bound<PyUntypedArray>,
    work: impl FnOnce(&dyn Numbers) -> PyResult<R>,
) -> PyResult<R> {
    let py = array.py();
    let _delay = shutdown::delay(py);
    let mut plain = array.as_any().clone();
    if !array.is_c_contiguous() || !array.is_aligned() {
        plain = py.import("numpy")?.call_method1("require", (plain, py.None(), ["C", "A"]))?;
    }
    if array.dtype().kind() == b'b' {
        plain = plain.call_method1(intern!(py, "view"), (numpy::dtype::<u8>(py),))?;
    }
    macro_rules! lend_as {
        ($($type:ty),*) => {$(
            if let Ok(typed) = plain.cast::<PyArrayDyn<$type>>() {
                return work(&typed.try_readonly()?.as_slice()?);
            }
        )*};
    }
    lend_as!(u8, i64, i8, i32, f64, f32, i16, u16, u32, u64);
    let floats = plain.call_method1("astype", ("float64",))?.cast_into::<PyArrayDyn<f64>>()?;
    work(&floats.try_readonly()?.as_slice()?)
}

/// An empty vector with room for so many. Rust would end the process if there were not that much memory.
fn with_room<T>(length: usize) -> PyResult<Vec<T>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(length).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    Ok(vector)
}

/// The cells of boards, in a type that holds all of their model's numbers.
pub enum Cells {
    Narrow(Vec<i8>),
    Wide(Vec<i32>),
}

impl Cells {
    /// With room for so many cells.
    pub fn new(numerals: &Numerals, cells: usize) -> PyResult<Self> {
        let range = numerals.range();
        if i8::try_from(*range.start()).and(i8::try_from(*range.end())).is_ok() {
            with_room(cells).map(Self::Narrow)
        } else {
            with_room(cells).map(Self::Wide)
        }
    }

    pub fn push(&mut self, numerals: &Numerals, board: &Board) {
        match self {
            Self::Narrow(cells) => numerals.write(board, |number| number as i8, cells),
            Self::Wide(cells) => numerals.write(board, |number| number, cells),
        }
    }

    pub fn into_array<'py>(self, py: Python<'py>, shape: &[usize]) -> PyResult<Bound<'py, PyAny>> {
        let _delay = shutdown::delay(py);
        // The crate would panic without NumPy, where this raises an `ImportError`.
        py.import("numpy")?;
        let flat = match self {
            Self::Narrow(cells) => PyArray1::from_vec(py, cells).into_any(),
            Self::Wide(cells) => PyArray1::from_vec(py, cells).into_any(),
        };
        flat.call_method1("reshape", (PyTuple::new(py, shape)?,))
    }
}
