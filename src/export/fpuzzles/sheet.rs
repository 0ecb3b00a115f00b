//! The JSON of a puzzle, as it is filled in.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use crate::import::cells::Position;
use crate::import::fpuzzles::geometry::Spot;

#[derive(Serialize)]
pub struct Sheet {
    /// It comes first, since some programs know a puzzle by how it starts.
    size: usize,
    #[serde(flatten)]
    keys: BTreeMap<&'static str, Value>,
    #[serde(flatten)]
    lists: BTreeMap<&'static str, Vec<Value>>,
}

impl Sheet {
    pub fn new(size: usize) -> Self {
        Self { size, keys: BTreeMap::new(), lists: BTreeMap::new() }
    }

    pub fn set(&mut self, key: &'static str, value: impl Into<Value>) {
        self.keys.insert(key, value.into());
    }

    pub fn list(&self, key: &str) -> &[Value] {
        self.lists.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn list_mut(&mut self, key: &str) -> &mut [Value] {
        self.lists.get_mut(key).map_or(&mut [], Vec::as_mut_slice)
    }

    pub fn remove(&mut self, key: &str, is_unwanted: impl Fn(&Value) -> bool) {
        self.lists.get_mut(key).into_iter().for_each(|list| list.retain(|entry| !is_unwanted(entry)));
    }

    /// Adds to a key's list.
    pub fn push(&mut self, key: &'static str, entry: impl Into<Value>) {
        self.lists.entry(key).or_default().push(entry.into());
    }
}

pub fn spot((row, column): Spot) -> String {
    format!("R{row}C{column}")
}

pub fn cell((row, column): Position) -> String {
    spot((row + 1, column + 1))
}

pub fn cells(positions: &[Position]) -> Vec<String> {
    positions.iter().copied().map(cell).collect()
}
