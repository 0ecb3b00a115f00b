//! Finds the parts of a rule that are weighted sums, by running its expressions on unknowns.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Statement;
use super::automaton::{Automaton, DEAD, Layer};
use crate::limits;
use crate::model::expr::{Expr, Op, Term, Var};

/// No form is trusted past this size, so none of the rule's arithmetic can overflow.
const LARGEST: i64 = 1 << 40;

/// Running totals over unknowns takes time that grows with the square of the cells.
const MOST_WORK: usize = 1 << 24;

/// `low <= Σ weight × value <= high`, over a rule's cells in order.
#[derive(Debug)]
pub struct Linear {
    pub weights: Vec<i64>,
    pub low: i64,
    pub high: i64,
    automaton: OnceLock<Option<Automaton>>,
}

impl Linear {
    pub fn new(weights: Vec<i64>, low: i64, high: i64) -> Self {
        Self { weights, low, high, automaton: OnceLock::new() }
    }

    /// The least and the most that each cell adds.
    fn extremes(&self, values: &[i64]) -> Vec<(i64, i64)> {
        let (least, most) =
            (values.iter().min().copied().unwrap_or(0), values.iter().max().copied().unwrap_or(0));
        self.weights
            .iter()
            .map(|weight| ((weight * least).min(weight * most), (weight * least).max(weight * most)))
            .collect()
    }

    /// A bound on the automaton's transitions that costs nothing to work out.
    pub fn most_transitions(&self, values: &[i64]) -> usize {
        let spread = self
            .extremes(values)
            .into_iter()
            .scan(1, |spread, (least, most)| Some(std::mem::replace(spread, *spread + most - least)));
        spread.fold(0, |total: usize, spread| {
            total.saturating_add((spread as usize).saturating_mul(values.len()))
        })
    }

    /// The automaton over partial sums, built when first asked for; `None` if it is past the limit.
    pub fn automaton(&self, values: &[i64]) -> Option<&Automaton> {
        self.automaton.get_or_init(|| self.build(values)).as_ref()
    }

    fn build(&self, values: &[i64]) -> Option<Automaton> {
        let extremes = self.extremes(values);
        let (mut least, mut most) =
            extremes.iter().fold((0, 0), |rest, cell| (rest.0 + cell.0, rest.1 + cell.1));
        let (mut sums, mut layers, mut room) = (vec![0], Vec::<Layer>::new(), limits::TRANSITIONS);
        for (place, (weight, cell)) in self.weights.iter().zip(extremes).enumerate() {
            (least, most) = (least - cell.0, most - cell.1);
            room = room.checked_sub(sums.len() * values.len())?;
            let (mut states, mut next, mut layer) = (FxHashMap::default(), Vec::new(), Layer::new());
            for sum in sums.iter().flat_map(|sum| values.iter().map(move |value| sum + weight * value)) {
                layer.push(if sum + least > self.high || sum + most < self.low {
                    DEAD
                } else if place + 1 == self.weights.len() {
                    0
                } else {
                    *states.entry(sum).or_insert_with(|| {
                        next.push(sum);
                        next.len() as u32 - 1
                    })
                });
                room.checked_sub(next.len() * values.len())?;
            }
            layers.push(layer);
            sums = next;
        }
        Some(Automaton::minimal(values.len(), layers.iter()))
    }
}

/// `constant + Σ weight × value`. A constant has no weights.
#[derive(Clone, Default)]
struct Form {
    constant: i64,
    weights: Vec<i64>,
}

impl Form {
    fn number(constant: i64) -> Self {
        Self { constant, weights: Vec::new() }
    }

    fn as_number(&self) -> Option<i64> {
        self.weights.iter().all(|&weight| weight == 0).then_some(self.constant)
    }

    /// `self + factor × other`.
    fn plus(&self, factor: i64, other: &Self) -> Option<Self> {
        let term = |a: Option<&i64>, b: Option<&i64>| {
            a.unwrap_or(&0).checked_add(b.unwrap_or(&0).checked_mul(factor)?)
        };
        let weights = (0..self.weights.len().max(other.weights.len()))
            .map(|place| term(self.weights.get(place), other.weights.get(place)));
        Some(Self {
            constant: term(Some(&self.constant), Some(&other.constant))?,
            weights: weights.collect::<Option<_>>()?,
        })
    }
}

struct Analysis<'s> {
    statement: &'s Statement<'s>,
    largest_value: i128,
    totals: Vec<Option<Form>>,
}

impl Analysis<'_> {
    fn cell(place: usize) -> Form {
        Form { constant: 0, weights: (0..=place).map(|other| (other == place).into()).collect() }
    }

    /// Each term's form, where it has one that can neither fail nor overflow.
    fn forms(&self, expr: &Expr, place: usize) -> Vec<Option<Form>> {
        let mut forms: Vec<Option<Form>> = Vec::new();
        for &term in &expr.terms {
            let form = self.form(term, &forms, place).filter(|form| {
                let weights: i128 = form.weights.iter().map(|&weight| i128::from(weight).abs()).sum();
                i128::from(form.constant).abs().saturating_add(weights.saturating_mul(self.largest_value))
                    < LARGEST.into()
            });
            forms.push(form);
        }
        forms
    }

    fn form(&self, term: Term, forms: &[Option<Form>], place: usize) -> Option<Form> {
        let number = |term: usize| forms[term].as_ref()?.as_number();
        match term {
            Term::Number(constant) => Some(Form::number(constant)),
            Term::Var(Var::Letter(letter)) => Some(Self::cell(letter)),
            Term::Var(Var::X | Var::Last) => Some(Self::cell(place)),
            Term::Var(Var::I) => Some(Form::number(place as i64 + 1)),
            Term::Var(Var::Total(total)) => self.totals[total].clone(),
            Term::Var(Var::Sum) => Some(Form { constant: 0, weights: vec![1; self.statement.cells] }),
            Term::Var(var @ (Var::Clue | Var::N | Var::Size)) => {
                Some(Form::number(self.statement.constant(var)))
            }
            Term::Var(_) => None,
            Term::Abs(inner) => Some(Form::number(number(inner)?.abs())),
            Term::If(test, a, b) => forms[if number(test)? != 0 { a } else { b }].clone(),
            Term::Binary(op, a, b) => match (op, number(a), number(b)) {
                (_, Some(a), Some(b)) => op.apply(Ok(a), Ok(b)).ok().map(Form::number),
                (Op::Add, ..) => forms[a].as_ref()?.plus(1, forms[b].as_ref()?),
                (Op::Subtract, ..) => forms[a].as_ref()?.plus(-1, forms[b].as_ref()?),
                (Op::Multiply, Some(factor), _) => Form::default().plus(factor, forms[b].as_ref()?),
                (Op::Multiply, _, Some(factor)) => Form::default().plus(factor, forms[a].as_ref()?),
                _ => None,
            },
        }
    }
}

/// A rule, taken apart.
pub struct Split {
    pub sums: Vec<Linear>,
    /// The other conjuncts of `holds`, in order.
    pub rest: Vec<usize>,
    /// Whether the sums say all that the rule does.
    pub complete: bool,
}

pub fn split(statement: &Statement) -> Split {
    let terms = statement.terms();
    let steps: usize = statement.totals.iter().map(|total| total.step.terms.len()).sum();
    let mut split = Split { sums: Vec::new(), rest: Vec::new(), complete: false };
    let mut pending: Vec<usize> = statement.holds.iter().map(|holds| holds.root()).collect();
    if (steps.saturating_mul(statement.cells) + terms.len()).saturating_mul(statement.cells) > MOST_WORK {
        return Split { rest: pending, ..split };
    }
    let largest_value =
        statement.values.iter().map(|&value| i128::from(value).abs()).max().unwrap_or(0).max(1);
    let totals = statement.totals.iter().map(|total| Some(Form::number(total.start))).collect();
    let mut analysis = Analysis { statement, largest_value, totals };
    let mut totals_are_safe = true;
    for place in (0..statement.cells).filter(|_| steps > 0) {
        analysis.totals =
            statement.totals.iter().map(|total| analysis.forms(&total.step, place).pop().flatten()).collect();
        totals_are_safe &= analysis.totals.iter().all(Option::is_some);
    }
    let forms = statement.holds.map_or_else(Vec::new, |holds| analysis.forms(holds, statement.cells - 1));
    while let Some(term) = pending.pop() {
        if let Term::Binary(Op::And, a, b) = terms[term] {
            pending.extend([b, a]);
        } else if let Some(sum) = comparison(terms[term], &forms) {
            split.sums.push(sum);
        } else {
            split.rest.push(term);
        }
    }
    Split { complete: totals_are_safe && split.rest.is_empty(), ..split }
}

fn comparison(term: Term, forms: &[Option<Form>]) -> Option<Linear> {
    const UNBOUNDED: i64 = 4 * LARGEST;
    let Term::Binary(op, a, b) = term else { return None };
    let difference =
        forms[a].as_ref()?.plus(-1, forms[b].as_ref()?).filter(|form| form.as_number().is_none())?;
    let target = -difference.constant;
    let (low, high) = match op {
        Op::Equal => (target, target),
        Op::Less => (-UNBOUNDED, target - 1),
        Op::AtMost => (-UNBOUNDED, target),
        Op::Greater => (target + 1, UNBOUNDED),
        Op::AtLeast => (target, UNBOUNDED),
        _ => return None,
    };
    Some(Linear::new(difference.weights, low, high))
}
