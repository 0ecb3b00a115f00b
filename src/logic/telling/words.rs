//! Puts deductions into plain words, with the model's own names.

use crate::board::{Cell, SymbolSet};
use crate::logic::state::constraint::Source;
use crate::logic::state::deduction::{Consequence, Contradiction, Deduction, Link, Mark, Need, Reason};
use crate::logic::state::grid::Dead;
use crate::logic::state::structure::Structure;
use crate::model::Model;
use crate::problem::implied::Leftover;

/// `a`, `a and b`, or `a, b and c`.
fn list(items: impl IntoIterator<Item = String>, joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {joint} {last}", items.join(", ")) }
}

pub struct Words<'a> {
    pub model: &'a Model,
    pub structure: &'a Structure,
}

impl Words<'_> {
    fn cell(&self, cell: Cell) -> String {
        self.model.layout.label(cell)
    }

    fn cells(&self, cells: &[Cell], joint: &str) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), joint)
    }

    fn symbol(&self, Mark { cell, symbol }: Mark) -> &str {
        self.model.symbols_at(cell).name(symbol)
    }

    /// As they are spelled in this cell.
    fn symbols(&self, cell: Cell, symbols: SymbolSet, joint: &str) -> String {
        list(Mark::each(cell, symbols).map(|mark| self.symbol(mark).to_owned()), joint)
    }

    fn unit(&self, unit: usize) -> &str {
        &self.structure.units[unit].name
    }

    fn units(&self, units: &[u32]) -> String {
        list(units.iter().map(|&unit| self.unit(unit as usize).to_owned()), "and")
    }

    fn says(&self, mark: Mark, verb: &str) -> String {
        format!("{} {verb} {}", self.cell(mark.cell), self.symbol(mark))
    }

    fn constraint(&self, index: usize) -> String {
        match &self.structure.constraints[index].source {
            Source::Rule(rule) => self.model.rules[*rule].describe_fully(&self.model.layout),
            Source::Leftover(Leftover { equation, .. }) => {
                let names = |weight: i64| {
                    let terms = equation.terms.iter().filter(move |term| term.1 == weight);
                    terms.map(|term| self.cell(term.0.cell()))
                };
                let added: Vec<String> = names(1).collect();
                let taken: String = names(-1).map(|name| format!(" - {name}")).collect();
                format!("{}{taken} = {}", added.join(" + "), equation.total)
            }
        }
    }

    /// Cells that lose the same symbols are named together. The marks are sorted.
    fn removal(&self, marks: &[Mark]) -> String {
        let mut losses: Vec<(SymbolSet, Vec<Cell>)> = Vec::new();
        for same in marks.chunk_by(|a, b| a.cell == b.cell) {
            let symbols = same.iter().fold(0, |set, mark| set | 1 << mark.symbol);
            let layer_of = |cell| self.model.layout.layer_of(cell);
            match losses
                .iter_mut()
                .find(|loss| loss.0 == symbols && layer_of(loss.1[0]) == layer_of(same[0].cell))
            {
                Some(loss) => loss.1.push(same[0].cell),
                None => losses.push((symbols, vec![same[0].cell])),
            }
        }
        let each = losses.iter().map(|(symbols, cells)| {
            format!("{} cannot be {}", self.cells(cells, "and"), self.symbols(cells[0], *symbols, "or"))
        });
        each.collect::<Vec<_>>().join("; ")
    }

    fn unmet(&self, need: Need) -> String {
        match need {
            Need::Cell(cell) => format!("no symbol is left for {}", self.cell(cell)),
            Need::Symbol(house, symbol) => {
                let mark = Mark { cell: self.structure.units[house as usize].cells[0], symbol };
                format!("no place is left for {} in {}", self.symbol(mark), self.unit(house as usize))
            }
        }
    }

    pub fn dead_end(&self, dead: Dead) -> String {
        match dead {
            Dead::Unmet(need) => self.unmet(need),
            Dead::Constraint(index) => format!("{} cannot hold", self.constraint(index)),
        }
    }

    fn forced(&self, mark: Mark, need: Need) -> String {
        match need {
            Need::Cell(_) => self.says(mark, "is"),
            Need::Symbol(house, _) => {
                format!("{} (its last place in {})", self.says(mark, "is"), self.unit(house as usize))
            }
        }
    }

    fn chain(&self, links: &[Link]) -> String {
        let steps = links.iter().enumerate().map(|(index, link)| {
            let (off, on) = (self.says(link.off, "is not"), self.forced(link.on, link.need));
            if index == 0 { format!("If {off}, {on}") } else { format!("then {off}, so {on}") }
        });
        let [first, last] = [links[0].off, links[links.len() - 1].on].map(|end| self.says(end, "is"));
        let ends =
            if first == last { format!("So {first} after all") } else { format!("So {first} or {last}") };
        format!("{}. {ends}", steps.collect::<Vec<_>>().join("; "))
    }

    fn net(&self, assumed: Mark, consequences: &[Consequence], contradiction: Contradiction) -> String {
        let same_rule = |a: &Consequence, b: &Consequence| matches!((a, b), (Consequence::Excluded(_, a), Consequence::Excluded(_, b)) if a == b);
        let mut text = format!("Suppose that {}. Then ", self.says(assumed, "is"));
        for run in consequences.chunk_by(same_rule) {
            text += &match run[0] {
                Consequence::Holds(mark, need) => self.forced(mark, need),
                Consequence::Refuted(mark, steps) => {
                    format!("{} (that fails in {steps} steps)", self.says(mark, "is not"))
                }
                Consequence::Excluded(_, index) => {
                    let marks = run.iter().filter_map(|step| {
                        if let Consequence::Excluded(mark, _) = step { Some(*mark) } else { None }
                    });
                    format!("by {}, {}", self.constraint(index), self.removal(&marks.collect::<Vec<_>>()))
                }
            };
            text += "; ";
        }
        text += if consequences.is_empty() { "" } else { "and " };
        text + &match contradiction {
            Contradiction::Clash(a, b) => {
                format!("{} cannot be {} while {}", self.cell(a.cell), self.symbol(a), self.says(b, "is"))
            }
            Contradiction::Unmet(need) => self.unmet(need),
            Contradiction::Constraint(index) => self.dead_end(Dead::Constraint(index)),
        }
    }

    /// The step's removals must be sorted.
    pub fn step(&self, step: &Deduction) -> String {
        let first = step.place.unwrap_or_else(|| step.remove[0]);
        let (placed, symbol, removal) =
            (self.says(first, "is"), self.symbol(first), self.removal(&step.remove));
        match &step.reason {
            Reason::Single(Need::Cell(_)) => format!("{placed}: no other symbol is left for it."),
            Reason::Single(Need::Symbol(house, _)) => {
                format!("{placed}: it is the only place left for {symbol} in {}.", self.unit(*house as usize))
            }
            Reason::Search => format!("{placed}: no short argument was found, but a full search shows it."),
            Reason::Constraint(index) => match &self.structure.constraints[*index].source {
                Source::Rule(_) => format!("Because of {}, {removal}.", self.constraint(*index)),
                Source::Leftover(Leftover { houses, .. }) => {
                    format!(
                        "The values of {} add up to {}; taking off the sums that are given there leaves {}. So {removal}.",
                        list(houses.iter().map(|&house| self.unit(house).to_owned()), "and"),
                        houses
                            .iter()
                            .flat_map(|&house| self.model.values_at(self.structure.units[house].cells[0]))
                            .sum::<i64>(),
                        self.constraint(*index)
                    )
                }
            },
            Reason::Locked { house, cells } => format!(
                "In {}, {symbol} must go in {}. So {removal}.",
                self.unit(*house),
                self.cells(cells, "or")
            ),
            Reason::Needed { constraint, cells } => {
                format!(
                    "Because of {}, {symbol} must go in {}. So {removal}.",
                    self.constraint(*constraint),
                    self.cells(cells, "or")
                )
            }
            Reason::Naked { unit, cells, symbols } => {
                let place = unit.map_or_else(String::new, |unit| format!("In {}, ", self.unit(unit)));
                format!(
                    "{place}{} use up {} between them. So {removal}.",
                    self.cells(cells, "and"),
                    self.symbols(cells[0], *symbols, "and")
                )
            }
            Reason::Hidden { house, cells, symbols } => {
                format!(
                    "In {}, {} have no places but {}. So {removal}.",
                    self.unit(*house),
                    self.symbols(cells[0], *symbols, "and"),
                    self.cells(cells, "and")
                )
            }
            Reason::Fish { bases, covers } => {
                format!(
                    "The places for {symbol} in {} all lie in {}, which have no {symbol} to spare. So {removal}.",
                    self.units(bases),
                    self.units(covers)
                )
            }
            Reason::Wing { pivot, symbols, pincers } => {
                let cases = pincers.iter().map(|pincer| {
                    format!("if it is {}, {} is {symbol}", self.symbol(*pincer), self.cell(pincer.cell))
                });
                format!(
                    "{} is {}: {}. So {removal}.",
                    self.cell(*pivot),
                    self.symbols(*pivot, *symbols, "or"),
                    list(cases, "and")
                )
            }
            Reason::Chain(links) => format!("{}, and {removal}.", self.chain(links)),
            Reason::Net(consequences, contradiction) => {
                format!("{}. So {removal}.", self.net(first, consequences, *contradiction))
            }
        }
    }
}
