//! The auxiliary variables so far, and the making of those that are tests.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::view::{Total, View, span};
use crate::board::SymbolSet;
use crate::constraint::{Domain, Form, Linear, Span, Table};
use crate::engine::learner::decomposition::Decomposition;
use crate::engine::learner::literal::{Literal, TRUE};
use crate::problem::Problem;

/// An auxiliary variable has no more symbols than a set holds.
pub(super) const MOST_SYMBOLS: usize = SymbolSet::BITS as usize;
/// No sum may reach further, so that neither a bound on it nor the difference of two can overflow.
const LARGEST_SUM: i64 = 1 << 60;

/// Formulas are taken apart until their operations have had so many cases in all, which take some tens of milliseconds
/// and megabytes. The rest stay whole.
const MOST_CASES: usize = 4_000_000;

/// What tells auxiliary variables apart.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Gate {
    Any(Vec<Literal>),
    Pair([u32; 2], Vec<SymbolSet>),
    AtMost(Total, i64),
    Value(Total),
    /// The operands' variables, and the result for each combination of their symbols.
    Function(Vec<u32>, Vec<i64>),
}

pub struct Gates<'p> {
    pub(super) problem: &'p Problem,
    pub parts: Decomposition,
    /// How many symbols each variable has.
    pub(super) sizes: Vec<usize>,
    known: FxHashMap<Gate, View>,
    tables: FxHashMap<Vec<SymbolSet>, Arc<Form>>,
    pub(super) functions: FxHashMap<(Vec<usize>, Vec<usize>), Arc<Form>>,
    /// For some variables, how many hold each of some symbols.
    pub(super) counts: IndexMap<Vec<u32>, FxHashMap<usize, View>, FxBuildHasher>,
    /// Of all the operations so far.
    pub(super) cases: usize,
    /// A variable with one symbol, for constants.
    pub(super) unit: u32,
    /// The tests that two variables have the same symbol.
    pub equalities: Vec<([u32; 2], Literal)>,
}

impl<'p> Gates<'p> {
    pub fn new(problem: &'p Problem) -> Self {
        let candidates = problem.candidates().to_vec();
        let mut gates = Self {
            problem,
            parts: Decomposition { candidates, symbols: problem.symbols(), ..Decomposition::default() },
            sizes: problem.domains().iter().map(Domain::len).collect(),
            known: FxHashMap::default(),
            tables: FxHashMap::default(),
            functions: FxHashMap::default(),
            counts: IndexMap::default(),
            cases: 0,
            unit: 0,
            equalities: Vec::new(),
        };
        gates.unit = gates.add_variable(1);
        gates
    }

    pub(super) fn add_variable(&mut self, symbols: usize) -> u32 {
        self.sizes.push(symbols);
        self.parts.add_variable(symbols)
    }

    pub(super) fn has_room(&self) -> bool {
        self.cases < MOST_CASES
    }

    pub(super) fn add_test(&mut self) -> Literal {
        Literal::new(self.add_variable(2), TRUE)
    }

    pub(super) fn constant(&self, number: i64) -> View {
        View { variable: self.unit, values: [number].into() }
    }

    /// 1 if the literal is true, and else 0.
    pub(super) fn view(&self, Literal { variable, symbols }: Literal) -> View {
        let values = (0..self.sizes[variable as usize]).map(|symbol| (symbols >> symbol & 1) as i64);
        View { variable, values: values.collect() }
    }

    pub(super) fn shared(
        &mut self,
        gate: Gate,
        build: impl FnOnce(&mut Self) -> Option<View>,
    ) -> Option<View> {
        if let Some(view) = self.known.get(&gate) {
            return Some(view.clone());
        }
        let view = build(self)?;
        self.known.insert(gate, view.clone());
        Some(view)
    }

    /// A new test, which `define` ties to what it stands for, unless the gate has one.
    fn shared_test(&mut self, gate: Gate, define: impl FnOnce(&mut Self, Literal)) -> Literal {
        let build = |gates: &mut Self| {
            let test = gates.add_test();
            define(gates, test);
            Some(gates.view(test))
        };
        Literal::new(self.shared(gate, build).map_or(self.unit, |view| view.variable), TRUE)
    }

    pub(super) fn sum<'t>(
        &self,
        constant: i64,
        terms: impl Iterator<Item = (i64, &'t [View])>,
    ) -> Option<Total> {
        let mut weighted: Vec<(i64, &View)> =
            terms.flat_map(|(weight, total)| total.iter().map(move |view| (weight, view))).collect();
        let sizes = weighted.iter().map(|(weight, view)| view.span().times(*weight).magnitude());
        if sizes.fold(constant.saturating_abs(), i64::saturating_add) > LARGEST_SUM {
            return None;
        }
        weighted.sort_by_key(|(_, view)| view.variable);
        let merged = |same: &[(i64, &View)]| {
            let value = |symbol: usize| same.iter().map(|(weight, view)| weight * view.values[symbol]).sum();
            View { variable: same[0].1.variable, values: (0..same[0].1.values.len()).map(value).collect() }
        };
        let mut total: Total = weighted.chunk_by(|a, b| a.1.variable == b.1.variable).map(merged).collect();
        let fixed = total.extract_if(.., |view| view.span().value().is_some());
        let constant = constant + fixed.map(|view| view.values[0]).sum::<i64>();
        match total.first_mut() {
            Some(first) => *first = first.map(|value| value + constant),
            None => total.push(self.constant(constant)),
        }
        Some(total)
    }

    pub(super) fn any(&mut self, literals: Vec<Literal>) -> Literal {
        self.shared_test(Gate::Any(literals.clone()), |gates, test| {
            for literal in &literals {
                gates.parts.add_clause([literal.negated(), test]);
            }
            gates.parts.add_clause(literals.into_iter().chain([test.negated()]));
        })
    }

    /// The test that a total lies in a range.
    pub(super) fn within(&mut self, total: &[View], range: Span) -> Literal {
        if let Some(counts) = self.as_counts(total) {
            return self.within(&counts, range);
        }
        let reach = span(total);
        match total {
            _ if reach.lies_in(range).is_some() => {
                Literal::new(self.unit, reach.lies_in(range).map_or(0, Into::into))
            }
            [only] => only.literal(|value| range.contains(value)),
            [a, b] => self.pair([a.variable, b.variable], |first, second| {
                range.contains(a.values[first] + b.values[second])
            }),
            _ if range.low <= reach.low => self.at_most(total, range.high),
            _ if range.high >= reach.high => self.at_most(total, range.low - 1).negated(),
            _ => {
                let beyond =
                    vec![self.at_most(total, range.low - 1), self.at_most(total, range.high).negated()];
                self.any(beyond).negated()
            }
        }
    }

    pub(super) fn table(&mut self, variables: [u32; 2], allows: impl Fn(usize, usize) -> bool) -> Arc<Form> {
        let table = Table::new(variables.map(|variable| self.sizes[variable as usize]), allows);
        Arc::clone(self.tables.entry(table.seconds.clone()).or_insert_with(|| Arc::new(Form::Table(table))))
    }

    /// A test of two rising variables. It and its opposite share one gate.
    fn pair(&mut self, variables: [u32; 2], allows: impl Fn(usize, usize) -> bool) -> Literal {
        let sizes = variables.map(|variable| self.sizes[variable as usize]);
        self.cases += sizes[0] * sizes[1];
        let is_kept = allows(0, 0);
        let rows = Table::new(sizes, |first, second| allows(first, second) == is_kept).seconds;
        let test = self.shared_test(Gate::Pair(variables, rows.clone()), |gates, test| {
            for (guard, wanted) in [(test, 1), (test.negated(), 0)] {
                let table = gates.table(variables, |first, second| rows[first] >> second & 1 == wanted);
                gates.parts.add(Some(guard), variables.to_vec(), table);
            }
            if sizes[0] == sizes[1] && rows.iter().enumerate().all(|(symbol, &row)| row == 1 << symbol) {
                gates.equalities.push((variables, test));
            }
        });
        if is_kept { test } else { test.negated() }
    }

    /// The test that two rising variables have the same symbol.
    pub fn equality(&mut self, variables: [u32; 2]) -> Literal {
        self.pair(variables, |first, second| first == second)
    }

    fn at_most(&mut self, total: &[View], bound: i64) -> Literal {
        self.shared_test(Gate::AtMost(total.to_vec(), bound), |gates, test| {
            let reach = span(total);
            gates.add_sum(Some(test), total, Span { high: bound, ..reach });
            gates.add_sum(Some(test.negated()), total, Span { low: bound + 1, ..reach });
        })
    }

    /// Multiples of a variable's own values are written as such, so that its groups can bound them.
    pub(super) fn add_sum(&mut self, guard: Option<Literal>, total: &[View], mut range: Span) {
        let mut terms = Vec::new();
        for View { variable, values } in total {
            let own = self.problem.domains().get(*variable as usize);
            let line = own.and_then(|own| Some((own, own.line_to(values)?)));
            // The terms must be no larger than the views, lest their total overflow.
            let is_small = |offset: i64| offset.unsigned_abs() < 1 << 40;
            match line.filter(|&(_, (_, offset))| is_small(offset)) {
                Some((own, (weight, offset))) => {
                    terms.push((weight, own.clone()));
                    range = range.plus(Span::only(-offset));
                }
                None => terms.push((1, Domain::sharing(Arc::clone(values)))),
            }
        }
        let scope = total.iter().map(|view| view.variable).collect();
        self.parts.add(guard, scope, Arc::new(Form::Linear(Linear::new(terms, range.low, range.high))));
    }
}
