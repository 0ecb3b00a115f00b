//! Compiles what a rule `matches`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::statement::{Fuel, Refusal};
use crate::board::{SymbolSet, set_of};
use crate::constraint::{self, Domain, Form, Machine, Nondeterministic, Step};
use crate::limits;
use crate::model::pattern::{self, Atom, Pattern, Regex};

/// A graph with more edges is left as it is. Unit tests allow fewer, so as to go both ways.
const MOST_EDGES: usize = if cfg!(test) { 5 } else { 2000 };
/// A deterministic automaton with more transitions for each of those is slower to sweep than the graph.
const TRANSITIONS_PER_EDGE: usize = 24;

/// The domain of each cell that a pattern reads, with `None` for a boundary between parts.
pub type Word = Vec<Option<Domain>>;

/// A pattern's machine, and what each of its labels reads.
pub struct Compiled {
    machine: Machine,
    atoms: Vec<Atom>,
    forms: FxHashMap<Word, Arc<Form>>,
}

impl Compiled {
    pub fn new(pattern: &Pattern) -> Self {
        let mut builder =
            Builder { machine: Machine::new(), atoms: Vec::new(), labels: FxHashMap::default() };
        match pattern {
            Pattern::Regex(regex) => builder.add_regex(regex, Machine::START, Machine::END),
            Pattern::Machine(machine) => builder.add_machine(machine),
        }
        Self { machine: builder.machine, atoms: builder.atoms, forms: FxHashMap::default() }
    }

    pub fn form(&mut self, word: Word, fuel: &mut Fuel) -> Result<Arc<Form>, Refusal> {
        if let Some(form) = self.forms.get(&word) {
            return Ok(Arc::clone(form));
        }
        let mut room = limits::TRANSITIONS;
        let graph = self.machine.unrolled(&self.labelled(&word), &mut room).ok_or(Refusal::TooManyMoves)?;
        let sizes: Vec<usize> = word.iter().flatten().map(Domain::len).collect();
        // One with up to two places always becomes a table.
        let least = sizes.iter().copied().max().unwrap_or(1).pow(2) * 2;
        let allowed =
            if graph.edge_count() <= MOST_EDGES { TRANSITIONS_PER_EDGE * graph.edge_count() } else { 0 };
        let allowed = if sizes.len() <= 2 { least } else { allowed };
        let plain = Nondeterministic::new(graph, sizes);
        let automaton = plain.automaton(allowed);
        fuel.burn_terms(word.len() + limits::TRANSITIONS - room + allowed)?;
        let form = Arc::new(automaton.map_or(Form::Nondeterministic(plain), Form::simplest));
        self.forms.insert(word, Arc::clone(&form));
        Ok(form)
    }

    fn labelled(&self, word: &Word) -> constraint::Word {
        let mut tables = FxHashMap::<&Option<Domain>, Arc<[SymbolSet]>>::default();
        let mut labels = |domain| {
            let new_table = || self.atoms.iter().map(|atom| symbols(atom, domain)).collect();
            Arc::clone(tables.entry(domain).or_insert_with(new_table))
        };
        let (mut steps, mut boundaries) = (Vec::new(), 0);
        for domain in word {
            match domain {
                Some(_) => {
                    steps.push(Step { boundaries: std::mem::take(&mut boundaries), labels: labels(domain) })
                }
                None => boundaries += 1,
            }
        }
        constraint::Word { steps, boundaries_at_end: boundaries, boundary: labels(&None) }
    }
}

fn symbols(atom: &Atom, domain: &Option<Domain>) -> SymbolSet {
    match domain {
        Some(domain) => set_of((0..domain.len()).filter(|&symbol| atom.fits(Some(domain.values()[symbol])))),
        None => atom.fits(None).into(),
    }
}

struct Builder<'p> {
    machine: Machine,
    atoms: Vec<Atom>,
    labels: FxHashMap<&'p Atom, usize>,
}

impl<'p> Builder<'p> {
    fn add_move(&mut self, from: usize, atom: &'p Atom, to: usize) {
        let label = *self.labels.entry(atom).or_insert_with(|| {
            self.atoms.push(atom.clone());
            self.atoms.len() - 1
        });
        self.machine.add_move(from, label, to);
    }

    fn add_machine(&mut self, given: &'p pattern::Machine) {
        let states: Vec<usize> = (0..given.states).map(|_| self.machine.add_state()).collect();
        for &start in &given.starts {
            self.machine.add_skip(Machine::START, states[start]);
        }
        for &accepting in &given.accepting {
            self.machine.add_skip(states[accepting], Machine::END);
        }
        for (from, atom, to) in &given.moves {
            self.add_move(states[*from], atom, states[*to]);
        }
    }

    /// Adds ways from one state to another. None of them enters the first or leaves the second, so those can be shared.
    fn add_regex(&mut self, regex: &'p Regex, from: usize, to: usize) {
        match regex {
            Regex::Atom(atom) => self.add_move(from, atom, to),
            Regex::Either(branches) => {
                for branch in branches {
                    self.add_regex(branch, from, to);
                }
            }
            Regex::Sequence(items) => {
                let end = items.iter().fold(from, |at, item| self.add_after(item, at));
                self.machine.add_skip(end, to);
            }
            Regex::Repeat { inner, least, most } => {
                let mut at = (0..*least).fold(from, |at, _| self.add_after(inner, at));
                if let Some(most) = most {
                    for _ in *least..*most {
                        self.machine.add_skip(at, to);
                        at = self.add_after(inner, at);
                    }
                } else {
                    let hub = self.machine.add_state();
                    self.machine.add_skip(at, hub);
                    let end = self.add_after(inner, hub);
                    self.machine.add_skip(end, hub);
                    at = hub;
                }
                self.machine.add_skip(at, to);
            }
        }
    }

    /// Gives the new state that the ways end in.
    fn add_after(&mut self, regex: &'p Regex, from: usize) -> usize {
        let to = self.machine.add_state();
        self.add_regex(regex, from, to);
        to
    }
}
