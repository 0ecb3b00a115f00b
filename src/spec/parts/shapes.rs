//! Shapes that slide over the board.

use super::cells::Cells;
use super::located::Located;

/// The shapes that a file gives as one word.
pub const SHAPE_WORDS: [(&str, Shape); 4] = [
    ("orthogonal", Shape::Orthogonal),
    ("diagonal", Shape::Diagonal),
    ("king", Shape::King),
    ("knight", Shape::Knight),
];

/// Each position in which all of some shape lies on cells. A [`Shape`] converts into one.
///
/// ```
/// use xsolve::spec::{ConditionSpec, Every, Shape};
/// let pairs = Every::new([Shape::Orthogonal]).wrap(true).except("r1c1 r1c2");
/// let spec = xsolve::Model::bundled("sudoku4")?.spec().rule(ConditionSpec::new().holds("a + b != 5").on_every(pairs));
/// assert_eq!(xsolve::Model::from_spec(spec)?.rules().len(), 31);
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Every {
    /// The shapes, which slide but do not turn.
    pub shapes: Located<Vec<Located<Shape>>>,
    /// Whether opposite edges of the board are joined.
    pub wrap: bool,
    /// A position on exactly the cells of one of these is skipped.
    pub except: Vec<Cells>,
}

/// Cells that lie in some way to each other. Of a pair, the earlier cell comes first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// Two that share a side.
    Orthogonal,
    /// Two that touch at a corner.
    Diagonal,
    /// Two that are a king's move apart.
    King,
    /// Two that are a knight's move apart.
    Knight,
    /// Any that lie like these.
    Like(Cells),
}

impl Every {
    /// Every position of these shapes, within the edges of the board.
    pub fn new(shapes: impl IntoIterator<Item = Shape>) -> Self {
        let shapes: Vec<_> = shapes.into_iter().map(Located::from).collect();
        Self { shapes: shapes.into(), wrap: false, except: Vec::new() }
    }

    /// Sets whether opposite edges are joined.
    #[must_use]
    pub fn wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    /// Skips the position on exactly these cells.
    #[must_use]
    pub fn except(mut self, cells: impl Into<Cells>) -> Self {
        self.except.push(cells.into());
        self
    }
}

impl From<Shape> for Every {
    fn from(shape: Shape) -> Self {
        Self::new([shape])
    }
}
