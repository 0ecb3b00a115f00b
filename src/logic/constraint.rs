//! One part of one rule, and the candidates that it leaves: those of some filling of its own cells.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::technique::Technique;
use crate::board::{Cell, SymbolSet, all_symbols, members};
use crate::compile::{Automaton, DEAD, Linear, Pair, Problem, Sum, Tie};
use crate::meter::{Stop, Watch};

/// Where a constraint comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Rule(usize),
    /// What is left of these houses' total once the sums among them are taken off.
    Leftover {
        houses: Vec<u32>,
        sum: Vec<(Cell, i64)>,
        total: i64,
    },
}

/// A constraint as the compiler gives it.
pub enum Draft {
    One(Cell, SymbolSet),
    Pair(Pair),
    Sum(Sum),
    Tie(Tie),
}

enum Form {
    One(SymbolSet),
    /// For each symbol of the first cell, those of the second.
    Table(Arc<Vec<SymbolSet>>),
    Sum(Arc<Linear>, Memory),
    Tie(Arc<Automaton>, Memory),
}

/// What a walk through a constraint's cells remembers, so as to keep peers apart.
enum Memory {
    /// The symbols used, since all the cells are peers.
    Used,
    /// Each symbol, in a byte. For each cell, a bit for each earlier one that is its peer.
    Word(Vec<u8>),
    /// Nothing, because it would be too much to hold in mind.
    Nothing,
}

impl Memory {
    fn new(cells: &[Cell], problem: &Problem) -> Self {
        const MOST_SETS: usize = 5000;
        const MOST_WORDS: usize = 60_000;
        let symbols = problem.symbols;
        let are_peers = |later: usize, earlier: usize| problem.are_peers(cells[later], cells[earlier]);
        let sets = (0..cells.len().min(symbols / 2))
            .fold(1usize, |sets, size| sets.saturating_mul(symbols - size) / (size + 1));
        let pairs = || (0..cells.len()).flat_map(|later| (0..later).map(move |earlier| (later, earlier)));
        if cells.len() <= symbols && sets <= MOST_SETS && pairs().all(|(a, b)| are_peers(a, b)) {
            Self::Used
        } else if cells.len() <= 8
            && symbols.saturating_pow(cells.len() as u32) <= MOST_WORDS
            && pairs().any(|(a, b)| are_peers(a, b))
        {
            let earlier_peers = |later| {
                (0..later).fold(0, |bits, earlier| bits | u8::from(are_peers(later, earlier)) << earlier)
            };
            Self::Word((0..cells.len()).map(earlier_peers).collect())
        } else {
            Self::Nothing
        }
    }

    fn barred(&self, held: u128, layer: usize) -> SymbolSet {
        match self {
            Self::Word(peers) => {
                members(peers[layer]).fold(0, |set, earlier| set | 1 << (held >> (8 * earlier) & 0xff))
            }
            Self::Used | Self::Nothing => held,
        }
    }

    fn after(&self, held: u128, layer: usize, symbol: usize) -> u128 {
        match self {
            Self::Used => held | 1 << symbol,
            Self::Word(peers) if peers[layer..].iter().any(|later| later >> layer & 1 == 1) => {
                held | (symbol as u128) << (8 * layer)
            }
            Self::Word(_) | Self::Nothing => held,
        }
    }
}

pub struct Constraint {
    pub cells: Vec<Cell>,
    pub source: Source,
    form: Form,
}

impl Constraint {
    /// `None` for a derived sum that is too large to follow.
    pub fn new(source: Source, draft: Draft, problem: &Problem) -> Option<Self> {
        let (cells, form) = match draft {
            Draft::One(cell, allowed) => (vec![cell], Form::One(allowed)),
            Draft::Pair(Pair { cells, table }) => (cells.to_vec(), Self::table(cells, table, problem)),
            Draft::Sum(Sum { cells, linear }) => {
                let automaton = linear.automaton(&problem.values)?;
                let form = match cells[..] {
                    [_] => Form::One(automaton.live(0, 0)),
                    [a, b] => Self::table([a, b], Arc::new(automaton.table()), problem),
                    _ => Form::Sum(linear, Memory::new(&cells, problem)),
                };
                (cells, form)
            }
            Draft::Tie(Tie { cells, automaton }) => {
                let memory = Memory::new(&cells, problem);
                (cells, Form::Tie(automaton, memory))
            }
        };
        Some(Self { cells, source, form })
    }

    fn table([a, b]: [Cell; 2], table: Arc<Vec<SymbolSet>>, problem: &Problem) -> Form {
        let repeats = table.iter().enumerate().any(|(symbol, second)| second >> symbol & 1 == 1);
        if !repeats || !problem.are_peers(a, b) {
            return Form::Table(table);
        }
        Form::Table(Arc::new(
            table.iter().enumerate().map(|(symbol, second)| second & !(1 << symbol)).collect(),
        ))
    }

    /// The technique of using it while more than one of its cells is open.
    pub fn technique(&self) -> Technique {
        match self.source {
            Source::Rule(_) => Technique::Rule,
            Source::Leftover { .. } if self.cells.len() <= 2 => Technique::ShortLeftover,
            Source::Leftover { .. } => Technique::Leftover,
        }
    }

    /// For a constraint on two cells, what the second may hold for each symbol of the first.
    pub fn as_table(&self) -> Option<&[SymbolSet]> {
        if let Form::Table(table) = &self.form { Some(table) } else { None }
    }
}

/// What a constraint leaves of its cells' candidates.
#[derive(Clone, Default)]
pub struct Supports {
    pub sets: Vec<SymbolSet>,
    /// Symbols that every filling uses.
    pub needed: SymbolSet,
}

/// Works out supports, and remembers them, since trials ask the same again and again.
pub struct Filter<'s> {
    values: &'s [i64],
    known: FxHashMap<Vec<SymbolSet>, Supports>,
    key: Vec<SymbolSet>,
    answer: Supports,
    /// The automaton's state, and what is remembered.
    stops: Vec<(u32, u128)>,
    numbers: FxHashMap<(u32, u128), u32>,
    /// From, to, layer and symbol.
    moves: Vec<(u32, u32, u32, u8)>,
    pub work: u64,
    /// Once it has stopped, supports may hold too much. Those are not remembered.
    pub watch: Watch,
}

impl<'s> Filter<'s> {
    pub fn new(values: &'s [i64]) -> Self {
        let (known, key, answer, stops, numbers, moves) = Default::default();
        Self { values, known, key, answer, stops, numbers, moves, work: 0, watch: Watch::default() }
    }

    /// `index` is the constraint's number.
    pub fn supports(
        &mut self,
        index: usize,
        constraint: &Constraint,
        candidates: impl Fn(Cell) -> SymbolSet,
    ) -> &Supports {
        const MOST_KNOWN: usize = 1 << 16;
        const LONGEST_KNOWN: usize = 16;
        self.key.clear();
        self.key.extend(constraint.cells.iter().map(|&cell| candidates(cell)));
        self.answer.sets.clone_from(&self.key);
        self.answer.needed = 0;
        self.work += 4 * self.key.len() as u64;
        let (automaton, memory) = match &constraint.form {
            Form::One(allowed) => {
                self.answer.sets[0] &= allowed;
                return &self.answer;
            }
            Form::Table(table) => return self.pair(table),
            Form::Sum(linear, memory) => (linear.automaton(self.values).expect("it was built"), memory),
            Form::Tie(automaton, memory) => (&**automaton, memory),
        };
        self.key.push(index as SymbolSet);
        if !self.known.contains_key(&self.key) {
            if self.walk(automaton, memory).is_err() || constraint.cells.len() > LONGEST_KNOWN {
                return &self.answer;
            } else if self.known.len() == MOST_KNOWN {
                self.known.clear();
            }
            self.known.insert(self.key.clone(), self.answer.clone());
        }
        &self.known[&self.key]
    }

    fn pair(&mut self, table: &[SymbolSet]) -> &Supports {
        let (mut firsts, mut seconds, mut needed) = (0, 0, all_symbols(table.len()));
        for first in members(self.key[0]) {
            let fitting = table[first] & self.key[1];
            if fitting != 0 {
                (firsts, seconds) = (firsts | 1 << first, seconds | fitting);
                needed &= 1 << first | if fitting.is_power_of_two() { fitting } else { 0 };
            }
        }
        self.answer.sets.copy_from_slice(&[firsts, seconds]);
        self.answer.needed = needed;
        &self.answer
    }

    /// Goes forwards through everything that the candidates allow, then back along what reached the end.
    fn walk(&mut self, automaton: &Automaton, memory: &Memory) -> Result<(), Stop> {
        self.stops.clear();
        self.moves.clear();
        self.stops.push((0, 0));
        let mut layer_start = 0;
        for (layer, &candidates) in self.answer.sets.iter().enumerate() {
            self.numbers.clear();
            for from in std::mem::replace(&mut layer_start, self.stops.len())..self.stops.len() {
                self.watch.spend(automaton.symbols)?;
                let (state, held) = self.stops[from];
                for symbol in members(candidates & !memory.barred(held, layer)) {
                    let next = (automaton.next(layer, state, symbol), memory.after(held, layer, symbol));
                    if next.0 != DEAD {
                        let to = *self.numbers.entry(next).or_insert_with(|| {
                            self.stops.push(next);
                            self.stops.len() as u32 - 1
                        });
                        self.moves.push((from as u32, to, layer as u32, symbol as u8));
                    }
                }
            }
        }
        let mut reaches_end: Vec<bool> = (0..self.stops.len()).map(|stop| stop >= layer_start).collect();
        self.answer.sets.fill(0);
        for &(from, to, layer, symbol) in self.moves.iter().rev() {
            if reaches_end[to as usize] {
                reaches_end[from as usize] = true;
                self.answer.sets[layer as usize] |= 1 << symbol;
            }
        }
        if matches!(memory, Memory::Used) {
            self.answer.needed =
                self.stops[layer_start..].iter().map(|stop| stop.1).reduce(|a, b| a & b).unwrap_or(0);
        }
        Ok(())
    }
}
