//! A model's groups and rules, laid out on its board.

use std::sync::Arc;

use super::expr::Expr;
use crate::board::{Cell, Layout};
use crate::error::{InputError, printable};
use crate::spec::{ClueSpec, Origin, Style};

/// Cells in which no symbol repeats.
#[derive(Clone, Debug)]
pub struct Group {
    pub cells: Vec<Cell>,
    /// What explanations call it.
    pub name: String,
}

/// A condition on some cells, in order.
#[derive(Clone, Debug)]
pub struct Rule {
    pub cells: Vec<Cell>,
    pub condition: Arc<Condition>,
    /// The condition's clue, unless that is open and has been filled in.
    pub clue: Option<ClueSpec>,
    /// Its entry's place among the model's `rules`.
    pub entry: u32,
    pub origin: RuleOrigin,
}

impl Rule {
    /// Whether the rule says anything yet.
    pub fn is_active(&self) -> bool {
        self.clue != Some(ClueSpec::Open)
    }

    /// Whether its clue was declared open, and has been filled in.
    pub fn is_filled(&self) -> bool {
        self.condition.clue == Some(ClueSpec::Open) && self.is_active()
    }

    /// The clue, unless it has none or that is still open.
    pub fn number(&self) -> Option<i64> {
        if let Some(ClueSpec::Number(clue)) = self.clue { Some(clue) } else { None }
    }

    /// The clue, or 0 for a rule that does not use one.
    pub fn clue(&self) -> i64 {
        self.number().unwrap_or(0)
    }

    pub fn describe(&self, layout: &Layout) -> String {
        format!("the {} {}", printable(self.condition.name()), layout.span(&self.cells))
    }

    /// The same, with its clue or, if it has no kind, with what it says.
    pub fn describe_fully(&self, layout: &Layout) -> String {
        let says = self
            .condition
            .kind
            .is_none()
            .then(|| self.condition.says.clone())
            .filter(|says| !says.is_empty());
        let clue = self.number().map(|clue| format!("clue {clue}"));
        let notes: Vec<String> = says.into_iter().chain(clue).collect();
        if notes.is_empty() {
            self.describe(layout)
        } else {
            format!("{} ({})", self.describe(layout), notes.join(", "))
        }
    }
}

/// What an error in a rule points at.
#[derive(Clone, Debug)]
pub enum RuleOrigin {
    Written(Origin),
    /// It was made in code, at this place among the spec's rules.
    Entry(u32),
}

impl RuleOrigin {
    pub fn blame(&self, error: InputError) -> InputError {
        match self {
            Self::Written(origin) => origin.blame(error),
            Self::Entry(number) => error.in_part(&format!("rules[{number}]")),
        }
    }
}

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

/// What a rule says, apart from where.
#[derive(Clone, Debug)]
pub struct Condition {
    pub kind: Option<String>,
    /// Its `along` and `holds` as written, on one line.
    pub says: String,
    pub distinct: bool,
    pub logic: Logic,
    pub clue: Option<ClueSpec>,
    pub length: Option<i64>,
    pub look: Look,
}

impl Condition {
    /// What messages call the rule.
    pub fn name(&self) -> &str {
        self.kind.as_deref().unwrap_or("rule")
    }
}

/// How a rule is shown to people. None of it affects the solutions.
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
