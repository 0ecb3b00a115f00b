//! Streams boards out of a byte source, a buffer at a time.

use std::io::{self, Read};

use super::line::{Grammar, Line};
use super::rows::{Gap, Queue, Rows};
use crate::board::{Board, Layout, Symbols};
use crate::{InputError, limits};

const READ_BYTES: usize = 64 << 10;

/// A board and the line of its file on which it starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NumberedBoard {
    /// The board.
    pub board: Board,
    /// Its first line, from 1.
    pub line: usize,
}

impl AsRef<Board> for NumberedBoard {
    fn as_ref(&self) -> &Board {
        &self.board
    }
}

/// An iterator over the puzzles of a file, made by [`Model::read_boards`](crate::Model::read_boards).
///
/// An unreadable puzzle is an `Err` item and does not stop the others. The lower bound of
/// [`size_hint`](Iterator::size_hint) is the number of items that can be had without waiting for input.
pub struct BoardReader<'m, R> {
    grammar: Grammar<'m>,
    file: Option<String>,
    source: R,
    /// Bytes read; those before `filled` are the start of a line that has not ended yet.
    buffer: Vec<u8>,
    filled: usize,
    /// Whether the current line is past the limit, and is being dropped.
    overlong: bool,
    /// Whether the last line ended with a carriage return.
    after_cr: bool,
    line: usize,
    rows: Rows,
    ready: Queue,
    ended: bool,
}

impl<'m, R: Read> BoardReader<'m, R> {
    pub(crate) fn new(layout: &Layout, symbols: &'m Symbols, file: Option<&str>, source: R) -> Self {
        let grammar = Grammar::new(layout, symbols);
        let rows = Rows::new(grammar.row_lengths.clone());
        let file = file.map(str::to_owned);
        let (buffer, ready) = (Vec::new(), Queue::new());
        Self {
            grammar,
            file,
            source,
            buffer,
            filled: 0,
            overlong: false,
            after_cr: false,
            line: 0,
            rows,
            ready,
            ended: false,
        }
    }

    /// The error for a source that should have held a puzzle and did not.
    pub fn nothing_found(&self) -> InputError {
        let cure =
            format!("write {} cells on one line, or row by row, with `.` for a blank", self.grammar.cells());
        self.name(InputError::new("no puzzle found", cure))
    }

    fn name(&self, error: InputError) -> InputError {
        match &self.file {
            Some(file) => error.in_file(file),
            None => error,
        }
    }

    /// Reads once, and takes in every line that is then complete.
    fn refill(&mut self) {
        let mut buffer = std::mem::take(&mut self.buffer);
        // Small at first, since most sources hold one puzzle.
        let room = (4 * buffer.len()).clamp(2048, READ_BYTES);
        buffer.resize(buffer.len().max(self.filled + room), 0);
        match self.source.read(&mut buffer[self.filled..self.filled + room]) {
            Ok(0) => {
                if self.filled > 0 {
                    self.take_line(&buffer[..self.filled]);
                }
                self.rows.close(&mut self.ready);
                self.ended = true;
            }
            Ok(read) => {
                let end = self.filled + read;
                let mut start = 0;
                for newline in memchr::memchr2_iter(b'\n', b'\r', &buffer[self.filled..end]) {
                    let newline = self.filled + newline;
                    // CR LF ends one line, and may be cut between two reads.
                    let after_cr = std::mem::replace(&mut self.after_cr, buffer[newline] == b'\r');
                    if !(after_cr && start == newline && buffer[newline] == b'\n') {
                        self.take_line(&buffer[start..newline]);
                    }
                    start = newline + 1;
                }
                buffer.copy_within(start..end, 0);
                self.filled = end - start;
                if self.filled > limits::LINE_BYTES {
                    self.refuse_line();
                }
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                self.ready.push_back(Err(InputError::io(self.file.as_deref().unwrap_or("input"), &error)));
                self.ended = true;
            }
        }
        self.buffer = buffer;
    }

    fn refuse_line(&mut self) {
        self.filled = 0;
        if !std::mem::replace(&mut self.overlong, true) {
            let error =
                InputError::limit("a puzzle line's length", "4 MiB", "put each puzzle on its own line");
            self.rows.close(&mut self.ready);
            self.ready.push_back(Err(error.on_line(self.line + 1)));
        }
    }

    fn take_line(&mut self, bytes: &[u8]) {
        self.line += 1;
        if std::mem::take(&mut self.overlong) {
            return;
        }

        let line = match self.grammar.plain_board(bytes) {
            Some(cells) => Line::Board(Ok(cells)),
            None => self.grammar.classify(&String::from_utf8_lossy(bytes)),
        };
        match line {
            Line::Board(cells) => {
                self.rows.close(&mut self.ready);
                let line = self.line;
                let board = cells.map(|cells| NumberedBoard { board: Board::new(cells), line });
                self.ready.push_back(board.map_err(|error| error.on_line(line)));
            }
            Line::Row(readings) => self.rows.push(self.line, readings, &mut self.ready),
            Line::Number(cells) => self.rows.number(self.line, cells, &mut self.ready),
            Line::Border => self.rows.gap(Gap::Border, &mut self.ready),
            Line::Text => self.rows.gap(Gap::Text, &mut self.ready),
        }
    }
}

impl<R: Read> Iterator for BoardReader<'_, R> {
    type Item = Result<NumberedBoard, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.ended {
            self.refill();
        }
        Some(self.ready.pop_front()?.map_err(|error| self.name(error)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ready.len(), self.ended.then_some(self.ready.len()))
    }
}
