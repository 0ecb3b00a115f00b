//! What one line of input can be, and the facts about a model that decide it.

use std::collections::VecDeque;

use super::bytes::ByteCells;
use super::layer_text::LayerText;
use super::size::{OtherModels, Size};
use super::spelling::{Spelling, column_delimiter};
use crate::board::{Board, Layout, Symbols};
use crate::error::InputError;

/// A board with fewer cells turns up in other text by chance, so it has to start its line.
pub const FEWEST_CELLS_AMID_TEXT: usize = 12;

/// So many cells beside a board may be an index and ratings. More make a board of another size.
pub const EXTRA_CELLS: usize = 3;

/// With fewer cells in a row, a label cannot be told from a mistake.
const SHORTEST_SIDE: usize = 4;

/// A board and the line of its file on which it starts.
///
/// [`BoardReader`](crate::BoardReader) has an example.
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

/// What one puzzle of the input comes to.
pub type Item = Result<NumberedBoard, InputError>;
pub type Queue = VecDeque<Item>;

pub enum Line {
    /// A whole board, or a faulty attempt at one.
    Board(Result<Board, InputError>),
    /// A full board that is labelled as a solution.
    Solution(Board),
    /// Cells too few for a board.
    Row(Row),
    /// A short number alone, which may be a title or a faulty row.
    Number(Row),
    /// A word and then a row's worth of cells: a title, unless a whole grid is written so.
    Caption,
    /// A link alone that shows no cells: a credit, unless it stands among puzzles.
    Link,
    /// What a program writes for a missing value: a puzzle that is missing, if it stands among puzzles.
    Void,
    Border,
    /// An empty line, a comment, a title or a header.
    Text,
}

pub struct Row {
    /// Separators leave room for several readings, and the row's length decides.
    pub readings: Result<Vec<Board>, InputError>,
    /// Readings that leave a margin out. One holds only if every row of the board has it.
    pub framed: Vec<Framed>,
    /// Whether it starts as a spreadsheet's row does that has a title such as `A` or `1`.
    pub may_be_a_title: bool,
}

/// A row without the label or the empty fields around it.
pub struct Framed {
    /// How many fields are left out before the cells, and how many after them.
    pub margin: (usize, usize),
    /// The number that the label gives the row.
    pub label: Option<usize>,
    pub cells: Board,
}

impl Line {
    pub fn row(readings: Result<Vec<Board>, InputError>) -> Self {
        Self::Row(Row { readings, framed: Vec::new(), may_be_a_title: false })
    }

    pub fn error_mut(&mut self) -> Option<&mut InputError> {
        match self {
            Self::Board(board) => board.as_mut().err(),
            Self::Row(row) | Self::Number(row) => row.readings.as_mut().err(),
            _ => None,
        }
    }
}

/// The spellings and sizes that one model's boards have.
pub struct Grammar<'m> {
    pub spelling: Spelling<'m>,
    pub bytes: ByteCells,
    pub size: Size,
    pub row_lengths: Vec<usize>,
    pub layers: Vec<LayerText<'m>>,

    /// Whether each cell lists its candidates.
    pub pencilmarks: bool,
    /// The column or key that the user says holds the puzzles.
    pub column: Option<String>,
}

impl<'m> Grammar<'m> {
    pub fn new(
        layout: &Layout,
        symbols: &'m Symbols,
        layers: Vec<LayerText<'m>>,
        others: OtherModels,
    ) -> Self {
        let layer_symbols: Vec<&Symbols> = layers.iter().map(|layer| layer.symbols).collect();
        let spelling = Spelling::new(symbols, &layer_symbols);
        Self {
            bytes: ByteCells::new(&spelling),
            spelling,
            size: Size { cells: layout.len(), others },
            row_lengths: layout.rows().map(<[_]>::len).collect(),
            layers,
            pencilmarks: false,
            column: None,
        }
    }

    pub fn bar_may_start_a_layer(&self, delimiter: char) -> bool {
        delimiter == '|' && !self.layers.is_empty()
    }

    /// What stands between the fields of a line without a header. Where there are layers, a bar belongs to the board.
    pub fn column_delimiter(&self, text: &str) -> Option<char> {
        column_delimiter(text).filter(|&delimiter| !self.bar_may_start_a_layer(delimiter))
    }

    /// Whether the line is a sound board, or a row of the right length.
    pub fn fits(&self, line: &Line) -> bool {
        match line {
            Line::Board(board) => board.is_ok(),
            Line::Solution(_) => true,
            Line::Row(row) => self.fits_a_row(row) || !row.framed.is_empty(),
            _ => false,
        }
    }

    pub fn is_sound_row(&self, line: &Line) -> bool {
        matches!(line, Line::Row(_)) && self.fits(line)
    }

    pub fn fits_a_row(&self, row: &Row) -> bool {
        row.readings.iter().flatten().any(|reading| self.is_row_length(reading.cells.len()))
    }

    pub fn is_row_length(&self, cells: usize) -> bool {
        self.row_lengths.contains(&cells)
    }

    /// The length of every row, if they are all alike.
    pub fn side(&self) -> Option<usize> {
        let first = self.row_lengths[0];
        self.row_lengths.iter().all(|&length| length == first).then_some(first)
    }

    /// The length of the rows, if the board is a grid that can have margins.
    pub fn side_with_margins(&self) -> Option<usize> {
        self.side().filter(|&side| side >= SHORTEST_SIDE && side < self.size.cells)
    }

    pub fn is_board_sized(&self, cells: usize) -> bool {
        let longest = self.row_lengths.iter().copied().max().unwrap_or(0);
        cells > (2 * longest).min((longest + self.size.cells) / 2) || self.row_lengths.len() == 1
    }
}
