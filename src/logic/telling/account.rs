//! Turns deductions into the steps that a reader gets: the needed ones, each in words and with what it rests on.

use super::footing::Footing;
use super::names::Names;
use super::needed::keep_needed;
use super::rules::Words;
use crate::board::{Cell, SymbolSet};
use crate::logic::results::Step;
use crate::logic::state::constraint::Source;
use crate::logic::state::deduction::{Deduction, Mark};
use crate::logic::state::grid::Grid;
use crate::problem::implied::sorted_set;
use crate::problem::{self, Query};

/// What an account is meant to show.
#[derive(Clone, Copy, PartialEq)]
pub enum Telling {
    /// The symbols that it places.
    Placements,
    /// Those, and the candidates that are left where it stops.
    Candidates,
}

pub fn account(names: Names, puzzle: Query, deductions: Vec<Deduction>, telling: Telling) -> Vec<Step> {
    let needed = keep_needed(names.structure, deductions, telling == Telling::Candidates);
    // The reader's grid, which knows only what has been told.
    let mut grid = Grid::new(names.structure);
    grid.start(puzzle);
    let mut steps = Vec::new();
    for (deduction, footing) in &needed {
        steps.push(step(names, &grid, deduction, footing));
        grid.apply(deduction);
    }
    steps
}

fn step(names: Names, grid: &Grid, deduction: &Deduction, footing: &Footing) -> Step {
    let present = |&(cell, symbols): &(Cell, SymbolSet)| Mark::each(cell, symbols & grid.candidates(cell));
    let candidates: Vec<Mark> = sorted_set(footing.marks.iter().flat_map(present));
    let (mut groups, mut rules) = (Vec::new(), Vec::new());
    for &unit in &footing.units {
        match names.structure.units[unit].source {
            problem::Source::Group(group) => groups.push(group),
            problem::Source::Rule(rule) => rules.push(rule),
        }
    }
    for &constraint in &footing.constraints {
        match &names.structure.constraints[constraint].source {
            Source::Rule(rule) | Source::Orders(rule) => rules.push(*rule),
            Source::Bounds(summed) => rules.extend(summed),
            Source::Leftover(leftover) => rules.extend(&leftover.rules),
        }
    }
    rules.retain(|&rule| rule < names.model.declared_rules().len());
    let told = Words { names, grid }.step(deduction);
    Step {
        technique: deduction.technique.name(),
        argument: told.before_conclusion().to_owned(),
        text: told.text,
        place: deduction.place.into_iter().map(Into::into).collect(),
        remove: deduction.remove.iter().map(|&mark| mark.into()).collect(),
        cells: sorted_set(candidates.iter().map(|mark| mark.cell.index())),
        candidates: candidates.into_iter().map(Into::into).collect(),
        groups: sorted_set(groups),
        rules: sorted_set(rules),
    }
}
