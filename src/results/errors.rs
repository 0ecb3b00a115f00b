//! Errors in what users wrote.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::error::InputError;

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
