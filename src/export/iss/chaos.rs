//! Finds a layer that ISS's chaos construction can stand for. ISS numbers the regions in its own way, so nothing may
//! depend on their numbers.

use rustc_hash::FxHashSet;

use super::forms::{automaton, cells_of};
use crate::board::{Board, Cell, Lattice, SymbolSet};
use crate::compile::compile;
use crate::constraint::{Automaton, DEAD, Form};
use crate::meter::Watch;
use crate::model::{Builtin, Model, Rule};
use crate::problem::Group;

/// A layer of regions that each hold every symbol, on a square that has a row for each. ISS miscounts others.
pub fn layer(model: &Model, puzzle: &Board) -> Option<usize> {
    let size = model.symbols.len();
    if model.layout.len() != size * size || model.layout.lattice != Lattice::Square {
        return None;
    }
    let has = |layer, builtin| {
        let is_on_it = |rule: &Rule| model.layout.layer_of(rule.cells[0]) == Some(layer);
        model.rules.iter().any(|rule| rule.condition.logic.builtin == Some(builtin) && is_on_it(rule))
    };
    let is_blank = |cell: Cell| puzzle.symbol(cell).is_none() && puzzle.marks_of(cell) == SymbolSet::MAX;
    (0..model.layers.len()).find(|&layer| {
        has(layer, Builtin::Regions { size: Some(size) })
            && has(layer, Builtin::Apart)
            && model.layout.layers[layer].cells().all(is_blank)
            && ignores_numbers(model, layer)
    })
}

fn ignores_numbers(model: &Model, layer: usize) -> bool {
    let is_region = |cell| model.layout.layer_of(cell) == Some(layer);
    let mut part = model.clone();
    part.rules = model.declared_rules().iter().filter(|rule| rule.reach().any(is_region)).cloned().collect();
    let Ok(problem) = Watch::unlimited(|watch| compile(&part, watch)) else { return false };
    let is_mixed = |group: &Group| {
        let regions = group.variables.iter().filter(|variable| is_region(variable.cell())).count();
        regions > 0 && regions < group.variables.len()
    };
    if problem.groups().iter().any(is_mixed) {
        return false;
    }
    problem.constraints().iter().all(|constraint| {
        let cells: Vec<Cell> = constraint.scope.iter().map(|variable| variable.cell()).collect();
        is_symmetric(model, &constraint.form, &cells, &is_region)
    })
}

fn is_symmetric(model: &Model, form: &Form, cells: &[Cell], is_region: &impl Fn(Cell) -> bool) -> bool {
    let Some(&region) = cells.iter().find(|&&cell| is_region(cell)) else { return true };
    if let Form::Choice(choice) = form {
        let mut members = choice.alternatives.iter().flatten();
        return members.all(|member| is_symmetric(model, &member.form, &cells_of(member, cells), is_region));
    }
    let sizes: Vec<usize> = cells.iter().map(|&cell| model.values_at(cell).len()).collect();
    // A formula is too large to be worth the look.
    let Some(automaton) = automaton(form, &sizes, &mut 0) else { return false };
    // Turning the first two numbers and turning them all lead to every order.
    let regions = model.values_at(region).len();
    [regions.min(2), regions].into_iter().all(|turned| {
        let is_turned = |place: usize, symbol| is_region(cells[place]) && symbol < turned;
        survives(
            &automaton,
            |place, symbol| if is_turned(place, symbol) { (symbol + 1) % turned } else { symbol },
        )
    })
}

/// Whether a minimal automaton accepts the same words when the symbols in each place are renamed.
fn survives(automaton: &Automaton, renamed: impl Fn(usize, usize) -> usize) -> bool {
    let mut twins = FxHashSet::from_iter([(0, 0)]);
    for place in 0..automaton.layers.len() {
        let after = |(state, twin), symbol| {
            (automaton.next(place, state, symbol), automaton.next(place, twin, renamed(place, symbol)))
        };
        let moves = twins.iter().flat_map(|&pair| (0..automaton.symbols).map(move |symbol| (pair, symbol)));
        twins =
            moves.map(|(pair, symbol)| after(pair, symbol)).filter(|&pair| pair != (DEAD, DEAD)).collect();
        // Each state has just one twin, if the renaming changes nothing.
        let is_lost = twins.iter().any(|&(state, twin)| state == DEAD || twin == DEAD);
        if is_lost || twins.len() > automaton.states(place + 1) as usize {
            return false;
        }
    }
    true
}
