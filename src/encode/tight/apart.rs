//! A rule's automaton for one puzzle: kept to the candidates and, where that is affordable, to words in which peers differ.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::board::SymbolSet;
use crate::constraint::{Automaton, DEAD, Variable};
use crate::problem::Problem;

/// A longer rule has too many ways to repeat a symbol.
const LONGEST_KEPT_APART: usize = 16;

/// The minimal automaton of the words that the candidates allow.
pub fn restricted(automaton: &Automaton, candidates: &[SymbolSet]) -> Automaton {
    let step = |place, state, symbol| Some(automaton.next(place, state, symbol)).filter(|&next| next != DEAD);
    let explored = Automaton::explore(automaton.symbols, candidates, usize::MAX, 0, step);
    explored.expect("the room is endless").minimised()
}

/// The same, without the words in which peers are equal. `None` if it has no peers, or that takes more than `room`.
pub fn kept_apart(
    problem: &Problem,
    scope: &[Variable],
    automaton: &Automaton,
    room: usize,
) -> Option<Automaton> {
    if scope.len() > LONGEST_KEPT_APART {
        return None;
    }
    let later_peers = |place: usize| -> Vec<usize> {
        (place + 1..scope.len()).filter(|&later| problem.are_peers(scope[place], scope[later])).collect()
    };
    let later_peers: Vec<Vec<usize>> = (0..scope.len()).map(later_peers).collect();
    if later_peers.iter().all(Vec::is_empty) {
        return None;
    }
    // A state also has the symbols that each later place has lost to its peers.
    let mut losses = IndexSet::<Vec<SymbolSet>, FxBuildHasher>::from_iter([vec![0; scope.len()]]);
    let mut lost = Vec::new();
    let step = |place: usize, (state, loss): (u32, usize), symbol: usize| {
        let next = automaton.next(place, state, symbol);
        if next == DEAD || losses[loss][place] >> symbol & 1 == 1 {
            return None;
        }
        lost.clone_from(&losses[loss]);
        lost[place] = 0;
        for &peer in &later_peers[place] {
            lost[peer] |= 1 << symbol;
        }
        Some((next, losses.get_index_of(&lost).unwrap_or_else(|| losses.insert_full(lost.clone()).0)))
    };
    let all = vec![crate::board::all_symbols(automaton.symbols); scope.len()];
    Automaton::explore(automaton.symbols, &all, room, (0, 0), step).map(Automaton::minimised)
}
