//! How each primitive enters the matrix.

use crate::constraint::{Automaton, Form, Table};

pub enum Shape<'f> {
    Table(&'f Table),
    Automaton(&'f Automaton),
}

impl<'f> Shape<'f> {
    /// `None` if its automaton would be past the limit.
    pub fn of(form: &'f Form) -> Option<Self> {
        Some(match form {
            Form::Table(table) => Self::Table(table),
            Form::Linear(sum) => Self::Automaton(sum.automaton()?),
            Form::Regular(regular) => Self::Automaton(&regular.automaton),
            Form::Unary(_) => unreachable!("it only takes options away"),
            Form::Combinations(_) => unreachable!("only a search derives it"),
        })
    }
}
