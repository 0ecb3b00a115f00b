//! The formats that are read, and the choice among them.

use super::codes::{Code, Codes, Tests};
use super::imported::Imported;
use super::pasted::Link;
use super::{fpuzzles, iss, pasted, short, tatham};
use crate::error::{Advice, InputError};
use crate::spec::read::files::{plain, stem};
use crate::spec::read::pieces::Piece;

struct Format {
    /// The name of a puzzle that has neither a title nor a file.
    name: &'static str,
    /// Whether the text is meant as this format, even if it has mistakes. It is false for what may be a file's name.
    recognises: fn(&str) -> bool,
    /// Errors and warnings need no file, but have a line if the format has lines.
    read: fn(&str) -> Result<Imported, InputError>,
}

/// The formats that get the whole text, once it is [`plain`].
const TEXTS: &[Format] = &[
    Format { name: "Sudoku", recognises: fpuzzles::is_json, read: fpuzzles::read_json },
    Format { name: "ISS puzzle", recognises: iss::is_text, read: iss::read },
];

/// The formats of one line. They are recognised by the start of it, since it may have been wrapped.
const CODES: &[Format] = &[
    Format { name: "Sudoku", recognises: fpuzzles::starts, read: fpuzzles::read_link },
    Format { name: "ISS puzzle", recognises: iss::starts, read: iss::read },
    Format { name: "Puzzle", recognises: tatham::starts, read: tatham::read },
    Format { name: "Link", recognises: short::starts, read: short::refuse },
];

const TESTS: Tests = Tests {
    starts: |line| format_of(line, CODES).is_some(),
    stands_out: |word| {
        let has_scheme = Link::parse(word).is_some_and(|link| link.has_scheme);
        has_scheme || fpuzzles::starts(word) || iss::starts(word) || tatham::stands_out(word)
    },
    is_sound: |code| format_of(code, CODES).is_some_and(|format| (format.read)(code).is_ok()),
    is_picture: iss::is_picture,
    is_constraint: iss::is_text,
};

/// A longer text is not taken for a pasted link unless that leads to a puzzle's site. A shortcut's file has two lines.
const LONGEST_NOTE: usize = 3;

/// What a text holds.
enum Content {
    /// A model, or nothing that is known.
    Other,
    Text(&'static Format),
    /// At least one.
    Codes(Codes),
}

fn format_of(text: &str, formats: &'static [Format]) -> Option<&'static Format> {
    formats.iter().find(|format| (format.recognises)(text))
}

/// Whatever has a model's key is YAML, even under a title that looks like another format.
fn content(text: &str) -> Content {
    let is_json = fpuzzles::is_json(text);
    if pasted::has_model_key(text) && !is_json {
        return Content::Other;
    }
    let format = format_of(text, TEXTS);
    // The links in a puzzle's JSON are part of its prose.
    let mut codes = Codes::of(text, &if is_json { Tests { stands_out: |_| false, ..TESTS } } else { TESTS });
    if format.is_none() && codes.found.is_empty() {
        // Above a puzzle, a site's address without a scheme is only a title.
        codes = Codes::of(text, &Tests { stands_out: short::is_on_known_host, ..TESTS });
    }
    let is_aside = |code: &Code| !short::is_on_known_host(&code.text) && !holds_puzzle(&code.text);
    let only_cites =
        !codes.has_bare && text.trim().lines().count() > LONGEST_NOTE && codes.found.iter().all(is_aside);
    // A line of a wrapped link may look like ISS's text.
    match (format, if only_cites { 0 } else { codes.found.len() }) {
        (None, 0) => Content::Other,
        (Some(format), 0) => Content::Text(format),
        (Some(format), 1) if !codes.strays.is_empty() && codes.has_bare => Content::Text(format),
        _ => Content::Codes(codes),
    }
}

fn holds_puzzle(code: &str) -> bool {
    fpuzzles::starts(code) || iss::starts(code) || tatham::starts(code)
}

/// If only words after it spoil the code, the error is about those.
fn read_code(format: &Format, code: &str) -> Result<Imported, InputError> {
    // So HTML and XML write the `&` between a link's parameters.
    let code = code.replace("&amp;", "&");
    (format.read)(&code).map_err(|error| match code.split_once(char::is_whitespace) {
        Some((own, words)) if (format.read)(own).is_ok() => pasted::leftover(words.trim()),
        _ => error,
    })
}

/// Whether the text is in one of the formats.
pub fn is_known(text: &str) -> bool {
    !matches!(content(&plain(text)), Content::Other)
}

/// A piece for each link or game ID, if there are several and nothing else.
pub fn split(piece: Piece) -> Vec<Piece> {
    let own_piece = |code: Code| {
        let lines_before = piece.lines_before + code.lines_before;
        Piece { text: Ok(code.text), lines_before, line: lines_before + 1 }
    };
    match piece.text.as_ref().map(|text| content(&plain(text))) {
        Ok(Content::Codes(Codes { found, strays, .. })) if found.len() > 1 && strays.is_empty() => {
            found.into_iter().map(own_piece).collect()
        }
        _ => vec![piece],
    }
}

/// `None` if the text is in none of the formats. It comes after so many lines of its file, if it has one.
pub fn read(file: Option<&str>, text: &str, lines_before: usize) -> Option<Result<Imported, InputError>> {
    let text = plain(text);
    let (format, imported, line) = match content(&text) {
        Content::Other => return None,
        Content::Text(format) => (format, (format.read)(&text), None),
        Content::Codes(codes) => {
            let code = &codes.found[0];
            let format = format_of(&code.text, CODES)?;
            match codes.leftover() {
                Some(error) => (format, Err(error), None),
                None if codes.found.len() > 1 => {
                    (format, Err(several()), Some(codes.found[1].lines_before + 1))
                }
                None => (format, read_code(format, &code.text), Some(code.lines_before + 1)),
            }
        }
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

fn several() -> InputError {
    let cure = "give one; or put them in a file, which {} take as a collection";
    InputError::advising("there are several puzzles", cure, [Advice::ReadAsCollection])
}
