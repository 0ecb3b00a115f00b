//! Turns files into text, and full-width characters into plain ones.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::InputError;
use crate::gzip::{self, Unpacked};

/// The other ways in which files come packed, each with the bytes that it starts with.
const ARCHIVES: [(&str, &[u8]); 4] =
    [("ZIP", b"PK\x03\x04"), ("bzip2", b"BZh"), ("xz", b"\xfd7zXZ"), ("zstd", b"\x28\xb5\x2f\xfd")];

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

/// The text of a file, unpacked if it is gzipped.
pub type TextFile = Decoded<Unpacked<File>>;

pub fn open(path: &Path) -> Result<TextFile, InputError> {
    let file = File::open(path).and_then(Unpacked::new);
    file.map(decoded).map_err(|error| InputError::io(&path.to_string_lossy(), &error))
}

/// For a failure to read a [`TextFile`]. One that is not the system's comes from unpacking.
pub fn unreadable(file: &str, failure: &io::Error) -> InputError {
    match failure.raw_os_error() {
        Some(_) => InputError::io(file, failure),
        None => gzip::damaged(failure).in_file(file),
    }
}

/// The limit is on the text, once it is unpacked.
pub fn read_file(
    path: &Path,
    most_bytes: usize,
    too_long: impl Fn() -> InputError,
) -> Result<String, InputError> {
    let file = path.to_string_lossy();
    // UTF-16 may shrink to half.
    if path.metadata().is_ok_and(|found| found.len() / 2 > most_bytes as u64) {
        return Err(too_long().in_file(&file));
    }
    read(&file, File::open(path).map_err(|error| InputError::io(&file, &error))?, most_bytes, too_long)
}

/// The same for the bytes of a file of that name.
pub fn read(
    file: &str,
    source: impl Read,
    most_bytes: usize,
    too_long: impl Fn() -> InputError,
) -> Result<String, InputError> {
    let mut bytes = Vec::new();
    let unpacked = Unpacked::new(source).map_err(|error| InputError::io(file, &error))?;
    let read = decoded(unpacked).take(most_bytes as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| unreadable(file, &error))?;
    if bytes.len() > most_bytes {
        return Err(too_long().in_file(file));
    }
    into_text(bytes).map_err(|error| error.in_file(file))
}

/// Takes UTF-8 that has no zero byte.
pub fn into_text(bytes: Vec<u8>) -> Result<String, InputError> {
    let text = String::from_utf8(bytes)
        .map_err(|error| not_text_at(error.as_bytes(), error.utf8_error().valid_up_to()))?;
    match text.find('\0') {
        Some(offset) => Err(not_text_at(text.as_bytes(), offset)),
        None => Ok(text),
    }
}

/// The line is shown if the file is text in another encoding, and not if it is binary.
fn not_text_at(bytes: &[u8], offset: usize) -> InputError {
    if let Some((format, _)) = ARCHIVES.iter().find(|(_, start)| bytes.starts_with(start)) {
        let cause = format!("the file is packed with {format}");
        return InputError::new(cause, "unpack it; only plain and gzipped text is read");
    }
    let is_binary = bytes.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    let error = not_text().at_offset(&String::from_utf8_lossy(bytes), offset);
    if is_binary { error.without_excerpt() } else { error }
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

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Where a slice of `text` starts.
pub fn offset_in(text: &str, slice: &str) -> usize {
    slice.as_ptr().addr() - text.as_ptr().addr()
}
