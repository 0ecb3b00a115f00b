//! Finds the parts of a rule that are weighted sums, by running its expressions on unknowns.

use super::statement::Statement;
use crate::model::expr::{Expr, Op, Term, Var};

/// No form is trusted past this size, so none of the rule's arithmetic can overflow.
const LARGEST: i64 = 1 << 40;

/// Past anything that the difference of two forms can reach.
const UNBOUNDED: i64 = 4 * LARGEST;

/// Running totals over unknowns takes time that grows with the square of the cells.
const MOST_WORK: usize = 1 << 24;

/// `low <= Σ weight × value <= high`, over a statement's cells in order.
#[derive(PartialEq, Eq, Hash)]
pub struct Sum {
    pub weights: Vec<i64>,
    pub low: i64,
    pub high: i64,
}

impl Sum {
    pub fn is_equation(&self) -> bool {
        self.low == self.high
    }
}

/// `constant + Σ weight × value`. A constant has no weights.
#[derive(Clone, Default)]
struct Affine {
    constant: i64,
    weights: Vec<i64>,
}

impl Affine {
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
    totals: Vec<Option<Affine>>,
}

impl Analysis<'_> {
    fn cell(place: usize) -> Affine {
        Affine { constant: 0, weights: (0..=place).map(|other| (other == place).into()).collect() }
    }

    /// Each term's form, where it has one that can neither fail nor overflow.
    fn forms(&self, expr: &Expr, place: usize) -> Vec<Option<Affine>> {
        let mut forms: Vec<Option<Affine>> = Vec::new();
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

    fn form(&self, term: Term, forms: &[Option<Affine>], place: usize) -> Option<Affine> {
        let number = |term: usize| forms[term].as_ref()?.as_number();
        match term {
            Term::Number(constant) => Some(Affine::number(constant)),
            Term::Var(Var::Letter(letter)) => Some(Self::cell(letter)),
            Term::Var(Var::X | Var::Last) => Some(Self::cell(place)),
            Term::Var(Var::I) => Some(Affine::number(place as i64 + 1)),
            Term::Var(Var::Total(total)) => self.totals[total].clone(),
            Term::Var(Var::Sum) => Some(Affine { constant: 0, weights: vec![1; self.statement.cells] }),
            Term::Var(var @ (Var::Clue | Var::N | Var::Size)) => {
                Some(Affine::number(self.statement.constant(var)))
            }
            Term::Var(_) => None,
            Term::Abs(inner) => Some(Affine::number(number(inner)?.abs())),
            Term::If(test, a, b) => forms[if number(test)? != 0 { a } else { b }].clone(),
            Term::Binary(op, a, b) => match (op, number(a), number(b)) {
                (_, Some(a), Some(b)) => op.apply(Ok(a), Ok(b)).ok().map(Affine::number),
                (Op::Add, ..) => forms[a].as_ref()?.plus(1, forms[b].as_ref()?),
                (Op::Subtract, ..) => forms[a].as_ref()?.plus(-1, forms[b].as_ref()?),
                (Op::Multiply, Some(factor), _) => Affine::default().plus(factor, forms[b].as_ref()?),
                (Op::Multiply, _, Some(factor)) => Affine::default().plus(factor, forms[a].as_ref()?),
                _ => None,
            },
        }
    }
}

/// A rule, taken apart.
pub struct Split {
    pub sums: Vec<Sum>,
    /// The other conjuncts of `holds`, in order.
    pub rest: Vec<usize>,
    /// Whether the sums say all that the rule does.
    pub complete: bool,
}

pub fn split(statement: &Statement) -> Split {
    let terms = statement.terms();
    let steps = statement.step_terms();
    let mut split = Split { sums: Vec::new(), rest: Vec::new(), complete: false };
    let mut pending: Vec<usize> = statement.holds.iter().map(|holds| holds.root()).collect();
    if (steps.saturating_mul(statement.cells) + terms.len()).saturating_mul(statement.cells) > MOST_WORK {
        return Split { rest: pending, ..split };
    }
    let largest_value =
        statement.values.iter().map(|&value| i128::from(value).abs()).max().unwrap_or(0).max(1);
    let totals = statement.totals.iter().map(|total| Some(Affine::number(total.start))).collect();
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

fn comparison(term: Term, forms: &[Option<Affine>]) -> Option<Sum> {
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
    Some(Sum { weights: difference.weights, low, high })
}
