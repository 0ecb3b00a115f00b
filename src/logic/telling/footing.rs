//! What a step rests on.

use crate::board::{Cell, SymbolSet};
use crate::logic::state::constraint::Source;
use crate::logic::state::deduction::{Consequence, Contradiction, Deduction, Need, Reason};
use crate::logic::state::structure::Structure;
use crate::logic::state::technique::Technique;
use crate::problem::implied::sorted_set;

pub struct Footing<'s> {
    structure: &'s Structure,
    /// Cells, each with the symbols whose presence or absence there the step relies on.
    pub marks: Vec<(Cell, SymbolSet)>,
    pub constraints: Vec<usize>,
    pub units: Vec<usize>,
    /// Whether it has an inner argument that is not told, and so may rely on anything.
    pub is_unbounded: bool,
}

impl<'s> Footing<'s> {
    pub fn of(step: &Deduction, structure: &'s Structure) -> Self {
        let mut footing = Self {
            structure,
            marks: Vec::new(),
            constraints: Vec::new(),
            units: Vec::new(),
            is_unbounded: false,
        };
        footing.add(step);
        footing.constraints = sorted_set(footing.constraints);
        for index in footing.constraints.clone() {
            let constraint = &structure.constraints[index];
            footing.cells(&constraint.cells, SymbolSet::MAX);
            if let Source::Leftover(leftover) = &constraint.source {
                footing.units.extend(&leftover.houses);
            }
        }
        footing
    }

    fn cells(&mut self, cells: &[Cell], symbols: SymbolSet) {
        self.marks.extend(cells.iter().map(|&cell| (cell, symbols)));
    }

    fn unit(&mut self, unit: usize, symbols: SymbolSet) {
        self.units.push(unit);
        self.cells(&self.structure.units[unit].cells, symbols);
    }

    fn need(&mut self, need: Need) {
        match need {
            Need::Cell(cell) => self.cells(&[cell], SymbolSet::MAX),
            Need::Symbol(house, symbol) => self.unit(house as usize, 1 << symbol),
        }
    }

    fn add(&mut self, step: &Deduction) {
        let symbol = step.remove.first().map_or(0, |mark| mark.symbol);
        match &step.reason {
            Reason::Single(need) => self.need(*need),
            Reason::Constraint(constraint) if step.technique == Technique::Rule => {
                self.constraints.extend(self.structure.parts_of_rule(*constraint));
            }
            Reason::Constraint(constraint) | Reason::Needed { constraint, .. } => {
                self.constraints.push(*constraint)
            }
            Reason::Fillings { constraints, needs } => {
                self.constraints.extend(constraints);
                needs.iter().for_each(|&need| self.need(need));
            }
            Reason::Classes { constraints, crowding, .. } => {
                self.constraints.extend(constraints);
                self.units.push(crowding.unit);
                self.cells(&crowding.cells, SymbolSet::MAX);
            }
            Reason::Locked { house, .. } => self.unit(*house, 1 << symbol),
            Reason::Naked { unit, cells, .. } => {
                self.units.extend(unit);
                self.cells(cells, SymbolSet::MAX);
            }
            Reason::Hidden { house, symbols, .. } => self.unit(*house, *symbols),
            Reason::Fish { bases, covers } => {
                bases.iter().for_each(|&house| self.unit(house as usize, 1 << symbol));
                self.units.extend(covers.iter().map(|&unit| unit as usize));
            }
            Reason::Wing { pivot, pincers, .. } => {
                self.need(Need::Cell(*pivot));
                pincers.iter().for_each(|pincer| self.need(Need::Cell(pincer.cell)));
            }
            Reason::Chain(links) => {
                links.iter().for_each(|link| self.need(link.need));
                self.add_tables(step);
            }
            Reason::Net(consequences, contradiction) => {
                self.add_net(consequences, *contradiction);
                self.add_tables(step);
            }
            Reason::Search => {}
        }
    }

    fn add_net(&mut self, consequences: &[Consequence], contradiction: Contradiction) {
        for consequence in consequences {
            match *consequence {
                Consequence::Holds(_, need) => self.need(need),
                Consequence::Excluded(_, constraint) => self.constraints.push(constraint),
                Consequence::Refuted(..) => self.is_unbounded = true,
            }
        }
        match contradiction {
            Contradiction::Clash(..) => {}
            Contradiction::Unmet(need) => self.need(need),
            Contradiction::Constraint(constraint) => self.constraints.push(constraint),
        }
    }

    /// A chain takes a rule on two cells for granted, as it does a group: so these are the ones that it can have used.
    fn add_tables(&mut self, step: &Deduction) {
        let mut holding = step.remove.clone();
        match &step.reason {
            Reason::Chain(links) => holding.extend(links.iter().map(|link| link.on)),
            Reason::Net(consequences, _) => {
                holding.extend(consequences.iter().filter_map(Consequence::holding))
            }
            _ => {}
        }
        let is_used = |cell: Cell| {
            self.marks.iter().any(|marked| marked.0 == cell)
                || step.remove.iter().any(|mark| mark.cell == cell)
        };
        let near = holding.iter().flat_map(|mark| &self.structure.constraints_of[mark.cell.index()]);
        let tables = near.map(|&index| index as usize).filter(|&index| {
            let constraint = &self.structure.constraints[index];
            constraint.as_table().is_some() && constraint.cells.iter().all(|&cell| is_used(cell))
        });
        self.constraints.extend(tables);
    }
}
