//! What a rule says, apart from where.

use super::expr::Expr;
use super::look::Look;

/// A running total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Total {
    pub start: i64,
    pub step: Expr,
}

/// The expressions of a rule. Rules with equal ones share their compiled form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Logic {
    pub along: Option<Expr>,
    pub totals: Vec<Total>,
    pub holds: Option<Expr>,
}

impl Logic {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.along.iter().chain(self.totals.iter().map(|total| &total.step)).chain(&self.holds)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clue {
    None,
    /// `"?"`: the rule says nothing yet.
    Open,
    Number(i64),
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub kind: Option<String>,
    /// Its `along` and `holds` as written, on one line.
    pub says: String,
    pub distinct: bool,
    pub logic: Logic,
    pub clue: Clue,
    pub length: Option<i64>,
    pub look: Look,
}

impl Condition {
    /// What messages call the rule.
    pub fn name(&self) -> &str {
        self.kind.as_deref().unwrap_or("rule")
    }
}
