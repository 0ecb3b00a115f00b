//! NumPy's arrays, read where they lie. NumPy is imported only once the caller has given or asked for an array.

use numpy::{Element, PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use xsolve::{Board, InputError, Numerals};

/// What is done with an array's numbers, whatever their type.
pub trait Numbers: Sync {
    /// The board in one row, of so many numbers each.
    fn board(&self, row: usize, width: usize, numerals: &Numerals) -> Result<Board, InputError>;

    /// The column and the number of each entry of that row which is not 0.
    fn nonzero(&self, row: usize, width: usize) -> Vec<(usize, f64)>;
}

trait Number: Element + Copy + Sync {
    /// Any number that it rounds is far from those that a board or a matrix may hold.
    fn to_f64(self) -> f64;
}

impl<T: Number> Numbers for &[T] {
    fn board(&self, row: usize, width: usize, numerals: &Numerals) -> Result<Board, InputError> {
        numerals.read(self[row * width..][..width].iter().map(|number| number.to_f64()))
    }

    fn nonzero(&self, row: usize, width: usize) -> Vec<(usize, f64)> {
        let numbers = self[row * width..][..width].iter().map(|number| number.to_f64());
        numbers.enumerate().filter(|&(_, number)| number != 0.0).collect()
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

pub fn is_numeric(array: &Bound<PyUntypedArray>) -> bool {
    b"biuf".contains(&array.dtype().kind())
}

macro_rules! numbers {
    ($($type:ty),*) => {
        $(impl Number for $type {
            fn to_f64(self) -> f64 {
                self as f64
            }
        })*

        /// Lends `work` the numbers of a [numeric](is_numeric) array in C's order. Only an array that is laid out
        /// otherwise, or has a rare type, is copied.
        pub fn with_numbers<R>(
            array: &Bound<PyUntypedArray>,
            work: impl FnOnce(&dyn Numbers) -> PyResult<R>,
        ) -> PyResult<R> {
            let flat = flat(array)?;
            $(if let Ok(typed) = flat.cast::<PyArray1<$type>>() {
                return work(&typed.try_readonly()?.as_slice()?);
            })*
            let floats = flat.call_method1("astype", ("float64",))?.cast_into::<PyArray1<f64>>()?;
            work(&floats.try_readonly()?.as_slice()?)
        }
    };
}

numbers!(i64, u8, i8, i32, f64, f32, i16, u16, u32, u64);

fn flat<'py>(array: &Bound<'py, PyUntypedArray>) -> PyResult<Bound<'py, PyAny>> {
    let py = array.py();
    let is_boolean = array.dtype().kind() == b'b';
    let array = if array.is_c_contiguous() && array.is_aligned() {
        array.as_any().clone()
    } else {
        py.import("numpy")?.call_method1("require", (array, py.None(), "CA"))?
    };
    let flat = py.import("numpy")?.call_method1("ravel", (array,))?;
    if is_boolean { flat.call_method1("view", ("uint8",)) } else { Ok(flat) }
}

/// The cells of boards, in a type that holds all of their model's numbers.
pub enum Cells {
    Narrow(Vec<i8>),
    Wide(Vec<i32>),
}

impl Cells {
    /// With room for so many cells.
    pub fn new(numerals: &Numerals, cells: usize) -> Self {
        let range = numerals.range();
        if i8::try_from(*range.start()).and(i8::try_from(*range.end())).is_ok() {
            Self::Narrow(Vec::with_capacity(cells))
        } else {
            Self::Wide(Vec::with_capacity(cells))
        }
    }

    pub fn push(&mut self, numerals: &Numerals, board: &Board) {
        match self {
            Self::Narrow(cells) => numerals.write(board, |number| number as i8, cells),
            Self::Wide(cells) => numerals.write(board, |number| number, cells),
        }
    }

    pub fn into_array<'py>(self, py: Python<'py>, shape: &[usize]) -> PyResult<Bound<'py, PyAny>> {
        // The crate would panic without NumPy, where this raises an `ImportError`.
        py.import("numpy")?;
        let flat = match self {
            Self::Narrow(cells) => PyArray1::from_vec(py, cells).into_any(),
            Self::Wide(cells) => PyArray1::from_vec(py, cells).into_any(),
        };
        flat.call_method1("reshape", (PyTuple::new(py, shape)?,))
    }
}
