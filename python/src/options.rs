//! Numbers the items and colours of an exact cover that Python gives as lists of options or as a matrix.

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMapping};
use xsolve::ExactCover;

use crate::arrays;
use crate::errors::{self, OrRaise};
use crate::settings::{Range, at_least};

/// An item, and its colour unless that is None.
type Entry<'py> = (Bound<'py, PyAny>, Option<Bound<'py, PyAny>>);

/// Gives Python's values the numbers from 0, in the order in which they are first seen.
struct Numbering<'py>(Bound<'py, PyDict>);

impl<'py> Numbering<'py> {
    fn new(py: Python<'py>) -> Self {
        Self(PyDict::new(py))
    }

    fn of(py: Python<'py>, values: Option<&Bound<'py, PyAny>>) -> PyResult<Self> {
        let numbering = Self::new(py);
        for value in values.map(PyAnyMethods::try_iter).transpose()?.into_iter().flatten() {
            numbering.add(&value?)?;
        }
        Ok(numbering)
    }

    fn find(&self, value: &Bound<'py, PyAny>) -> PyResult<Option<usize>> {
        self.0.get_item(value)?.map(|number| number.extract()).transpose()
    }

    fn add(&self, value: &Bound<'py, PyAny>) -> PyResult<usize> {
        if let Some(number) = self.find(value)? {
            return Ok(number);
        }
        self.0.set_item(value, self.len())?;
        Ok(self.len() - 1)
    }

    fn len(&self) -> usize {
        self.0.len()
    }
}

/// An item by its number among those of its class. The library's numbers are known once all items have been seen.
#[derive(Clone, Copy)]
enum Item {
    Primary(usize),
    Secondary(usize),
}

struct Items<'py> {
    primary: Numbering<'py>,
    secondary: Numbering<'py>,
    has_listed_primary: bool,
    has_listed_secondary: bool,
    colours: Numbering<'py>,
}

impl<'py> Items<'py> {
    fn new(
        py: Python<'py>,
        primary: Option<&Bound<'py, PyAny>>,
        secondary: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let items = Self {
            primary: Numbering::of(py, primary)?,
            secondary: Numbering::of(py, secondary)?,
            has_listed_primary: primary.is_some(),
            has_listed_secondary: secondary.is_some(),
            colours: Numbering::new(py),
        };
        for item in items.secondary.0.keys() {
            if items.primary.find(&item)?.is_some() {
                let cause = format!("the item {item:?} is both primary and secondary");
                return Err(errors::mistake(py, &cause, "list it only once"));
            }
        }
        Ok(items)
    }

    /// An item that is not listed is of the class that has no list, or primary if neither has.
    fn item(&self, name: &Bound<'py, PyAny>) -> PyResult<Item> {
        if let Some(number) = self.primary.find(name)? {
            Ok(Item::Primary(number))
        } else if let Some(number) = self.secondary.find(name)? {
            Ok(Item::Secondary(number))
        } else if !self.has_listed_primary {
            self.primary.add(name).map(Item::Primary)
        } else if !self.has_listed_secondary {
            self.secondary.add(name).map(Item::Secondary)
        } else {
            let cause = format!("the item {name:?} is neither primary nor secondary");
            Err(errors::mistake(name.py(), &cause, "add it to one of the lists"))
        }
    }

    fn colour(&self, name: &Bound<'py, PyAny>) -> PyResult<u16> {
        let too_many = |_| errors::mistake(name.py(), "past the limit on colours (65,536)", "use fewer");
        self.colours.add(name)?.try_into().map_err(too_many)
    }

    /// An option is a collection of items, or a mapping from items to their colours.
    fn option(&self, option: &Bound<'py, PyAny>) -> PyResult<Vec<(Item, Option<u16>)>> {
        let numbered = |entry: PyResult<Entry<'py>>| {
            let (item, colour) = entry?;
            Ok((self.item(&item)?, colour.map(|colour| self.colour(&colour)).transpose()?))
        };
        // Asking whether something is a mapping is slow, and most options are lists.
        if !option.is_instance_of::<PyList>()
            && let Ok(mapping) = option.cast::<PyMapping>()
        {
            return mapping.items()?.iter().map(|pair| numbered(pair.extract())).collect();
        }
        option.try_iter()?.map(|item| numbered(item.map(|item| (item, None)))).collect()
    }
}

pub fn from_options(
    options: &Bound<PyAny>,
    primary: Option<&Bound<PyAny>>,
    secondary: Option<&Bound<PyAny>>,
    multiplicities: Option<&Bound<PyMapping>>,
) -> PyResult<ExactCover> {
    let py = options.py();
    let items = Items::new(py, primary, secondary)?;
    let mut numbered = Vec::new();
    for (index, option) in options.try_iter()?.enumerate() {
        py.check_signals()?;
        numbered.push(items.option(&option?).map_err(|error| errors::in_entry(py, error, "options", index))?);
    }

    let primaries = items.primary.len();
    let mut problem = ExactCover::try_new(primaries, items.secondary.len()).or_raise(py)?;
    let number = |item| match item {
        Item::Primary(number) => number,
        Item::Secondary(number) => primaries + number,
    };
    for (index, option) in numbered.iter().enumerate() {
        let plain = option.iter().filter(|(_, colour)| colour.is_none()).map(|&(item, _)| number(item));
        let coloured = option.iter().filter_map(|&(item, colour)| Some((number(item), colour?)));
        if let Err(error) = problem.add_coloured_option(plain, coloured) {
            // The library's cause has the item's number, which the caller has never seen.
            let cause = "the option repeats an item, or colours a primary one";
            return Err(errors::in_entry(py, errors::mistake(py, cause, error.cure()), "options", index));
        }
    }
    for pair in multiplicities.map(PyMappingMethods::items).transpose()?.into_iter().flatten() {
        let (name, times) = pair.extract()?;
        set_multiplicity(&mut problem, &items, &name, times)?;
    }
    Ok(problem)
}

fn set_multiplicity(
    problem: &mut ExactCover,
    items: &Items,
    name: &Bound<PyAny>,
    times: Range,
) -> PyResult<()> {
    let py = name.py();
    let Some(item) = items.primary.find(name)? else {
        let cause = format!("{name:?} has a multiplicity, but is no primary item");
        return Err(errors::mistake(py, &cause, "use it in an option, or list it under `primary`"));
    };
    let [least, most] = match times {
        Range::Exactly(times) => [times; 2],
        Range::Between(bounds) => bounds,
    };
    // No problem has so many options that a greater bound would mean anything else.
    let bound =
        |times| at_least(py, "multiplicities", 0, times).map(|times| times.try_into().unwrap_or(u32::MAX));
    problem.set_multiplicity(item, bound(least)?..=bound(most)?).map_err(|error| {
        errors::mistake(py, &format!("{name:?} cannot be used from {least} to {most} times"), error.cure())
    })
}

pub fn from_matrix(matrix: &Bound<PyAny>, secondary: Option<&Bound<PyAny>>) -> PyResult<ExactCover> {
    let py = matrix.py();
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
        let rows = arrays::with_numbers(&array, |numbers| {
            Ok(py.detach(|| (0..height).map(|row| numbers.nonzero(row, width)).collect()))
        });
        return Ok((width, rows?));
    }
    let (mut width, mut rows) = (None, Vec::new());
    for (index, row) in matrix.try_iter()?.enumerate() {
        py.check_signals()?;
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
        let column: i64 = column?.extract()?;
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
