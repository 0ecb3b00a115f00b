//! Follows changes to their consequences: first through groups, tables and clauses, then through the cheapest task.

use std::collections::VecDeque;

use super::clauses::Clauses;
use super::decomposition::Guarded;
use super::literal::Literal;
use super::regions::Survey;
use super::tables::{Job, Link, Reader, TIERS, Tables};
use super::trail::{Cause, Trail};
use crate::constraint::{Conflict, Domains, Mask, Narrowed, Primitive, Scratch};
use crate::meter::Watch;

/// What a change costs by itself: to make it, to pass it on, and to undo it.
const STEPS_PER_CHANGE: usize = 20;

pub struct State<'p, M> {
    pub tables: &'p Tables<M>,
    pub trail: Trail<M>,
    pub clauses: Clauses<M>,
    pub scratch: Scratch,
    /// The changes before this one have been passed on.
    head: usize,
    queues: [VecDeque<u32>; TIERS],
    is_queued: Vec<bool>,
    survey: Survey<M>,
}

impl<'p, M: Mask> State<'p, M> {
    pub fn new(tables: &'p Tables<M>) -> Self {
        Self {
            tables,
            trail: Trail::default(),
            clauses: Clauses::default(),
            scratch: Scratch::default(),
            head: 0,
            queues: Default::default(),
            is_queued: vec![false; tables.tasks.len()],
            survey: Survey::default(),
        }
    }

    /// Starts afresh, with every task still to be run. `allows` restricts the problem's own variables.
    pub fn reset(&mut self, allows: impl Fn(usize) -> M) -> Narrowed {
        let tables = self.tables;
        self.trail.reset(&tables.candidates);
        self.clauses.reset(tables.candidates.len() + 1);
        self.resume();
        for task in 0..tables.tasks.len() {
            self.wake(task as u32);
        }
        for clause in &tables.clauses {
            match clause[..] {
                [] => return Err(Conflict),
                [only] => self.trail.keep(only.variable, only.symbols, Cause::Guess)?,
                _ => _ = self.clauses.add(clause, 0, 0),
            }
        }
        for variable in 0..tables.own {
            self.trail.keep(variable as u32, allows(variable), Cause::Guess)?;
        }
        if tables.candidates.contains(&M::NONE) {
            return Err(Conflict);
        }
        (0..tables.candidates.len() as u32)
            .try_for_each(|variable| self.narrow_neighbours(variable).map(drop))
    }

    /// Forgets the work that was waiting, after the trail has gone back to where there was none.
    pub fn resume(&mut self) {
        self.head = self.trail.changes.len();
        for task in self.queues.iter_mut().flat_map(|queue| queue.drain(..)) {
            self.is_queued[task as usize] = false;
        }
    }

    #[inline(always)]
    fn wake(&mut self, task: u32) {
        if !std::mem::replace(&mut self.is_queued[task as usize], true) {
            self.queues[self.tables.tasks[task as usize].tier].push_back(task);
        }
    }

    /// A failure is the trail's latest change. If the watch stops, it ends early and without one.
    pub fn propagate(&mut self, watch: &Watch) -> Narrowed {
        loop {
            self.pass_on(watch)?;
            let Some(number) = self.queues.iter_mut().find_map(VecDeque::pop_front) else { return Ok(()) };
            let task = &self.tables.tasks[number as usize];
            self.is_queued[number as usize] = false;
            let first_change = self.trail.changes.len();
            let has_run = match task.job {
                Job::House(house) => self.place_hidden(house).map(|()| true),
                Job::Constraint(constraint) => self.narrow(constraint),
                Job::Division(division) => self
                    .survey
                    .narrow(&self.tables.divisions[division as usize], &mut self.trail)
                    .map(|()| true),
            };
            let is_stopped = has_run != Ok(false) && watch.spend(task.steps).is_err();
            has_run?;
            if is_stopped {
                return Ok(());
            }
            if task.is_idempotent && self.trail.changes.len() > first_change {
                self.skip_own_changes(number, first_change, watch)?;
            }
        }
    }

    /// Passes on a task's changes, and wakes it again only if they lead to others that it reads.
    fn skip_own_changes(&mut self, task: u32, first_change: usize, watch: &Watch) -> Narrowed {
        let own = first_change..self.trail.changes.len();
        self.is_queued[task as usize] = true;
        for change in own.clone() {
            let variable = self.trail.changes[change].variable;
            self.wake_readers(variable, self.trail.changes[change].before, self.trail.changes[change].after);
        }
        self.is_queued[task as usize] = false;
        while self.head < own.end {
            self.pass_on_next(false, watch)?;
        }
        Ok(())
    }

    fn pass_on(&mut self, watch: &Watch) -> Narrowed {
        while self.head < self.trail.changes.len() {
            self.pass_on_next(true, watch)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn pass_on_next(&mut self, wakes: bool, watch: &Watch) -> Narrowed {
        let change = &self.trail.changes[self.head];
        let variable = change.variable;
        self.head += 1;
        if wakes {
            self.wake_readers(variable, change.before, change.after);
        }
        let now = self.trail.get(variable);
        let before = std::mem::replace(&mut self.trail.propagated[variable as usize], now);
        if before == now {
            return Ok(());
        }
        let steps = self.narrow_neighbours(variable)?;
        let narrowed = self.clauses.propagate(variable, before, &mut self.trail);
        // These steps are few between two tasks or guesses, where a stop is heeded.
        let _ = watch.spend(STEPS_PER_CHANGE + steps + std::mem::take(&mut self.clauses.steps));
        narrowed
    }

    #[inline(always)]
    fn wake_readers(&mut self, variable: u32, before: M, after: M) {
        let is_torn = |candidates: M, class: M| (candidates & class).any() & (candidates & !class).any();
        for &Reader { task, class } in &self.tables.readers[variable as usize] {
            if !class.any() || is_torn(before, class) & !is_torn(after, class) {
                self.wake(task);
            }
        }
    }

    /// Narrows a variable's peers, and those that share a table with it. Gives the steps that it took.
    #[inline(always)]
    fn narrow_neighbours(&mut self, variable: u32) -> Result<usize, Conflict> {
        let (tables, now) = (self.tables, self.trail.get(variable));
        let mut steps = tables.readers[variable as usize].len();
        if !now.is_open() {
            for &group in &tables.groups_of[variable as usize] {
                let group = &tables.groups[group as usize];
                steps += group.len();
                for &peer in group {
                    if (self.trail.get(peer) & now).any() && peer != variable {
                        self.trail.keep(peer, !now, Cause::Peer(variable))?;
                    }
                }
            }
        }
        for number in tables.links_from(variable) {
            let Link { to, partners, .. } = &tables.links[number as usize];
            let allowed = now.symbols().fold(M::NONE, |all, symbol| all | partners[symbol]);
            steps += partners.len();
            self.trail.keep(*to, allowed, Cause::Link(number))?;
        }
        Ok(steps)
    }

    fn place_hidden(&mut self, number: u32) -> Narrowed {
        let house = &self.tables.groups[number as usize];
        let (mut once, mut twice, mut placed) = (M::NONE, M::NONE, M::NONE);
        for &variable in house {
            let candidates = self.trail.get(variable);
            twice |= once & candidates;
            once |= candidates;
            placed |= candidates.if_single();
        }
        if (once.len() as usize) < house.len() {
            let missing = M::only((!once).first());
            let cause = self.trail.note(house.iter().map(|&variable| Literal::new(variable, missing)));
            return self.trail.fail(cause);
        }
        let hidden = once & !twice & !placed;
        for &variable in house.iter().filter(|_| hidden.any()) {
            let own = self.trail.get(variable) & hidden;
            if own.any() {
                self.trail.keep(variable, M::only(own.first()), Cause::House(number))?;
            }
        }
        Ok(())
    }

    /// Says whether there was anything to do.
    fn narrow(&mut self, number: u32) -> Result<bool, Conflict> {
        let Guarded { guard, scope, form } = &self.tables.constraints[number as usize];
        let guard = guard.map(Literal::narrowed::<M>);
        if guard.is_some_and(|guard| guard.is_false(&self.trail.candidates)) {
            return Ok(false);
        }
        let open_guard = guard.filter(|guard| !guard.is_true(&self.trail.candidates));
        let cause = open_guard.is_none().then_some(Cause::Constraint(number));
        let narrowed = form.narrow(&mut Scoped { trail: &mut self.trail, scope, cause }, &mut self.scratch);
        match (narrowed, open_guard) {
            (Ok(()), _) => Ok(()),
            (Err(_), Some(guard)) => self.trail.keep(guard.variable, !guard.symbols, Cause::Refuted(number)),
            (Err(conflict), None) if self.trail.has_failed() => Err(conflict),
            (Err(_), None) => self.trail.fail(Cause::Constraint(number)),
        }
        .map(|()| true)
    }
}

/// The trail as one constraint sees it.
struct Scoped<'a, M> {
    trail: &'a mut Trail<M>,
    scope: &'a [u32],
    /// Without one, the constraint is only asked whether it can hold, and nothing changes.
    cause: Option<Cause>,
}

impl<M: Mask> Domains for Scoped<'_, M> {
    type Mask = M;

    #[inline(always)]
    fn places(&self) -> usize {
        self.scope.len()
    }

    #[inline(always)]
    fn get(&self, place: usize) -> M {
        self.trail.get(self.scope[place])
    }

    #[inline(always)]
    fn keep(&mut self, place: usize, allowed: M) -> Narrowed {
        match self.cause {
            _ if !(self.get(place) & allowed).any() && self.cause.is_none() => Err(Conflict),
            Some(cause) => self.trail.keep(self.scope[place], allowed, cause),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn wants_required(&self) -> bool {
        false
    }

    fn require(&mut self, _: M) -> Narrowed {
        Ok(())
    }
}
