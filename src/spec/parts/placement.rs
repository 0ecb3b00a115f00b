//! Where a rule applies.

use super::cells::Cells;
use super::groups::GroupSpec;
use super::located::Located;
use super::random::RandomSpec;
use super::shapes::Every;

/// What a file writes under `each` for the model's own groups.
pub const EACH_GROUP: &str = "groups";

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
    /// On the cells of the rule that it is an alternative of; or else wherever its own alternatives apply.
    Unplaced,
    /// In new places for each puzzle.
    Random(RandomSpec),
}
