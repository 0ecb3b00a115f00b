//! How each primitive enters the matrix.

use std::borrow::Cow;

use super::circuit::Circuit;
use super::gates;
use crate::constraint::{Automaton, Form, Table};
use crate::meter::{Stop, Watch};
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
        constraint: &Constraint,
        room: &mut usize,
        watch: &Watch,
    ) -> Result<Option<Self>, Stop> {
        let (Form::Connected(area), 1..) = (&*constraint.form, *room) else { return Ok(None) };
        let automaton = area.automaton(problem.domain(constraint.scope[0]).len(), *room, watch)?;
        *room = room.saturating_sub(automaton.as_ref().map_or(0, Automaton::transitions));
        Ok(automaton.map(|automaton| Self::Automaton(Cow::Owned(automaton))))
    }

    /// `None` if it would be past the limit on transitions.
    pub fn of(problem: &Problem, Constraint { scope, form, .. }: &'f Constraint) -> Option<Self> {
        Some(match &**form {
            Form::Table(table) => Self::Table(table),
            Form::Linear(sum) => Self::Automaton(Cow::Borrowed(sum.automaton()?)),
            Form::Regular(regular) => Self::Automaton(Cow::Borrowed(&regular.automaton)),
            Form::Nondeterministic(machine) => Self::Automaton(Cow::Borrowed(machine.largest_automaton()?)),
            Form::Apart(_) | Form::Connected(_) | Form::Choice(_) | Form::Formula(_) => {
                let sizes = scope.iter().map(|&variable| problem.domain(variable).len());
                Self::Circuit(gates::circuit(form, sizes).ok()?)
            }
            Form::Unary(_) => unreachable!("it only takes options away"),
            Form::Combinations(_) | Form::Grouped(_) => unreachable!("only a search derives it"),
        })
    }
}
