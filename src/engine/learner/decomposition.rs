//! A problem in small pieces, joined by auxiliary variables, so that clauses can speak of a rule's inner steps.
//!
//! A solution need not determine an auxiliary variable. So solutions are told apart by the problem's own variables.

use std::sync::Arc;

use super::literal::Literal;
use crate::board::{SymbolSet, all_symbols};
use crate::constraint::Form;

/// A constraint that must hold if its guard is true, or if it has none.
pub struct Guarded {
    pub guard: Option<Literal>,
    pub scope: Vec<u32>,
    pub form: Arc<Form>,
}

#[derive(Default)]
pub struct Decomposition {
    pub candidates: Vec<SymbolSet>,
    /// The most that any variable has.
    pub symbols: usize,
    /// None is always true, and no variable comes twice in one.
    pub clauses: Vec<Vec<Literal>>,
    pub constraints: Vec<Guarded>,
}

impl Decomposition {
    pub fn add_variable(&mut self, symbols: usize) -> u32 {
        self.symbols = self.symbols.max(symbols);
        self.candidates.push(all_symbols(symbols));
        self.candidates.len() as u32 - 1
    }

    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let mut clause: Vec<Literal> = literals.into_iter().collect();
        clause.sort_unstable_by_key(|literal| literal.variable);
        clause.dedup_by(|next, kept| {
            let is_same = next.variable == kept.variable;
            kept.symbols |= if is_same { next.symbols } else { 0 };
            is_same
        });
        if !clause.iter().any(|literal| literal.is_true(&self.candidates)) {
            clause.retain(|literal| !literal.is_false(&self.candidates));
            self.clauses.push(clause);
        }
    }

    pub fn add(&mut self, guard: Option<Literal>, scope: Vec<u32>, form: Arc<Form>) {
        self.constraints.push(Guarded { guard, scope, form });
    }
}
