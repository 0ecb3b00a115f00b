//! What a person calls a model's cells, symbols, groups and rules.

use crate::board::{Cell, SymbolSet};
use crate::error::printable;
use crate::logic::state::constraint::Source;
use crate::logic::state::deduction::{Mark, Need};
use crate::logic::state::grid::Dead;
use crate::logic::state::structure::Structure;
use crate::model::Model;
use crate::problem;
use crate::problem::implied::Leftover;
use crate::spec::Style;

/// So many symbols in a row are given by their ends.
const SHORTEST_RANGE: u32 = 4;

/// `a`, `a and b`, or `a, b and c`.
pub fn list(items: impl IntoIterator<Item = String>, joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {joint} {last}", items.join(", ")) }
}

/// A small number as a word.
pub fn number(count: usize) -> String {
    const WORDS: [&str; 10] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// For words that begin a sentence with `the`. A cell's name or a symbol keeps its case.
pub fn capital(words: &str) -> String {
    words.strip_prefix("the ").map_or_else(|| words.to_owned(), |rest| format!("The {rest}"))
}

#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub model: &'a Model,
    pub structure: &'a Structure,
}

impl<'a> Names<'a> {
    pub(super) fn cell(self, cell: Cell) -> String {
        self.model.layout.label(cell)
    }

    pub(super) fn cells(self, cells: &[Cell], joint: &str) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), joint)
    }

    pub(super) fn symbol(self, Mark { cell, symbol }: Mark) -> &'a str {
        self.model.symbols_at(cell).name(symbol)
    }

    /// As they are spelled in this cell.
    pub(super) fn symbols(self, cell: Cell, symbols: SymbolSet, joint: &str) -> String {
        let names: Vec<&str> = Mark::each(cell, symbols).map(|mark| self.symbol(mark)).collect();
        let numbers: Vec<i64> = names.iter().map_while(|name| name.parse().ok()).collect();
        let is_range = numbers.len() == names.len()
            && numbers.windows(2).all(|two| two[0].checked_add(1) == Some(two[1]));
        if is_range && symbols.count_ones() >= SHORTEST_RANGE {
            return format!("{} to {}", names[0], names[names.len() - 1]);
        }
        list(names.into_iter().map(str::to_owned), joint)
    }

    pub(super) fn says(self, mark: Mark, verb: &str) -> String {
        format!("{} {verb} {}", self.cell(mark.cell), self.symbol(mark))
    }

    pub(super) fn unit(self, unit: usize) -> String {
        match self.structure.units[unit].source {
            problem::Source::Group(group) => self.model.groups[group].name.clone(),
            problem::Source::Rule(rule) => self.rule(rule),
        }
    }

    pub(super) fn units(self, units: impl IntoIterator<Item = usize>) -> String {
        list(units.into_iter().map(|unit| self.unit(unit)), "and")
    }

    /// By its mark, where it has one: a line by its ends, a dot by the cells that it lies between.
    pub(super) fn rule(self, rule: usize) -> String {
        use Style::*;
        let (rule, layout) = (&self.model.rules[rule], &self.model.layout);
        let (Some(kind), Some(style)) = (&rule.condition.kind, rule.condition.look.style) else {
            return rule.describe_fully(layout);
        };
        let kind = printable(&kind.replace('-', " "));
        let clue = printable(&rule.written_clue());
        let [first, last] = [rule.cells[0], rule.cells[rule.cells.len() - 1]].map(|cell| self.cell(cell));
        let is_pair = rule.cells.len() == 2;
        match style {
            _ if rule.written_parts().len() > 1 || first == last && style != Cage => {
                rule.describe_fully(layout)
            }
            WhiteDot | BlackDot if is_pair && clue.is_empty() => {
                format!("the {kind} between {first} and {last}")
            }
            Greater if is_pair => format!("the sign between {first} and {last}"),
            Label if is_pair && !clue.is_empty() => format!("the {clue} between {first} and {last}"),
            Line | Zipper | Between | Diamonds if !kind.ends_with("line") => {
                format!("the {kind} line from {first} to {last}")
            }
            Line | Zipper | Between | Diamonds | Thermo | Arrow | DoubleArrow => {
                format!("the {kind} from {first} to {last}")
            }
            Cage if !clue.is_empty() => format!("the {clue} cage {}", layout.span(&rule.cells)),
            Outside if !clue.is_empty() => format!("the {kind} of {clue} from {first} to {last}"),
            _ => rule.describe_fully(layout),
        }
    }

    /// What a rule says, if its kind has words for that. A sign or a clue outside the board speaks for itself.
    pub(super) fn meaning(self, rule: usize) -> Option<String> {
        let rule = &self.model.rules[rule];
        let is_plain = matches!(rule.condition.look.style, Some(Style::Greater | Style::Outside));
        let description = rule.condition.look.description.as_ref().filter(|_| !is_plain)?;
        Some(printable(&description.replace("{clue}", &rule.clue_numbers(" "))))
    }

    pub(super) fn constraint(self, index: usize) -> String {
        match &self.structure.constraints[index].source {
            Source::Rule(rule) | Source::Orders(rule) => self.rule(*rule),
            Source::Bounds(rules) => list(rules.iter().map(|&rule| self.rule(rule)), "and"),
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

    /// Each rule once.
    pub(super) fn constraints(self, constraints: &[usize]) -> String {
        let mut constraints = constraints.to_vec();
        constraints.sort_unstable();
        constraints.dedup_by_key(|&mut index| &self.structure.constraints[index].source);
        list(constraints.into_iter().map(|index| self.constraint(index)), "and")
    }

    pub(super) fn symbol_in(self, house: u32, symbol: u8) -> String {
        let mark = Mark { cell: self.structure.units[house as usize].cells[0], symbol };
        format!("{} in {}", self.symbol(mark), self.unit(house as usize))
    }

    pub fn dead_end(self, dead: Dead) -> String {
        match dead {
            Dead::Unmet(Need::Cell(cell)) => format!("no symbol is left for {}", self.cell(cell)),
            Dead::Unmet(Need::Symbol(house, symbol)) => {
                format!("no place is left for {}", self.symbol_in(house, symbol))
            }
            Dead::Constraint(index) => format!("{} cannot hold", self.constraint(index)),
        }
    }
}
