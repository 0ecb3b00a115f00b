//! How a rule is shown to people. None of it affects the solutions.

use crate::board::Cell;
use crate::spec::Style;

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "render"), allow(dead_code))]
pub struct Look {
    pub style: Option<Style>,
    /// How the clue is written, with `{clue}` in its place.
    pub text: Option<String>,
    /// What the rule says, in words, with `{clue}` in its place.
    pub description: Option<String>,
    /// Its totals as written.
    pub totals: String,
    /// Words for where an `each` or `every` rule applies, such as `every row`.
    pub scope: Option<String>,
    /// The placements that `every` skips, each sorted.
    pub except: Vec<Vec<Cell>>,
}
