//! An entry of a spec's groups.

use super::cells::Cells;
use super::located::{Located, Text};
use crate::error::{InputError, quote};

/// What a file writes for a clue or for regions that are left to the generator.
pub const OPEN: &str = "?";

/// The entries that a file gives as one word.
pub const GROUP_WORDS: [(&str, GroupSpec); 4] = [
    ("rows", GroupSpec::Rows),
    ("columns", GroupSpec::Columns),
    ("diagonals", GroupSpec::Diagonals),
    ("slants", GroupSpec::Slants),
];

/// Sets of cells: groups in which no symbol repeats, or the [places](super::placement::Placement::Each) of a rule.
/// [`Spec`](crate::Spec) has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum GroupSpec {
    /// The rows of each rectangle of the grid, or of the picture.
    Rows,
    /// Their columns.
    Columns,
    /// The two main diagonals of each rectangle, which must be square.
    Diagonals,
    /// Every diagonal line of two cells or more.
    Slants,
    /// Each rectangle cut into boxes of so many rows and columns.
    Boxes(Located<(usize, usize)>),
    /// A set for each label of a picture that has a character or a word for each cell. `.` is in no set.
    /// Among a spec's groups, the text may be the name of a layer instead, whose like symbols make the regions; or `?`,
    /// which leaves them to the generator.
    Regions(Text),
    /// One set.
    #[non_exhaustive]
    Listed {
        /// Its cells.
        cells: Cells,
        /// What messages call it.
        name: Option<String>,
    },
}

impl GroupSpec {
    /// Boxes of this size.
    pub fn boxes(rows: usize, columns: usize) -> Self {
        Self::Boxes((rows, columns).into())
    }

    /// One set of cells.
    pub fn cells(cells: impl Into<Cells>) -> Self {
        Self::Listed { cells: cells.into(), name: None }
    }

    /// One set of cells, with a name for messages.
    pub fn named(name: impl Into<String>, cells: impl Into<Cells>) -> Self {
        Self::Listed { cells: cells.into(), name: Some(name.into()) }
    }

    /// Whether these are regions that the generator invents.
    pub(crate) fn is_open(&self) -> bool {
        matches!(self, Self::Regions(text) if text.trim() == OPEN)
    }

    /// The rows and columns of the squarest box that has so many cells, unless that is a mere line.
    pub(crate) fn squarest_box(cells: usize) -> Option<(usize, usize)> {
        (2..=cells.isqrt()).rev().find(|&rows| cells.is_multiple_of(rows)).map(|rows| (rows, cells / rows))
    }

    /// The error for text that describes no box, or an empty one.
    pub(crate) fn box_refusal(text: &str) -> InputError {
        InputError::new(format!("{} is not a box size", quote(text)), "write rows x columns, such as `2x3`")
    }
}
