//! Numbers the items and colours of an exact cover that Python gives as lists of options.

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMapping, PyTuple};
use xsolve::ExactCover;

use crate::errors::{self, OrRaise};
use crate::settings::{Range, at_least};
use crate::{arrays, puzzles, shutdown, waiting};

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
        // A mapping's values would be lost, and may be meant as multiplicities.
        if let Some(odd) =
            values.filter(|values| puzzles::is_text(values) || values.cast::<PyMapping>().is_ok())
        {
            return Err(errors::wrong_type(odd, "the primary and the secondary items must each be a list"));
        }
        for value in values.map(PyAnyMethods::try_iter).transpose()?.into_iter().flatten() {
            waiting::listen(py)?;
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
        // Tables fill up their shorter rows with these. Only NaN differs from itself.
        if value.is_none() || puzzles::is_missing(value)? || value.ne(value)? {
            let cause = format!("{value:?} is a missing value, and cannot be an item or a colour");
            return Err(errors::mistake(value.py(), &cause, "leave it out"));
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
        } else if self.seems_coloured(name)? {
            let cause = format!("the item {name:?} is not listed, and seems to have a colour");
            Err(errors::mistake(
                name.py(),
                &cause,
                "make the option a dict from its items to their colours, or list the item",
            ))
        } else if !self.has_listed_primary {
            self.primary.add(name).map(Item::Primary)
        } else if !self.has_listed_secondary {
            self.secondary.add(name).map(Item::Secondary)
        } else {
            let cause = format!("the item {name:?} is neither primary nor secondary");
            Err(errors::mistake(name.py(), &cause, "add it to one of the lists"))
        }
    }

    /// Whether it is written as Knuth and other packages write a secondary item with its colour.
    fn seems_coloured(&self, name: &Bound<'py, PyAny>) -> PyResult<bool> {
        let Some((item, _)) = name.extract::<&str>().ok().and_then(|name| name.split_once(':')) else {
            return Ok(false);
        };
        let would_be_secondary = self.has_listed_primary && !self.has_listed_secondary;
        Ok(would_be_secondary || self.secondary.0.contains(item)?)
    }

    fn colour(&self, name: &Bound<'py, PyAny>) -> PyResult<u16> {
        let too_many = |_| errors::mistake(name.py(), "past the limit on colours (65,536)", "use fewer");
        self.colours.add(name)?.try_into().map_err(too_many)
    }

    /// An option is a collection of items, or a mapping from items to their colours.
    fn option(&self, option: &Bound<'py, PyAny>) -> PyResult<Vec<(Item, Option<u16>)>> {
        let numbered = |entry: PyResult<Entry<'py>>| {
            let (name, colour) = entry?;
            let item = self.item(&name)?;
            if colour.is_some() && matches!(item, Item::Primary(_)) {
                let cause = format!("the item {name:?} has a colour, but is primary");
                return Err(errors::mistake(name.py(), &cause, "list it under `secondary`, or give it None"));
            }
            Ok((item, colour.map(|colour| self.colour(&colour)).transpose()?))
        };
        if puzzles::is_text(option) {
            return Err(errors::wrong_type(
                option,
                "unless `from_dlx` reads it, an option must be a list of items",
            ));
        }
        // Asking whether something is a mapping is slow, and most options are lists or tuples.
        if !option.is_instance_of::<PyList>() && !option.is_instance_of::<PyTuple>() {
            if let Ok(mapping) = option.cast::<PyMapping>() {
                return mapping.items()?.iter().map(|pair| numbered(pair.extract())).collect();
            }
            // The values of a pandas series may be items, or the colours of its labels.
            if option.hasattr("keys")? {
                let wanted = "an option must be a list or a dict, as from `tolist()` or `to_dict()`";
                return Err(errors::wrong_type(option, wanted));
            }
        }
        option.try_iter()?.map(|item| numbered(item.map(|item| (item, None)))).collect()
    }
}

pub fn from_options(
    options: &Bound<PyAny>,
    primary: Option<&Bound<PyAny>>,
    secondary: Option<&Bound<PyAny>>,
    multiplicities: Option<&Bound<PyAny>>,
) -> PyResult<ExactCover> {
    let py = options.py();
    let _delay = shutdown::delay(py);
    let multiplicities = multiplicities.map(Bound::cast::<PyMapping>).transpose()?;
    check_are_options(options)?;
    let items = Items::new(py, primary, secondary)?;
    let mut numbered = Vec::new();
    for (index, option) in options.try_iter()?.enumerate() {
        waiting::listen(py)?;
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
        if problem.add_coloured_option(plain, coloured).is_err() {
            // The library's cause has the item's number, which the caller has never seen.
            let cure = "list each item once; for rows of 0 and 1, use `ExactCover.from_matrix`";
            let error = errors::mistake(py, "the option repeats an item", cure);
            return Err(errors::in_entry(py, error, "options", index));
        }
    }
    for pair in multiplicities.map(PyMappingMethods::items).transpose()?.into_iter().flatten() {
        let (name, times) = pair.extract()?;
        set_multiplicity(&mut problem, &items, &name, times)?;
    }
    Ok(problem)
}

/// Refuses what can be iterated over, but would then be misread.
fn check_are_options(options: &Bound<PyAny>) -> PyResult<()> {
    let py = options.py();
    if options.is_instance_of::<PyList>() {
        return Ok(());
    }
    if options.cast::<PyMapping>().is_ok() {
        return Err(errors::wrong_type(
            options,
            "the options must be a list, such as `list(named.values())`",
        ));
    }
    if let Some(array) = arrays::of(options)?.filter(|array| arrays::is_numeric(array) && !array.is_empty())
        && py.import("numpy")?.call_method1("isin", (array, (0, 1)))?.call_method0("all")?.is_truthy()?
    {
        return Err(errors::mistake(
            py,
            "the options are a matrix of 0 and 1",
            "use `ExactCover.from_matrix`",
        ));
    }
    if arrays::is_table(options)? {
        return Err(errors::wrong_type(
            options,
            "the options must be a list, such as `table.values.tolist()`",
        ));
    }
    Ok(())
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
