//! Numbers the items, and writes the options.

use super::circuit::Circuit;
use super::encoding::{Encoding, Placement};
use super::fillings::Lister;
use super::shape::Shape;
use crate::board::{SymbolSet, members};
use crate::constraint::{Automaton, DEAD, Table, Variable};
use crate::matrix::{Entry, Item, Matrix};
use crate::meter::{Stop, Watch};
use crate::problem::Problem;

/// Transitions for all the connected areas that are automata, which a 7x7 board's regions fit. Distances make fewer
/// options and good clauses, but Dancing Links guesses at them: it takes 12,000 nodes for each division of a 4x4.
const AREA_TRANSITIONS: usize = 1_500_000;

/// Whether an automaton may take over its variables.
#[derive(Clone, Copy, PartialEq)]
pub enum RuleEncoding {
    /// It may, which suits Dancing Links.
    Fillings,
    /// It may not, so each candidate has an option of its own, which suits clause learning.
    Transitions,
}

/// Only `candidates` get options. The problem's [size](super::check_size) must have been checked.
pub fn encode(
    problem: &Problem,
    candidates: &[SymbolSet],
    rules: RuleEncoding,
    watch: &Watch,
) -> Result<Encoding, Stop> {
    let mut lister = Lister::new(problem, candidates);
    let (mut tables, mut filled, mut layered) = (Vec::new(), Vec::new(), Vec::new());
    let mut circuits = Vec::new();
    let mut room_for_areas = if rules == RuleEncoding::Fillings { AREA_TRANSITIONS } else { 0 };
    for constraint in problem.non_unary() {
        let scope = &constraint.scope;
        let shape = Shape::of_area(problem, constraint, &mut room_for_areas, watch)?
            .or_else(|| Shape::of(problem, constraint));
        let automaton = match shape.ok_or(Stop::TooLarge)? {
            Shape::Automaton(automaton) => automaton,
            Shape::Table(table) => {
                tables.push((scope, table));
                continue;
            }
            Shape::Circuit(circuit) => {
                watch.spend(circuit.entries())?;
                circuits.push((scope, circuit));
                continue;
            }
        };
        // A sum's automaton may have been built just now.
        watch.spend(automaton.layers.iter().map(Vec::len).sum())?;
        let fillings =
            if rules == RuleEncoding::Fillings { lister.take_over(scope, &automaton, watch)? } else { None };
        match fillings {
            Some(fillings) => filled.push((scope, fillings)),
            None => layered.push((scope, automaton)),
        }
    }

    let steps = circuits.iter().map(|(_, circuit)| circuit.steps().len());
    let layers = layered.iter().map(|(scope, _)| scope.len()).chain(steps).sum();
    let mut builder = Builder::new(problem, candidates, layers, watch);
    for (scope, table) in tables {
        builder.number_table(scope, table)?;
    }
    let read = layered.iter().map(|(scope, _)| *scope).chain(circuits.iter().map(|(scope, _)| *scope));
    for &variable in read.flatten() {
        builder.number_symbol_item(variable);
    }
    for variable in (0..problem.variables()).filter(|&variable| !lister.is_taken[variable]) {
        for symbol in members(candidates[variable]) {
            builder.add_filling(&[Variable::new(variable)], &[symbol as u8])?;
        }
    }
    for (scope, fillings) in filled {
        for filling in fillings.chunks_exact(scope.len()) {
            builder.add_filling(scope, filling)?;
        }
    }
    for (scope, automaton) in layered {
        builder.add_transitions(scope, &automaton)?;
    }
    for (scope, circuit) in circuits {
        builder.add_circuit(scope, &circuit)?;
    }
    Ok(builder.finish())
}

/// The next free item of each sort. The secondary ones start where the primary ones will end.
struct Numbers {
    primary: usize,
    secondary: usize,
}

impl Numbers {
    fn claim(&mut self, is_primary: bool, count: usize) -> u32 {
        let next = if is_primary { &mut self.primary } else { &mut self.secondary };
        let first = *next;
        *next += count;
        first as u32
    }
}

/// A table, as one of its variables sees it.
#[derive(Clone, Copy)]
struct Side<'p> {
    table: &'p Table,
    first_item: u32,
    is_first: bool,
}

fn plain(item: u32) -> Entry {
    Entry { item: Item(item), colour: 0 }
}

/// With a colour for a symbol or a state.
fn coloured(item: u32, number: u32) -> Entry {
    Entry { item: Item(item), colour: number + 1 }
}

struct Builder<'p> {
    problem: &'p Problem,
    candidates: &'p [SymbolSet],
    watch: &'p Watch,
    numbers: Numbers,
    sides_of: Vec<Vec<Side<'p>>>,
    /// For each variable that a transition reads, the item whose colour is its symbol.
    symbol_items: Vec<Option<u32>>,
    /// The option that is being written.
    entries: Vec<Entry>,
    encoding: Encoding,
}

impl<'p> Builder<'p> {
    /// There will be a primary item for each of so many `layers`.
    fn new(problem: &'p Problem, candidates: &'p [SymbolSet], layers: usize, watch: &'p Watch) -> Self {
        let variables = problem.variables();
        let board_items = variables + problem.houses().map(<[Variable]>::len).sum::<usize>();
        let mut numbers = Numbers { primary: variables, secondary: board_items + layers };
        let groups = problem.groups().iter();
        let group_items = groups
            .map(|group| numbers.claim(group.is_house, problem.domain(group.variables[0]).len()))
            .collect();
        let matrix = Matrix::new(board_items + layers, 0);
        Self {
            problem,
            candidates,
            watch,
            numbers,
            sides_of: vec![Vec::new(); variables],
            symbol_items: vec![None; variables],
            entries: Vec::new(),
            encoding: Encoding { matrix, placements: Vec::new(), board_items, variables, group_items },
        }
    }

    fn finish(mut self) -> Encoding {
        let matrix = &mut self.encoding.matrix;
        debug_assert_eq!(self.numbers.primary, matrix.primary);
        matrix.secondary = self.numbers.secondary - matrix.primary;
        self.encoding
    }

    fn number_table(&mut self, scope: &[Variable], table: &'p Table) -> Result<(), Stop> {
        let first_item = self.numbers.claim(false, table.seconds.len());
        self.sides_of[scope[0].index()].push(Side { table, first_item, is_first: true });
        self.sides_of[scope[1].index()].push(Side { table, first_item, is_first: false });
        self.watch.spend(1)
    }

    fn number_symbol_item(&mut self, variable: Variable) {
        self.symbol_items[variable.index()].get_or_insert_with(|| self.numbers.claim(false, 1));
    }

    /// Adds the option that gives each variable its symbol, unless that breaks a table.
    #[inline(always)]
    fn add_filling(&mut self, scope: &[Variable], filling: &[u8]) -> Result<(), Stop> {
        self.entries.clear();
        let mut steps = 0;
        for (&variable, &symbol) in scope.iter().zip(filling) {
            self.add_entries(variable, symbol.into());
            steps += self.sides_of[variable.index()].len() * self.problem.symbols();
        }
        self.watch.spend(steps + self.entries.len())?;
        if scope.len() > 1 {
            self.entries.sort_unstable();
            if self.entries.windows(2).any(|two| two[0].item == two[1].item) {
                return Ok(());
            }
        }
        let Encoding { matrix, placements, .. } = &mut self.encoding;
        let option = matrix.options().len() as u32;
        placements.extend(scope.iter().zip(filling).map(|(&variable, &symbol)| Placement {
            option,
            variable,
            symbol,
        }));
        matrix.push(self.entries.iter().copied());
        Ok(())
    }

    /// The items that one symbol of one variable uses.
    #[inline(always)]
    fn add_entries(&mut self, variable: Variable, symbol: u32) {
        self.entries.push(plain(variable.index() as u32));
        let groups = self.problem.groups_of(variable).iter();
        self.entries.extend(groups.map(|&group| plain(self.encoding.group_items[group as usize] + symbol)));
        for &Side { table, first_item, is_first } in &self.sides_of[variable.index()] {
            if is_first {
                self.entries.push(plain(first_item + symbol));
            } else {
                let forbidden =
                    (0..table.seconds.len()).filter(|&first| !table.allows(first, symbol as usize));
                self.entries.extend(forbidden.map(|first| plain(first_item + first as u32)));
            }
        }
        self.entries.extend(self.symbol_items[variable.index()].map(|item| coloured(item, symbol)));
    }

    /// Adds the rows that the candidates allow.
    fn add_circuit(&mut self, scope: &[Variable], circuit: &Circuit) -> Result<(), Stop> {
        let first_inner = self.numbers.claim(false, circuit.wires as usize - scope.len());
        for rows in circuit.steps() {
            let step_item = self.numbers.claim(true, 1);
            for row in rows {
                self.watch.spend(row.len())?;
                let is_candidate = |&(wire, value): &(u32, u32)| {
                    scope
                        .get(wire as usize)
                        .is_none_or(|variable| self.candidates[variable.index()] >> value & 1 == 1)
                };
                let entry = |&(wire, value): &(u32, u32)| {
                    let symbol_item =
                        scope.get(wire as usize).and_then(|variable| self.symbol_items[variable.index()]);
                    coloured(symbol_item.unwrap_or_else(|| first_inner + wire - scope.len() as u32), value)
                };
                if row.iter().all(is_candidate) {
                    self.encoding.matrix.push([plain(step_item)].into_iter().chain(row.iter().map(entry)));
                }
            }
        }
        Ok(())
    }

    /// Adds the transitions that lie on some path through the candidates.
    fn add_transitions(&mut self, scope: &[Variable], automaton: &Automaton) -> Result<(), Stop> {
        let last = scope.len() - 1;
        let layer_items = self.numbers.claim(true, scope.len());
        let state_items = self.numbers.claim(false, last);
        let candidates = self.candidates;
        let moves = |layer: usize, state: u32| {
            let symbols = members(candidates[scope[layer].index()]);
            symbols
                .map(move |symbol| (symbol as u32, automaton.next(layer, state, symbol)))
                .filter(|&(_, next)| next != DEAD)
        };
        // For each layer and state, whether the candidates lead from it to the end.
        let mut leads_on = vec![vec![true]; scope.len() + 1];
        for layer in (0..scope.len()).rev() {
            let has_move = |state| {
                self.watch.spend(automaton.symbols)?;
                Ok(moves(layer, state).any(|(_, next)| leads_on[layer + 1][next as usize]))
            };
            leads_on[layer] = (0..automaton.states(layer)).map(has_move).collect::<Result<_, Stop>>()?;
        }
        let mut reached = vec![0];
        for (layer, variable) in scope.iter().enumerate() {
            for state in std::mem::take(&mut reached) {
                for (symbol, next) in
                    moves(layer, state).filter(|&(_, next)| leads_on[layer + 1][next as usize])
                {
                    let entries = [
                        Some(plain(layer_items + layer as u32)),
                        self.symbol_items[variable.index()].map(|item| coloured(item, symbol)),
                        (layer > 0).then(|| coloured(state_items + layer as u32 - 1, state)),
                        (layer < last).then(|| coloured(state_items + layer as u32, next)),
                    ];
                    self.watch.spend(entries.len())?;
                    self.encoding.matrix.push(entries.into_iter().flatten());
                    reached.push(next);
                }
            }
            reached.sort_unstable();
            reached.dedup();
        }
        Ok(())
    }
}
