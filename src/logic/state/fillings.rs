//! Lists the ways to fill the cells of a few constraints, with peers kept apart.

use super::structure::Structure;
use crate::board::{Cell, SymbolSet};
use crate::constraint::{DEAD, Form, Mask, Primitive, Regular, Scratch, Supports};

/// A bit for each of the listed cells.
pub type Places = u16;

/// A longer list is more than a person goes through. Four cells of a line by thirds have 486 fillings.
const MOST_FILLINGS: usize = 500;

/// Symbols that may be tried for one list.
const MOST_TRIES: usize = 6000;

/// With more ways than this to pick a candidate for each cell, the list is hardly ever short enough.
const MOST_PICKS: u64 = 2_000_000;

/// Trying a symbol, and later going through its filling, is so many of the deducer's units of work.
const WORK_PER_TRY: u64 = 2;

/// One place of one constraint.
#[derive(Clone, Copy)]
struct Visit {
    constraint: usize,
    layer: usize,
    /// The cell's place in the list.
    place: usize,
    is_first: bool,
}

/// It keeps its buffers from one list to the next.
#[derive(Default)]
pub struct Fillings {
    pub cells: Vec<Cell>,
    pub candidates: Vec<SymbolSet>,
    /// A symbol for each cell, one filling after another.
    symbols: Vec<u8>,
    /// For each cell, the earlier ones that are its peers.
    peers: Vec<Places>,
    visits: Vec<Visit>,
    word: Vec<u8>,
    tries_left: usize,
    scratch: Scratch,
    pub work: u64,
}

impl Fillings {
    /// Takes up the cells of some constraints. `None` if they are too many.
    pub fn gather(
        &mut self,
        structure: &Structure,
        constraints: &[usize],
        candidates: impl Fn(Cell) -> SymbolSet,
    ) -> Option<()> {
        self.cells.clear();
        self.visits.clear();
        for &constraint in constraints {
            for (layer, &cell) in structure.constraints[constraint].cells.iter().enumerate() {
                let known = self.cells.iter().position(|&other| other == cell);
                let place = known.unwrap_or(self.cells.len());
                if place == Places::BITS as usize || layer == Places::BITS as usize {
                    return None;
                }
                self.cells.extend(known.is_none().then_some(cell));
                self.visits.push(Visit { constraint, layer, place, is_first: known.is_none() });
            }
        }
        self.candidates.clear();
        self.candidates.extend(self.cells.iter().map(|&cell| candidates(cell)));
        self.work += self.visits.len() as u64;
        Some(())
    }

    /// Lists the fillings of what was gathered. `None` if they are too many.
    pub fn list(&mut self, structure: &Structure) -> Option<()> {
        let picks =
            self.candidates.iter().fold(1, |picks, set| u64::from(set.count_ones()).saturating_mul(picks));
        if picks > MOST_PICKS {
            return None;
        }
        self.peers.clear();
        for (place, &cell) in self.cells.iter().enumerate() {
            let earlier = (0..place).filter(|&earlier| structure.sees(cell, self.cells[earlier]));
            self.peers.push(earlier.fold(0, |places, earlier| places | 1 << earlier));
        }
        self.symbols.clear();
        self.word.resize(self.cells.len(), 0);
        self.tries_left = MOST_TRIES;
        let listed = self.extend(structure, 0, 0);
        self.work += WORK_PER_TRY * (MOST_TRIES - self.tries_left) as u64;
        listed
    }

    /// `state` is that of the constraint's automaton, or for a table its first symbol.
    fn extend(&mut self, structure: &Structure, next: usize, state: u32) -> Option<()> {
        let Some(&Visit { constraint, layer, place, is_first }) = self.visits.get(next) else {
            self.symbols.extend_from_slice(&self.word);
            return (self.symbols.len() <= MOST_FILLINGS * self.word.len()).then_some(());
        };
        let mut choices = if is_first { self.candidates[place] } else { 1 << self.word[place] };
        for peer in u32::from(if is_first { self.peers[place] } else { 0 }).symbols() {
            choices &= !(1 << self.word[peer]);
        }
        let constraint = &structure.constraints[constraint];
        let (form, is_last) = (constraint.primitive.plain(), layer + 1 == constraint.cells.len());
        let mut targets: &[u32] = &[];
        match form {
            Form::Table(table) if is_last => choices &= table.seconds[state as usize],
            Form::Regular(Regular { automaton, .. }) => {
                targets = &automaton.layers[layer][state as usize * automaton.symbols..][..automaton.symbols];
            }
            _ => {}
        }
        for symbol in choices.symbols() {
            self.tries_left = self.tries_left.checked_sub(1)?;
            self.word[place] = symbol as u8;
            let after = match form {
                Form::Regular(_) => targets[symbol],
                Form::Table(_) => symbol as u32,
                _ if is_last && !self.accepts(form, next - layer..next + 1) => DEAD,
                _ => 0,
            };
            if after != DEAD {
                self.extend(structure, next + 1, if is_last { 0 } else { after })?;
            }
        }
        Some(())
    }

    /// Whether a form that has no automaton holds on the symbols of these visits.
    fn accepts(&mut self, form: &Form, visits: std::ops::Range<usize>) -> bool {
        /// Running a formula takes about as long as trying this many symbols.
        const TRIES_PER_TEST: usize = 20;
        self.tries_left = self.tries_left.saturating_sub(TRIES_PER_TEST);
        let sets = self.visits[visits].iter().map(|visit| 1 << self.word[visit.place]).collect();
        form.narrow(&mut Supports { sets, required: None }, &mut self.scratch).is_ok()
    }

    /// Each has a symbol for each cell.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        self.symbols.chunks_exact(self.cells.len())
    }
}

/// The symbols that a filling has in some places.
#[inline]
pub fn symbols_at(filling: &[u8], places: Places) -> SymbolSet {
    u32::from(places).symbols().fold(0, |set, place| set | 1 << filling[place])
}
