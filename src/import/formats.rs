//! The formats that are read, and the choice among them.

use std::path::Path;

use super::imported::Imported;
use super::pasted::{self, Code};
use super::{fpuzzles, iss, short, tatham};
use crate::error::{Advice, InputError};
use crate::gzip;
use crate::spec::read::pieces::Piece;

struct Format {
    /// The name of a puzzle that has neither a title nor a file.
    name: &'static str,
    /// Whether the text is meant as this format, even if it has mistakes. It is false for what may be a file's name.
    recognises: fn(&str) -> bool,
    /// Errors and warnings need no file, but have a line if the format has lines.
    read: fn(&str) -> Result<Imported, InputError>,
}

/// The formats that get the whole text, without a byte order mark and with LF at the end of its lines.
const TEXTS: &[Format] = &[
    Format { name: "ISS puzzle", recognises: iss::is_iss, read: iss::read },
    Format { name: "Sudoku", recognises: fpuzzles::is_json, read: fpuzzles::read_json },
];

/// The formats of one line. They are recognised by the start of it, since it may have been wrapped.
const CODES: &[Format] = &[
    Format { name: "Sudoku", recognises: fpuzzles::starts, read: fpuzzles::read_link },
    Format { name: "Puzzle", recognises: tatham::starts, read: tatham::read },
    Format { name: "ISS puzzle", recognises: iss::is_iss, read: iss::read },
    Format { name: "Link", recognises: short::starts, read: short::refuse },
];

fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

fn format_of(text: &str, formats: &'static [Format]) -> Option<&'static Format> {
    formats.iter().find(|format| (format.recognises)(text))
}

/// Of the formats that have both, only the links are codes.
fn codes(text: &str) -> Vec<Code> {
    let starts = |line: &str| {
        format_of(line, CODES).is_some() && (format_of(line, TEXTS).is_none() || short::starts(line))
    };
    pasted::codes(text, starts)
}

/// Whether the text is in one of the formats.
pub fn is_known(text: &str) -> bool {
    let text = plain(text);
    format_of(&text, TEXTS).is_some() || !codes(&text).is_empty()
}

/// A piece for each link or game ID, if there are several.
pub fn split(piece: Piece) -> Vec<Piece> {
    let codes = piece.text.as_ref().map(|text| codes(&plain(text))).unwrap_or_default();
    let own_piece = |code: Code| {
        let lines_before = piece.lines_before + code.lines_before;
        Piece { text: Ok(code.text), lines_before, line: lines_before + 1 }
    };
    if codes.len() > 1 { codes.into_iter().map(own_piece).collect() } else { vec![piece] }
}

/// `None` if the text is in none of the formats. It comes after so many lines of its file, if it has one.
pub fn read(file: Option<&str>, text: &str, lines_before: usize) -> Option<Result<Imported, InputError>> {
    let text = plain(text);
    let (format, imported, line) = match (format_of(&text, TEXTS), codes(&text).as_slice()) {
        (_, [_, _, ..]) => {
            let cure = "give one; or put them in a file, which {} take as a collection";
            return Some(Err(InputError::advising(
                "there are several puzzles",
                cure,
                [Advice::ReadAsCollection],
            )));
        }
        (Some(format), _) => (format, (format.read)(&text), None),
        (None, [code]) => {
            let format = format_of(&code.text, CODES)?;
            (format, (format.read)(&code.text), Some(code.lines_before + 1))
        }
        (None, []) => return None,
    };
    let place = |error: InputError| match file {
        Some(file) => line.into_iter().fold(error, InputError::on_line).below(lines_before).in_file(file),
        None => error,
    };
    Some(imported.map_err(place).map(|Imported { mut spec, warnings }| {
        if spec.name.trim().is_empty() {
            spec.name = file.and_then(stem).unwrap_or(format.name).to_owned();
        }
        Imported { spec, warnings: warnings.into_iter().map(place).collect() }
    }))
}

fn stem(file: &str) -> Option<&str> {
    Path::new(gzip::unpacked_name(file)).file_stem()?.to_str()
}
