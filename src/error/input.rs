//! A mistake, its place and its cure.

use std::fmt::{self, Write};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::advice::Advice;
use super::words::{printable, quote, suggest};

/// The most characters of a user's line that an error repeats.
const EXCERPT: usize = 100;

/// A line ends in either, or in CR and then LF.
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Where the wording of a cure leaves room for a piece of advice.
const GAP: &str = "{}";

/// The broad class of an [`InputError`].
///
/// [`InputError`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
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
/// assert_eq!(error.kind(), ErrorKind::Invalid);
/// assert_eq!((error.file(), error.line(), error.column()), (Some("mine.yaml"), Some(2), Some(1)));
/// assert_eq!((error.cause(), error.cure()), ("unknown key `gropus`", "did you mean `groups`?"));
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
    /// The cure with a gap for each piece of advice, if it has any.
    wording: Option<String>,
    advice: Vec<Advice>,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    /// The word at fault and how many of its characters are sound, until its line is at hand.
    culprit: Option<(String, usize)>,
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
            wording: None,
            advice: Vec::new(),
            file: None,
            line: None,
            column: None,
            culprit: None,
            excerpt: None,
        }))
    }

    /// An error whose cure names settings. The `wording` has a `{}` for each, and so holds no text of the user's.
    pub(crate) fn advising(
        cause: impl Into<String>,
        wording: impl Into<String>,
        advice: impl Into<Vec<Advice>>,
    ) -> Self {
        let (wording, advice) = (wording.into(), advice.into());
        debug_assert_eq!(wording.matches(GAP).count(), advice.len(), "{wording}");
        let mut error = Self::new(cause, "");
        error.0.wording = Some(wording);
        error.0.advice = advice;
        error.reword(Advice::to_string)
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

    /// Names the part of a spec that is at fault, unless the error has a place in a file.
    pub(crate) fn in_part(mut self, part: &str) -> Self {
        if !self.has_file() {
            self.0.cause = format!("{part}: {}", self.0.cause);
        }
        self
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

    /// Blames the character of `word` that follows the first `sound` ones.
    pub(crate) fn in_word(mut self, word: &str, sound: usize) -> Self {
        self.0.culprit = Some((word.to_owned(), sound));
        self
    }

    /// Sets the column, if a word was blamed and `characters_before` finds it on its line.
    pub(crate) fn locate(&mut self, characters_before: impl FnOnce(&str) -> Option<usize>) {
        if let Some((word, sound)) = self.0.culprit.take() {
            self.0.column = characters_before(&word).map(|before| before + sound + 1);
        }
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
        let line = 1 + before.matches(LINE_ENDS).count() - before.matches("\r\n").count();
        let mut error = self.on_line(line);
        error.0.column = Some(1 + left.chars().count());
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

    /// The file of the mistake, by the name that its reader was given, if it has one.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line of the mistake, from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The place of the mistake on its line, in characters from 1. A mistake of a whole line or board has none.
    ///
    /// ```
    /// let error = xsolve::Model::bundled("sudoku4")?.parse_board("12..\n34..\n2 1 q .\n....").unwrap_err();
    /// assert_eq!((error.line(), error.column()), (Some(3), Some(5)));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// What is wrong. It may repeat the input, control characters included; [`summary`](Self::summary) escapes them.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it. Like the cause, it may repeat the input.
    pub fn cure(&self) -> &str {
        &self.0.cure
    }

    /// The settings that the cure names, in its order.
    pub fn advice(&self) -> &[Advice] {
        &self.0.advice
    }

    /// Has the cure call each setting what `name` calls it. [`Advice`] has an example.
    #[must_use]
    pub fn reword(mut self, mut name: impl FnMut(&Advice) -> String) -> Self {
        let Some(wording) = &self.0.wording else { return self };
        let mut advice = self.0.advice.iter();
        let mut cure = String::new();
        for text in wording.split(GAP) {
            cure += text;
            cure.extend(advice.next().map(&mut name));
        }
        self.0.cure = cure;
        self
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
