//! Narrows by the paths through an automaton's graph, which need not be deterministic.

use std::hint::select_unpredictable;

use super::domains::{Domains, Narrowed, Scratch};
use super::graph::Graph;
use super::mask::Mask;
use super::primitive::Primitive;
use crate::board::SymbolSet;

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

impl Primitive for Graph {
    /// Keeps the symbols on some path from the start to the accepting state.
    fn narrow<D: Domains>(&self, domains: &mut D, Scratch { flags, sets, .. }: &mut Scratch) -> Narrowed {
        flags.clear();
        flags.resize(self.accepting() + 1, false);
        flags[0] = true;
        // Going forwards a flag means "reached"; going back it is kept only if it leads to the end.
        for place in 0..domains.places() {
            let candidates = domains.get(place);
            for state in self.states(place) {
                if flags[state] {
                    reach(self, state, candidates, flags);
                }
            }
        }
        for place in (0..domains.places()).rev() {
            let candidates = domains.get(place);
            let mut supported = D::Mask::NONE;
            for state in self.states(place) {
                if flags[state] {
                    let usable = leading_on::<D::Mask>(self, state, flags) & candidates;
                    flags[state] = usable.any();
                    supported |= usable;
                }
            }
            domains.keep(place, supported)?;
        }
        if !domains.wants_required() {
            return Ok(());
        }
        let required = required(self, domains, flags, sets);
        domains.require(D::Mask::from_set(required))
    }

    /// Place by place, adds back every symbol that leads from no state reached so far to one that can still get to the
    /// end (Gange, Stuckey and Szymanek, 2011).
    fn relax(&self, candidates: &mut [SymbolSet], ceiling: &[SymbolSet], scratch: &mut Scratch) {
        let states = self.accepting() + 1;
        scratch.flags.clear();
        scratch.flags.resize(2 * states, false);
        let (gets_to_end, reached) = scratch.flags.split_at_mut(states);
        gets_to_end[self.accepting()] = true;
        for (place, &candidates) in candidates.iter().enumerate().rev() {
            for state in self.states(place) {
                gets_to_end[state] = leading_on::<SymbolSet>(self, state, gets_to_end) & candidates != 0;
            }
        }
        reached[0] = true;
        for (place, (candidates, &ceiling)) in candidates.iter_mut().zip(ceiling).enumerate() {
            let here = self.states(place).filter(|&state| reached[state]);
            let dangerous =
                here.fold(0, |set, state| set | leading_on::<SymbolSet>(self, state, gets_to_end));
            *candidates |= ceiling & !dangerous;
            for state in self.states(place) {
                if reached[state] {
                    reach(self, state, *candidates, reached);
                }
            }
        }
    }

    fn steps(&self, _: usize) -> usize {
        self.edge_count()
    }
}
