//! Streams boards out of a byte source, a buffer at a time.

use std::io::{self, Read};

use super::grid::Grid;
use super::line::{Grammar, Line, NumberedBoard, Queue};
use super::wrappers::{Contents, Wrappers};
use crate::text::{self, Decoded};
use crate::{InputError, limits};

const READ_BYTES: usize = 64 << 10;

/// An iterator over the puzzles of a file, made by [`Model::read_boards`](crate::Model::read_boards).
///
/// An unreadable puzzle is an `Err` item and does not stop the others. The lower bound of
/// [`size_hint`](Iterator::size_hint) is the number of items that can be had without waiting for input.
///
/// ```
/// let model = xsolve::Model::bundled("hexagram")?;
/// let mut boards = model.read_boards("stars.txt", "# Two stars\n1.....2.....\n1.....2...\n".as_bytes());
/// assert_eq!(boards.next().unwrap()?.line, 2);
/// assert!(boards.next().unwrap().unwrap_err().summary().starts_with("stars.txt:3: the puzzle has 10 cells"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BoardReader<'m, R> {
    grammar: Grammar<'m>,
    file: Option<String>,
    source: Decoded<R>,
    /// Bytes read; those before `filled` are the start of a line that has not ended yet.
    buffer: Vec<u8>,
    filled: usize,
    /// Whether the current line is past the limit, and is being dropped.
    overlong: bool,
    /// Whether the last line ended with a carriage return.
    after_cr: bool,
    line: usize,
    wrappers: Wrappers,
    grid: Grid,
    ready: Queue,
    ended: bool,
}

impl<'m, R: Read> BoardReader<'m, R> {
    pub(crate) fn new(grammar: Grammar<'m>, file: Option<&str>, source: R) -> Self {
        let file = file.map(str::to_owned);
        let (buffer, ready) = (Vec::new(), Queue::new());
        Self {
            grammar,
            file,
            source: text::decoded(source),
            wrappers: Wrappers::default(),
            buffer,
            filled: 0,
            overlong: false,
            after_cr: false,
            line: 0,
            grid: Grid::default(),
            ready,
            ended: false,
        }
    }

    /// Reads each cell as the list of its candidates, run together or with `/` between them.
    ///
    /// ```
    /// use xsolve::{Model, Search, Solver};
    /// let model = Model::bundled("sudoku4")?;
    /// let text = "1 2 34 34\n34 34 12 12\n2 1 4 3\n4 3 . .\n";
    /// let puzzle = model.read_boards("marks.txt", text.as_bytes()).pencilmarks().next().unwrap()?.board;
    /// assert_eq!(Solver::new(&model)?.solve(&puzzle, &Search::new()).count, 2);
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    #[must_use]
    pub fn pencilmarks(mut self) -> Self {
        self.grammar.pencilmarks = true;
        self
    }

    /// The error for a source that should have held a puzzle and did not.
    pub fn nothing_found(&self) -> InputError {
        let cure = format!(
            "write {} cells on one line, or row by row, with `.` for a blank",
            self.grammar.size.cells
        );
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
                self.grid.close(&self.grammar, &mut self.ready);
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
            self.grid.close(&self.grammar, &mut self.ready);
            self.ready.push_back(Err(error.on_line(self.line + 1)));
        }
    }

    fn take_line(&mut self, bytes: &[u8]) {
        self.line += 1;
        if std::mem::take(&mut self.overlong) || self.ended {
            return;
        }

        if let Some(line) = self.grammar.plain(bytes, false).filter(|_| self.wrappers.is_idle()) {
            self.grid.take(&self.grammar, self.line, line, &mut self.ready);
        } else if bytes.contains(&0) {
            self.sort(Line::Board(Err(text::not_text())), "");
            // From its first line on, the file is some other kind than text.
            self.ended = self.line == 1;
        } else {
            self.take_text(&String::from_utf8_lossy(bytes));
        }
    }

    fn take_text(&mut self, text: &str) {
        let text = self.grammar.spelling.plain(text);
        let classified = |pieces: Vec<String>| {
            pieces.into_iter().map(|piece| (self.grammar.classify(&piece), piece)).collect::<Vec<_>>()
        };
        let pieces = match self.wrappers.open(&self.grammar.spelling, &text) {
            Contents::Itself => None,
            Contents::Pieces(pieces) => Some(classified(pieces)),
            Contents::Perhaps(pieces) => Some(classified(pieces)).filter(|pieces| {
                let all = |is: fn(&Line) -> bool| pieces.iter().all(|(line, _)| is(line));
                all(|line| matches!(line, Line::Row(_))) || all(|line| matches!(line, Line::Board(_)))
            }),
        };
        match pieces {
            None => self.sort(self.grammar.classify(&text), &text),
            Some(pieces) if pieces.is_empty() => self.sort(Line::Text, ""),
            Some(pieces) => pieces.into_iter().for_each(|(line, piece)| self.sort(line, &piece)),
        }
    }

    fn sort(&mut self, line: Line, text: &str) {
        self.grid.take_classified(&self.grammar, self.line, line, text, &mut self.ready);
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
