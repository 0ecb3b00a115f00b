//! Takes a rule apart into checks, each of which can be made as soon as its own cells are filled.

use rustc_hash::FxHashSet;

use super::patterns;
use super::scope::{Current, Letters, Scope};
use crate::board::{Cell, Layout};
use crate::model::expr::{Expr, Fault, List, Value};
use crate::model::{Builtin, Model, Rule};

#[derive(Clone, Copy)]
enum Aspect {
    /// The run of `along` that starts at this place.
    Run(usize),
    Pair(usize, usize),
    /// The totals and `holds`.
    Holds,
    Pattern,
    Connected,
    Alternatives,
    /// That the region at this place is numbered in its turn, and is not too large so far.
    Numbered(usize),
    Regions,
    /// That two places do not agree in both parts.
    Apart(usize, usize),
}

#[derive(Clone, Copy)]
pub struct Check<'m> {
    pub rule: &'m Rule,
    clues: &'m [i64],
    aspect: Aspect,
}

#[derive(Default)]
pub struct Scratch {
    /// The values of the terms of the latest test.
    pub terms: Vec<Value>,
    totals: Vec<i64>,
    stepped: Vec<i64>,
}

/// All that a rule says with this clue, but for `distinct`.
pub fn checks<'m>(rule: &'m Rule, clues: &'m [i64]) -> impl Iterator<Item = Check<'m>> {
    let (logic, items) = (&rule.condition.logic, rule.items());
    let pairs_among =
        |count: usize| (0..count).flat_map(|second| (0..second).map(move |first| (first, second)));
    let starts = logic.along.as_ref().map_or(0, |along| (items + 1).saturating_sub(along.letters()));
    let pairs = pairs_among(if logic.pairs.is_some() { items } else { 0 });
    let has_regions = matches!(logic.builtin, Some(Builtin::Regions { .. }));
    let numbered = 0..if has_regions { items } else { 0 };
    let apart = pairs_among(if logic.builtin == Some(Builtin::Apart) { rule.cells.len() } else { 0 });
    let wholes = [
        (Aspect::Holds, logic.holds.is_some() || !logic.totals.is_empty()),
        (Aspect::Pattern, logic.pattern.is_some()),
        (Aspect::Connected, logic.connects.is_some()),
        (Aspect::Alternatives, rule.choice.is_some()),
        (Aspect::Regions, has_regions),
    ];
    let aspects = (0..starts)
        .map(Aspect::Run)
        .chain(pairs.map(|(first, second)| Aspect::Pair(first, second)))
        .chain(numbered.map(Aspect::Numbered))
        .chain(apart.map(|(first, second)| Aspect::Apart(first, second)))
        .chain(wholes.into_iter().filter_map(|(aspect, is_said)| is_said.then_some(aspect)));
    aspects.map(move |aspect| Check { rule, clues, aspect })
}

impl<'m> Check<'m> {
    /// The expression that must be true, if it comes down to one.
    pub fn test(&self) -> Option<&'m Expr> {
        let logic = &self.rule.condition.logic;
        match self.aspect {
            Aspect::Run(_) => logic.along.as_ref(),
            Aspect::Pair(..) => logic.pairs.as_ref(),
            Aspect::Holds => logic.holds.as_ref(),
            _ => None,
        }
    }

    /// The cells that it reads.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<'m> {
        let rule = self.rule;
        let local = self.test().filter(|test| !test.has_call(|call| call.list == List::Whole));
        let (first, second): (&[Cell], &[Cell]) = match (self.aspect, local) {
            (Aspect::Run(start), Some(along)) => (rule.items_in(start..start + along.letters()), &[]),
            (Aspect::Pair(first, second), Some(_)) => (rule.item(first), rule.item(second)),
            (Aspect::Numbered(place), _) => (&rule.cells[..=place], &[]),
            (Aspect::Alternatives, _) => (rule.choice.as_ref().map_or(&[], |choice| &choice.cells), &[]),
            (Aspect::Apart(..), _) => (&[], &[]),
            _ => (rule.read(), &[]),
        };
        let compared =
            if let Aspect::Apart(first, second) = self.aspect { Some([first, second]) } else { None };
        let compared = compared
            .into_iter()
            .flat_map(move |places| [0, 1].map(|part| places.map(|at| rule.item(part)[at])));
        first.iter().chain(second).copied().chain(compared.flatten())
    }

    /// Its cells must be filled.
    #[inline]
    pub fn passes(&self, model: &Model, board: &[u8], scratch: &mut Scratch) -> bool {
        let (rule, cells, clues) = (self.rule, self.rule.read(), self.clues);
        let letters = match self.aspect {
            Aspect::Run(start) => Letters::From(start),
            Aspect::Pair(a, b) => Letters::Pair(a, b),
            _ => Letters::From(0),
        };
        let current = Current::Item(0);
        let scope = Scope { model, rule, cells, board, clues, bound: &[], totals: &[], letters, current };
        let logic = &rule.condition.logic;
        match self.test() {
            // Nearly all the plain search's time goes here.
            Some(test) if logic.bindings.is_empty() && logic.totals.is_empty() => {
                is_true(test, &scope, &mut scratch.terms)
            }
            _ => self.passes_with_each_binding(scope, scratch),
        }
    }

    #[inline(never)]
    fn passes_with_each_binding(&self, scope: Scope, scratch: &mut Scratch) -> bool {
        let has_no_names = self.rule.condition.logic.bindings.is_empty();
        if has_no_names || matches!(self.aspect, Aspect::Pattern | Aspect::Alternatives) {
            return self.passes_in(scope, scratch);
        }
        let combinations = scope.model.combinations(self.rule, self.clues);
        combinations.iter().all(|bound| self.passes_in(Scope { bound, ..scope }, scratch))
    }

    fn passes_in(&self, scope: Scope, scratch: &mut Scratch) -> bool {
        let Scope { model, rule, board, .. } = scope;
        let logic = &rule.condition.logic;
        let symbol = |cell: Cell| board[cell.index()];
        match self.aspect {
            Aspect::Run(_) | Aspect::Pair(..) => {
                self.test().is_none_or(|test| is_true(test, &scope, &mut scratch.terms))
            }
            Aspect::Holds => {
                if run_totals(scope, scratch).is_err() {
                    return false;
                }
                let scope = Scope { totals: &scratch.totals, ..scope };
                self.test().is_none_or(|test| is_true(test, &scope, &mut scratch.terms))
            }
            Aspect::Pattern => logic
                .pattern
                .iter()
                .all(|pattern| patterns::fits(pattern, &word(scope, pattern.reads_boundaries()))),
            Aspect::Connected => logic.connects.iter().all(|picks| {
                picked(scope, picks, &mut scratch.terms)
                    .is_some_and(|cells| are_connected(&model.layout, cells))
            }),
            Aspect::Alternatives => {
                let mut holds = |inner: &Rule| holds(model, inner, inner.clues(self.clues), board, scratch);
                let mut alternatives = rule.choice.iter().flat_map(|choice| &choice.alternatives);
                alternatives.any(|alternative| alternative.iter().all(&mut holds))
            }
            Aspect::Numbered(place) => {
                let (own, earlier) =
                    (symbol(rule.cells[place]), || rule.cells[..place].iter().copied().map(symbol));
                let is_in_turn = own == 0 || earlier().any(|other| other == own - 1);
                let so_far = earlier().filter(|&other| other == own).count();
                is_in_turn
                    && !matches!(logic.builtin, Some(Builtin::Regions { size: Some(size) }) if so_far >= size)
            }
            Aspect::Regions => (0..model.values_at(rule.cells[0]).len()).all(|region| {
                let cells = rule.cells.iter().copied().filter(|&cell| usize::from(symbol(cell)) == region);
                let cells: FxHashSet<Cell> = cells.collect();
                !cells.is_empty() && are_connected(&model.layout, cells)
            }),
            Aspect::Apart(a, b) => {
                [0, 1].iter().any(|&part| symbol(rule.item(part)[a]) != symbol(rule.item(part)[b]))
            }
        }
    }
}

fn is_true(test: &Expr, scope: &Scope, terms: &mut Vec<Value>) -> bool {
    scope.evaluate(test, terms).is_ok_and(|result| result != 0)
}

/// Whether all that an alternative says is so.
fn holds(model: &Model, rule: &Rule, clues: &[i64], board: &[u8], scratch: &mut Scratch) -> bool {
    let mut seen = FxHashSet::default();
    let differ = !rule.condition.distinct || rule.cells.iter().all(|cell| seen.insert(board[cell.index()]));
    differ && checks(rule, clues).all(|check| check.passes(model, board, scratch))
}

fn run_totals(scope: Scope, Scratch { terms, totals, stepped }: &mut Scratch) -> Result<(), Fault> {
    let logic = &scope.rule.condition.logic;
    totals.clear();
    totals.extend(logic.totals.iter().map(|total| total.start));
    for place in 0..scope.rule.items() {
        stepped.clear();
        for total in &logic.totals {
            stepped
                .push(Scope { totals, current: Current::Item(place), ..scope }.evaluate(&total.step, terms)?);
        }
        std::mem::swap(totals, stepped);
    }
    Ok(())
}

fn word(scope: Scope, with_boundaries: bool) -> Vec<Option<i64>> {
    let mut word = Vec::new();
    for place in 0..scope.rule.items() {
        word.extend((with_boundaries && place > 0).then_some(None));
        word.extend(scope.rule.item(place).iter().map(|&cell| Some(scope.value_of(cell))));
    }
    word
}

/// `None` if the expression fails for some cell.
fn picked(scope: Scope, picks: &Expr, terms: &mut Vec<Value>) -> Option<FxHashSet<Cell>> {
    let mut cells = FxHashSet::default();
    for (place, &cell) in scope.cells.iter().enumerate() {
        let current = Current::Member(scope.value_of(cell), place);
        if (Scope { current, ..scope }).evaluate(picks, terms).ok()? != 0 {
            cells.insert(cell);
        }
    }
    Some(cells)
}

fn are_connected(layout: &Layout, mut unreached: FxHashSet<Cell>) -> bool {
    let mut frontier: Vec<Cell> = unreached.iter().copied().take(1).collect();
    unreached.retain(|cell| !frontier.contains(cell));
    while let Some(cell) = frontier.pop() {
        frontier.extend(layout.neighbours(cell).filter(|neighbour| unreached.remove(neighbour)));
    }
    unreached.is_empty()
}
