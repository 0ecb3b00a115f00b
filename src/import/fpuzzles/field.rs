//! A value of a puzzle's JSON, which knows its way from the top so that errors can name it.

use serde_json::Value;

use super::geometry::{Spot, inside};
use crate::error::{InputError, quote};
use crate::import::cells::Position;

#[derive(Clone, Copy)]
pub struct Field<'j> {
    pub value: &'j Value,
    /// The key at the top, and the place in its list.
    key: &'j str,
    entry: Option<usize>,
    /// The key nearest to it, if that is another.
    inner: Option<&'j str>,
}

impl<'j> Field<'j> {
    pub fn top(key: &'j str, value: &'j Value) -> Self {
        Self { value, key, entry: None, inner: None }
    }

    pub fn key(self) -> &'j str {
        self.key
    }

    /// It is null if it is missing.
    pub fn get(self, key: &'j str) -> Self {
        Self { value: &self.value[key], inner: Some(key), ..self }
    }

    /// Such as ``the `value` in entry 2 of `killercage` ``.
    pub fn name(self) -> String {
        let inner = self.inner.map(|inner| format!("the {} in ", quote(inner)));
        let entry = self.entry.map(|entry| format!("entry {} of ", entry + 1));
        inner.into_iter().chain(entry).chain([quote(self.key)]).collect()
    }

    pub fn fault(self, fault: &str) -> InputError {
        InputError::new(
            format!("{} {fault}", self.name()),
            "correct it, or set the puzzle in f-puzzles again",
        )
    }

    pub fn is_not(self, wanted: &str) -> InputError {
        let found = self.value.as_str().map_or_else(|| self.value.to_string(), str::to_owned);
        match self.value {
            Value::Null => self.fault(&format!("is missing, but must be {wanted}")),
            _ => self.fault(&format!("has {}, which is not {wanted}", quote(&found))),
        }
    }

    /// Whether it says nothing.
    pub fn is_blank(self) -> bool {
        match self.value {
            Value::Null | Value::Bool(false) => true,
            Value::String(text) => text.trim().is_empty(),
            Value::Array(items) => items.is_empty(),
            _ => false,
        }
    }

    pub fn is_set(self) -> Result<bool, InputError> {
        self.value.as_bool().or(self.is_blank().then_some(false)).ok_or_else(|| self.is_not("true or false"))
    }

    /// It is empty for anything but a string.
    pub fn text(self) -> &'j str {
        self.value.as_str().unwrap_or_default().trim()
    }

    pub fn list(self) -> Result<Vec<Self>, InputError> {
        let items = match self.value {
            Value::Array(items) => items.as_slice(),
            _ if self.is_blank() => &[],
            _ => return Err(self.is_not("a list")),
        };
        let item = |(place, value)| Self { value, entry: self.entry.or(Some(place)), ..self };
        Ok(items.iter().enumerate().map(item).collect())
    }

    /// Numbers come as strings too. It is `None` if it is blank.
    pub fn number(self) -> Result<Option<i64>, InputError> {
        // A script may have written `4.0`.
        let whole =
            self.value.as_f64().map(|number| number as i64).filter(|&whole| *self.value == whole as f64);
        let number = self.value.as_i64().or(whole).or_else(|| self.text().parse().ok());
        if number.is_some() || self.is_blank() { Ok(number) } else { Err(self.is_not("a whole number")) }
    }

    /// One of so many digits from the lowest on.
    pub fn digit(self, lowest: i64, size: usize) -> Result<i64, InputError> {
        let highest = lowest + size as i64 - 1;
        let digit = self.number()?.filter(|digit| (lowest..=highest).contains(digit));
        digit.ok_or_else(|| self.is_not(&format!("a digit from {lowest} to {highest}")))
    }

    pub fn spot(self) -> Option<Spot> {
        let (row, column) = self.text().strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some((row.parse().ok()?, column.parse().ok()?))
    }

    pub fn cell(self, size: usize) -> Result<Position, InputError> {
        self.spot().and_then(|spot| inside(spot, size)).ok_or_else(|| self.is_not("a cell of the grid"))
    }

    /// There is at least one.
    pub fn cells(self, size: usize) -> Result<Vec<Position>, InputError> {
        if self.is_blank() {
            return Err(self.is_not("a list of cells"));
        }
        self.list()?.into_iter().map(|cell| cell.cell(size)).collect()
    }
}
