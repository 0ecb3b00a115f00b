//! Variables whose symbols, in order, an automaton must accept. A variable may come more than once.

use std::hint::select_unpredictable;
use std::sync::{Arc, OnceLock};

use super::automaton::Automaton;
use super::domains::{Domains, Narrowed, Scratch};
use super::graph::Graph;
use super::mask::Mask;
use super::primitive::{Primitive, Reading};
use crate::board::SymbolSet;

#[derive(Debug)]
pub struct Regular {
    pub automaton: Arc<Automaton>,
    graph: OnceLock<Arc<Graph>>,
}

impl Regular {
    pub fn new(automaton: impl Into<Arc<Automaton>>) -> Self {
        Self { automaton: automaton.into(), graph: OnceLock::new() }
    }

    #[inline]
    pub fn graph(&self) -> &Arc<Graph> {
        self.graph.get_or_init(|| Arc::new(Graph::new(&self.automaton)))
    }
}

/// Flags the states that a state's edges lead to with these candidates.
#[inline(always)]
fn reach<M: Mask>(graph: &Graph, state: usize, candidates: M, flags: &mut [bool]) {
    for (symbols, target) in graph.edges::<M>(state) {
        flags[target] |= (symbols & candidates).any();
    }
}

/// The symbols that lead from a state to a flagged one.
#[inline(always)]
fn leading_on<M: Mask>(graph: &Graph, state: usize, flags: &[bool]) -> M {
    let onward =
        graph.edges(state).map(|(symbols, target)| select_unpredictable(flags[target], symbols, M::NONE));
    onward.fold(M::NONE, |all, symbols| all | symbols)
}

/// The symbols that are on every path. `on_path` flags the states of the paths through the candidates.
fn required<D: Domains>(
    graph: &Graph,
    domains: &D,
    on_path: &[bool],
    ahead: &mut Vec<SymbolSet>,
) -> SymbolSet {
    // For each state, the symbols on every path from it to the end.
    ahead.clear();
    ahead.resize(on_path.len(), 0);
    for place in (0..domains.places()).rev() {
        let candidates: SymbolSet = domains.get(place).into();
        for state in graph.states(place).filter(|&state| on_path[state]) {
            ahead[state] = SymbolSet::MAX;
            for (symbols, target) in graph.edges::<SymbolSet>(state).filter(|&(_, target)| on_path[target]) {
                let usable = symbols & candidates;
                if usable != 0 {
                    ahead[state] &= ahead[target] | usable.if_single();
                }
            }
        }
    }
    ahead[0]
}

impl Primitive for Regular {
    /// Keeps the symbols on some path from the start to the accepting state.
    fn narrow<D: Domains>(&self, domains: &mut D, Scratch { flags, sets }: &mut Scratch) -> Narrowed {
        let graph = &**self.graph();
        flags.clear();
        flags.resize(graph.accepting() + 1, false);
        flags[0] = true;
        // Going forwards a flag means "reached"; going back it is kept only if it leads to the end.
        for place in 0..domains.places() {
            let candidates = domains.get(place);
            for state in graph.states(place) {
                if flags[state] {
                    reach(graph, state, candidates, flags);
                }
            }
        }
        for place in (0..domains.places()).rev() {
            let candidates = domains.get(place);
            let mut supported = D::Mask::NONE;
            for state in graph.states(place) {
                if flags[state] {
                    let usable = leading_on::<D::Mask>(graph, state, flags) & candidates;
                    flags[state] = usable.any();
                    supported |= usable;
                }
            }
            domains.keep(place, supported)?;
        }
        if !domains.wants_required() {
            return Ok(());
        }
        let required = required(graph, domains, flags, sets);
        domains.require(D::Mask::from_set(required))
    }

    /// Place by place, adds back every symbol that leads from no state reached so far to one that can still get to the
    /// end (Gange, Stuckey and Szymanek, 2011).
    fn relax(&self, candidates: &mut [SymbolSet], ceiling: &[SymbolSet], scratch: &mut Scratch) {
        let graph = &**self.graph();
        let states = graph.accepting() + 1;
        scratch.flags.clear();
        scratch.flags.resize(2 * states, false);
        let (gets_to_end, reached) = scratch.flags.split_at_mut(states);
        gets_to_end[graph.accepting()] = true;
        for (place, &candidates) in candidates.iter().enumerate().rev() {
            for state in graph.states(place) {
                gets_to_end[state] = leading_on::<SymbolSet>(graph, state, gets_to_end) & candidates != 0;
            }
        }
        reached[0] = true;
        for (place, (candidates, &ceiling)) in candidates.iter_mut().zip(ceiling).enumerate() {
            let here = graph.states(place).filter(|&state| reached[state]);
            let dangerous =
                here.fold(0, |set, state| set | leading_on::<SymbolSet>(graph, state, gets_to_end));
            *candidates |= ceiling & !dangerous;
            for state in graph.states(place) {
                if reached[state] {
                    reach(graph, state, *candidates, reached);
                }
            }
        }
    }

    fn steps(&self, _: usize) -> usize {
        self.graph().edge_count()
    }

    fn survives(&self, labels: &[usize]) -> bool {
        self.automaton.survives(labels)
    }

    fn readings(&self) -> Vec<Reading> {
        let layers = &self.automaton.layers;
        // Each layer's length marks where it starts.
        let words =
            layers.iter().flat_map(|layer| [layer.len() as u32].into_iter().chain(layer.iter().copied()));
        let places = layers.len();
        let roles =
            if self.automaton.ignores_order() { vec![0; places] } else { (0..).take(places).collect() };
        vec![Reading { says: words.map(i128::from).collect(), roles }]
    }
}
