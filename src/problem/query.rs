//! A puzzle, as a restriction of a problem.

use crate::board::{BLANK, Board, SymbolSet};
use crate::constraint::Variable;

#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    /// A symbol or [`BLANK`] for each variable.
    pub givens: &'a [u8],
    /// A symbol that one variable may not hold.
    pub barred: Option<(Variable, u8)>,
    /// The symbols that each variable is kept to.
    pub within: Option<&'a [SymbolSet]>,
}

impl<'a> Query<'a> {
    pub fn new(givens: &'a [u8]) -> Self {
        Self { givens, barred: None, within: None }
    }

    pub fn of(puzzle: &'a Board) -> Self {
        Self { within: puzzle.marks.as_deref(), ..Self::new(&puzzle.cells) }
    }

    /// The set of a variable's given, which is empty if it has none.
    #[inline]
    pub fn given(&self, variable: Variable) -> SymbolSet {
        SymbolSet::checked_shl(1, self.givens[variable.index()].into()).unwrap_or(0)
    }

    /// The symbols that the query leaves to a variable, out of all there could be.
    pub fn allows(&self, variable: usize) -> SymbolSet {
        let given = self.givens[variable];
        let mut allowed = if given == BLANK { SymbolSet::MAX } else { 1 << given };
        if let Some(within) = self.within {
            allowed &= within[variable];
        }
        match self.barred {
            Some((barred, symbol)) if barred.index() == variable => allowed & !(1 << symbol),
            _ => allowed,
        }
    }
}
