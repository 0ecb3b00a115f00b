//! A puzzle in the making: its solution, its givens and the rules that have been laid.

use std::rc::Rc;

use crate::board::{BLANK, Cell};
use crate::constraint::Variable;
use crate::logic::Part;
use crate::model::Place;
use crate::problem::Constraint;

/// A rule in one place, compiled.
pub struct Laid {
    /// Its place among the kinds of its entry.
    pub kind: usize,
    pub place: Place,
    /// The clue, if that was open.
    pub clue: Option<i64>,
    pub groups: Vec<Vec<Variable>>,
    pub constraints: Vec<Constraint>,
    /// The share of its cells' fillings that it allows, or 1 if that is not known.
    pub looseness: f64,
}

/// Rules of one entry that the symmetry takes to each other. They come and go together.
pub struct Motif {
    /// Its place among the template's random entries.
    pub entry: usize,
    pub rules: Vec<Laid>,
    /// Those of all its rules.
    pub parts: Vec<Part>,
}

impl Motif {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rules.iter().flat_map(|rule| rule.place.cells.iter().copied())
    }

    /// Whether the cell's symbol can matter to it.
    pub fn reads(&self, cell: Cell) -> bool {
        let mut constraints = self.rules.iter().flat_map(|rule| &rule.constraints);
        self.cells().any(|own| own == cell)
            || constraints.any(|constraint| constraint.scope.contains(&cell.into()))
    }
}

/// The rules of some motifs, each with its entry, in the order in which a model has them.
pub fn in_order(motifs: &[Rc<Motif>]) -> Vec<(usize, &Laid)> {
    let mut rules: Vec<_> =
        motifs.iter().flat_map(|motif| motif.rules.iter().map(|rule| (motif.entry, rule))).collect();
    rules.sort_by_key(|&(entry, rule)| (entry, rule.kind, &rule.place.cells));
    rules
}

/// How many places an entry may end up with.
#[derive(Clone, Copy)]
pub struct Quota {
    pub fewest: usize,
    pub most: usize,
}

impl Quota {
    pub const ALL: Self = Self { fewest: usize::MAX, most: usize::MAX };
}

#[derive(Clone)]
pub struct Design {
    pub solution: Vec<u8>,
    pub givens: Vec<u8>,
    pub motifs: Vec<Rc<Motif>>,
}

impl Design {
    pub fn show(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|cell| self.givens[cell.index()] = self.solution[cell.index()]);
    }

    pub fn hide(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|cell| self.givens[cell.index()] = BLANK);
    }

    pub fn has(&self, motif: &Rc<Motif>) -> bool {
        self.motifs.iter().any(|own| Rc::ptr_eq(own, motif))
    }

    pub fn is_given(&self, cell: Cell) -> bool {
        self.givens[cell.index()] != BLANK
    }

    pub fn given_count(&self) -> usize {
        self.givens.iter().filter(|&&given| given != BLANK).count()
    }

    /// How many places an entry has.
    pub fn count(&self, entry: usize) -> usize {
        self.motifs.iter().filter(|motif| motif.entry == entry).map(|motif| motif.rules.len()).sum()
    }

    /// Its motifs that another design does not have.
    fn beyond(&self, other: &Self) -> impl Iterator<Item = &Laid> {
        self.motifs.iter().filter(|motif| !other.has(motif)).flat_map(|motif| &motif.rules)
    }

    /// How many times as many fillings its rules allow as those of a design that it was made from.
    pub fn looseness_beside(&self, old: &Self) -> f64 {
        let product = |design: &Self, other| design.beyond(other).map(|rule| rule.looseness).product::<f64>();
        product(self, old) / product(old, self)
    }

    /// Whether it has the rules of a design that it was made from.
    pub fn is_like(&self, old: &Self) -> bool {
        let is_same = |a: &Laid, b: &Laid| (a.kind, a.clue, &a.place) == (b.kind, b.clue, &b.place);
        self.beyond(old).all(|new| old.beyond(self).any(|rule| is_same(new, rule)))
    }
}
