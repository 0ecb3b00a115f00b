//! Depth-first search with conflict-weighted branching.
//!
//! A guess places a symbol; undoing it bars that symbol. Variables that take part in conflicts gain weight,
//! and the next guess goes to the variable with the most weight per candidate. All of it is integer
//! arithmetic, so the node count is the same on every CPU.
//!
//! One propagation can take seconds on a large board. A watch ends it with a conflict, which can lose solutions but
//! never accepts a wrong one, and the meter is then stopped, so that nobody takes the search for complete.

use super::store::{Scoped, Store};
use super::tables::Tables;
use crate::board::SymbolSet;
use crate::constraint::{Conflict, Mask, Narrowed, Primitive, Scratch, Variable};
use crate::engine::network::Narrower;
use crate::engine::sharing::Sharing;
use crate::meter::{Meter, Visitor, Watch};
use crate::problem::Query;

/// On a huge board, a guess is chosen among this many variables from the first open one.
const WINDOW: usize = 4096;

/// Variables to probe, which bounds the time that it takes.
const MOST_PROBED: usize = 4096;

/// Weights halve after this many conflicts, so that recent ones count for more.
const HALF_LIFE: u32 = 1 << 12;

/// A random fill first starts again after this many conflicts, and each time waits longer by one part in so many.
const FIRST_RESTART: u32 = 64;
const RESTART_GROWTH_PARTS: u32 = 8;

/// Gives a random number below its argument.
pub type Chance<'a> = &'a mut dyn FnMut(u32) -> u32;

/// One thread's propagator.
pub trait Propagator {
    fn search(&mut self, query: Query, meter: &mut Meter, sharing: &mut Sharing, visit: Visitor<u8>);

    /// The candidates that survive being tried one at a time. `None` if some variable has none, or the meter stopped.
    fn probe(&mut self, query: Query, meter: &mut Meter) -> Option<Vec<SymbolSet>>;

    /// A random solution. `None` means that there is none, unless the meter stopped.
    fn fill(&mut self, query: Query, meter: &mut Meter, chance: Chance) -> Option<Vec<u8>>;
}

struct Guess {
    variable: Variable,
    symbol: u8,
    mark: usize,
    first_open: usize,
    /// Whether another thread searches its opposite.
    shared: bool,
}

pub struct Searcher<'p, M> {
    tables: &'p Tables<M>,
    store: Store<'p, M>,
    scratch: Scratch,
    solution: Vec<u8>,
    guesses: Vec<Guess>,
    /// No variable before this one is open.
    first_open: usize,
    weights: Vec<u32>,
    conflicts: u32,
}

impl<'p, M: Mask> Searcher<'p, M> {
    pub fn new(tables: &'p Tables<M>) -> Self {
        let store = Store::new(&tables.watchers);
        Self {
            tables,
            store,
            scratch: Scratch::default(),
            solution: Vec::new(),
            guesses: Vec::new(),
            first_open: 0,
            weights: Vec::new(),
            conflicts: 0,
        }
    }

    fn start(&mut self, query: Query, watch: &Watch) -> Narrowed {
        self.guesses.clear();
        self.weights.clear();
        self.weights.resize(self.tables.candidates.len(), 1);
        (self.first_open, self.conflicts) = (0, 0);
        let candidates = self.tables.candidates.iter().enumerate();
        self.store.reset(
            candidates.map(|(variable, &candidates)| candidates & M::from_set(query.allows(variable))),
        )?;
        self.propagate(watch)
    }

    fn propagate(&mut self, watch: &Watch) -> Narrowed {
        let tables = self.tables;
        loop {
            while let Some(variable) = self.store.placed.pop() {
                let peers = tables.peers.of(variable);
                watch.spend(peers.len()).map_err(|_| Conflict)?;
                let others = !self.store.get(variable);
                for &peer in peers {
                    if self.store.keep(peer, others).is_err() {
                        return self.blame(&[variable, peer]);
                    }
                }
            }
            let Some(next) = self.store.next_dirty() else { return Ok(()) };
            watch.spend(tables.steps[next] as usize).map_err(|_| Conflict)?;
            let constraint = &tables.constraints[next];
            let mut domains = Scoped::new(&mut self.store, constraint);
            if constraint.form.narrow(&mut domains, &mut self.scratch).is_err() {
                return self.blame(&constraint.scope);
            }
        }
    }

    fn blame(&mut self, variables: &[Variable]) -> Narrowed {
        for variable in variables {
            self.weights[variable.index()] += 1;
        }
        self.conflicts += 1;
        if self.conflicts.is_multiple_of(HALF_LIFE) {
            for weight in &mut self.weights {
                *weight = weight.div_ceil(2);
            }
        }
        Err(Conflict)
    }

    /// The open variable with the most weight per candidate.
    fn choose(&mut self) -> Option<Variable> {
        let candidates = &self.store.candidates;
        self.first_open += candidates[self.first_open..].iter().position(|mask| mask.is_open())?;
        let (mut best, mut best_weight, mut best_size) = (0, 0, 1);
        let variables = candidates.iter().zip(&self.weights).enumerate().skip(self.first_open).take(WINDOW);
        for (variable, (mask, &weight)) in variables {
            let size = mask.len();
            if size > 1 && weight * best_size > best_weight * size {
                (best, best_weight, best_size) = (variable, weight, size);
            }
        }
        Some(Variable::new(best))
    }

    fn guess(&mut self, variable: Variable, symbol: usize, watch: &Watch) -> Narrowed {
        self.guesses.push(Guess {
            variable,
            symbol: symbol as u8,
            mark: self.store.mark(),
            first_open: self.first_open,
            shared: false,
        });
        self.store.keep(variable, M::only(symbol))?;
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
                .keep(guess.variable, !M::only(guess.symbol.into()))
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
            candidates[guess.variable.index()] &= !M::only(guess.symbol.into());
            guess.shared = sharing.offer(candidates.into_iter().map(M::into).collect());
        }
    }

    fn solution(&mut self) -> &[u8] {
        debug_assert!(self.is_at_fixpoint());
        self.solution.clear();
        self.solution.extend(self.store.candidates.iter().map(|mask| mask.first() as u8));
        &self.solution
    }

    /// Audits the queue: whether no constraint that it has left alone would fail.
    fn is_at_fixpoint(&mut self) -> bool {
        let holds = |constraint: &Narrower| {
            let mut domains = Scoped::new(&mut self.store, constraint);
            constraint.form.narrow(&mut domains, &mut self.scratch).is_ok()
        };
        self.tables.constraints.iter().all(holds)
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
        let mut polled = 0;
        while alive {
            let steps = |_| watch.steps() - std::mem::replace(&mut polled, watch.steps());
            if sharing.wants_piece(meter, steps, visit) {
                self.share(sharing);
            }

            alive = match self.choose() {
                Some(variable) => {
                    meter.node()
                        && (self.guess(variable, self.store.get(variable).first(), watch).is_ok()
                            || self.backtrack(watch))
                }
                None => meter.solution(|| visit(self.solution())) && self.backtrack(watch),
            };
        }
    }

    fn probe_within(&mut self, query: Query, meter: &mut Meter, watch: &Watch) -> Option<Vec<SymbolSet>> {
        self.start(query, watch).ok()?;
        for variable in (0..self.store.candidates.len()).map(Variable::new).take(MOST_PROBED) {
            for symbol in self.store.get(variable).symbols() {
                if self.store.get(variable).is_open() && (self.store.get(variable) & M::only(symbol)).any() {
                    match self.guess(variable, symbol, watch) {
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
        let mut patience = FIRST_RESTART;
        let mut restart_at = patience;
        while let Some(variable) = self.choose() {
            let candidates = self.store.get(variable);
            let symbol = candidates.symbols().nth(chance(candidates.len()) as usize)?;
            if !meter.node() || self.guess(variable, symbol, watch).is_err() && !self.backtrack(watch) {
                return None;
            }
            if self.conflicts >= restart_at {
                self.restart();
                patience += patience / RESTART_GROWTH_PARTS;
                restart_at = self.conflicts.saturating_add(patience);
            }
        }
        Some(self.solution().to_vec())
    }
}

impl<M: Mask> Propagator for Searcher<'_, M> {
    fn search(&mut self, query: Query, meter: &mut Meter, sharing: &mut Sharing, visit: Visitor<u8>) {
        meter.heeding(|meter, watch| self.search_within(query, meter, sharing, visit, watch));
    }

    fn probe(&mut self, query: Query, meter: &mut Meter) -> Option<Vec<SymbolSet>> {
        meter.heeding(|meter, watch| self.probe_within(query, meter, watch))
    }

    fn fill(&mut self, query: Query, meter: &mut Meter, chance: Chance) -> Option<Vec<u8>> {
        meter.heeding(|meter, watch| self.fill_within(query, meter, chance, watch))
    }
}
