//! Finds out by trial whether a rule minds the order of its cells, which some marks cannot show.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::board::{Cell, Layout};
use crate::model::expr::{Expr, Var};
use crate::model::{Model, Rule};
use crate::random::Random;

const SAMPLES: usize = 200;

/// A check may take the square of a rule's cells in steps, so long rules get fewer samples.
const MOST_STEPS: usize = 1 << 20;

/// A long rule seldom holds by chance, so its first few cells are tried alone too.
const SHORT: usize = 3;

pub struct Trials<'m> {
    model: &'m Model,
    /// A copy of the model, whose rules are replaced by those on trial.
    bench: Option<Model>,
}

impl<'m> Trials<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self { model, bench: None }
    }

    /// Whether the rule can tell a filling from its mirror image.
    pub fn is_directed(&mut self, rule: &Rule) -> bool {
        self.minds(rule, reversed)
    }

    /// Whether it can tell a filling from the same values in other cells.
    pub fn is_ordered(&mut self, rule: &Rule) -> bool {
        self.is_directed(rule) || self.minds(rule, rotated)
    }

    fn minds(&mut self, rule: &Rule, reorder: fn(&Layout, &Rule) -> Rule) -> bool {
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
        let can_be_cut = rule.parts.is_none() && rule.condition.length.is_none() && short < rule.cells.len();
        let start = can_be_cut.then(|| Rule { cells: rule.cells[..short].to_vec(), ..rule.clone() });
        start.iter().chain([rule]).any(|rule| self.differ(rule, reorder(&self.model.layout, rule)))
    }

    fn differ(&mut self, rule: &Rule, other: Rule) -> bool {
        let bench = self.bench.get_or_insert_with(|| self.model.clone());
        bench.rules = Arc::from([rule.clone(), other]);
        let (mut random, mut board) = (Random::new(0, 0), vec![0; bench.layout.total()]);
        let samples = (MOST_STEPS / rule.read().len().saturating_pow(2)).clamp(1, SAMPLES);
        (0..samples).any(|_| {
            for &cell in rule.read() {
                board[cell.index()] = random.below(bench.values_at(cell).len()) as u8;
            }
            // What a rule makes of repeats does not matter if it forbids them.
            let mut unused: Vec<usize> = (0..bench.values_at(rule.cells[0]).len()).collect();
            for cell in rule.cells.iter().take(if rule.condition.distinct { unused.len() } else { 0 }) {
                board[cell.index()] = unused.swap_remove(random.below(unused.len())) as u8;
            }
            let holds = |which| bench.holds_with(which, rule.clue(), &board, |_, _, _| ());
            holds(0) != holds(1)
        })
    }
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
