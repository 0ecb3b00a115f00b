//! Errors in what users wrote: where, why, and what to do about it.

use std::fmt::{self, Write};

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

/// The most characters of a user's line that an error repeats.
const EXCERPT: usize = 100;

/// Comparing two words takes the product of their lengths, so only this many characters count.
const LONGEST_COMPARED: usize = 64;

/// A line ends in either, or in CR and then LF.
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The broad class of an [`InputError`].
///
/// [`InputError`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file could not be read.
    Io,
    /// The text is not a valid model or puzzle.
    Invalid,
    /// The input is past one of the documented limits.
    Limit,
}

/// A mistake in a model or a puzzle.
///
/// It displays as the file, line and cause, the line itself with a caret, and a cure.
///
/// ```
/// use xsolve::{ErrorKind, Model};
/// let error = Model::from_yaml("mine.yaml", "extends: sudoku\ngropus: [diagonals]").unwrap_err();
/// assert_eq!((error.kind(), error.line()), (ErrorKind::Invalid, Some(2)));
/// assert_eq!(error.summary(), "mine.yaml:2: unknown key `gropus`; did you mean `groups`?");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    cure: String,
    file: Option<String>,
    line: Option<usize>,
    /// The offending line, cut where the caret goes.
    excerpt: Option<(String, String)>,
}

impl InputError {
    pub(crate) fn new(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        let (cause, cure) = (cause.into(), cure.into());
        Self(Box::new(Details {
            kind: ErrorKind::Invalid,
            cause,
            cure,
            file: None,
            line: None,
            excerpt: None,
        }))
    }

    pub(crate) fn limit(name: &str, most: impl fmt::Display, cure: &str) -> Self {
        let mut error = Self::new(format!("past the limit on {name} ({most})"), cure);
        error.0.kind = ErrorKind::Limit;
        error
    }

    pub(crate) fn io(file: &str, error: &std::io::Error) -> Self {
        let mut error = Self::new(format!("cannot be read: {error}"), "check the path and its permissions");
        error.0.kind = ErrorKind::Io;
        error.in_file(file)
    }

    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0.file = Some(file.to_owned());
        self
    }

    pub(crate) fn has_file(&self) -> bool {
        self.0.file.is_some()
    }

    /// Adds to the cause.
    pub(crate) fn and(mut self, more: &str) -> Self {
        self.0.cause = format!("{}, and {more}", self.0.cause);
        self
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Moves the error down by the lines that came before its text in the file.
    pub(crate) fn below(mut self, lines: usize) -> Self {
        self.0.line = self.0.line.map(|line| line + lines);
        self
    }

    /// Points at byte `offset` of the whole file's `text`.
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        let offset = (0..=offset.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let (before, after) = text.split_at(offset);
        let left = before.rsplit(LINE_ENDS).next().unwrap_or_default();
        let right = after.split(LINE_ENDS).next().unwrap_or_default();
        let mut error = self.on_line(1 + before.matches(LINE_ENDS).count() - before.matches("\r\n").count());
        error.0.excerpt = Some((left.to_owned(), right.to_owned()));
        error
    }

    /// Keeps the line's number, but does not show the line.
    pub(crate) fn without_excerpt(mut self) -> Self {
        self.0.excerpt = None;
        self
    }

    /// The broad class of the mistake.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the mistake, from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The file, line, cause and cure on a single line.
    pub fn summary(&self) -> String {
        format!("{}; {}", self.headline(), printable(&self.0.cure))
    }

    fn headline(&self) -> String {
        let mut text = String::new();
        let _ = match (&self.0.file, self.0.line) {
            (Some(file), Some(line)) => write!(text, "{file}:{line}: "),
            (Some(file), None) => write!(text, "{file}: "),
            (None, Some(line)) => write!(text, "line {line}: "),
            (None, None) => Ok(()),
        };
        printable(&(text + &self.0.cause))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        if let (Some((left, right)), Some(line)) = (&self.0.excerpt, self.0.line) {
            let hidden = left.chars().count().saturating_sub(EXCERPT);
            let left = printable(&left.chars().skip(hidden).collect::<String>());
            let right = printable(&right.chars().take(EXCERPT).collect::<String>());
            writeln!(f, "{line:>5} | {left}{right}")?;
            writeln!(f, "{:>5} | {}^", "", " ".repeat(left.width()))?;
        }
        write!(f, "help: {}", printable(&self.0.cure))
    }
}

impl std::error::Error for InputError {}

/// Whether a terminal would act on `c` instead of showing it.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with control characters spelled out, so that it stays text in a terminal, and with the two that no YAML
/// or XML file may hold.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) || matches!(c, '\u{fffe}' | '\u{ffff}') {
            shown.extend(c.escape_default())
        } else {
            shown.push(c)
        }
    }
    shown
}

/// Printable, and with single spaces for any white space.
pub(crate) fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// A user's word in backticks, cut short if it is long.
pub(crate) fn quote(word: &str) -> String {
    match word.char_indices().nth(40) {
        Some((cut, _)) => format!("`{}…`", &word[..cut]),
        None => format!("`{word}`"),
    }
}

/// The known word that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Letter case and variant forms, such as the full-width `ｒ`, make no difference.
    let folded = |word: &str| word.nfkc().take(LONGEST_COMPARED).collect::<String>().to_lowercase();
    let word = folded(word);
    let distance = |other: &str| {
        let other = folded(other);
        let abbreviated = word.len() >= 3 && other.starts_with(&word);
        if abbreviated { 1 } else { strsim::osa_distance(&word, &other) }
    };
    let tolerance = (word.chars().count() + 1) / 3;
    let scored = known.into_iter().map(|other| (distance(other), other));
    scored.filter(|&(far, _)| far <= tolerance).min_by_key(|&(far, _)| far).map(|(_, other)| other)
}

/// A cure for an unknown `word`: the nearest known one, or else the choices.
pub(crate) fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 40;
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(word, known.iter().copied()) {
        Some(other) => format!("did you mean `{other}`?"),
        None if known.len() > LISTED => format!("use one of {}, …", known[..LISTED].join(", ")),
        None => format!("use one of {}", known.join(", ")),
    }
}

/// The value that a table has under `name`, which is the user's word for some `noun`.
pub(crate) fn choose<T: Copy>(noun: &str, name: &str, table: &[(&str, T)]) -> Result<T, InputError> {
    let unknown = || {
        InputError::new(
            format!("unknown {noun} {}", quote(name)),
            suggest(name, table.iter().map(|entry| entry.0)),
        )
    };
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1).ok_or_else(unknown)
}
