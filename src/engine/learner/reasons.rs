//! Says why some candidates were removed, as literals that were all false by then.

use super::decomposition::Guarded;
use super::literal::Literal;
use super::propagation::State;
use super::tables::Link;
use super::trail::{Cause, Change};
use crate::board::SymbolSet;
use crate::constraint::{Form, MOST_TRIAL_STEPS, Mask, Primitive};

/// Buffers for asking a constraint.
#[derive(Default)]
pub struct Question {
    candidates: Vec<SymbolSet>,
    ceiling: Vec<SymbolSet>,
}

impl<M: Mask> State<'_, M> {
    /// Whether `accepts` takes each literal of the reason for a change's removal of some `symbols`. `None` if that reason
    /// depends on the candidates as they were, or there is none.
    #[inline(always)]
    pub fn fixed_reason(
        &self,
        change: &Change<M>,
        symbols: M,
        mut accepts: impl FnMut(Literal<M>) -> bool,
    ) -> Option<bool> {
        let is_other = |variable: u32| variable != change.variable;
        Some(match change.cause {
            Cause::Peer(peer) => accepts(Literal::new(peer, !symbols)),
            Cause::House(house) => {
                let mut others = self.tables.groups[house as usize].iter().filter(|&&other| is_other(other));
                others.all(|&other| accepts(Literal::new(other, change.after)))
            }
            Cause::Link(link) => {
                let Link { from, partners, .. } = &self.tables.links[link as usize];
                let supports =
                    self.trail.root[*from as usize].symbols().filter(|&own| (partners[own] & symbols).any());
                accepts(Literal::new(*from, supports.fold(M::NONE, |all, own| all | M::only(own))))
            }
            Cause::Clause(clause) => self
                .clauses
                .get(clause)
                .iter()
                .all(|&literal| !is_other(literal.variable) || accepts(literal)),
            Cause::Noted(first, length) => {
                self.trail.notes[first as usize..][..length as usize].iter().copied().all(accepts)
            }
            Cause::Guess | Cause::Constraint(_) | Cause::Refuted(_) => return None,
        })
    }

    /// The reason for a change that has just been undone. It leaves out what is `known` to be absent of each variable.
    /// Gives the steps that it took.
    pub fn reason(
        &mut self,
        change: &Change<M>,
        symbols: M,
        known: &[M],
        question: &mut Question,
        reason: &mut Vec<Literal<M>>,
    ) -> usize {
        /// Finding a reason takes about as long as narrowing so many times.
        const NARROWINGS: usize = 2;
        reason.clear();
        let (number, assumed) = match change.cause {
            Cause::Constraint(number) => (number, Some(change.variable)),
            Cause::Refuted(number) => (number, None),
            _ => {
                self.fixed_reason(change, symbols, |literal| {
                    reason.push(literal);
                    true
                });
                return reason.len();
            }
        };
        let Guarded { guard, scope, form } = &self.tables.constraints[number as usize];
        let Question { candidates, ceiling } = question;
        candidates.clear();
        ceiling.clear();
        for &variable in scope {
            let index = variable as usize;
            let open = [self.trail.candidates[index], self.trail.root[index] & !known[index]];
            let [now, widest] = if Some(variable) == assumed { [symbols; 2] } else { open };
            candidates.push(now.into());
            ceiling.push(widest.into());
        }
        form.relax(candidates, ceiling, &mut self.scratch);
        for ((&variable, &relaxed), &widest) in scope.iter().zip(&*candidates).zip(&*ceiling) {
            if relaxed != widest {
                reason.push(Literal::new(variable, M::from_set(widest & !relaxed)));
            }
        }
        reason.extend(guard.filter(|_| assumed.is_some()).map(|guard| guard.negated().narrowed()));
        let steps = NARROWINGS * form.steps(scope.len());
        // A formula's reason is found by trial, place by place.
        if let Form::Formula(_) = **form {
            (steps * scope.len()).min(MOST_TRIAL_STEPS).max(steps)
        } else {
            steps
        }
    }
}
