//! Reads a whole text file, within a limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::InputError;

pub fn read_file(
    path: &Path,
    most_bytes: usize,
    too_long: impl Fn() -> InputError,
) -> Result<String, InputError> {
    let file = path.to_string_lossy();
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most_bytes as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| InputError::io(&file, &error))?;
    if bytes.len() > most_bytes {
        return Err(too_long().in_file(&file));
    }
    String::from_utf8(bytes).map_err(|error| {
        let not_utf8 = InputError::new("the file is not UTF-8 text", "save it as UTF-8").in_file(&file);
        not_utf8.at_offset(&String::from_utf8_lossy(error.as_bytes()), error.utf8_error().valid_up_to())
    })
}
