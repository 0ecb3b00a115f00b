//! Turns files into text, and full-width characters into plain ones.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::InputError;

pub type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// UTF-16 with a byte order mark comes out as UTF-8, and anything else as it is. The mark is dropped.
pub fn decoded<R: Read>(source: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// As [`decoded`], but bytes that are not text come out as U+FFFD. One read gives up to `chunk` bytes.
pub fn decoded_lossily<R: Read>(source: R, chunk: usize) -> Decoded<R> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).strip_bom(true);
    builder.build_with_buffer(source, vec![0; chunk]).expect("a chunk holds a character")
}

pub fn not_text() -> InputError {
    InputError::new(
        "the file is not UTF-8 text",
        "save it as plain text in UTF-8, or in UTF-16 with a byte order mark",
    )
}

pub fn read_file(
    path: &Path,
    most_bytes: usize,
    too_long: impl Fn() -> InputError,
) -> Result<String, InputError> {
    let (file, mut bytes) = (path.to_string_lossy(), Vec::new());
    // UTF-16 may shrink to half.
    if path.metadata().is_ok_and(|found| found.len() / 2 > most_bytes as u64) {
        return Err(too_long().in_file(&file));
    }
    let read =
        File::open(path).and_then(|file| decoded(file).take(most_bytes as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| InputError::io(&file, &error))?;
    if bytes.len() > most_bytes {
        return Err(too_long().in_file(&file));
    } else if bytes.contains(&0) {
        return Err(not_text().in_file(&file));
    }
    String::from_utf8(bytes).map_err(|error| {
        not_text()
            .in_file(&file)
            .at_offset(&String::from_utf8_lossy(error.as_bytes()), error.utf8_error().valid_up_to())
    })
}

/// For what the format gives a meaning to, such as a number: `９` as `9`.
pub fn narrow(text: &str) -> Cow<'_, str> {
    use unicode_normalization::UnicodeNormalization;
    let is_wide = |c: char| ('\u{ff01}'..='\u{ff5e}').contains(&c);
    if text.contains(is_wide) && text.chars().all(|c| c.is_ascii() || is_wide(c)) {
        text.nfkc().collect()
    } else {
        text.into()
    }
}
