//! Errors in what users wrote, and clashes among their givens.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::named::Named;
use crate::error::InputError;
use crate::oracle::Clash;

/// `kind`, `file`, `line`, `column`, `cause`, `cure` and `advice`.
impl Serialize for InputError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("InputError", 7)?;
        record.serialize_field("kind", &self.kind())?;
        record.serialize_field("file", &self.file())?;
        record.serialize_field("line", &self.line())?;
        record.serialize_field("column", &self.column())?;
        record.serialize_field("cause", self.cause())?;
        record.serialize_field("cure", self.cure())?;
        record.serialize_field("advice", self.advice())?;
        record.end()
    }
}

/// `cells` and `text`.
impl Serialize for Named<'_, Clash> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { model, result: clash } = *self;
        let cells: Vec<String> = clash.cells().iter().map(|&cell| model.cell_name(cell)).collect();
        let mut record = serializer.serialize_struct("Clash", 2)?;
        record.serialize_field("cells", &cells)?;
        record.serialize_field("text", &clash.to_string())?;
        record.end()
    }
}
