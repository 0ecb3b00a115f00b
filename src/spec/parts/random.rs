//! Places that the generator invents.

use super::groups::GroupSpec;
use super::located::{Located, Text};
use super::shapes::Every;

/// The key in a file. A model may have a kind that is called like it, and its rules then mean the kind.
pub const RANDOM_KEY: &str = "random";

/// What a file writes for [`Amount::All`].
pub const ALL: &str = "all";

/// What a file calls each side.
pub const SIDES: [(&str, Side); 5] = [
    ("left", Side::Left),
    ("right", Side::Right),
    ("top", Side::Top),
    ("bottom", Side::Bottom),
    ("slants", Side::Slants),
];

/// A rule's places, as a [template](crate::Model::is_template) leaves them to the generator.
///
/// ```
/// use xsolve::spec::{Amount, ConditionSpec, RandomPlaces, RandomSpec};
/// use xsolve::{Generate, Model, Solver};
/// let lines = RandomSpec::new(RandomPlaces::Lines(3, 4)).count(Amount::Between(3, 3));
/// let spec = Model::bundled("sudoku6")?.spec().rule(ConditionSpec::of_kind("thermo").at_random(lines));
/// let made = Solver::new(&Model::from_spec(spec)?)?.generate(&Generate::new(1))?.remove(0);
/// assert_eq!(made.model.unwrap().rules().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RandomSpec {
    /// What the places are like.
    pub places: Located<RandomPlaces>,
    /// How many there are. By default that follows from the board and from what the puzzle needs.
    pub count: Option<Located<Amount>>,
    /// Kinds to choose from for each place, in place of the condition's.
    pub kinds: Vec<Text>,
}

/// The sorts of place. Two numbers are the fewest and the most cells of each.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RandomPlaces {
    /// Connected areas that cover the board.
    Tiles(usize, usize),
    /// Connected areas that do not.
    Areas(usize, usize),
    /// Paths that do not meet.
    Lines(usize, usize),
    /// Every stretch across and down, once blocks have been cut out of the board.
    Runs(usize, usize),
    /// Some of the lines that are seen from these sides.
    Outside(Vec<Side>),
    /// Some of these positions.
    Every(Every),
    /// Some of these sets.
    Each(Located<GroupSpec>),
    /// Some of the model's groups.
    EachGroup,
}

/// Where a clue stands outside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Side {
    /// Before a row.
    Left,
    /// After a row, which is then read backwards.
    Right,
    /// Above a column.
    Top,
    /// Below a column, which is then read upwards.
    Bottom,
    /// At one end of a diagonal line.
    Slants,
}

/// How many places a rule gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Amount {
    /// From the one number to the other.
    Between(usize, usize),
    /// Every one in which it holds.
    All,
}

impl RandomSpec {
    /// Such places, for the condition's own kind.
    pub fn new(places: RandomPlaces) -> Self {
        Self { places: places.into(), count: None, kinds: Vec::new() }
    }

    /// Sets how many there are.
    #[must_use]
    pub fn count(self, count: Amount) -> Self {
        Self { count: Some(count.into()), ..self }
    }

    /// Sets the kinds to choose from.
    #[must_use]
    pub fn kinds(self, kinds: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        Self { kinds: kinds.into_iter().map(Into::into).collect(), ..self }
    }
}
