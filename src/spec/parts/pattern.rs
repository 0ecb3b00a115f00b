//! What a rule's values must fit.

use super::located::Text;

/// A regular expression over values, or an automaton. Any string converts into the first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PatternSpec {
    /// Such as `[13579]+2.*`.
    Expression(Text),
    /// It may be nondeterministic.
    Automaton {
        /// The names of the states that it starts in, with spaces between.
        start: Text,
        /// Those that it may end in.
        accept: Text,
        /// Its moves.
        moves: Vec<Move>,
    },
}

/// A move of an [automaton](PatternSpec::Automaton).
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// The states that it leaves.
    pub from: Text,
    /// What it reads: a value such as `7` or `<12>`, a set such as `[135]` or `.`, or the `/` between parts.
    pub on: Text,
    /// The states that it may lead to.
    pub to: Text,
}

impl From<&str> for PatternSpec {
    fn from(expression: &str) -> Self {
        Self::Expression(expression.into())
    }
}

impl From<String> for PatternSpec {
    fn from(expression: String) -> Self {
        Self::Expression(expression.into())
    }
}
