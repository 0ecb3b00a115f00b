//! Different variables whose values, each times a weight, add up to something in a range.

use std::sync::{Arc, OnceLock};

use super::automaton::Automaton;
use super::domains::{Conflict, Domains, Narrowed, Scratch};
use super::mask::Mask;
use super::primitive::{Primitive, Reading};
use super::table::Table;
use super::variable::Domain;
use crate::board::SymbolSet;
use crate::limits;

#[derive(Clone, Debug)]
pub struct Term {
    pub weight: i64,
    pub domain: Domain,
}

impl Term {
    #[inline(always)]
    pub(super) fn amount(&self, symbol: usize) -> i64 {
        self.weight * self.domain.values()[symbol]
    }

    /// The least and the most that it adds with these candidates.
    #[inline(always)]
    pub(super) fn extremes(&self, candidates: impl Mask) -> (i64, i64) {
        let (lowest, highest) = self.domain.extremes(candidates);
        let (one, other) = (self.weight * lowest, self.weight * highest);
        (one.min(other), one.max(other))
    }

    /// The candidates whose amounts pass a test.
    #[inline(always)]
    pub(super) fn those<M: Mask>(&self, candidates: M, passes: impl Fn(i64) -> bool) -> M {
        let passing = candidates.symbols().filter(|&symbol| passes(self.amount(symbol)));
        passing.fold(M::NONE, |set, symbol| set | M::only(symbol))
    }
}

/// `low <= Σ weight × value <= high`. No partial sum may come near overflowing.
#[derive(Debug)]
pub struct Linear {
    pub terms: Vec<Term>,
    pub low: i64,
    pub high: i64,
    automaton: OnceLock<Option<Arc<Automaton>>>,
}

impl Linear {
    pub fn new(terms: impl IntoIterator<Item = (i64, Domain)>, low: i64, high: i64) -> Self {
        let terms = terms.into_iter().map(|(weight, domain)| Term { weight, domain }).collect();
        Self { terms, low, high, automaton: OnceLock::new() }
    }

    pub fn allows(&self, total: i64) -> bool {
        (self.low..=self.high).contains(&total)
    }

    /// `None` unless it has two terms.
    pub fn table(&self) -> Option<Table> {
        let [a, b] = &self.terms[..] else { return None };
        let allows = |first, second| self.allows(a.amount(first) + b.amount(second));
        Some(Table::new([a.domain.len(), b.domain.len()], allows))
    }

    fn symbols(&self) -> usize {
        self.terms.iter().map(|term| term.domain.len()).max().unwrap_or(1)
    }

    /// A bound on the automaton's transitions that costs next to nothing to work out.
    pub fn most_transitions(&self) -> usize {
        let (mut partial_sums, mut states) = (1, 0usize);
        for term in &self.terms {
            states = states.saturating_add(partial_sums);
            let (least, most) = term.extremes(term.domain.all());
            partial_sums += (most - least) as usize;
        }
        states.saturating_mul(self.symbols())
    }

    /// The automaton over partial sums, built when first asked for; `None` if it is past the limit.
    pub fn automaton(&self) -> Option<&Arc<Automaton>> {
        self.automaton.get_or_init(|| self.build().map(Arc::new)).as_ref()
    }

    fn build(&self) -> Option<Automaton> {
        // For each place, the least and the most that the later ones add.
        let mut rests = vec![(0, 0); self.terms.len()];
        for (place, term) in self.terms.iter().enumerate().skip(1).rev() {
            let (least, most) = term.extremes(term.domain.all());
            rests[place - 1] = (rests[place].0 + least, rests[place].1 + most);
        }
        let all: Vec<SymbolSet> = self.terms.iter().map(|term| term.domain.all()).collect();
        let explored =
            Automaton::explore(self.symbols(), &all, limits::TRANSITIONS, 0, |place, sum: i64, symbol| {
                let (term, (least, most)) = (&self.terms[place], rests[place]);
                let sum = sum + term.amount(symbol);
                (sum + least <= self.high && sum + most >= self.low).then_some(sum)
            });
        explored.map(Automaton::minimised)
    }

    #[inline(always)]
    fn extremes<M: Mask>(&self, candidates: impl Fn(usize) -> M) -> (i64, i64) {
        let each = self.terms.iter().enumerate().map(|(place, term)| term.extremes(candidates(place)));
        each.fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1))
    }
}

/// What the automata of one problem's sums may still take, in transitions.
pub struct Allowance(usize);

/// Exploring a transition that is then merged away takes no memory, so it counts for one part in this many.
const EXPLORING_PARTS: usize = 8;

impl Allowance {
    /// As many as the largest matrix can hold, at four entries each.
    pub const WHOLE: Self = Self(limits::MATRIX_ENTRIES / 4);

    /// `None` if the sum's is past the limit, or the allowance is spent.
    pub fn automaton<'s>(&mut self, sum: &'s Linear) -> Option<&'s Arc<Automaton>> {
        if self.0 == 0 {
            return None;
        }
        let automaton = sum.automaton();
        let explored = sum.most_transitions().min(limits::TRANSITIONS);
        let kept = automaton.map_or(0, |automaton| automaton.transitions());
        self.0 = self.0.saturating_sub(kept.max(explored / EXPLORING_PARTS));
        automaton
    }
}

impl Primitive for Linear {
    /// Keeps the values that the other variables' least and most leave room for.
    fn narrow<D: Domains>(&self, domains: &mut D, _: &mut Scratch) -> Narrowed {
        let (least, most) = self.extremes(|place| domains.get(place));
        if least > self.high || most < self.low {
            return Err(Conflict);
        }
        let (rise, fall) = (self.high - least, most - self.low);
        for (place, term) in self.terms.iter().enumerate() {
            let candidates = domains.get(place);
            let (own_least, own_most) = term.extremes(candidates);
            // What is too high and what is too low go apart, since they have different reasons.
            if own_most - own_least > rise {
                domains.keep(place, term.those(candidates, |amount| amount - own_least <= rise))?;
            }
            if own_most - own_least > fall {
                domains.keep(place, term.those(candidates, |amount| own_most - amount <= fall))?;
            }
        }
        Ok(())
    }

    /// A sum that is too high stays so while its terms' least amounts fall by less than the excess in all; and one
    /// that is too low likewise.
    fn relax(&self, candidates: &mut [SymbolSet], ceiling: &[SymbolSet], _: &mut Scratch) {
        let (least, most) = self.extremes(|place| candidates[place]);
        let (sign, excess) = if least > self.high { (1, least - self.high) } else { (-1, self.low - most) };
        if excess <= 0 {
            return;
        }
        let mut slack = excess - 1;
        // Whole places come first: a short reason is worth more than a loose one.
        for is_whole in [true, false] {
            for ((term, candidates), &ceiling) in self.terms.iter().zip(&mut *candidates).zip(ceiling) {
                if *candidates == ceiling {
                    continue;
                }
                let floor =
                    |set: SymbolSet| if sign > 0 { term.extremes(set).0 } else { -term.extremes(set).1 };
                let before = floor(*candidates);
                if before - floor(ceiling) <= slack {
                    *candidates = ceiling;
                } else if !is_whole {
                    *candidates |= term.those(ceiling, |amount| sign * amount >= before - slack);
                }
                slack -= before - floor(*candidates);
            }
        }
    }

    /// It does if no value changes, or if all are mirrored about a point that mirrors the range onto itself.
    fn survives(&self, labels: &[usize]) -> bool {
        let Some(values) = self.terms.first().map(|term| term.domain.values()) else { return true };
        let mut changes =
            values.iter().zip(labels).map(|(&old, &label)| (i128::from(old), i128::from(values[label])));
        let axis = i128::from(values[0]) + i128::from(values[labels[0]]);
        let weight: i128 = self.terms.iter().map(|term| i128::from(term.weight)).sum();
        let is_centred = axis * weight == i128::from(self.low + self.high);
        changes.clone().all(|(old, new)| old == new)
            || is_centred && changes.all(|(old, new)| old + new == axis)
    }

    /// With either sign.
    fn readings(&self) -> Vec<Reading> {
        let reading = |sign: i64, low: i64, high: i64| Reading {
            says: vec![low.into(), high.into()],
            roles: self.terms.iter().map(|term| (sign * term.weight) as u64).collect(),
        };
        vec![reading(1, self.low, self.high), reading(-1, -self.high, -self.low)]
    }
}
