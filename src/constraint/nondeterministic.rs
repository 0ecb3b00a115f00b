//! Variables whose symbols, in order, an automaton must accept that may be in several states at once. It serves where
//! the deterministic one would be large. A variable may come more than once.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::automaton::Automaton;
use super::domains::{Conflict, Domains, Narrowed, Scratch};
use super::mask::Mask;
use super::primitive::Primitive;
use crate::board::{SymbolSet, all_symbols};
use crate::limits;

/// Its moves have labels, to which each step gives symbols. It starts in state 0, and accepts in state 1.
#[derive(Debug)]
pub struct Machine {
    /// For each state, the label and the target of each move.
    moves: Vec<Vec<(usize, usize)>>,
    /// For each state, those that it may skip to without reading; and those that may skip to it.
    skips: Vec<Vec<usize>>,
    skips_back: Vec<Vec<usize>>,
}

impl Machine {
    pub const START: usize = 0;
    pub const END: usize = 1;

    pub fn new() -> Self {
        Self { moves: vec![Vec::new(); 2], skips: vec![Vec::new(); 2], skips_back: vec![Vec::new(); 2] }
    }

    pub fn add_state(&mut self) -> usize {
        self.moves.push(Vec::new());
        self.skips.push(Vec::new());
        self.skips_back.push(Vec::new());
        self.moves.len() - 1
    }

    pub fn add_move(&mut self, from: usize, label: usize, to: usize) {
        self.moves[from].push((label, to));
    }

    pub fn add_skip(&mut self, from: usize, to: usize) {
        self.skips[from].push(to);
        self.skips_back[to].push(from);
    }

    /// Its states, moves and skips.
    pub fn size(&self) -> usize {
        self.moves.iter().zip(&self.skips).map(|(moves, skips)| 1 + moves.len() + skips.len()).sum()
    }

    /// The states after reading any of some symbols, rising.
    fn after(&self, states: &[usize], step: &Step, symbols: SymbolSet) -> Vec<usize> {
        let moves = states.iter().flat_map(|&state| &self.moves[state]);
        let taken = moves.filter(|&&(label, _)| step.labels[label] & symbols != 0);
        closure(taken.map(|&(_, target)| target).collect(), &self.skips)
    }
}

/// The states and all that `edges` lead to from them, rising.
fn closure(mut pending: Vec<usize>, edges: &[Vec<usize>]) -> Vec<usize> {
    let (mut is_reached, mut reached) = (vec![false; edges.len()], Vec::new());
    while let Some(state) = pending.pop() {
        if !std::mem::replace(&mut is_reached[state], true) {
            reached.push(state);
            pending.extend(&edges[state]);
        }
    }
    reached.sort_unstable();
    reached
}

/// The reading of one variable, or of a boundary, which is like a variable with one symbol.
#[derive(Debug)]
pub struct Step {
    pub place: Option<usize>,
    /// The symbols that each label stands for.
    pub labels: Arc<[SymbolSet]>,
}

#[derive(Debug)]
pub struct Nondeterministic {
    pub machine: Arc<Machine>,
    /// They read the places in order.
    pub steps: Vec<Step>,
    /// How many symbols each place has.
    pub sizes: Vec<usize>,
    largest_automaton: OnceLock<Option<Automaton>>,
}

impl Nondeterministic {
    pub fn new(machine: Arc<Machine>, steps: Vec<Step>, sizes: Vec<usize>) -> Self {
        Self { machine, steps, sizes, largest_automaton: OnceLock::new() }
    }

    /// The automaton for the matrix, built when first asked for; `None` if it is past the limit.
    pub fn largest_automaton(&self) -> Option<&Automaton> {
        self.largest_automaton.get_or_init(|| self.automaton(limits::TRANSITIONS)).as_ref()
    }

    /// The minimal deterministic automaton, unless that takes more than `room` transitions on the way.
    pub fn automaton(&self, room: usize) -> Option<Automaton> {
        /// Visits to states that may be spent for each transition of the room.
        const VISITS_PER_TRANSITION: usize = 32;
        /// Each closure clears a flag for every state, and this many cost as much as a visit.
        const FLAGS_PER_VISIT: usize = 64;
        let machine = &*self.machine;
        let readings: Vec<usize> =
            (0..self.steps.len()).filter(|&step| self.steps[step].place.is_some()).collect();
        let past_boundaries = |mut states: Vec<usize>, from: usize| {
            for step in self.steps[from..].iter().take_while(|step| step.place.is_none()) {
                states = machine.after(&states, step, 1);
            }
            states
        };
        let mut sets = vec![past_boundaries(closure(vec![Machine::START], &machine.skips), 0)];
        let mut numbers = FxHashMap::<Vec<usize>, usize>::default();
        let mut visits = Some(room.saturating_mul(VISITS_PER_TRANSITION));
        let step = |place: usize, set: usize, symbol: usize| {
            visits?;
            let at = readings[place];
            let next = past_boundaries(machine.after(&sets[set], &self.steps[at], 1 << symbol), at + 1);
            visits =
                visits?.checked_sub(sets[set].len() + next.len() + machine.moves.len() / FLAGS_PER_VISIT);
            let is_last = place + 1 == readings.len();
            if next.is_empty() || is_last && !next.contains(&Machine::END) {
                return None;
            }
            Some(*numbers.entry(next).or_insert_with_key(|next| {
                sets.push(next.clone());
                sets.len() - 1
            }))
        };
        let candidates: Vec<SymbolSet> = self.sizes.iter().map(|&size| all_symbols(size)).collect();
        let explored = Automaton::explore(self.sizes.iter().copied().max()?, &candidates, room, 0, step);
        explored.filter(|_| visits.is_some()).map(Automaton::minimised)
    }
}

impl Primitive for Nondeterministic {
    /// Keeps the symbols on some path from the start to the end.
    #[inline(never)]
    fn narrow<D: Domains>(&self, domains: &mut D, _: &mut Scratch) -> Narrowed {
        let machine = &*self.machine;
        let candidates = |domains: &D, step: &Step| step.place.map_or(1, |place| domains.get(place).into());
        let mut reached = vec![closure(vec![Machine::START], &machine.skips)];
        for (number, step) in self.steps.iter().enumerate() {
            reached.push(machine.after(&reached[number], step, candidates(domains, step)));
        }
        let mut leading_on = closure(vec![Machine::END], &machine.skips_back);
        for (step, states) in self.steps.iter().zip(&reached).rev() {
            let (mut supported, mut sources) = (0, Vec::new());
            for &state in states {
                for (label, target) in &machine.moves[state] {
                    let usable = step.labels[*label] & candidates(domains, step);
                    if usable != 0 && leading_on.binary_search(target).is_ok() {
                        supported |= usable;
                        sources.push(state);
                    }
                }
            }
            match step.place {
                Some(place) => domains.keep(place, D::Mask::from_set(supported))?,
                None if supported == 0 => return Err(Conflict),
                None => {}
            }
            leading_on = closure(sources, &machine.skips_back);
        }
        Ok(())
    }

    fn steps(&self, _: usize) -> usize {
        self.steps.len() * self.machine.size()
    }
}
