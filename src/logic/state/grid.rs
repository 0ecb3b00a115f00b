//! A puzzle in the course of being solved: what is placed, and the pencil marks.

use std::collections::VecDeque;

use super::deduction::{Deduction, Mark, Need};
use super::structure::Structure;
use super::technique::Technique;
use crate::board::{BLANK, Cell, SymbolSet, members};
use crate::meter::Watch;
use crate::problem::Query;

/// A bit for each technique that has not looked at something since it changed.
pub type Stale = u32;
const _: () = assert!((Technique::HiddenQuad as u32) < Stale::BITS);

/// Why a grid can have no solution.
#[derive(Clone, Copy, Debug)]
pub enum Dead {
    Unmet(Need),
    Constraint(usize),
}

pub struct Grid<'s> {
    pub structure: &'s Structure,
    pub placed: Vec<u8>,
    /// A placed cell has just its symbol.
    candidates: Vec<SymbolSet>,
    /// For each house and symbol, the places that have it as a candidate.
    places: Vec<u128>,
    pub open: usize,
    /// Cells, and symbols in houses, that are down to one candidate. Some have been placed since.
    pub naked: VecDeque<Cell>,
    pub hidden: VecDeque<(u32, u8)>,
    pub stale_units: Vec<Stale>,
    pub stale_symbols: Vec<Stale>,
    pub stale_constraints: Vec<Stale>,
    pub dead: Option<Dead>,
    /// Once it has stopped, a technique may miss what is there.
    pub watch: Watch,
}

impl<'s> Grid<'s> {
    /// A grid that has to be started.
    pub fn new(structure: &'s Structure) -> Self {
        Self {
            structure,
            placed: Vec::new(),
            candidates: Vec::new(),
            places: Vec::new(),
            open: 0,
            naked: VecDeque::new(),
            hidden: VecDeque::new(),
            stale_units: Vec::new(),
            stale_symbols: Vec::new(),
            stale_constraints: Vec::new(),
            dead: None,
            watch: Watch::default(),
        }
    }

    pub fn start(&mut self, query: Query) {
        fn refill<T: Copy>(list: &mut Vec<T>, length: usize, value: T) {
            list.clear();
            list.resize(length, value);
        }
        let structure = self.structure;
        let symbols = structure.symbols;
        query.givens.clone_into(&mut self.placed);
        refill(&mut self.places, structure.houses * symbols, 0);
        refill(&mut self.stale_units, structure.units.len(), Stale::MAX);
        refill(&mut self.stale_symbols, symbols, Stale::MAX);
        refill(&mut self.stale_constraints, structure.constraints.len(), Stale::MAX);
        self.candidates.clear();
        self.candidates
            .extend((0..structure.cells()).map(|cell| structure.domains[cell] & query.allows(cell)));
        self.naked.clear();
        self.hidden.clear();
        (self.open, self.dead) = (0, None);
        for unit in &structure.units {
            let (mut once, mut twice) = (0, 0);
            for given in
                unit.cells.iter().map(|cell| self.placed[cell.index()]).filter(|&given| given != BLANK)
            {
                (once, twice) = (once | 1 << given, twice | once & 1 << given);
            }
            for cell in &unit.cells {
                self.candidates[cell.index()] &=
                    if self.placed[cell.index()] == BLANK { !once } else { !twice };
            }
        }
        for cell in (0..structure.cells()).map(Cell::new) {
            let candidates = self.candidates[cell.index()];
            for member in structure.houses_of(cell) {
                let places = &mut self.places[member.unit as usize * symbols..][..symbols];
                members(candidates).for_each(|symbol| places[symbol] |= 1 << member.place);
            }
            self.open += usize::from(self.is_open(cell));
            self.note_cell(cell);
        }
        for house in 0..structure.houses as u32 {
            for symbol in 0..self.places(house as usize).len() {
                self.note_places(house, symbol as u8, self.places[house as usize * symbols + symbol]);
            }
        }
    }

    #[inline]
    fn note_cell(&mut self, cell: Cell) {
        match self.candidates[cell.index()] {
            0 => _ = self.dead.get_or_insert(Dead::Unmet(Need::Cell(cell))),
            left if left & (left - 1) == 0 && self.is_open(cell) => self.naked.push_back(cell),
            _ => {}
        }
    }

    #[inline]
    fn note_places(&mut self, house: u32, symbol: u8, left: u128) {
        match left {
            0 => _ = self.dead.get_or_insert(Dead::Unmet(Need::Symbol(house, symbol))),
            _ if left & (left - 1) == 0 => self.hidden.push_back((house, symbol)),
            _ => {}
        }
    }

    #[inline]
    pub fn candidates(&self, cell: Cell) -> SymbolSet {
        self.candidates[cell.index()]
    }

    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.placed[cell.index()] == BLANK
    }

    #[inline]
    pub fn has(&self, cell: Cell, symbol: u8) -> bool {
        self.candidates(cell) >> symbol & 1 == 1
    }

    /// For each of a house's symbols, its places there.
    #[inline]
    pub fn places(&self, house: usize) -> &[u128] {
        &self.places[house * self.structure.symbols..][..self.structure.units[house].cells.len()]
    }

    /// A unit's cells at `places`.
    pub fn cells_at(&self, unit: usize, places: u128) -> impl Iterator<Item = Cell> + Clone + use<'s> {
        let cells = &self.structure.units[unit].cells;
        members(places).map(move |place| cells[place])
    }

    /// The marks for `symbol` in the cells that are peers of all of `cells`.
    pub fn seen_by_all(&self, cells: &[Cell], symbol: u8) -> Vec<Mark> {
        let seen = |&peer: &Cell| {
            self.has(peer, symbol) && cells[1..].iter().all(|&cell| self.structure.sees(cell, peer))
        };
        self.structure.peers(cells[0]).filter(seen).map(|cell| Mark { cell, symbol }).collect()
    }

    fn touch_constraints(&mut self, cell: Cell) {
        for &constraint in &self.structure.constraints_of[cell.index()] {
            self.stale_constraints[constraint as usize] = Stale::MAX;
        }
    }

    pub fn apply(&mut self, step: &Deduction) {
        if let Some(mark) = step.place {
            self.place(mark);
        }
        for &mark in &step.remove {
            self.remove(mark);
        }
    }

    pub fn remove(&mut self, Mark { cell, symbol }: Mark) {
        self.keep(cell, !(1 << symbol));
    }

    /// Leaves a cell only the candidates that are also among these.
    #[inline]
    pub fn keep(&mut self, cell: Cell, symbols: SymbolSet) {
        let lost = self.candidates(cell) & !symbols;
        if lost != 0 {
            self.lose(cell, lost);
        }
    }

    fn lose(&mut self, cell: Cell, lost: SymbolSet) {
        let structure = self.structure;
        self.candidates[cell.index()] &= !lost;
        self.note_cell(cell);
        self.touch_constraints(cell);
        let memberships = &structure.memberships[cell.index()];
        memberships.iter().for_each(|member| self.stale_units[member.unit as usize] = Stale::MAX);
        for symbol in members(lost) {
            self.stale_symbols[symbol] = Stale::MAX;
            for member in memberships {
                let Some(places) = self.places.get_mut(member.unit as usize * structure.symbols + symbol)
                else {
                    break;
                };
                *places &= !(1 << member.place);
                let left = *places;
                self.note_places(member.unit, symbol as u8, left);
            }
        }
    }

    pub fn place(&mut self, Mark { cell, symbol }: Mark) {
        self.placed[cell.index()] = symbol;
        self.open -= 1;
        self.touch_constraints(cell);
        let only = 1 << symbol;
        self.keep(cell, only);
        for peer in self.structure.peers(cell) {
            self.keep(peer, !only);
        }
    }
}
