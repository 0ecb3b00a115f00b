//! States a constraint as the automaton of what it allows, in each of its readings. So a symmetry may take it to any
//! other that allows the same, whatever their primitives, and may relabel the symbols on the way.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::alphabets::Alphabets;
use super::facts::{Fact, MOST_MEMBERS, Meaning, Parts, STEPS_PER_MEMBER, Vertex, size_of_all};
use super::readings::{Reading, Readings, has_few_sets, without_repeats};
use crate::board::SymbolSet;
use crate::constraint::{Automaton, Form, Graph, Linear, Variable};
use crate::limits;
use crate::meter::{Stop, Watch};
use crate::problem::Problem;

/// Steps for the readings of one constraint: a few tenths of a second.
const READING_STEPS: usize = 50_000_000;

/// The most transitions of the automaton of a sum or a pattern, which is then a small share of the members.
const MOST_TRANSITIONS: usize = 500_000;

/// A state that accepts a constraint's places, and the role that each then has.
pub type Start = (Vertex, Vec<usize>);

/// A primitive's address, the alphabets of its places, and whether those are peers.
type Use = (*const Form, Vec<usize>, bool);

pub struct Reader<'a> {
    problem: &'a Problem,
    alphabets: &'a Alphabets,
    watch: &'a Watch,
    /// `None` for a primitive without an automaton.
    known: FxHashMap<Use, Option<Rc<[Start]>>>,
    /// Whether some symmetries of a constraint so far may not show in its readings.
    pub is_doubtful: bool,
}

impl<'a> Reader<'a> {
    pub fn new(problem: &'a Problem, alphabets: &'a Alphabets, watch: &'a Watch) -> Self {
        Self { problem, alphabets, watch, known: FxHashMap::default(), is_doubtful: false }
    }

    /// One for each reading of the primitive's automaton, if it has one.
    pub fn starts(
        &mut self,
        form: &Form,
        cells: &[usize],
        parts: &mut Parts,
    ) -> Result<Option<Rc<[Start]>>, Stop> {
        let key = (std::ptr::from_ref(form), self.alphabets_of(cells), self.are_peers(cells));
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let starts = match form {
            Form::Unary(unary) => {
                Some(self.read_short(cells, parts, |_, symbol| unary.0 >> symbol & 1 == 1)?)
            }
            Form::Table(table) => {
                Some(self.read_short(cells, parts, |first, second| table.allows(first, second))?)
            }
            Form::Regular(regular) => Some(self.read_long(&regular.automaton, cells, parts)?),
            Form::Linear(sum) => self.read_sum(sum, cells, parts)?,
            Form::Nondeterministic(pattern) => {
                self.watch.spend(STEPS_PER_MEMBER * MOST_TRANSITIONS)?;
                Some(match pattern.automaton(MOST_TRANSITIONS) {
                    Some(automaton) => self.read_long(&automaton, cells, parts)?,
                    None => self.read_as_written(&pattern.graph, cells, parts)?,
                })
            }
            _ => None,
        };
        Ok(self.known.entry(key).or_insert(starts.map(Rc::from)).clone())
    }

    fn alphabets_of(&self, cells: &[usize]) -> Vec<usize> {
        cells.iter().map(|&cell| self.alphabets.of(cell)).collect()
    }

    /// Whether they are different cells of one group.
    fn are_peers(&self, cells: &[usize]) -> bool {
        let mut variables: Vec<Variable> = cells.iter().map(|&cell| Variable::new(cell)).collect();
        variables.sort_unstable();
        variables.windows(2).all(|two| two[0] != two[1]) && self.problem.share_a_group(&variables)
    }

    /// For one cell or two. `allows` gets the first symbol and the last.
    fn read_short(
        &mut self,
        cells: &[usize],
        parts: &mut Parts,
        allows: impl Fn(usize, usize) -> bool,
    ) -> Result<Vec<Start>, Stop> {
        let symbols = cells.iter().map(|&cell| self.alphabets.symbols_of(cell).len()).max().unwrap_or(1);
        let candidates: Vec<SymbolSet> = cells.iter().map(|&cell| self.alphabets.all(cell)).collect();
        let step = |place: usize, first, symbol| {
            (place + 1 < cells.len() || allows(first, symbol)).then_some(symbol)
        };
        let automaton = Automaton::explore(symbols, &candidates, usize::MAX, 0, step);
        self.read(&automaton.ok_or(Stop::TooLarge)?, cells, parts)
    }

    /// The terms are read by rising weight, so that backwards they are those of the sum with the other sign.
    fn read_sum(
        &mut self,
        sum: &Linear,
        cells: &[usize],
        parts: &mut Parts,
    ) -> Result<Option<Vec<Start>>, Stop> {
        let mut order: Vec<usize> = (0..cells.len()).collect();
        order.sort_by_key(|&place| {
            let weight = sum.terms[place].weight;
            (weight, weight.signum() * self.alphabets.of(cells[place]) as i64)
        });
        let terms = order.iter().map(|&place| (sum.terms[place].weight, sum.terms[place].domain.clone()));
        let sorted = Linear::new(terms, sum.low, sum.high);
        self.watch.spend(sorted.most_transitions().min(limits::TRANSITIONS))?;
        let Some(automaton) =
            sorted.automaton().filter(|automaton| automaton.transitions() <= MOST_TRANSITIONS)
        else {
            return Ok(None);
        };
        let sorted_cells: Vec<usize> = order.iter().map(|&place| cells[place]).collect();
        let mut starts = self.read(automaton, &sorted_cells, parts)?;
        for (_, roles) in &mut starts {
            order.iter().zip(roles.clone()).for_each(|(&place, role)| roles[place] = role);
        }
        Ok(Some(starts))
    }

    /// For an automaton that is no sum's, and so may owe a symmetry to the lack of repeats.
    fn read_long(
        &mut self,
        automaton: &Automaton,
        cells: &[usize],
        parts: &mut Parts,
    ) -> Result<Vec<Start>, Stop> {
        let starts = self.read(automaton, cells, parts)?;
        let ignores_order = starts[0].1.iter().all(|&role| role == 0);
        self.is_doubtful |= self.are_peers(cells) && !has_few_sets(automaton) && !ignores_order;
        Ok(starts)
    }

    fn read(
        &mut self,
        automaton: &Automaton,
        cells: &[usize],
        parts: &mut Parts,
    ) -> Result<Vec<Start>, Stop> {
        let mut on_peers = None;
        if self.are_peers(cells) && has_few_sets(automaton) {
            on_peers = without_repeats(automaton, limits::TRANSITIONS);
            if on_peers.is_none() {
                self.watch.spend(READING_STEPS)?;
                self.is_doubtful = true;
            }
        }
        let automaton = on_peers.as_ref().unwrap_or(automaton);
        let mut left = READING_STEPS;
        let Some(readings) = Readings::of(automaton, &self.alphabets_of(cells), &mut left) else {
            self.watch.spend(READING_STEPS)?;
            return self.read_as_written(&Graph::new(automaton), cells, parts);
        };
        self.watch.spend(READING_STEPS - left)?;
        self.is_doubtful |= readings.is_doubtful;
        let mut starts = Vec::new();
        for Reading { automaton, order } in &readings.list {
            let ordered: Vec<usize> = order.iter().map(|&place| cells[place]).collect();
            // Places that can be swapped share a role: the layer at which the first of them is read.
            let mut firsts = vec![0; order.len()];
            for (layer, &place) in order.iter().enumerate().rev() {
                firsts[readings.classes[place]] = layer;
            }
            let roles = readings.classes.iter().map(|&class| firsts[class]).collect();
            starts.push((self.start_of(&Graph::new(automaton), &ordered, parts)?, roles));
        }
        Ok(starts)
    }

    fn read_as_written(
        &mut self,
        graph: &Graph,
        cells: &[usize],
        parts: &mut Parts,
    ) -> Result<Vec<Start>, Stop> {
        self.is_doubtful = true;
        Ok(vec![(self.start_of(graph, cells, parts)?, (0..cells.len()).collect())])
    }

    /// Makes a part of each state, from the last to the first. Deterministic ones that accept the same become one.
    fn start_of(&mut self, graph: &Graph, cells: &[usize], parts: &mut Parts) -> Result<Vertex, Stop> {
        let mut vertices = vec![parts.vertex(Meaning::Accepting, Vec::new()); graph.accepting() + 1];
        for (place, &cell) in cells.iter().enumerate().rev() {
            for state in graph.states(place) {
                let mut transitions = BTreeMap::<Vertex, SymbolSet>::new();
                for (symbols, target) in graph.edges::<SymbolSet>(state) {
                    *transitions.entry(vertices[target]).or_default() |= symbols;
                }
                let fact = |(next, symbols)| {
                    Fact::about(Meaning::Transition, next, self.alphabets.vertices(cell, symbols))
                };
                let facts: Vec<Fact> = transitions.into_iter().map(fact).collect();
                self.watch.spend(STEPS_PER_MEMBER * size_of_all(&facts))?;
                vertices[state] = parts.vertex(Meaning::State, facts);
                if parts.size > MOST_MEMBERS {
                    return Err(Stop::TooLarge);
                }
            }
        }
        Ok(vertices[0])
    }
}
