//! Reads an exact cover that Python gives as a matrix of 0 and 1.

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use pyo3::types::PyBool;
use xsolve::ExactCover;

use crate::errors::{self, OrRaise};
use crate::{arrays, shutdown, waiting};

pub fn from_matrix(matrix: &Bound<PyAny>, secondary: Option<&Bound<PyAny>>) -> PyResult<ExactCover> {
    let py = matrix.py();
    let _delay = shutdown::delay(py);
    let (width, rows) = nonzero(matrix)?;
    // The limit on items is checked before anything is made for each column.
    ExactCover::try_new(width, 0).or_raise(py)?;
    let (primaries, item_of) = items_of_columns(py, width, secondary)?;
    let mut problem = ExactCover::try_new(primaries, width - primaries).or_raise(py)?;
    for (index, row) in rows.iter().enumerate() {
        if let Some((column, number)) = row.iter().find(|&&(_, number)| number != 1.0) {
            let error = errors::mistake(py, &format!("column {column} holds {number}"), "use only 0 and 1");
            return Err(errors::in_entry(py, error, "matrix", index));
        }
        problem.add_option(row.iter().map(|&(column, _)| item_of[column])).or_raise(py)?;
    }
    Ok(problem)
}

/// The column and the number of each entry that is not 0.
type SparseRow = Vec<(usize, f64)>;

/// A matrix's width, and its rows.
fn nonzero(matrix: &Bound<PyAny>) -> PyResult<(usize, Vec<SparseRow>)> {
    let py = matrix.py();
    if let Some(array) = arrays::of(matrix)?.filter(arrays::is_numeric) {
        let &[height, width] = array.shape() else {
            let cause = format!("the matrix has the shape {}", array.getattr("shape")?);
            return Err(errors::mistake(py, &cause, "give a row for each option and a column for each item"));
        };
        let mut rows = arrays::with_room(height)?;
        arrays::with_numbers(&array, |numbers| {
            (0..height)
                .try_for_each(|row| waiting::listen(py).map(|()| rows.push(numbers.nonzero(row, width))))
        })?;
        return Ok((width, rows));
    }
    let (mut width, mut rows) = (None, Vec::new());
    for (index, row) in matrix.try_iter()?.enumerate() {
        waiting::listen(py)?;
        let row: Vec<f64> = row?.extract().map_err(|error| errors::in_entry(py, error, "matrix", index))?;
        let width = *width.get_or_insert(row.len());
        if row.len() != width {
            let cause = format!("the row has {} columns, but the first has {width}", row.len());
            let error = errors::mistake(py, &cause, "give each row a 0 or a 1 for every item");
            return Err(errors::in_entry(py, error, "matrix", index));
        }
        rows.push(row.into_iter().enumerate().filter(|&(_, number)| number != 0.0).collect());
    }
    Ok((width.unwrap_or_default(), rows))
}

/// How many columns are primary, and each column's item. The library numbers the primary items first.
fn items_of_columns(
    py: Python,
    width: usize,
    secondary: Option<&Bound<PyAny>>,
) -> PyResult<(usize, Vec<usize>)> {
    let mut is_secondary = vec![false; width];
    for column in secondary.map(PyAnyMethods::try_iter).transpose()?.into_iter().flatten() {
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
