//! Depth-first search with conflict-weighted branching.
//!
//! A guess places a symbol; undoing it bars that symbol. Cells that take part in conflicts gain weight,
//! and the next guess goes to the cell with the most weight per candidate. All of it is integer
//! arithmetic, so the node count is the same on every CPU.
//!
//! One propagation can take seconds on a large board. A watch ends it with a conflict, which can lose solutions but
//! never accepts a wrong one, and the meter is then stopped, so that nobody takes the search for complete.

use super::narrow::narrow;
use super::store::{Conflict, Narrowed, Store};
use super::{Chance, Network, Propagator};
use crate::board::{Cell, SymbolSet};
use crate::compile::Query;
use crate::engine::mask::Mask;
use crate::engine::sharing::Sharing;
use crate::meter::{Meter, Visitor, Watch};

/// On a huge board, a guess is chosen among this many cells from the first open one.
const WINDOW: usize = 4096;

/// Cells to probe, which bounds the time that it takes.
const MOST_PROBED: usize = 4096;

/// Weights halve after this many conflicts, so that recent ones count for more.
const HALF_LIFE: u32 = 1 << 12;

struct Guess {
    cell: Cell,
    symbol: u8,
    mark: usize,
    first_open: usize,
    /// Whether another thread searches its opposite.
    shared: bool,
}

pub struct Searcher<'p, M> {
    network: &'p Network<M>,
    store: Store<'p, M>,
    scratch: Vec<bool>,
    guesses: Vec<Guess>,
    /// No cell before this one is open.
    first_open: usize,
    weights: Vec<u32>,
    conflicts: u32,
}

impl<'p, M: Mask> Searcher<'p, M> {
    pub fn new(network: &'p Network<M>) -> Self {
        let store = Store::new(&network.watchers);
        Self {
            network,
            store,
            scratch: Vec::new(),
            guesses: Vec::new(),
            first_open: 0,
            weights: Vec::new(),
            conflicts: 0,
        }
    }

    fn start(&mut self, query: Query, watch: &Watch) -> Narrowed {
        self.guesses.clear();
        self.weights.clear();
        self.weights.resize(self.network.candidates.len(), 1);
        (self.first_open, self.conflicts) = (0, 0);
        let candidates = self.network.candidates.iter().enumerate();
        self.store
            .reset(candidates.map(|(cell, &candidates)| candidates & M::from_set(query.allows(cell))))?;
        self.propagate(watch)
    }

    fn propagate(&mut self, watch: &Watch) -> Narrowed {
        let network = self.network;
        loop {
            while let Some(cell) = self.store.placed.pop() {
                watch.spend(network.peers[cell.index()].len()).map_err(|_| Conflict)?;
                let others = !self.store.get(cell);
                for &peer in &network.peers[cell.index()] {
                    if self.store.keep(peer, others).is_err() {
                        return self.blame(&[cell, peer]);
                    }
                }
            }
            let Some(next) = self.store.next_dirty() else { return Ok(()) };
            watch.spend(network.steps[next] as usize).map_err(|_| Conflict)?;
            let constraint = &network.constraints[next];
            if narrow(constraint, &network.values, &mut self.store, &mut self.scratch).is_err() {
                return self.blame(&constraint.cells);
            }
        }
    }

    fn blame(&mut self, cells: &[Cell]) -> Narrowed {
        cells.iter().for_each(|cell| self.weights[cell.index()] += 1);
        self.conflicts += 1;
        if self.conflicts.is_multiple_of(HALF_LIFE) {
            self.weights.iter_mut().for_each(|weight| *weight = weight.div_ceil(2));
        }
        Err(Conflict)
    }

    /// The open cell with the most weight per candidate.
    fn choose(&mut self) -> Option<Cell> {
        let candidates = &self.store.candidates;
        self.first_open += candidates[self.first_open..].iter().position(|mask| mask.is_open())?;
        let (mut best, mut best_weight, mut best_size) = (0, 0, 1);
        let cells = candidates.iter().zip(&self.weights).enumerate().skip(self.first_open).take(WINDOW);
        for (cell, (mask, &weight)) in cells {
            let size = mask.len();
            if size > 1 && weight * best_size > best_weight * size {
                (best, best_weight, best_size) = (cell, weight, size);
            }
        }
        Some(Cell::new(best))
    }

    fn guess(&mut self, cell: Cell, symbol: usize, watch: &Watch) -> Narrowed {
        self.guesses.push(Guess {
            cell,
            symbol: symbol as u8,
            mark: self.store.mark(),
            first_open: self.first_open,
            shared: false,
        });
        self.store.keep(cell, M::only(symbol))?;
        self.propagate(watch)
    }

    /// Undoes guesses until the opposite of one is consistent. `false` means that none is left.
    fn backtrack(&mut self, watch: &Watch) -> bool {
        while let Some(guess) = self.guesses.pop().filter(|_| watch.stop().is_none()) {
            if guess.shared {
                continue;
            }

            self.store.undo(guess.mark);
            self.first_open = guess.first_open;
            if self
                .store
                .keep(guess.cell, !M::only(guess.symbol.into()))
                .and_then(|()| self.propagate(watch))
                .is_ok()
            {
                return true;
            }
        }
        false
    }

    /// Undoes every guess. What was proved without one stays.
    fn restart(&mut self) {
        if let Some(first) = self.guesses.drain(..).next() {
            self.store.undo(first.mark);
            self.first_open = first.first_open;
        }
    }

    /// Gives away the opposite of the oldest guess that still has one.
    #[cold]
    fn share(&mut self, sharing: &Sharing) {
        if let Some(guess) = self.guesses.iter_mut().find(|guess| !guess.shared) {
            let mut candidates = self.store.as_at(guess.mark);
            candidates[guess.cell.index()] &= !M::only(guess.symbol.into());
            guess.shared = sharing.offer(candidates.into_iter().map(M::into).collect());
        }
    }

    fn solution(&self) -> Vec<u8> {
        self.store.candidates.iter().map(|mask| mask.first() as u8).collect()
    }

    fn search_within(
        &mut self,
        query: Query,
        meter: &mut Meter,
        sharing: &mut Sharing,
        visit: Visitor<u8>,
        watch: &Watch,
    ) {
        let mut alive = self.start(query, watch).is_ok();
        while alive {
            if sharing.wants_piece(meter) {
                self.share(sharing);
            }

            alive = match self.choose() {
                Some(cell) => {
                    meter.node()
                        && (self.guess(cell, self.store.get(cell).first(), watch).is_ok()
                            || self.backtrack(watch))
                }
                None => meter.solution(|| visit(&self.solution())) && self.backtrack(watch),
            };
        }
    }

    fn probe_within(&mut self, query: Query, meter: &mut Meter, watch: &Watch) -> Option<Vec<SymbolSet>> {
        self.start(query, watch).ok()?;
        for cell in (0..self.store.candidates.len()).map(Cell::new).take(MOST_PROBED) {
            for symbol in self.store.get(cell).symbols() {
                if self.store.get(cell).is_open() && (self.store.get(cell) & M::only(symbol)).any() {
                    match self.guess(cell, symbol, watch) {
                        Ok(()) => self.restart(),
                        Err(Conflict) => self.backtrack(watch).then_some(())?,
                    }
                }
            }
            meter.check().then_some(())?;
        }
        Some(self.store.candidates.iter().map(|&mask| mask.into()).collect())
    }

    fn fill_within(
        &mut self,
        query: Query,
        meter: &mut Meter,
        chance: Chance,
        watch: &Watch,
    ) -> Option<Vec<u8>> {
        self.start(query, watch).ok()?;
        // An unlucky early guess can cost for ever, so the search starts again at growing intervals.
        let mut patience = 64;
        let mut restart_at = patience;
        while let Some(cell) = self.choose() {
            let candidates = self.store.get(cell);
            let symbol = candidates.symbols().nth(chance(candidates.len()) as usize)?;
            if !meter.node() || self.guess(cell, symbol, watch).is_err() && !self.backtrack(watch) {
                return None;
            }
            if self.conflicts >= restart_at {
                self.restart();
                patience += patience / 8;
                restart_at = self.conflicts.saturating_add(patience);
            }
        }
        Some(self.solution())
    }
}

impl<M: Mask> Propagator for Searcher<'_, M> {
    fn search(&mut self, query: Query, meter: &mut Meter, sharing: &mut Sharing, visit: Visitor<u8>) {
        let watch = meter.watch();
        self.search_within(query, meter, sharing, visit, &watch);
        meter.heed(&watch);
    }

    fn probe(&mut self, query: Query, meter: &mut Meter) -> Option<Vec<SymbolSet>> {
        let watch = meter.watch();
        let candidates = self.probe_within(query, meter, &watch);
        meter.heed(&watch);
        candidates
    }

    fn fill(&mut self, query: Query, meter: &mut Meter, chance: Chance) -> Option<Vec<u8>> {
        let watch = meter.watch();
        let solution = self.fill_within(query, meter, chance, &watch);
        meter.heed(&watch);
        solution
    }
}
