//! Words for the steps that see several constraints at once, or one with the cells around it.

use std::collections::BTreeMap;

use super::names::list;
use super::rules::{Claim, Words};
use super::told::Told;
use crate::board::{Cell, SymbolSet};
use crate::constraint::{Primitive, Scratch, Supports};
use crate::logic::state::deduction::{Class, Crowding, Mark, Need};
use crate::problem::implied::sorted_set;

/// More removals than this are not argued one by one.
const MOST_ARGUED: usize = 3;

pub fn fillings(words: &Words, constraints: &[usize], needs: &[Need], remove: &[Mark]) -> Told {
    let (names, grid) = (words.names, words.grid);
    let listed = sorted_set(
        constraints.iter().flat_map(|&index| words.open_cells(&names.structure.constraints[index])),
    );
    let rules = names.constraints(constraints);
    let repeats = remove
        .iter()
        .map(|&mark| repeat(words, constraints, &listed, mark).filter(|_| remove.len() <= MOST_ARGUED));
    if let Some(repeats) = repeats.collect::<Option<Vec<String>>>() {
        return Told::so(format!("By {rules}, {}", repeats.join("; and ")), &words.outcome(remove));
    }
    let demand = |&need: &Need| match need {
        Need::Symbol(house, symbol) => format!("hold the {}", names.symbol_in(house, symbol)),
        Need::Cell(cell) => {
            format!("leave {} for {}", names.symbols(cell, grid.candidates(cell), "or"), names.cell(cell))
        }
    };
    let mut text = format!("Look at {} on {rules}", names.cells(&listed, "and"));
    if !needs.is_empty() {
        text += &format!(", which must {}", list(needs.iter().map(demand), "and"));
    }
    if listed.contains(&remove[0].cell) {
        Told::at_once(format!(
            "{text}. However they are filled with no repeat in a group, {}",
            words.outcome(remove)
        ))
    } else {
        Told::so(
            format!("{text}. However they are filled, {}", taken(words, &listed, remove)),
            &words.removal(remove),
        )
    }
}

/// Such as `if a were 4, b and c would both be 9`, if a listed mark forces that on two peers.
fn repeat(words: &Words, constraints: &[usize], listed: &[Cell], mark: Mark) -> Option<String> {
    let (names, structure) = (words.names, words.names.structure);
    let mut left: BTreeMap<Cell, SymbolSet> =
        listed.iter().map(|&cell| (cell, words.grid.candidates(cell))).collect();
    *left.get_mut(&mark.cell)? = 1 << mark.symbol;
    for constraint in
        constraints.iter().chain(constraints.iter().rev()).map(|&index| &structure.constraints[index])
    {
        let sets = constraint
            .cells
            .iter()
            .map(|&cell| left.get(&cell).copied().unwrap_or(words.grid.candidates(cell)));
        let mut supports = Supports { sets: sets.collect(), required: None };
        constraint.primitive.plain().narrow(&mut supports, &mut Scratch::default()).ok()?;
        left.extend(constraint.cells.iter().copied().zip(supports.sets));
    }
    let forced = || listed.iter().copied().filter(|&cell| cell != mark.cell && left[&cell].is_power_of_two());
    let (first, second) = forced().find_map(|first| {
        forced()
            .find(|&second| first < second && left[&first] == left[&second] && structure.sees(first, second))
            .map(|second| (first, second))
    })?;
    let (both, symbol) = (names.cells(&[first, second], "and"), names.symbols(first, left[&first], "or"));
    Some(format!("if {}, {both} would both be {symbol}", names.says(mark, "were")))
}

/// Where the listed cells always have the symbols that other cells lose.
fn taken(words: &Words, listed: &[Cell], remove: &[Mark]) -> String {
    let names = words.names;
    let holders = |mark: &Mark| {
        let is_holder =
            |&cell: &Cell| words.grid.has(cell, mark.symbol) && names.structure.sees(cell, mark.cell);
        (mark.symbol, listed.iter().copied().filter(is_holder).collect::<Vec<_>>())
    };
    let claims = sorted_set(remove.iter().map(holders));
    let mut symbols_in: BTreeMap<&[Cell], SymbolSet> = BTreeMap::new();
    for (symbol, cells) in &claims {
        let says_more = |(other, fewer): &(u8, Vec<Cell>)| {
            other == symbol && fewer.len() < cells.len() && fewer.iter().all(|cell| cells.contains(cell))
        };
        if !claims.iter().any(says_more) {
            *symbols_in.entry(cells).or_default() |= 1 << symbol;
        }
    }
    let sentence = |(cells, symbols): (&[Cell], SymbolSet)| {
        let verb = if symbols.is_power_of_two() { "is" } else { "are" };
        format!("{} {verb} in {}", names.symbols(remove[0].cell, symbols, "and"), names.cells(cells, "or"))
    };
    list(symbols_in.into_iter().map(sentence), "and")
}

pub fn classes(
    words: &Words,
    tied: &[Class],
    constraints: &[usize],
    crowding: &Crowding,
    remove: &[Mark],
) -> Told {
    let names = words.names;
    let Crowding { unit, cells, symbols } = crowding;
    let shortage = match tied.iter().find(|class| class.cell == cells[0]) {
        Some(class) if *symbols == 0 && class.symbols.is_power_of_two() => {
            format!(
                "{} would share a group with another {}",
                names.cell(class.cell),
                names.symbols(class.cell, class.symbols, "or")
            )
        }
        _ if *symbols == 0 => format!("no symbol would be left for {}", names.cell(cells[0])),
        _ => {
            let (crowd, left) = (names.cells(cells, "and"), names.symbols(cells[0], *symbols, "and"));
            format!("{crowd} in {} would have only {left} between them", names.unit(*unit))
        }
    };
    let together = words
        .claims(tied.iter().map(|class| (class.cell, Claim { is_positive: true, symbols: class.symbols })));
    let rules = names.constraints(constraints);
    let argument = format!("By {rules}, all of this holds or none of it: {together}. If it held, {shortage}");
    Told::so(argument, &words.outcome(remove))
}
