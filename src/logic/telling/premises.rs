//! Cuts a hint down to the steps that its last one rests on.

use rustc_hash::FxHashSet;

use crate::board::{Cell, SymbolSet};
use crate::logic::state::deduction::{Consequence, Contradiction, Deduction, Need, Reason};
use crate::logic::state::structure::Structure;

/// Only the last step may place a symbol.
pub fn keep_needed(structure: &Structure, steps: &mut Vec<Deduction>) {
    let mut premises =
        Premises { structure, marks: vec![0; structure.cells()], constraints_seen: FxHashSet::default() };
    steps.reverse();
    steps.retain(|step| {
        let is_needed = step.place.is_some()
            || step.remove.iter().any(|mark| premises.marks[mark.cell.index()] >> mark.symbol & 1 == 1);
        if is_needed {
            premises.add(step);
        }
        is_needed
    });
    steps.reverse();
}

struct Premises<'s> {
    structure: &'s Structure,
    /// For each cell, the symbols whose absence some later step may rely on.
    marks: Vec<SymbolSet>,
    constraints_seen: FxHashSet<usize>,
}

impl Premises<'_> {
    fn cells(&mut self, cells: &[Cell], symbols: SymbolSet) {
        cells.iter().for_each(|cell| self.marks[cell.index()] |= symbols);
    }

    fn need(&mut self, need: Need) {
        match need {
            Need::Cell(cell) => self.cells(&[cell], SymbolSet::MAX),
            Need::Symbol(house, symbol) => {
                self.cells(&self.structure.units[house as usize].cells, 1 << symbol)
            }
        }
    }

    fn constraint(&mut self, index: usize) {
        let constraints = &self.structure.constraints;
        if !self.constraints_seen.insert(index) {
            return;
        }
        for part in self.structure.parts_of_rule(index) {
            self.constraints_seen.insert(part);
            self.cells(&constraints[part].cells, SymbolSet::MAX);
        }
    }

    fn add(&mut self, step: &Deduction) {
        let symbol = step.remove.first().map_or(0, |mark| mark.symbol);
        match &step.reason {
            Reason::Single(need) => self.need(*need),
            Reason::Constraint(constraint) | Reason::Needed { constraint, .. } => {
                self.constraint(*constraint)
            }
            Reason::Locked { house, .. } => self.need(Need::Symbol(*house as u32, symbol)),
            Reason::Naked { cells, .. } => self.cells(cells, SymbolSet::MAX),
            Reason::Hidden { house, symbols, .. } => {
                self.cells(&self.structure.units[*house].cells, *symbols)
            }
            Reason::Fish { bases, .. } => {
                bases.iter().for_each(|&house| self.need(Need::Symbol(house, symbol)))
            }
            Reason::Wing { pivot, pincers, .. } => {
                pincers
                    .iter()
                    .map(|pincer| pincer.cell)
                    .chain([*pivot])
                    .for_each(|cell| self.need(Need::Cell(cell)));
            }
            Reason::Chain(links) => links.iter().for_each(|link| self.need(link.need)),
            Reason::Net(consequences, contradiction) => {
                for consequence in consequences {
                    match *consequence {
                        Consequence::Holds(_, need) => self.need(need),
                        Consequence::Excluded(_, constraint) => self.constraint(constraint),
                        Consequence::Refuted(..) => self.marks.fill(SymbolSet::MAX),
                    }
                }
                match *contradiction {
                    Contradiction::Clash(..) => {}
                    Contradiction::Unmet(need) => self.need(need),
                    Contradiction::Constraint(constraint) => self.constraint(constraint),
                }
            }
            Reason::Search => {}
        }
    }
}
