//! Reads an exact cover that Python gives as a matrix of 0 and 1.

use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyMapping};
use xsolve::ExactCover;

use crate::arrays::{self, Numbers};
use crate::errors::{self, OrRaise};
use crate::{shutdown, waiting};

/// As many as the entries that the library takes from a file.
const MOST_ROWS: usize = 50_000_000;

pub fn from_matrix(matrix: &Bound<PyAny>, secondary: Option<&Bound<PyAny>>) -> PyResult<ExactCover> {
    let _delay = shutdown::delay(matrix.py());
    match arrays::of(matrix)? {
        Some(array) if arrays::is_numeric(&array) => from_array(&array, secondary),
        Some(array) => from_lists(&array.call_method0("tolist")?, secondary),
        None if matrix.cast::<PyMapping>().is_ok() => {
            Err(errors::wrong_type(matrix, "the matrix must be an array or a list of rows"))
        }
        None => from_lists(matrix, secondary),
    }
}

fn from_array(array: &Bound<PyUntypedArray>, secondary: Option<&Bound<PyAny>>) -> PyResult<ExactCover> {
    let py = array.py();
    let &[height, width] = array.shape() else {
        let cause = format!("the matrix has the shape {}", array.getattr("shape")?);
        return Err(errors::mistake(py, &cause, "give a row for each option and a column for each item"));
    };
    // Rows without columns take no memory in NumPy, so there may be any number of them.
    if height > MOST_ROWS {
        return Err(errors::mistake(
            py,
            "past the limit on a matrix's rows (50 million)",
            "split the problem",
        ));
    }
    let mut rows = Rows::new(py, width, secondary)?;
    arrays::with_numbers(array, |numbers| {
        (0..height).try_for_each(|row| rows.add(py, |nonzero| numbers.nonzero(row, width, nonzero)))
    })?;
    Ok(rows.problem)
}

fn from_lists(lists: &Bound<PyAny>, secondary: Option<&Bound<PyAny>>) -> PyResult<ExactCover> {
    let py = lists.py();
    let read = |(index, list): (usize, PyResult<Bound<PyAny>>)| {
        let list = list?;
        list.extract::<Vec<f64>>().map_err(|error| {
            let error =
                errors::noted(py, error, "help: give each row as a list of the numbers 0 and 1".to_owned());
            errors::in_entry(py, error, "matrix", index)
        })
    };
    let mut lists = lists.try_iter()?.enumerate().map(read);
    let first = lists.next().transpose()?;
    let width = first.as_ref().map_or(0, Vec::len);
    let mut rows = Rows::new(py, width, secondary)?;
    for list in first.map(Ok).into_iter().chain(lists) {
        let list = list?;
        if list.len() != width {
            let cause = format!("the row has {} columns, but the first has {width}", list.len());
            return Err(rows.mistake(py, &cause, "give each row a 0 or a 1 for every item"));
        }
        rows.add(py, |nonzero| list.as_slice().nonzero(0, width, nonzero))?;
    }
    Ok(rows.problem)
}

/// The rows that have been read, as the options of a problem.
struct Rows {
    problem: ExactCover,
    item_of: Vec<usize>,
    /// The column and the number of each entry of the latest row that is not 0.
    nonzero: Vec<(usize, f64)>,
}

impl Rows {
    fn new(py: Python, width: usize, secondary: Option<&Bound<PyAny>>) -> PyResult<Self> {
        // The limit on items is checked before anything is made for each column.
        let all_primary = ExactCover::try_new(width, 0).or_raise(py)?;
        let Some(secondary) = secondary else {
            return Ok(Self { problem: all_primary, item_of: (0..width).collect(), nonzero: Vec::new() });
        };
        let (primaries, item_of) = items_of_columns(width, secondary)?;
        Ok(Self { problem: ExactCover::new(primaries, width - primaries), item_of, nonzero: Vec::new() })
    }

    /// `read` gives the next row's entries that are not 0.
    fn add(&mut self, py: Python, read: impl FnOnce(&mut Vec<(usize, f64)>)) -> PyResult<()> {
        waiting::listen(py)?;
        self.nonzero.clear();
        read(&mut self.nonzero);
        if let Some((column, number)) = self.nonzero.iter().find(|&&(_, number)| number != 1.0) {
            return Err(self.mistake(py, &format!("column {column} holds {number}"), "use only 0 and 1"));
        }
        let items = self.nonzero.iter().map(|&(column, _)| self.item_of[column]);
        self.problem.add_option(items).or_raise(py)?;
        Ok(())
    }

    /// A mistake in the next row.
    fn mistake(&self, py: Python, cause: &str, cure: &str) -> PyErr {
        errors::in_entry(py, errors::mistake(py, cause, cure), "matrix", self.problem.option_count())
    }
}

/// How many columns are primary, and each column's item. The library numbers the primary items first.
fn items_of_columns(width: usize, secondary: &Bound<PyAny>) -> PyResult<(usize, Vec<usize>)> {
    let py = secondary.py();
    let mut is_secondary = vec![false; width];
    for column in secondary.try_iter()? {
        waiting::listen(py)?;
        let column = column?;
        if column.is_instance_of::<PyBool>() {
            return Err(errors::wrong_type(&column, "a secondary column must be given by its place"));
        }
        let column: i64 = column.extract()?;
        let Some(mark) = usize::try_from(column).ok().and_then(|column| is_secondary.get_mut(column)) else {
            let cause = format!("the matrix has no column {column} among its {width}");
            return Err(errors::mistake(py, &cause, "list the secondary columns by their places from 0"));
        };
        *mark = true;
    }
    let primaries = is_secondary.iter().filter(|&&is_secondary| !is_secondary).count();
    let (mut primary, mut secondary) = (0.., primaries..);
    let items = is_secondary
        .iter()
        .filter_map(|&is_secondary| if is_secondary { secondary.next() } else { primary.next() });
    Ok((primaries, items.collect()))
}
