//! An entry of a spec's rules: a condition, and where it applies.

use super::cells::Cells;
use super::condition::ConditionSpec;
use super::groups::GroupSpec;
use super::located::Located;

/// What a file writes under `each` for the model's own groups.
pub const EACH_GROUP: &str = "groups";

/// The shapes that a file gives as one word.
pub const SHAPE_WORDS: [(&str, Shape); 4] = [
    ("orthogonal", Shape::Orthogonal),
    ("diagonal", Shape::Diagonal),
    ("king", Shape::King),
    ("knight", Shape::Knight),
];

/// A condition in one place or many. [`ConditionSpec`] has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RuleSpec {
    /// Where it applies.
    pub placement: Placement,
    /// What it says there.
    pub condition: ConditionSpec,
}

/// Where a rule applies.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Placement {
    /// On these cells.
    Cells(Cells),
    /// On each of these sets.
    Each(Located<GroupSpec>),
    /// On each of the model's groups.
    EachGroup,
    /// Wherever a shape fits.
    Every(Every),
}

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

impl RuleSpec {
    /// The rule in one of its places, with a clue in place of its open one.
    pub(crate) fn filled(&self, cells: Cells, clue: i64) -> Self {
        let mut condition = self.condition.clone().clue(clue);
        let written = &mut condition.key_order.0;
        written.retain(|key| !["kind", "cells", "clue"].contains(key));
        written.splice(..0, ["cells", "clue"]);
        condition.on(cells)
    }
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

impl ConditionSpec {
    /// The rule that this holds on some cells, in their order.
    pub fn on(self, cells: impl Into<Cells>) -> RuleSpec {
        RuleSpec { placement: Placement::Cells(cells.into()), condition: self }
    }

    /// The rule that this holds on each of some sets.
    pub fn on_each(self, sets: GroupSpec) -> RuleSpec {
        RuleSpec { placement: Placement::Each(sets.into()), condition: self }
    }

    /// The rule that this holds on each of the model's groups.
    pub fn on_each_group(self) -> RuleSpec {
        RuleSpec { placement: Placement::EachGroup, condition: self }
    }

    /// The rule that this holds wherever a shape fits.
    pub fn on_every(self, every: impl Into<Every>) -> RuleSpec {
        RuleSpec { placement: Placement::Every(every.into()), condition: self }
    }
}
