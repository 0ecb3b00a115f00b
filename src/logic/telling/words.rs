//! Puts deductions into plain words.

use super::clusters;
use super::names::list;
use super::rules::Words;
use super::told::Told;
use crate::logic::state::deduction::{Consequence, Contradiction, Deduction, Link, Mark, Need, Reason};
use crate::logic::state::grid::Dead;

impl Words<'_> {
    fn forced(&self, mark: Mark, need: Need) -> String {
        let placed = self.names.says(mark, "is");
        match need {
            Need::Cell(_) => placed,
            Need::Symbol(house, _) => {
                format!("{placed} (its last place in {})", self.names.unit(house as usize))
            }
        }
    }

    /// The rule on two cells that keeps these marks apart, unless they are one cell or a group does.
    fn table_between(&self, a: Mark, b: Mark) -> Option<usize> {
        let structure = self.names.structure;
        let forbids = |&index: &usize| {
            let constraint = &structure.constraints[index];
            let [first, second] = if constraint.cells[0] == a.cell { [a, b] } else { [b, a] };
            constraint.cells == [first.cell, second.cell]
                && constraint
                    .as_table()
                    .is_some_and(|table| !table.allows(first.symbol.into(), second.symbol.into()))
        };
        let tables = structure.constraints_of[a.cell.index()].iter().map(|&index| index as usize);
        tables.filter(|_| a.symbol != b.symbol || !structure.sees(a.cell, b.cell)).find(forbids)
    }

    /// Such as `by the white dot between a and b, `; or nothing, if no rule keeps a mark that holds from one that is out.
    fn by_tables(&self, holding: &[Mark], out: impl Iterator<Item = Mark>) -> String {
        let is_seen = |mark: &Mark| {
            holding.iter().any(|held| {
                held.cell == mark.cell
                    || held.symbol == mark.symbol && self.names.structure.sees(held.cell, mark.cell)
            })
        };
        let table = |mark: Mark| holding.iter().find_map(|&held| self.table_between(held, mark));
        let tables: Vec<usize> = out.filter(|mark| !is_seen(mark)).filter_map(table).collect();
        if tables.is_empty() { String::new() } else { format!("by {}, ", self.names.constraints(&tables)) }
    }

    /// The marks that would meet a need.
    fn ways(&self, need: Need) -> Vec<Mark> {
        match need {
            Need::Cell(cell) => Mark::each(cell, self.grid.candidates(cell)).collect(),
            Need::Symbol(house, symbol) => {
                let places = self.grid.places(house as usize)[usize::from(symbol)];
                self.grid.cells_at(house as usize, places).map(|cell| Mark { cell, symbol }).collect()
            }
        }
    }

    fn chain(&self, links: &[Link], removal: &str) -> Told {
        let steps = links.iter().enumerate().map(|(index, link)| {
            let (off, on) = (self.names.says(link.off, "is not"), self.forced(link.on, link.need));
            match index.checked_sub(1) {
                None => format!("If {off}, {on}"),
                Some(before) => format!(
                    "then {}{off}, so {on}",
                    self.by_tables(&[links[before].on], [link.off].into_iter())
                ),
            }
        });
        let [first, last] = [links[0].off, links[links.len() - 1].on].map(|end| self.names.says(end, "is"));
        let ends = if first == last { format!("{first} after all") } else { format!("{first} or {last}") };
        Told::so(steps.collect::<Vec<_>>().join("; "), &format!("{ends}, and {removal}"))
    }

    fn net(&self, assumed: Mark, consequences: &[Consequence], contradiction: Contradiction) -> String {
        let names = self.names;
        // What one rule excludes is told together, and with the symbol that this leaves a cell.
        let go_together = |a: &Consequence, b: &Consequence| match (*a, *b) {
            (Consequence::Excluded(_, a), Consequence::Excluded(_, b)) => a == b,
            (Consequence::Excluded(mark, _), Consequence::Holds(_, need)) => need == Need::Cell(mark.cell),
            _ => false,
        };
        let mut text = format!("Suppose that {}. Then ", names.says(assumed, "is"));
        let mut holding = vec![assumed];
        for run in consequences.chunk_by(go_together) {
            text += &match run[0] {
                Consequence::Holds(mark, need) => {
                    self.by_tables(&holding, self.ways(need).into_iter().filter(|&way| way != mark))
                        + &self.forced(mark, need)
                }
                Consequence::Refuted(mark, steps) => {
                    format!("{} (that fails in {steps} steps)", names.says(mark, "is not"))
                }
                Consequence::Excluded(_, index) => {
                    format!("by {}, {}", names.constraint(index), self.effect(run))
                }
            };
            text += "; ";
            holding.extend(run.iter().filter_map(Consequence::holding));
        }
        text += if consequences.is_empty() { "" } else { "and " };
        text + &match contradiction {
            Contradiction::Clash(a, b) => {
                let by = self.by_tables(&[b], [a].into_iter());
                format!("{by}{} while {}", names.says(a, "cannot be"), names.says(b, "is"))
            }
            Contradiction::Unmet(need) => {
                self.by_tables(&holding, self.ways(need).into_iter()) + &names.dead_end(Dead::Unmet(need))
            }
            Contradiction::Constraint(index) => names.dead_end(Dead::Constraint(index)),
        }
    }

    /// Of one rule in a net.
    fn effect(&self, run: &[Consequence]) -> String {
        let placed = run.iter().find_map(Consequence::holding);
        let excluded = run.iter().filter_map(|step| match *step {
            Consequence::Excluded(mark, _) if placed.is_none_or(|placed| placed.cell != mark.cell) => {
                Some(mark)
            }
            _ => None,
        });
        let excluded: Vec<Mark> = excluded.collect();
        let removal = (!excluded.is_empty()).then(|| self.removal(&excluded));
        list(removal.into_iter().chain(placed.map(|mark| self.names.says(mark, "is"))), "and")
    }

    /// The step's removals must be sorted.
    pub fn step(&self, step: &Deduction) -> Told {
        let names = self.names;
        let first = step.place.unwrap_or_else(|| step.remove[0]);
        let (placed, symbol, removal) =
            (names.says(first, "is"), names.symbol(first), self.removal(&step.remove));
        match &step.reason {
            Reason::Single(Need::Cell(_)) => {
                Told::at_once(format!("{placed}: no other symbol is left for it"))
            }
            Reason::Single(Need::Symbol(house, _)) => Told::at_once(format!(
                "{placed}: it is the only place left for {}",
                names.symbol_in(*house, first.symbol)
            )),
            Reason::Search => {
                Told::at_once(format!("{placed}: no short argument was found, but a full search shows it"))
            }
            Reason::Constraint(index) if step.place.is_some() => {
                Told::at_once(format!("{placed}: nothing else fits {}", names.constraint(*index)))
            }
            Reason::Constraint(index) => self.constraint(*index, &step.remove),
            Reason::Fillings { constraints, needs } => {
                clusters::fillings(self, constraints, needs, &step.remove)
            }
            Reason::Classes { tied, constraints, crowding } => {
                clusters::classes(self, tied, constraints, crowding, &step.remove)
            }
            Reason::Needed { constraint, cells } => self.needed(*constraint, cells, &step.remove),
            Reason::Locked { house, cells } => Told::so(
                format!("In {}, {symbol} must go in {}", names.unit(*house), names.cells(cells, "or")),
                &removal,
            ),
            Reason::Naked { unit, cells, symbols } => {
                let place = unit.map_or_else(String::new, |unit| format!("In {}, ", names.unit(unit)));
                let (users, used) = (names.cells(cells, "and"), names.symbols(cells[0], *symbols, "and"));
                Told::so(format!("{place}{users} use up {used} between them"), &removal)
            }
            Reason::Hidden { house, cells, symbols } => {
                let (confined, places) =
                    (names.symbols(cells[0], *symbols, "and"), names.cells(cells, "and"));
                Told::so(
                    format!("In {}, {confined} have no places but {places}", names.unit(*house)),
                    &removal,
                )
            }
            Reason::Fish { bases, covers } => {
                let [bases, covers] =
                    [bases, covers].map(|units| names.units(units.iter().map(|&unit| unit as usize)));
                Told::so(
                    format!(
                        "The places for {symbol} in {bases} all lie in {covers}, which have no {symbol} to spare"
                    ),
                    &removal,
                )
            }
            Reason::Wing { pivot, symbols, pincers } => {
                let case = |pincer: &Mark| {
                    format!("if it is {}, {} is {symbol}", names.symbol(*pincer), names.cell(pincer.cell))
                };
                let (cases, choice) =
                    (list(pincers.iter().map(case), "and"), names.symbols(*pivot, *symbols, "or"));
                Told::so(format!("{} is {choice}: {cases}", names.cell(*pivot)), &removal)
            }
            Reason::Chain(links) => self.chain(links, &removal),
            Reason::Net(consequences, contradiction) => {
                Told::so(self.net(first, consequences, *contradiction), &removal)
            }
        }
    }
}
