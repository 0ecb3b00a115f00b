//! The ways in which a rule's parts are derived from its cells.

/// How a rule's cells are cut into parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split {
    /// Wherever they pass from one box or region into another.
    Boxes,
    /// Into the two ends, the two cells next to those, and so on.
    Mirror,
    /// After every so many.
    Every(usize),
}

/// The splits that a file gives as a word.
pub const SPLIT_WORDS: [(&str, Split); 2] = [("boxes", Split::Boxes), ("mirror", Split::Mirror)];

/// What a rule's parts must be like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PartsSpec {
    /// There are so many.
    Exactly(i64),
    /// All have the same length.
    Alike,
}

/// What a file writes for [`PartsSpec::Alike`].
pub const ALIKE: &str = "alike";

/// Cells that are seen from one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Its row, with itself.
    Row,
    /// Its column, with itself.
    Column,
    /// Its box or region, with itself.
    Box,
    /// Those that share a side with it.
    Orthogonal,
    /// Those that touch it at a corner.
    Diagonal,
    /// Those a king's move away.
    King,
    /// Those a knight's move away.
    Knight,
    /// Those that share a side with it, and are not among the rule's cells.
    Outside,
    /// Those above it, the nearest first.
    Up,
    /// Those below it.
    Down,
    /// Those to its left.
    Left,
    /// Those to its right.
    Right,
}

/// What a file calls each view.
pub const VIEWS: [(&str, View); 12] = [
    ("row", View::Row),
    ("column", View::Column),
    ("box", View::Box),
    ("orthogonal", View::Orthogonal),
    ("diagonal", View::Diagonal),
    ("king", View::King),
    ("knight", View::Knight),
    ("outside", View::Outside),
    ("up", View::Up),
    ("down", View::Down),
    ("left", View::Left),
    ("right", View::Right),
];
