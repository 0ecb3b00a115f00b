//! A rule of a model, in one of the places where it applies.

use std::sync::Arc;

use super::condition::{Clue, Condition};
use crate::board::{Cell, Layout};
use crate::error::{InputError, printable};
use crate::spec::Origin;

/// A condition on some cells, in order.
#[derive(Clone, Debug)]
pub struct Rule {
    pub cells: Vec<Cell>,
    pub condition: Arc<Condition>,
    /// The condition's clue, unless that is open and has been filled in.
    pub clue: Clue,
    /// Its entry's place among the model's `rules`.
    pub entry: u32,
    pub origin: RuleOrigin,
}

impl Rule {
    /// Whether the rule says anything yet.
    pub fn is_active(&self) -> bool {
        self.clue != Clue::Open
    }

    /// Whether its clue was declared open, and has been filled in.
    pub fn is_filled(&self) -> bool {
        self.condition.clue == Clue::Open && self.is_active()
    }

    /// The clue, or 0 for a rule that does not use one.
    pub fn clue(&self) -> i64 {
        if let Clue::Number(clue) = self.clue { clue } else { 0 }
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
        let clue = (self.is_active() && self.clue != Clue::None).then(|| format!("clue {}", self.clue()));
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
