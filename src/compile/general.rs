//! Compiles any rule, but for its `distinct` and its alternatives, by way of terms.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::forms::{self, Former, Forms, Piece};
use super::lower::{Current, Frame, Lowerer};
use super::pattern;
use super::statement::{Effort, Fuel, Refusal};
use super::terms::{Id, Terms};
use crate::board::{Cell, Layout, SymbolSet, all_symbols, set_of};
use crate::constraint::{Apart, Automaton, Connected, Form, Ground, Node, Span, Variable};
use crate::model::expr::Expr;
use crate::model::pattern::Pattern;
use crate::model::{Builtin, Model, Rule};
use crate::problem::Problem;

/// What a model's rules share.
pub struct General<'m> {
    model: &'m Model,
    forms: Forms,
    /// By their addresses in the model.
    patterns: FxHashMap<*const Pattern, pattern::Compiled>,
}

/// For each of some different cells, the test that puts it in an area which must be connected.
type Area = IndexMap<Cell, Id, FxBuildHasher>;

/// What one rule says.
#[derive(Default)]
struct Said {
    tests: Vec<Id>,
    areas: Vec<Area>,
    pieces: Vec<Piece>,
}

impl<'m> General<'m> {
    pub fn new(model: &'m Model, effort: Effort) -> Self {
        Self { model, forms: Forms::new(effort), patterns: FxHashMap::default() }
    }

    /// Whether the full effort might have given other constraints.
    pub fn has_saved_effort(&self) -> bool {
        self.forms.has_saved_effort
    }

    /// An automaton over the numbers of regions hides which cells share one, and that is what is worth learning about.
    pub fn keeps_formulas(&self, rule: &Rule) -> bool {
        self.forms.effort == Effort::Quick && rule.cells.iter().any(|&cell| self.model.is_region(cell))
    }

    pub fn pieces(
        &mut self,
        problem: &Problem,
        rule: &'m Rule,
        clues: &[i64],
        fuel: &mut Fuel,
    ) -> Result<Vec<Piece>, Refusal> {
        let (model, logic) = (self.model, &rule.condition.logic);
        let (mut terms, mut said) = (Terms::default(), Said::default());
        let mut lowerer = Lowerer { model, problem, rule, clues, terms: &mut terms, fuel };
        for bound in model.combinations(rule, clues) {
            said.add_expressions(&mut lowerer, &bound)?;
        }
        match logic.builtin {
            Some(Builtin::Regions { size }) => said.add_regions(&mut lowerer, size)?,
            Some(Builtin::Apart) => {
                let [symbols, regions] = [0, 1].map(|part| model.values_at(rule.item(part)[0]).len());
                said.pieces.push((variables(rule.read()), Arc::new(Form::Apart(Apart { symbols, regions }))));
            }
            None => {}
        }
        if let Some(pattern) = &logic.pattern {
            let compiled =
                self.patterns.entry(Arc::as_ptr(pattern)).or_insert_with(|| pattern::Compiled::new(pattern));
            said.pieces.push((variables(rule.read()), compiled.form(word(problem, rule, pattern), fuel)?));
        }
        let Some(tests) = forms::conjuncts(&mut terms, said.tests) else {
            return Ok(vec![forms::never(rule.cells[0].into())]);
        };
        let mut ground = None;
        for area in &said.areas {
            fuel.burn_terms(area.len() + tests.len())?;
            said.pieces.push(connected(&model.layout, problem, &mut terms, area, &tests, &mut ground));
        }
        let keeps_formulas = self.keeps_formulas(rule);
        let mut former = Former { problem, forms: &mut self.forms, terms: &mut terms, fuel, keeps_formulas };
        said.pieces.extend(former.pieces(tests, 0)?);
        Ok(said.pieces)
    }
}

pub fn variables(cells: &[Cell]) -> Vec<Variable> {
    cells.iter().map(|&cell| cell.into()).collect()
}

impl Said {
    /// With these numbers for the names under `for`.
    fn add_expressions(&mut self, lowerer: &mut Lowerer, bound: &[i64]) -> Result<(), Refusal> {
        let (logic, items) = (&lowerer.rule.condition.logic, lowerer.rule.items());
        let places: Vec<usize> = (0..items).collect();
        let frame = Frame { bound, totals: &[], letters: &places, current: Current::Item(0) };
        if let Some(along) = &logic.along {
            for letters in places.windows(along.letters()) {
                self.tests.extend(lowerer.test(along, Frame { letters, ..frame })?);
            }
        }
        if let Some(pairs) = &logic.pairs {
            for (first, second) in (0..items).flat_map(|second| (0..second).map(move |first| (first, second)))
            {
                self.tests.extend(lowerer.test(pairs, Frame { letters: &[first, second], ..frame })?);
            }
        }
        let mut totals: Vec<Id> =
            logic.totals.iter().map(|total| lowerer.terms.number(total.start)).collect();
        if std::mem::take(&mut lowerer.terms.has_overflowed) {
            return Err(Refusal::Overflow);
        }
        for place in 0..items {
            let frame = Frame { totals: &totals, current: Current::Item(place), ..frame };
            let stepped = logic.totals.iter().map(|total| lowerer.value(&total.step, frame));
            let stepped = stepped.collect::<Result<Vec<_>, _>>()?;
            self.tests.extend(stepped.iter().map(|total| total.defined));
            totals = stepped.iter().map(|total| total.value).collect();
        }
        if let Some(holds) = &logic.holds {
            self.tests.extend(lowerer.test(holds, Frame { totals: &totals, ..frame })?);
        }
        logic.connects.as_ref().map_or(Ok(()), |picks| self.add_area(lowerer, picks, frame))
    }

    fn add_area(&mut self, lowerer: &mut Lowerer, picks: &Expr, frame: Frame) -> Result<(), Refusal> {
        let mut area = Area::default();
        for (place, &cell) in lowerer.rule.read().iter().enumerate() {
            let current = Current::Member(lowerer.cell(cell), place);
            let [defined, is_picked] = lowerer.test(picks, Frame { current, ..frame })?;
            self.tests.push(defined);
            let either = |earlier: &mut Id| *earlier = lowerer.terms.any(vec![*earlier, is_picked]);
            area.entry(cell).and_modify(either).or_insert(is_picked);
        }
        self.areas.push(area);
        Ok(())
    }

    fn add_regions(&mut self, lowerer: &mut Lowerer, size: Option<usize>) -> Result<(), Refusal> {
        let cells = &lowerer.rule.cells;
        let numbers = lowerer.model.values_at(cells[0]);
        for &number in numbers {
            let mut area = Area::default();
            for &cell in cells {
                let own = lowerer.cell(cell);
                area.insert(cell, lowerer.terms.within(own, Span::only(number), true));
            }
            if let Some(size) = size {
                let count = count(lowerer.terms, &area);
                self.tests.push(lowerer.terms.within(count, Span::only(size as i64), true));
            }
            lowerer.terms.charge(lowerer.fuel)?;
            self.areas.push(area);
        }
        // The state is how many regions have come so far.
        let in_turn = |place: usize, so_far: usize, region: usize| {
            let next = so_far.max(region + 1);
            (region <= so_far && (place + 1 < cells.len() || next == numbers.len())).then_some(next)
        };
        let candidates = vec![all_symbols(numbers.len()); cells.len()];
        let numbering =
            Automaton::explore(numbers.len(), &candidates, crate::limits::TRANSITIONS, 0, in_turn);
        let numbering = numbering.ok_or(Refusal::TooManyTransitions)?.minimised();
        self.pieces.push((variables(cells), Arc::new(Form::simplest(numbering))));
        Ok(())
    }
}

fn count(terms: &mut Terms, area: &Area) -> Id {
    terms.sum(area.values().map(|&is_inside| (1, is_inside)))
}

/// If one of the rule's `tests` bounds the area's size, so much the shorter are the ways within it. `ground` is that
/// of the rule's latest area, which had the same cells.
fn connected(
    layout: &Layout,
    problem: &Problem,
    terms: &mut Terms,
    area: &Area,
    tests: &[Id],
    ground: &mut Option<Arc<Ground>>,
) -> Piece {
    let size = count(terms, area);
    let bound = |&test: &Id| match terms.node(test) {
        &Node::Within { operand, range, is_inside: true } if operand == size => Some(range),
        _ => None,
    };
    let sizes = tests.iter().filter_map(bound).fold(Span { low: 0, high: area.len() as i64 }, Span::and);
    let symbols_inside = |(&cell, &is_inside): (&Cell, &Id)| -> SymbolSet {
        match terms.node(is_inside) {
            Node::Leaf { values, .. } => set_of((0..values.len()).filter(|&symbol| values[symbol] != 0)),
            Node::Number(0) => 0,
            _ => problem.domain(cell.into()).all(),
        }
    };
    let neighbours_of =
        |&cell: &Cell| layout.neighbours(cell).filter_map(|next| area.get_index_of(&next)).collect();
    let sizes = sizes.low as usize..=sizes.high as usize;
    ground.take_if(|ground| ground.sizes != sizes);
    let ground =
        ground.get_or_insert_with(|| Arc::new(Ground::new(area.keys().map(neighbours_of).collect(), sizes)));
    let connected =
        Connected { ground: Arc::clone(ground), inside: area.iter().map(symbols_inside).collect() };
    (area.keys().map(|&cell| cell.into()).collect(), Arc::new(Form::Connected(connected)))
}

fn word(problem: &Problem, rule: &Rule, pattern: &Pattern) -> pattern::Word {
    let reads_boundaries = pattern.reads_boundaries();
    let mut word = Vec::new();
    for place in 0..rule.items() {
        word.extend((reads_boundaries && place > 0).then_some(None));
        word.extend(rule.item(place).iter().map(|&cell| Some(problem.domain(cell.into()).clone())));
    }
    word
}
