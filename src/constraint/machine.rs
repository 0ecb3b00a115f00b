//! An automaton that may be in several states at once, and its graph for words of one length.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Fan, Graph};
use crate::board::SymbolSet;

/// Its moves have labels, to which each step gives symbols. It starts in state 0, and accepts in state 1.
#[derive(Debug)]
pub struct Machine {
    /// For each state, the label and the target of each move.
    moves: Vec<Vec<(usize, usize)>>,
    /// For each state, those that it may skip to without reading.
    skips: Vec<Vec<usize>>,
}

/// The reading of one variable, after so many boundaries. A boundary is like a variable with one symbol.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Step {
    pub boundaries: usize,
    /// The symbols that each label stands for.
    pub labels: Arc<[SymbolSet]>,
}

/// What a machine reads.
pub struct Word {
    /// At least one.
    pub steps: Vec<Step>,
    pub boundaries_at_end: usize,
    /// What each label stands for at a boundary.
    pub boundary: Arc<[SymbolSet]>,
}

/// Stands for a state that has no number.
const UNNUMBERED: u32 = u32::MAX;

impl Machine {
    pub const START: usize = 0;
    pub const END: usize = 1;

    pub fn new() -> Self {
        Self { moves: vec![Vec::new(); 2], skips: vec![Vec::new(); 2] }
    }

    pub fn add_state(&mut self) -> usize {
        self.moves.push(Vec::new());
        self.skips.push(Vec::new());
        self.moves.len() - 1
    }

    pub fn add_move(&mut self, from: usize, label: usize, to: usize) {
        self.moves[from].push((label, to));
    }

    pub fn add_skip(&mut self, from: usize, to: usize) {
        self.skips[from].push(to);
    }

    /// The states and all that they skip to.
    fn closure(&self, mut pending: Vec<usize>) -> Vec<usize> {
        if matches!(pending[..], [only] if self.skips[only].is_empty()) {
            return pending;
        }
        let (mut seen, mut reached) = (FxHashSet::default(), Vec::new());
        while let Some(state) = pending.pop() {
            if seen.insert(state) {
                reached.push(state);
                pending.extend(&self.skips[state]);
            }
        }
        reached
    }

    /// The moves of some states, with their symbols.
    fn moves_of(&self, states: &[usize], labels: &[SymbolSet]) -> impl Iterator<Item = (SymbolSet, usize)> {
        let moves = states.iter().flat_map(|&state| &self.moves[state]);
        moves.map(|&(label, target)| (labels[label], target)).filter(|&(symbols, _)| symbols != 0)
    }

    /// Where a state leads by skips and so many boundaries. Each state on the way is taken off the `room`.
    fn past_boundaries(
        &self,
        state: usize,
        boundaries: usize,
        word: &Word,
        room: &mut usize,
    ) -> Option<Vec<usize>> {
        let mut states = self.closure(vec![state]);
        for _ in 0..boundaries {
            *room = room.checked_sub(states.len())?;
            states = self.closure(self.moves_of(&states, &word.boundary).map(|(_, target)| target).collect());
        }
        *room = room.checked_sub(states.len())?;
        Some(states)
    }

    /// The graph of what it accepts. What that takes, in states and moves, is taken off the `room`. `None` if there is too
    /// little.
    pub fn unrolled(&self, word: &Word, room: &mut usize) -> Option<Graph> {
        // The moves of each state that a layer has had, for each sort of step.
        let mut known = FxHashMap::<&Step, Vec<Option<Fan>>>::default();
        let mut layers = vec![vec![Self::START]];
        let mut numbers = vec![UNNUMBERED; self.moves.len()];
        for (place, step) in (0..).zip(&word.steps) {
            let fans = known.entry(step).or_insert_with(|| vec![None; self.moves.len()]);
            let mut next = Vec::new();
            for &state in &layers[place as usize] {
                if fans[state].is_none() {
                    let states = self.past_boundaries(state, step.boundaries, word, room)?;
                    fans[state] = Some(
                        self.moves_of(&states, &step.labels)
                            .map(|(symbols, to)| (to as u32, symbols))
                            .collect(),
                    );
                }
                let fan = fans[state].as_ref()?;
                *room = room.checked_sub(1 + fan.len())?;
                let targets = fan.iter().map(|&(target, _)| target as usize);
                next.extend(
                    targets.filter(|&target| std::mem::replace(&mut numbers[target], place) != place),
                );
            }
            layers.push(next);
        }
        for state in layers.pop()? {
            let accepts =
                self.past_boundaries(state, word.boundaries_at_end, word, room)?.contains(&Self::END);
            numbers[state] = if accepts { 0 } else { UNNUMBERED };
        }
        let mut merged = Vec::new();
        for (states, step) in layers.iter().zip(&word.steps).rev() {
            merged.push(merge(states, &known[step], &mut numbers));
        }
        merged.reverse();
        // A pattern that nothing matches still has its start state.
        merged[0].resize(1, Fan::new());
        Some(Graph::of_layers(&merged))
    }
}

/// The different fans of a layer's states, but for those that lead nowhere. `numbers` has the states of the next layer
/// before, and those of this one after.
fn merge(states: &[usize], fans: &[Option<Fan>], numbers: &mut [u32]) -> Vec<Fan> {
    let mut different = indexmap::IndexSet::<Fan, rustc_hash::FxBuildHasher>::default();
    let mut own = Fan::new();
    let mut number_of = |state: usize| {
        own.clear();
        own.extend(
            fans[state].iter().flatten().map(|&(target, symbols)| (numbers[target as usize], symbols)),
        );
        own.retain(|&(target, _)| target != UNNUMBERED);
        own.sort_unstable_by_key(|&(target, _)| target);
        own.dedup_by(|next, kept| {
            let is_parallel = next.0 == kept.0;
            kept.1 |= if is_parallel { next.1 } else { 0 };
            is_parallel
        });
        match different.get_index_of(&own) {
            _ if own.is_empty() => UNNUMBERED,
            Some(number) => number as u32,
            None => different.insert_full(own.clone()).0 as u32,
        }
    };
    let renumbered: Vec<u32> = states.iter().map(|&state| number_of(state)).collect();
    for (&state, number) in states.iter().zip(renumbered) {
        numbers[state] = number;
    }
    different.into_iter().collect()
}
