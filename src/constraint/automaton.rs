//! Layered, deterministic automata: the compiled form of any rule.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::board::{SymbolSet, members, set_of};

/// The state from which nothing is accepted.
pub const DEAD: u32 = u32::MAX;

/// For one place, the next state for each state and symbol, at `state * symbols + symbol`.
pub type Layer = Vec<u32>;

/// Reads one symbol per layer, from state 0. Once it is minimal, every state but [`DEAD`] leads to acceptance.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Automaton {
    pub symbols: usize,
    pub layers: Vec<Layer>,
}

impl Automaton {
    /// The automaton of the words of `candidates` that `step` reads to their end. It gets a place, a state and a symbol.
    /// `None` if that takes more transitions than there is `room` for. It is not minimal.
    pub fn explore<S: Copy + Eq + Hash>(
        symbols: usize,
        candidates: &[SymbolSet],
        mut room: usize,
        start: S,
        mut step: impl FnMut(usize, S, usize) -> Option<S>,
    ) -> Option<Self> {
        let mut states = vec![start];
        let mut numbers = FxHashMap::default();
        let mut layers = Vec::new();
        for (place, &set) in candidates.iter().enumerate() {
            room = room.checked_sub(states.len() * symbols)?;
            let mut layer = vec![DEAD; states.len() * symbols];
            numbers.clear();
            for (state, row) in std::mem::take(&mut states).into_iter().zip(layer.chunks_exact_mut(symbols)) {
                for symbol in members(set) {
                    row[symbol] = match step(place, state, symbol) {
                        None => DEAD,
                        Some(_) if place + 1 == candidates.len() => 0,
                        Some(next) => *numbers.entry(next).or_insert_with(|| {
                            states.push(next);
                            states.len() as u32 - 1
                        }),
                    };
                }
                room.checked_sub(states.len() * symbols)?;
            }
            layers.push(layer);
        }
        Some(Self { symbols, layers })
    }

    pub fn minimised(self) -> Self {
        Self::minimal(self.symbols, self.layers.iter())
    }

    /// Merges the states that accept the same endings. In the last layer, 0 accepts.
    pub fn minimal<'l>(symbols: usize, layers: impl DoubleEndedIterator<Item = &'l Layer>) -> Self {
        let mut merged = Vec::new();
        let mut classes = vec![0];
        for layer in layers.rev() {
            let renamed: Layer =
                layer.iter().map(|&next| classes.get(next as usize).copied().unwrap_or(DEAD)).collect();
            let mut known = FxHashMap::default();
            let mut rows = Layer::new();
            classes.clear();
            for row in renamed.chunks_exact(symbols) {
                classes.push(if row.iter().all(|&next| next == DEAD) {
                    DEAD
                } else {
                    *known.entry(row).or_insert_with(|| {
                        rows.extend_from_slice(row);
                        (rows.len() / symbols - 1) as u32
                    })
                });
            }
            merged.push(rows);
        }
        merged.reverse();
        // A rule that nothing satisfies still has its start state.
        merged[0].resize(symbols, DEAD);
        Self { symbols, layers: merged }
    }

    pub fn next(&self, layer: usize, state: u32, symbol: usize) -> u32 {
        if state == DEAD { DEAD } else { self.layers[layer][state as usize * self.symbols + symbol] }
    }

    pub fn states(&self, layer: usize) -> u32 {
        self.layers.get(layer).map_or(1, |layer| (layer.len() / self.symbols) as u32)
    }

    /// The symbols that lead on from a state.
    pub fn live(&self, layer: usize, state: u32) -> SymbolSet {
        set_of((0..self.symbols).filter(|&symbol| self.next(layer, state, symbol) != DEAD))
    }

    /// For two layers, the second's symbols for each of the first's.
    pub fn table(&self) -> Vec<SymbolSet> {
        (0..self.symbols).map(|first| self.live(1, self.next(0, 0, first))).collect()
    }

    pub fn transitions(&self) -> usize {
        self.layers.iter().flatten().filter(|&&next| next != DEAD).count()
    }

    /// The share of all words that it accepts.
    pub fn density(&self) -> f64 {
        let mut shares = vec![1.0];
        for layer in self.layers.iter().rev() {
            let share = |row: &[u32]| row.iter().filter_map(|&next| shares.get(next as usize)).sum::<f64>();
            shares = layer.chunks_exact(self.symbols).map(|row| share(row) / self.symbols as f64).collect();
        }
        shares[0]
    }

    /// Drops the transitions that no accepted word without repeats uses, for variables that are all peers. So a
    /// skyscraper learns that its tallest symbol must appear. `None` if working that out would take long.
    pub fn without_repeats(&self) -> Option<Self> {
        const MOST_WORK: usize = 1 << 22;
        let words = 1usize << self.symbols.saturating_sub(6).min(30);
        if self.layers.iter().map(Vec::len).sum::<usize>().saturating_mul(words) > MOST_WORK {
            return None;
        }
        // Each state has a bit for each set of symbols that a path to it may have used. Using a symbol moves a
        // bit within its word if the symbol is below 6, and to another word if not.
        const LACKING: [u64; 6] = [
            0x5555_5555_5555_5555,
            0x3333_3333_3333_3333,
            0x0f0f_0f0f_0f0f_0f0f,
            0x00ff_00ff_00ff_00ff,
            0x0000_ffff_0000_ffff,
            0xffff_ffff,
        ];
        let moves = |symbol: usize| {
            let (mask, shift, jump) =
                LACKING.get(symbol).map_or((u64::MAX, 0, (1 << symbol) / 64), |&mask| (mask, 1 << symbol, 0));
            (0..words).filter(move |word| word & jump == 0).map(move |word| (word, word | jump, mask, shift))
        };
        let mut used: Vec<Vec<u64>> =
            (0..=self.layers.len()).map(|layer| vec![0; self.states(layer) as usize * words]).collect();
        used[0][0] = 1;
        for (layer, nexts) in self.layers.iter().enumerate() {
            for (index, &next) in nexts.iter().enumerate().filter(|&(_, &next)| next != DEAD) {
                for (from, to, mask, shift) in moves(index % self.symbols) {
                    used[layer + 1][next as usize * words + to] |=
                        (used[layer][index / self.symbols * words + from] & mask) << shift;
                }
            }
        }
        let mut layers = self.layers.clone();
        for (layer, nexts) in layers.iter_mut().enumerate().rev() {
            let mut completed = vec![0; used[layer].len()];
            for (index, next) in nexts.iter_mut().enumerate().filter(|(_, next)| **next != DEAD) {
                let (state, mut any) = (index / self.symbols * words, 0);
                for (from, to, mask, shift) in moves(index % self.symbols) {
                    let both = used[layer + 1][*next as usize * words + to] >> shift
                        & mask
                        & used[layer][state + from];
                    completed[state + from] |= both;
                    any |= both;
                }
                *next = if any == 0 { DEAD } else { *next };
            }
            used[layer] = completed;
        }
        Some(Self::minimal(self.symbols, layers.iter()))
    }

    /// Whether the order of the symbols makes no difference.
    pub fn ignores_order(&self) -> bool {
        (1..self.layers.len()).all(|second| {
            let after = |state, a, b| self.next(second, self.next(second - 1, state, a), b);
            let commute =
                |state| (0..self.symbols).all(|a| (0..a).all(|b| after(state, a, b) == after(state, b, a)));
            (0..self.states(second - 1)).all(commute)
        })
    }

    /// Whether renaming each symbol `s` to `labels[s]` leaves the language as it is.
    pub fn survives(&self, labels: &[usize]) -> bool {
        let mut twins = vec![0];
        for layer in 0..self.layers.len() {
            let mut next_twins = vec![DEAD; self.states(layer + 1) as usize];
            for (state, &twin) in (0..).zip(&twins).take(self.states(layer) as usize) {
                for (symbol, &label) in labels.iter().enumerate() {
                    let (ours, theirs) = (self.next(layer, state, symbol), self.next(layer, twin, label));
                    let known =
                        next_twins.get_mut(ours as usize).map(|known| std::mem::replace(known, theirs));
                    if (ours == DEAD) != (theirs == DEAD)
                        || known.is_some_and(|known| known != DEAD && known != theirs)
                    {
                        return false;
                    }
                }
            }
            twins = next_twins;
        }
        true
    }

    /// Visits the accepted words in which `allowed` lets each symbol follow the ones before it. Gives up,
    /// and returns `false`, after `steps` symbols. It recurses once per layer.
    pub fn words(
        &self,
        mut steps: usize,
        allowed: &dyn Fn(&[u8]) -> SymbolSet,
        visit: &mut dyn FnMut(&[u8]),
    ) -> bool {
        self.extend(0, &mut Vec::new(), &mut steps, allowed, visit).is_some()
    }

    fn extend(
        &self,
        state: u32,
        word: &mut Vec<u8>,
        steps: &mut usize,
        allowed: &dyn Fn(&[u8]) -> SymbolSet,
        visit: &mut dyn FnMut(&[u8]),
    ) -> Option<()> {
        if word.len() == self.layers.len() {
            visit(word);
            return Some(());
        }
        for symbol in members(allowed(word)) {
            let next = self.next(word.len(), state, symbol);
            if next != DEAD {
                *steps = steps.checked_sub(1)?;
                word.push(symbol as u8);
                self.extend(next, word, steps, allowed, visit)?;
                word.pop();
            }
        }
        Some(())
    }
}
