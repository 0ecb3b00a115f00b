//! Words for the steps that use rules: what a rule's cells can hold, before what they cannot.

use super::names::{Names, capital, list, number};
use super::told::Told;
use crate::board::{Cell, SymbolSet, members};
use crate::logic::state::constraint::{Constraint, Source};
use crate::logic::state::deduction::Mark;
use crate::logic::state::fillings::Fillings;
use crate::logic::state::grid::Grid;
use crate::logic::state::matching::too_few_symbols;
use crate::problem::implied::{Leftover, sorted_set};

/// More ways to fill some cells than this are not spelled out.
const MOST_SPELLED: usize = 4;

/// A cell that is left with so few symbols is told by those, however few it loses.
const FEW_SYMBOLS: u32 = 3;

/// The sets for a sum are sought among no more symbols than this.
const MOST_SUMMANDS: u32 = 16;

pub struct Words<'a> {
    pub names: Names<'a>,
    /// As it is before the step.
    pub grid: &'a Grid<'a>,
}

/// What is said of a cell: that it is one of some symbols, or that it is none of them.
#[derive(Clone, Copy, PartialEq)]
pub struct Claim {
    pub is_positive: bool,
    pub symbols: SymbolSet,
}

impl Words<'_> {
    /// Cells of which the same is claimed are named together.
    pub fn claims(&self, claims: impl Iterator<Item = (Cell, Claim)>) -> String {
        let layer_of = |cell| self.names.model.layout.layer_of(cell);
        let mut alike: Vec<(Claim, Vec<Cell>)> = Vec::new();
        for (cell, claim) in claims {
            match alike
                .iter_mut()
                .find(|(other, cells)| *other == claim && layer_of(cells[0]) == layer_of(cell))
            {
                Some((_, cells)) => cells.push(cell),
                None => alike.push((claim, vec![cell])),
            }
        }
        let sentence = |(claim, cells): &(Claim, Vec<Cell>)| {
            let verb = match (claim.is_positive, cells.len()) {
                (false, _) => "cannot be",
                (true, 1) => "is",
                (true, _) => "are",
            };
            format!(
                "{} {verb} {}",
                self.names.cells(cells, "and"),
                self.names.symbols(cells[0], claim.symbols, "or")
            )
        };
        alike.iter().map(sentence).collect::<Vec<_>>().join("; ")
    }

    pub fn removal(&self, marks: &[Mark]) -> String {
        self.claims(losses(marks).map(|(cell, symbols)| (cell, Claim { is_positive: false, symbols })))
    }

    /// What the cells are left with, unless it is shorter to say what they lose.
    pub fn outcome(&self, marks: &[Mark]) -> String {
        self.claims(losses(marks).map(|(cell, lost)| {
            let left = self.grid.candidates(cell) & !lost;
            let is_positive = (1..=lost.count_ones().max(FEW_SYMBOLS)).contains(&left.count_ones())
                || lost.count_ones() >= FEW_SYMBOLS && is_range(left);
            (cell, Claim { is_positive, symbols: if is_positive { left } else { lost } })
        }))
    }

    pub fn open_cells(&self, constraint: &Constraint) -> Vec<Cell> {
        constraint.cells.iter().copied().filter(|&cell| self.grid.is_open(cell)).collect()
    }

    pub fn constraint(&self, index: usize, remove: &[Mark]) -> Told {
        let names = self.names;
        let constraint = &names.structure.constraints[index];
        let (name, outcome) = (names.constraint(index), self.outcome(remove));
        let is_whole_rule = names.structure.parts_of_rule(index).len() == 1;
        let contents = is_whole_rule.then(|| self.contents(index)).flatten();
        // Where the contents say it all, the cells need not be gone through.
        let listing = |argument: String, possible: SymbolSet| {
            let is_implied = remove.iter().all(|mark| possible >> mark.symbol & 1 == 0);
            if is_implied { Told::argument(argument) } else { Told::so(argument, &outcome) }
        };
        match (&constraint.source, contents) {
            (Source::Leftover(leftover), contents) => {
                let left = format!("{} leaves {name}", self.leftover(leftover));
                match contents.filter(|_| constraint.cells.len() > 1) {
                    Some((words, possible)) => listing(format!("{left}, and {words}"), possible),
                    None => Told::so(left, &outcome),
                }
            }
            (Source::Bounds(_), _) => Told::so(
                format!("Cells of one group differ, which limits the least and the most on {name}"),
                &outcome,
            ),
            (Source::Orders(_), _) => {
                Told::at_once(format!("However {name} is met with no repeat, {outcome}"))
            }
            (Source::Rule(_), Some((words, possible))) => {
                listing(format!("{}: {words}", capital(&name)), possible)
            }
            (&Source::Rule(rule), None) => match names.meaning(rule) {
                Some(meaning) => Told::so(format!("On {name}, {meaning}"), &outcome),
                None => Told::at_once(format!("Because of {name}, {outcome}")),
            },
        }
    }

    fn leftover(&self, Leftover { houses, .. }: &Leftover) -> String {
        let Names { model, structure } = self.names;
        let total: i64 =
            houses.iter().flat_map(|&house| model.values_at(structure.units[house].cells[0])).sum();
        let houses = self.names.units(houses.iter().copied());
        format!("The values of {houses} add up to {total}; taking off the sums that are given there")
    }

    /// Such as `3 in two cells is 1 and 2`, and all the symbols that it names. `None` if the order of the cells matters, or
    /// the ways are many.
    fn contents(&self, index: usize) -> Option<(String, SymbolSet)> {
        let Names { model, structure } = self.names;
        let constraint = &structure.constraints[index];
        let open = self.open_cells(constraint);
        let values = model.values_at(*open.first()?);
        let is_alike = constraint.cells.iter().all(|&cell| model.values_at(cell) == values);
        if !is_alike || open.len() < 2 || !constraint.primitive.ignores_order() {
            return None;
        }
        let placed = constraint.cells.iter().filter_map(|cell| {
            values.get(usize::from(self.grid.placed[cell.index()])).filter(|_| !self.grid.is_open(*cell))
        });
        let left = constraint.primitive.total.map(|total| total - placed.sum::<i64>());
        let ways = self.listed_ways(index).or_else(|| self.sets_that_add_up(&open, left?))?;
        if !(1..=MOST_SPELLED).contains(&ways.len()) {
            return None;
        }
        let spell = |way: &Vec<u8>| {
            list(
                way.iter().map(|&symbol| self.names.symbol(Mark { cell: open[0], symbol }).to_owned()),
                "and",
            )
        };
        let spelled =
            ways.iter().map(spell).collect::<Vec<_>>().join(if open.len() > 2 { "; or " } else { ", or " });
        let count = number(open.len());
        let words = match (left, open.len() == constraint.cells.len()) {
            (Some(left), true) => format!("{left} in {count} cells is {spelled}"),
            (Some(left), false) => format!("the remaining {left} in {count} cells is {spelled}"),
            (None, true) => format!("its cells are {spelled}"),
            (None, false) => format!("its {count} open cells are {spelled}"),
        };
        Some((words, ways.iter().flatten().fold(0, |set, symbol| set | 1 << symbol)))
    }

    /// What a constraint's open cells can hold, each way sorted. `None` if its fillings are too many.
    fn listed_ways(&self, index: usize) -> Option<Vec<Vec<u8>>> {
        let mut fillings = Fillings::default();
        fillings.gather(self.names.structure, &[index], |cell| self.grid.candidates(cell))?;
        fillings.list(self.names.structure)?;
        let way = |filling: &[u8]| {
            let open = filling.iter().zip(&fillings.cells).filter(|&(_, &cell)| self.grid.is_open(cell));
            let mut way: Vec<u8> = open.map(|(&symbol, _)| symbol).collect();
            way.sort_unstable();
            way
        };
        Some(sorted_set(fillings.iter().map(way)))
    }

    /// The same for a sum on peers, which has many fillings for each set.
    fn sets_that_add_up(&self, cells: &[Cell], total: i64) -> Option<Vec<Vec<u8>>> {
        let Names { model, structure } = self.names;
        let present = cells.iter().fold(0, |set, &cell| set | self.grid.candidates(cell));
        let sees_earlier =
            |place: usize| cells[..place].iter().all(|&earlier| structure.sees(earlier, cells[place]));
        if present.count_ones() > MOST_SUMMANDS || !(0..cells.len()).all(sees_earlier) {
            return None;
        }
        let values = model.values_at(cells[0]);
        let fits = |&set: &SymbolSet| {
            let within = || cells.iter().map(|&cell| self.grid.candidates(cell) & set).collect::<Vec<_>>();
            set.count_ones() as usize == cells.len()
                && members(set).map(|symbol| values[symbol]).sum::<i64>() == total
                && too_few_symbols(&within()).is_none()
        };
        let subsets = std::iter::successors(Some(present), |&set| (set != 0).then(|| (set - 1) & present));
        Some(subsets.filter(fits).map(|set| members(set).map(|symbol| symbol as u8).collect()).collect())
    }

    pub fn needed(&self, index: usize, cells: &[Cell], remove: &[Mark]) -> Told {
        let names = self.names;
        let (name, symbol, places) =
            (capital(&names.constraint(index)), names.symbol(remove[0]), names.cells(cells, "or"));
        let why = match self.contents(index) {
            Some((words, _)) => format!("{name}: {words}. That puts {symbol} in {places}"),
            None => format!("{name} needs {symbol} in {places}"),
        };
        Told::so(why, &self.removal(remove))
    }
}

fn is_range(symbols: SymbolSet) -> bool {
    symbols != 0 && (symbols >> symbols.trailing_zeros()).trailing_ones() == symbols.count_ones()
}

/// The symbols that each cell loses. The marks of a cell are consecutive.
fn losses(marks: &[Mark]) -> impl Iterator<Item = (Cell, SymbolSet)> {
    let by_cell = marks.chunk_by(|a, b| a.cell == b.cell);
    by_cell.map(|same| (same[0].cell, same.iter().fold(0, |set, mark| set | 1 << mark.symbol)))
}
