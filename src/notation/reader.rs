//! Streams boards out of a byte source, handing each part of it to whatever can read it.

use std::io::Read;

use super::json::{self, Json};
use super::line::{Grammar, Item, NumberedBoard};
use super::lines::Lines;
use super::source::{Next, Source};
use super::tree::Tree;
use super::xml::Xml;
use crate::board::Board;
use crate::error::InputError;
use crate::limits;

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
    source: Source<R>,
    document: Option<Document>,
    tree: Tree,
    /// Up to this offset, the text has turned out to be neither JSON nor XML.
    plain_until: u64,
    lines: Lines,
    ended: bool,
}

/// A value that a parser reads straight from the source, whatever its lines.
enum Document {
    Json(Json),
    Xml(Xml),
}

impl<'m, R: Read> BoardReader<'m, R> {
    pub(crate) fn new(grammar: Grammar<'m>, file: Option<&str>, source: R) -> Self {
        Self {
            grammar,
            file: file.map(str::to_owned),
            source: Source::new(source),
            document: None,
            tree: Tree::default(),
            plain_until: 0,
            lines: Lines::default(),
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

    /// Takes the puzzles from the column or key with this name, or from the column with this number, from 1.
    ///
    /// ```
    /// let model = xsolve::Model::bundled("hexagram")?;
    /// let text = "start,saved\n1.....2.....,123...2.....\n";
    /// assert!(model.read_boards("games.csv", text.as_bytes()).next().unwrap().is_err());
    /// let saved = model.read_boards("games.csv", text.as_bytes()).column("saved").next().unwrap()?;
    /// assert_eq!(saved.board.clues(), 4);
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    #[must_use]
    pub fn column(mut self, column: &str) -> Self {
        self.grammar.column = Some(column.to_owned());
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

    /// How many items can be handed out. The latest puzzle waits while its layers may still follow.
    #[inline]
    fn settled(&self) -> usize {
        let ready = &self.lines.ready;
        let may_grow =
            |item: &Item| item.as_ref().map_or(true, |read| self.grammar.may_get_layers(&read.board));
        let is_waiting = !self.grammar.layers.is_empty() && !self.ended && ready.back().is_some_and(may_grow);
        ready.len() - usize::from(is_waiting)
    }

    /// Reads until an item is ready, and then as far as it can without waiting.
    #[inline(never)]
    fn advance(&mut self) {
        while !self.ended {
            let read_before = self.source.bytes_read();
            let has_items = self.settled() > 0;
            if let Some(document) = self.document.take().or_else(|| self.open_document()) {
                self.read_document(document);
                if self.settled() > 0 && (self.document.is_some() || self.source.bytes_read() > read_before) {
                    return;
                }
                continue;
            }
            match self.source.next_line() {
                Next::Line(number, bytes) => self.ended = !self.lines.take(&self.grammar, number, bytes),
                Next::Overlong(number, bytes) => {
                    self.ended = !self.lines.refuse(&self.grammar, number, bytes)
                }
                Next::Pending if has_items => return,
                Next::Pending => self.source.fill(),
                Next::End => {
                    self.lines.close(&self.grammar);
                    self.lines.ready.extend(self.source.failure().map(Err));
                    self.ended = true;
                }
            }
        }
    }

    /// A line that starts as JSON or XML does is tried as such. If it is not, it is read again as a line.
    #[inline]
    fn open_document(&mut self) -> Option<Document> {
        let first = self.source.first_byte().filter(|first| b"[{<".contains(first))?;
        let is_free = self.source.offset() >= self.plain_until && !self.lines.is_inside_something();
        if !is_free || self.grammar.spelling.is_in_a_symbol(char::from(first)) {
            return None;
        }
        self.source.mark();
        Some(if first == b'<' { Document::Xml(Xml::default()) } else { Document::Json(Json::new()) })
    }

    /// Reads until the document ends or hands on some puzzles.
    fn read_document(&mut self, mut document: Document) {
        let (grammar, source, tree) = (&self.grammar, &mut self.source, &mut self.tree);
        let first_line = source.line();
        let ended = loop {
            let ended = match &mut document {
                Document::Json(json) => json.step(grammar, source, tree),
                Document::Xml(xml) => xml.step(grammar, source, tree),
            };
            if !matches!(ended, Ok(false)) || !tree.done.is_empty() {
                break ended;
            } else if source.marked_bytes() > Some(2 * limits::LINE_BYTES as u64) {
                source.unmark();
            }
        };

        let may_go_back = source.marked_bytes().is_some();
        let has_boards = tree.done.iter().any(|entry| entry.boards().is_some());
        let is_mistaken = match (&ended, &document) {
            (Ok(false), _) => false,
            // `[1] BOARD` and `[5][3][0]` only start like JSON.
            (Ok(true), Document::Json(_)) => {
                source.line() == first_line && !json::ends_line(source, has_boards)
            }
            (Ok(true), Document::Xml(_)) => false,
            (Err(_), Document::Json(_)) => true,
            (Err(_), Document::Xml(xml)) => xml.has_plain_lines || !tree.holds_a_board(),
        };
        if is_mistaken && may_go_back {
            let failed_at = source.offset();
            source.rewind();
            self.plain_until = failed_at.max(source.offset() + 1);
            return tree.abandon();
        }

        source.unmark();
        if ended.is_err() {
            tree.close_all(grammar);
        }
        self.lines.deliver(grammar, tree.done.drain(..));
        match ended {
            Ok(false) => self.document = Some(document),
            Ok(true) => self.lines.begun_line = source.line(),
            Err(error) => self.lines.fail(grammar, error),
        }
    }
}

impl<R: Read> Iterator for BoardReader<'_, R> {
    type Item = Result<NumberedBoard, InputError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.settled() == 0 {
            self.advance();
        }
        let mut item = self.lines.ready.pop_front()?;
        if let Ok(read) = &mut item {
            self.grammar.complete(&mut read.board);
        }
        Some(item.map_err(|error| self.name(error)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let ready = self.settled();
        (ready, self.ended.then_some(ready))
    }
}

/// Reads text that holds exactly one board.
pub(crate) fn parse_one(grammar: Grammar, text: &str) -> Result<Board, InputError> {
    let mut boards = BoardReader::new(grammar, None, text.as_bytes());
    let first = boards.next().unwrap_or_else(|| Err(boards.nothing_found()))?;
    match boards.next().transpose()? {
        None => Ok(first.board),
        Some(second) => {
            Err(InputError::new("a second board starts here", "give one board").on_line(second.line))
        }
    }
}
