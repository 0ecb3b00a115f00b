//! The formats that are read, and the choice among them.

use std::path::Path;

use super::imported::Imported;
use super::iss;
use crate::error::InputError;
use crate::gzip;

/// Both functions get the whole text, with its byte order mark dropped and LF at the end of its lines.
struct Format {
    /// The name of a puzzle that has neither a title nor a file.
    name: &'static str,
    /// Whether the text is meant as this format, even if it has mistakes. It is false for what may be a file's name.
    recognises: fn(&str) -> bool,
    /// Errors and warnings need no file, but have a line if the format has lines.
    read: fn(&str) -> Result<Imported, InputError>,
}

/// The first that recognises a text reads it.
const FORMATS: &[Format] = &[Format { name: "ISS puzzle", recognises: iss::is_iss, read: iss::read }];

fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

fn format_of(text: &str) -> Option<&'static Format> {
    FORMATS.iter().find(|format| (format.recognises)(text))
}

/// Whether the text is in one of the formats.
pub fn is_known(text: &str) -> bool {
    format_of(&plain(text)).is_some()
}

/// `None` if the text is in none of the formats. It comes after so many lines of its file, if it has one.
pub fn read(file: Option<&str>, text: &str, lines_before: usize) -> Option<Result<Imported, InputError>> {
    let text = plain(text);
    let format = format_of(&text)?;
    let place = |error: InputError| match file {
        Some(file) => error.below(lines_before).in_file(file),
        None => error,
    };
    Some((format.read)(&text).map_err(place).map(|Imported { mut spec, warnings }| {
        if spec.name.trim().is_empty() {
            spec.name = file.and_then(stem).unwrap_or(format.name).to_owned();
        }
        Imported { spec, warnings: warnings.into_iter().map(place).collect() }
    }))
}

fn stem(file: &str) -> Option<&str> {
    Path::new(gzip::unpacked_name(file)).file_stem()?.to_str()
}
