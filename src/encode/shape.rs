//! How each primitive enters the matrix.

use std::borrow::Cow;

use super::circuit::Circuit;
use super::gates;
use crate::constraint::{Automaton, Form, Table};
use crate::limits;
use crate::problem::{Constraint, Problem};

pub enum Shape<'f> {
    Table(&'f Table),
    Automaton(Cow<'f, Automaton>),
    Circuit(Circuit),
}

impl<'f> Shape<'f> {
    /// The automaton of a connected area, if there is `room` for its transitions.
    pub fn of_area(
        problem: &Problem,
        Constraint { scope, form, .. }: &Constraint,
        room: &mut usize,
    ) -> Option<Self> {
        let Form::Connected(area) = &**form else { return None };
        let symbols =
            scope.iter().map(|&variable| problem.domain(variable).len()).max().filter(|_| *room > 0)?;
        let automaton = area.automaton(symbols, *room)?;
        *room = room.saturating_sub(automaton.transitions());
        Some(Self::Automaton(Cow::Owned(automaton)))
    }

    /// `None` if it would be past the limit on transitions.
    pub fn of(problem: &Problem, Constraint { scope, form, .. }: &'f Constraint) -> Option<Self> {
        Some(match &**form {
            Form::Table(table) => Self::Table(table),
            Form::Linear(sum) => Self::Automaton(Cow::Borrowed(sum.automaton()?)),
            Form::Regular(regular) => Self::Automaton(Cow::Borrowed(&regular.automaton)),
            Form::Nondeterministic(machine) => {
                Self::Automaton(Cow::Owned(machine.automaton(limits::TRANSITIONS)?))
            }
            Form::Apart(_) | Form::Connected(_) | Form::Choice(_) | Form::Formula(_) => {
                let sizes = scope.iter().map(|&variable| problem.domain(variable).len());
                Self::Circuit(gates::circuit(form, sizes).ok()?)
            }
            Form::Unary(_) => unreachable!("it only takes options away"),
            Form::Combinations(_) => unreachable!("only a search derives it"),
        })
    }
}
