//! What clauses and reasons are made of.

use crate::board::SymbolSet;
use crate::constraint::Mask;

/// The variable holds one of the symbols. A problem's own variables come first, and then the auxiliary ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Literal<M = SymbolSet> {
    pub variable: u32,
    pub symbols: M,
}

/// An auxiliary variable that is a test has two symbols, and passes with the second.
pub const TRUE: SymbolSet = 0b10;

impl<M: Mask> Literal<M> {
    #[inline(always)]
    pub fn new(variable: u32, symbols: M) -> Self {
        Self { variable, symbols }
    }

    #[inline(always)]
    pub fn negated(self) -> Self {
        Self { symbols: !self.symbols, ..self }
    }

    #[inline(always)]
    pub fn is_false(self, candidates: &[M]) -> bool {
        !(candidates[self.variable as usize] & self.symbols).any()
    }

    #[inline(always)]
    pub fn is_true(self, candidates: &[M]) -> bool {
        self.negated().is_false(candidates)
    }
}

impl Literal {
    pub fn narrowed<M: Mask>(self) -> Literal<M> {
        Literal::new(self.variable, M::from_set(self.symbols))
    }
}
