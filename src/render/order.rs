//! Finds out by trial whether a rule minds the order of its cells, which some marks cannot show.

use rustc_hash::FxHashMap;

use super::site::Site;
use crate::board::{Cell, Layout};
use crate::model::expr::{Call, Expr, Function, Var};
use crate::model::{Logic, Model, Rule, cut_at};
use crate::oracle::{Check, Scratch, checks};
use crate::random::Random;

const SAMPLES: usize = 200;

/// For a rule that has not held in the usual number.
const MOST_SAMPLES: usize = 4000;

/// Fewer than this prove nothing.
const FEWEST_SAMPLES: usize = 8;

/// For all the trials of one legend, which then take under a second.
const MOST_STEPS: usize = 1 << 24;

/// A trial gets one part in so many of the steps that are left, so that some remain for later ones.
const SHARES: usize = 32;

/// A long rule seldom holds by chance, so its first few cells are tried alone too.
const SHORT: usize = 3;

/// All that the outcome of a trial depends on.
#[derive(PartialEq, Eq, Hash)]
struct Case<'m> {
    logic: &'m Logic,
    distinct: bool,
    clues: Vec<i64>,
    /// Of the rule, and of its rearrangement.
    shapes: [Shape; 2],
}

#[derive(PartialEq, Eq, Hash)]
struct Shape {
    ends: Vec<usize>,
    /// The layer and number of each cell that is read.
    cells: Vec<(Option<usize>, usize)>,
}

pub struct Trials<'m> {
    model: &'m Model,
    steps_left: usize,
    known: FxHashMap<Case<'m>, Option<bool>>,
}

impl<'m> Trials<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self { model, steps_left: MOST_STEPS, known: FxHashMap::default() }
    }

    /// Whether the rule can tell a filling from its mirror image.
    pub fn is_directed(&mut self, rule: &'m Rule) -> bool {
        self.minds(rule, true, reversed)
    }

    /// Whether it can tell a filling from the same values in other cells.
    pub fn is_ordered(&mut self, rule: &'m Rule) -> bool {
        self.is_directed(rule) || self.minds(rule, true, rotated)
    }

    /// Whether it minds which part comes first, or which cell comes first in all of them.
    pub fn orders_parts(&mut self, rule: &'m Rule, site: &Site) -> bool {
        let changes: [fn(&mut [Vec<Cell>]); 4] = [
            |parts| parts.reverse(),
            |parts| parts.rotate_left(1),
            |parts| parts.iter_mut().for_each(|part| part.reverse()),
            |parts| parts.iter_mut().for_each(|part| part.rotate_left(1)),
        ];
        changes
            .into_iter()
            .any(|change| self.minds(rule, false, |layout, rule| regrouped(layout, rule, site, change)))
    }

    /// If the trials cannot tell, it is taken to mind.
    fn minds(&mut self, rule: &'m Rule, may_cut: bool, reorder: impl Fn(&Layout, &Rule) -> Rule) -> bool {
        let logic = &rule.condition.logic;
        let is_placed =
            |var| matches!(var, Var::Letter(_) | Var::Total(_) | Var::Last | Var::Call(_) | Var::I);
        if rule.cells.len() == 1 {
            return false;
        } else if logic.pattern.is_some() || rule.choice.is_some() {
            // These fit too few fillings for a trial to tell.
            return true;
        } else if !logic.expressions().flat_map(Expr::vars).any(is_placed) {
            return false;
        }
        let short = logic.expressions().map(Expr::letters).fold(SHORT, usize::max);
        let can_be_cut =
            may_cut && rule.parts.is_none() && rule.condition.length.is_none() && short < rule.cells.len();
        let start = can_be_cut.then(|| Rule { cells: rule.cells[..short].to_vec(), ..rule.clone() });
        let mut verdict = None;
        for rule in start.iter().chain([rule]) {
            let other = reorder(&self.model.layout, rule);
            let case = self.case(logic, [rule, &other]);
            let outcome = self.known.get(&case).copied().unwrap_or_else(|| self.differ(rule, &other));
            self.known.insert(case, outcome);
            verdict = verdict.max(outcome);
        }
        verdict.unwrap_or(true)
    }

    fn case(&self, logic: &'m Logic, rules: [&Rule; 2]) -> Case<'m> {
        let asks_where = |call: &Call| matches!(call.function, Function::Row | Function::Column);
        let is_anchored = logic.expressions().any(|test| test.has_call(asks_where));
        // Cells are numbered as they come, so that a rule is the same case wherever it lies.
        let mut numbers = FxHashMap::default();
        let mut number = |&cell: &Cell| {
            let next = if is_anchored { cell.index() } else { numbers.len() };
            (self.model.layout.layer_of(cell), *numbers.entry(cell).or_insert(next))
        };
        let shapes = rules.map(|rule| {
            let ends = rule.parts.as_ref().map_or_else(Vec::new, |parts| parts.ends.clone());
            Shape { ends, cells: rule.read().iter().map(&mut number).collect() }
        });
        Case { logic, distinct: rules[0].condition.distinct, clues: rules[0].clues(&[0]).to_vec(), shapes }
    }

    /// Whether some filling suits just one of the two. `None` if too few suit either for that to be known.
    fn differ(&mut self, rule: &Rule, other: &Rule) -> Option<bool> {
        let (model, clues) = (self.model, rule.clues(&[0]));
        // The checks may take the square of the cells in steps, for each way to bind the names under `for`.
        let steps =
            rule.read().len().saturating_pow(2).saturating_mul(model.combination_count(rule, clues.len()));
        let samples = (self.steps_left / SHARES / steps.max(1)).min(MOST_SAMPLES);
        if samples < FEWEST_SAMPLES {
            return None;
        }
        let both: [Vec<Check>; 2] = [rule, other].map(|rule| checks(rule, clues).collect());
        let (mut random, mut board) = (Random::new(0, 0), vec![0; model.layout.total()]);
        let mut scratch = Scratch::default();
        // The samples all but exhaust two cells, so nothing hides behind a check of those that never passes.
        let mut is_tried: Vec<bool> = both[0].iter().map(|check| check.cells().count() <= 2).collect();
        let (mut has_held, mut are_level, mut are_alike) = (false, true, false);
        for sample in 0..samples {
            if are_alike && sample >= SAMPLES {
                break;
            }
            self.steps_left -= steps;
            fill(model, rule, sample % 4 == 3, &mut random, &mut board);
            let passes = both.each_ref().map(|checks| {
                checks.iter().map(|check| check.passes(model, &board, &mut scratch)).collect::<Vec<_>>()
            });
            let [own, others] =
                passes.each_ref().map(|passes| passes.iter().filter(|&&passes| !passes).count());
            if (own == 0) != (others == 0) {
                return Some(true);
            }
            has_held |= own == 0;
            are_level &= own == others;
            is_tried.iter_mut().zip(&passes[0]).for_each(|(is_tried, passes)| *is_tried |= passes);
            // Two rules that never hold as a whole are still alike if they always fail as many checks.
            are_alike = has_held || are_level && !is_tried.contains(&false);
        }
        are_alike.then_some(false)
    }
}

/// Fills the cells that the rule reads. With `copies`, parts that are as long as the first get its symbols.
fn fill(model: &Model, rule: &Rule, copies: bool, random: &mut Random, board: &mut [u8]) {
    for &cell in rule.read() {
        board[cell.index()] = random.below(model.values_at(cell).len()) as u8;
    }
    if copies && rule.parts.is_some() {
        let first = rule.item(0);
        let twins = (1..rule.items()).map(|place| rule.item(place)).filter(|part| part.len() == first.len());
        for (&to, &from) in twins.flat_map(|part| part.iter().zip(first)) {
            board[to.index()] = board[from.index()] % model.values_at(to).len() as u8;
        }
    }
    // What a rule makes of repeats does not matter if it forbids them.
    let mut unused: Vec<usize> = (0..model.values_at(rule.cells[0]).len()).collect();
    for cell in rule.cells.iter().take(if rule.condition.distinct { unused.len() } else { 0 }) {
        board[cell.index()] = unused.swap_remove(random.below(unused.len())) as u8;
    }
}

/// The rule after a change to the parts that its site has.
fn regrouped(layout: &Layout, rule: &Rule, site: &Site, change: fn(&mut [Vec<Cell>])) -> Rule {
    let mut parts: Vec<Vec<Cell>> = cut_at(&rule.cells, &site.ends).map(<[Cell]>::to_vec).collect();
    change(&mut parts);
    let mut changed = moved(layout, rule, parts.concat());
    if let Some(own) = changed.parts.as_mut().filter(|own| rule.read() == rule.cells && own.ends == site.ends)
    {
        own.cells.clear();
        for (part, end) in parts.iter().zip(&mut own.ends) {
            own.cells.extend(part);
            *end = own.cells.len();
        }
    }
    changed
}

/// The rule as it reads from its other end.
fn reversed(layout: &Layout, rule: &Rule) -> Rule {
    let cells: Vec<Cell> = rule.cells.iter().rev().copied().collect();
    let mut turned = moved(layout, rule, cells);
    // Parts that follow one another keep their own cells, so their lengths come in the other order.
    if let Some(parts) = turned.parts.as_mut().filter(|_| rule.read() == rule.cells) {
        let starts = parts.ends.iter().rev().skip(1).chain(&[0]);
        parts.ends = starts.map(|start| rule.cells.len() - start).collect();
    }
    turned
}

fn rotated(layout: &Layout, rule: &Rule) -> Rule {
    let mut cells = rule.cells.clone();
    cells.rotate_left(1);
    moved(layout, rule, cells)
}

/// The rule on the same cells in another order, on whichever layers it reads them.
fn moved(layout: &Layout, rule: &Rule, cells: Vec<Cell>) -> Rule {
    let place = |cell: Cell| layout.under(cell).unwrap_or(cell).index();
    let targets: FxHashMap<usize, usize> =
        rule.cells.iter().zip(&cells).map(|(&from, &to)| (place(from), place(to))).collect();
    let mut moved = Rule { cells, ..rule.clone() };
    for cell in moved.parts.iter_mut().flat_map(|parts| &mut parts.cells) {
        let target = targets.get(&place(*cell)).copied().unwrap_or(place(*cell));
        *cell = Cell::new(cell.index() - place(*cell) + target);
    }
    moved
}
