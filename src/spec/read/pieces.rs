//! Cuts a stream of YAML documents into one piece of text per model, holding only one at a time.
//!
//! YAML lets no value hold a line that starts with the marker `---`, so the cuts need no parser, and a mistake in
//! one model cannot spoil the next.

use std::io::{self, BufRead};

use super::top::is_title;
use crate::error::InputError;
use crate::{limits, text};

/// How far the end of a model that is too long is sought. A device or a pipe may have no end.
const MOST_SKIPPED_BYTES: usize = 8 * limits::MODEL_BYTES;

/// One model's text.
pub struct Piece {
    pub text: Result<String, InputError>,
    /// How many lines of the file come before `text`.
    pub lines_before: usize,
    /// The model's first line that is not a comment, from 1.
    pub line: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    /// Nothing, a comment or a code fence.
    Blank,
    /// `%YAML 1.2`, which belongs to the document after it.
    Directive,
    /// `---` alone.
    Start,
    /// `--- {symbols: 9, …}`.
    StartWithContent,
    /// `...` alone.
    End,
    Content,
}

impl Line {
    fn of(line: &str) -> Self {
        let is_blank = |text: &str| text.trim_start().chars().next().is_none_or(|first| first == '#');
        let line = line.trim_start_matches('\u{feff}');
        let after =
            |word| line.strip_prefix(word).filter(|rest| rest.chars().next().is_none_or(char::is_whitespace));
        if is_blank(line) || line.starts_with("```") {
            Self::Blank
        } else if let Some(rest) = after("---") {
            if is_blank(rest) { Self::Start } else { Self::StartWithContent }
        } else if after("...").is_some_and(is_blank) {
            Self::End
        } else if after("%YAML").or(after("%TAG")).is_some() {
            Self::Directive
        } else {
            Self::Content
        }
    }
}

/// The lines of a piece so far.
#[derive(Default)]
struct Draft {
    /// Cut off soon after the size limit.
    bytes: Vec<u8>,
    size: usize,
    lines_before: usize,
    first_content: Option<usize>,
    /// Whether directives wait for their `---`.
    has_directives: bool,
    /// Whether the last line that is not blank is `...`.
    has_ended: bool,
}

impl Draft {
    fn after(lines_before: usize) -> Self {
        Self { lines_before, ..Self::default() }
    }

    fn push(&mut self, line: &[u8]) {
        if self.size <= limits::MODEL_BYTES {
            self.bytes.extend_from_slice(line);
        }
        self.size += line.len();
    }

    fn finish(self, file: &str) -> Piece {
        let line = self.first_content.unwrap_or(self.lines_before + 1);
        let text = if self.size > MOST_SKIPPED_BYTES {
            Err(limits::model_too_long().and("nothing after it was read").on_line(line))
        } else if self.size > limits::MODEL_BYTES {
            Err(limits::model_too_long().on_line(line))
        } else {
            text::into_text(self.bytes).map_err(|error| error.below(self.lines_before))
        };
        Piece { text: text.map_err(|error| error.in_file(file)), lines_before: self.lines_before, line }
    }
}

/// The pieces of a file. Empty documents are skipped, but a file with no other gives one empty piece.
pub struct Pieces<R> {
    file: String,
    /// `None` once nothing more will be read.
    source: Option<R>,
    /// The latest line, with its end.
    line: Vec<u8>,
    lines_read: usize,
    /// Whether `line` was found to belong to the next piece.
    is_line_held: bool,
    is_first: bool,
}

impl<R: BufRead> Pieces<R> {
    pub fn new(file: &str, source: R) -> Self {
        Self {
            file: file.to_owned(),
            source: Some(source),
            line: Vec::new(),
            lines_read: 0,
            is_line_held: false,
            is_first: true,
        }
    }

    /// Moves on to the next line, if there is one.
    fn advance(&mut self) -> io::Result<bool> {
        if std::mem::take(&mut self.is_line_held) {
            return Ok(true);
        }
        let Some(source) = &mut self.source else { return Ok(false) };
        self.line.clear();
        read_line(source, &mut self.line)?;
        if self.line.is_empty() {
            self.source = None;
            return Ok(false);
        }
        self.lines_read += 1;
        Ok(true)
    }

    fn draft(&mut self) -> io::Result<Draft> {
        let mut draft = Draft::after(self.lines_read - usize::from(self.is_line_held));
        while self.advance()? {
            let line = String::from_utf8_lossy(&self.line);
            let has_content = draft.first_content.is_some();
            let kind = match Line::of(&line) {
                Line::Content if self.is_first && !has_content && is_title(&line) => Line::Blank,
                kind => kind,
            };
            let starts_another = match kind {
                Line::Directive | Line::Start | Line::StartWithContent => true,
                // Without a key, it is more likely a row of a picture that was not indented.
                Line::Content => draft.has_ended && line.contains(':'),
                Line::Blank | Line::End => false,
            };
            if has_content && starts_another {
                self.is_line_held = true;
                break;
            }
            match kind {
                Line::Start | Line::End if !has_content && !draft.has_directives => {
                    draft = Draft::after(self.lines_read);
                    continue;
                }
                Line::Content | Line::StartWithContent => {
                    _ = draft.first_content.get_or_insert(self.lines_read)
                }
                _ => {}
            }
            if kind != Line::Blank {
                draft.has_directives = kind == Line::Directive;
                draft.has_ended = kind == Line::End;
            }
            draft.push(&self.line);
            if draft.size > MOST_SKIPPED_BYTES {
                self.source = None;
            }
        }
        Ok(draft)
    }
}

impl<R: BufRead> Iterator for Pieces<R> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        let draft = self.draft();
        let is_first = std::mem::take(&mut self.is_first);
        match draft {
            Ok(draft) => {
                let counts = is_first || draft.first_content.is_some() || draft.size > MOST_SKIPPED_BYTES;
                counts.then(|| draft.finish(&self.file))
            }
            Err(error) => {
                self.source = None;
                let text = Err(text::unreadable(&self.file, &error));
                Some(Piece { text, lines_before: self.lines_read, line: self.lines_read + 1 })
            }
        }
    }
}

/// Appends a line that ends in LF, CRLF or CR, as YAML allows, or as much of one as is ever skipped.
fn read_line(source: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<()> {
    while line.len() <= MOST_SKIPPED_BYTES && !line.ends_with(b"\n") {
        let available = match source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            result => result?,
        };
        if available.is_empty() || line.ends_with(b"\r") && available[0] != b'\n' {
            break;
        }
        let taken = memchr::memchr2(b'\n', b'\r', available).map_or(available.len(), |end| end + 1);
        line.extend_from_slice(&available[..taken]);
        source.consume(taken);
    }
    Ok(())
}
