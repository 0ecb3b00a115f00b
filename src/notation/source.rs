//! The input as UTF-8, a buffer at a time, with its lines counted and a way back to a mark.

use std::io::{self, BufRead, Read};

use crate::error::InputError;
use crate::gzip::{self, Unpacked};
use crate::limits;
use crate::text::{self, Decoded};

const READ_BYTES: usize = 64 << 10;

/// Most sources hold one puzzle, so the buffer starts small.
const FIRST_READ_BYTES: usize = 2 << 10;

#[derive(Clone, Copy)]
struct Place {
    /// Bytes since the start of the text.
    offset: u64,
    line: usize,
    /// Whether the byte before is a carriage return, which makes one line end with a line feed after it.
    after_cr: bool,
}

pub enum Next<'a> {
    Line(usize, &'a [u8]),
    /// The line with this number is past the limit, and will be dropped. It starts with these bytes.
    Overlong(usize, &'a [u8]),
    /// No whole line is in the buffer.
    Pending,
    End,
}

pub struct Source<R> {
    unopened: Option<R>,
    /// `None` before the first read and after the last.
    text: Option<Decoded<Unpacked<R>>>,
    is_packed: bool,
    failure: Option<io::Error>,
    buffer: Vec<u8>,
    /// The offsets of the buffer's first byte, and of the first that has not been read into it.
    start: u64,
    end: u64,
    /// No line ends between the cursor and this offset.
    searched: u64,
    cursor: Place,
    mark: Option<Place>,
    is_dropping: bool,
}

impl<R: Read> Source<R> {
    pub fn new(source: R) -> Self {
        Self {
            unopened: Some(source),
            text: None,
            is_packed: false,
            failure: None,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            searched: 0,
            cursor: Place { offset: 0, line: 1, after_cr: false },
            mark: None,
            is_dropping: false,
        }
    }

    pub fn line(&self) -> usize {
        self.cursor.line
    }

    pub fn offset(&self) -> u64 {
        self.cursor.offset
    }

    pub fn bytes_read(&self) -> u64 {
        self.end
    }

    /// Whether the buffer holds all that is left.
    pub fn has_ended(&self) -> bool {
        self.unopened.is_none() && self.text.is_none()
    }

    /// Why the input ended early, if it did.
    pub fn failure(&self) -> Option<InputError> {
        let failure = self.failure.as_ref()?;
        Some(if self.is_packed && failure.raw_os_error().is_none() {
            gzip::damaged(failure).on_line(self.cursor.line)
        } else {
            InputError::io("input", failure)
        })
    }

    /// The bytes from the cursor on that have been read.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        self.between(self.cursor.offset, self.end)
    }

    #[inline]
    fn between(&self, from: u64, to: u64) -> &[u8] {
        &self.buffer[(from - self.start) as usize..(to - self.start) as usize]
    }

    /// Reads once more, which may wait.
    pub fn fill(&mut self) {
        let kept = self.mark.unwrap_or(self.cursor).offset;
        if kept > self.start {
            self.buffer.copy_within((kept - self.start) as usize..(self.end - self.start) as usize, 0);
            self.start = kept;
        }
        match self.read_once() {
            Ok(0) => self.text = None,
            Ok(read) => self.end += read as u64,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => (self.text, self.failure) = (None, Some(error)),
        }
    }

    fn read_once(&mut self) -> io::Result<usize> {
        if let Some(source) = self.unopened.take() {
            let source = Unpacked::new(source)?;
            self.is_packed = matches!(source, Unpacked::Gzip(_));
            self.text = Some(text::decoded_lossily(source, READ_BYTES));
        }
        let Some(text) = &mut self.text else { return Ok(0) };
        let filled = (self.end - self.start) as usize;
        let room = (4 * self.end).clamp(FIRST_READ_BYTES as u64, READ_BYTES as u64) as usize;
        self.buffer.resize(self.buffer.len().max(filled + room), 0);
        text.read(&mut self.buffer[filled..filled + room])
    }

    /// The first byte of the next line, after any indent, if it has been read.
    #[inline]
    pub fn first_byte(&mut self) -> Option<u8> {
        self.finish_line_end();
        let is_indent = |byte: &u8| matches!(byte, b' ' | b'\t');
        self.buffered().iter().copied().find(|byte| !is_indent(byte)).filter(|_| !self.is_dropping)
    }

    #[inline]
    fn finish_line_end(&mut self) {
        if self.cursor.after_cr && self.cursor.offset < self.end {
            self.cursor.offset += u64::from(self.buffered()[0] == b'\n');
            self.cursor.after_cr = false;
        }
    }

    /// Takes a line, if that needs no waiting.
    #[inline]
    pub fn next_line(&mut self) -> Next<'_> {
        self.finish_line_end();
        let Place { offset: start, line, .. } = self.cursor;
        let from = self.searched.max(start);
        let unsearched = self.between(from, self.end);
        if let Some(length) = memchr::memchr2(b'\n', b'\r', unsearched) {
            let end = from + length as u64;
            self.cursor = Place { offset: end + 1, line: line + 1, after_cr: unsearched[length] == b'\r' };
            if std::mem::take(&mut self.is_dropping) {
                return Next::Line(line, &[]);
            }
            let bytes = self.between(start, end);
            return if bytes.len() > limits::LINE_BYTES {
                Next::Overlong(line, bytes)
            } else {
                Next::Line(line, bytes)
            };
        }

        self.searched = self.end;
        let is_overlong = self.buffered().len() > limits::LINE_BYTES;
        if !is_overlong && !self.is_dropping && !self.has_ended() {
            return Next::Pending;
        }
        self.cursor.offset = self.end;
        if is_overlong && !std::mem::replace(&mut self.is_dropping, true) {
            Next::Overlong(line, self.between(start, self.end))
        } else if !self.has_ended() {
            Next::Pending
        } else if start == self.end || self.is_dropping || self.failure.is_some() {
            Next::End
        } else {
            Next::Line(line, self.between(start, self.end))
        }
    }

    /// Keeps the text from here on, so that it can be read again.
    pub fn mark(&mut self) {
        self.mark = Some(self.cursor);
    }

    /// How much text the mark keeps, if there is one.
    pub fn marked_bytes(&self) -> Option<u64> {
        self.mark.map(|mark| self.cursor.offset - mark.offset)
    }

    pub fn unmark(&mut self) {
        self.mark = None;
    }

    pub fn rewind(&mut self) {
        self.cursor = self.mark.take().unwrap_or(self.cursor);
        self.searched = 0;
    }

    /// The cursor's line once it has moved on by `bytes`.
    pub fn line_after(&self, bytes: usize) -> usize {
        let passed = &self.buffered()[..bytes];
        let follows_cr = |at: usize| if at == 0 { self.cursor.after_cr } else { passed[at - 1] == b'\r' };
        let ends =
            memchr::memchr2_iter(b'\n', b'\r', passed).filter(|&at| passed[at] == b'\r' || !follows_cr(at));
        self.cursor.line + ends.count()
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.fill_buf()?.read(buffer)?;
        self.consume(read);
        Ok(read)
    }
}

impl<R: Read> BufRead for Source<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.buffered().is_empty() && !self.has_ended() {
            self.fill();
        }
        Ok(self.buffered())
    }

    fn consume(&mut self, bytes: usize) {
        if let Some(&last) = self.buffered()[..bytes].last() {
            let line = self.line_after(bytes);
            self.cursor = Place { offset: self.cursor.offset + bytes as u64, line, after_cr: last == b'\r' };
        }
    }
}
