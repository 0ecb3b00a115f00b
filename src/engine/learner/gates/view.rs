//! The numbers that a formula's nodes come to.

use std::sync::Arc;

use crate::board::set_of;
use crate::constraint::Span;
use crate::engine::learner::literal::Literal;

/// A number that depends on one variable.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct View {
    pub variable: u32,
    /// For each symbol.
    pub values: Arc<[i64]>,
}

impl View {
    pub fn map(&self, function: impl Fn(i64) -> i64) -> Self {
        Self { variable: self.variable, values: self.values.iter().map(|&value| function(value)).collect() }
    }

    pub fn literal(&self, holds: impl Fn(i64) -> bool) -> Literal {
        let symbols = (0..self.values.len()).filter(|&symbol| holds(self.values[symbol]));
        Literal::new(self.variable, set_of(symbols))
    }

    pub fn span(&self) -> Span {
        Span::around(self.values.iter().copied())
    }
}

/// What a node comes to: the sum of one view or more, of rising variables.
pub type Total = Vec<View>;

pub fn span(total: &[View]) -> Span {
    total.iter().map(View::span).fold(Span::only(0), Span::plus)
}
