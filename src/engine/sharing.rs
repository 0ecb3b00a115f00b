//! Lets a long search give branches to threads that have nothing to do.
//!
//! A kernel that has run for a while asks whether a thread is free. If one is, the kernel gives away its oldest
//! untried branch, and that thread may give away branches in turn. Nothing is searched twice, and no split has to be
//! chosen in advance.
//!
//! At the same points it lets a rival have its turn.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::SymbolSet;
use crate::meter::{Meter, Stop, Visitor};
use crate::schedule::team::Helpers;

/// Nodes between looks at the other threads: some microseconds, which is less than it takes to start one.
const POLL_EVERY: u64 = 128;

/// Nodes before a search is long enough to be worth a second thread.
const SHARE_AFTER: u64 = 1000;

/// A branch of a search, as the candidates that it leaves to each variable.
pub type Piece = Vec<SymbolSet>;

/// Another search of the same query, which takes turns with this one.
pub trait Rival: Sync {
    /// Hears that this thread has taken so many more steps, and that the search has so many solutions. It may take a
    /// turn, whose nodes go on the meter. Says whether it has settled the query.
    fn keep_up(&self, steps: u64, solutions: u64, meter: &mut Meter, visit: Visitor<u8>) -> bool;
}

/// One thread's link to the others that work on the same search.
pub struct Sharing<'a> {
    /// The other threads, and the solutions that all have reported.
    team: Option<(&'a dyn Helpers<Piece>, &'a AtomicU64)>,
    next_poll: u64,
    reported: u64,
    rival: Option<&'a dyn Rival>,
    /// The meter's nodes after the latest poll.
    polled: u64,
}

impl<'a> Sharing<'a> {
    pub fn alone() -> Self {
        Self { team: None, next_poll: u64::MAX, reported: 0, rival: None, polled: 0 }
    }

    pub fn new(helpers: &'a dyn Helpers<Piece>, solutions: &'a AtomicU64) -> Self {
        Self { team: Some((helpers, solutions)), next_poll: POLL_EVERY, ..Self::alone() }
    }

    pub fn against(self, rival: Option<&'a dyn Rival>) -> Self {
        Self { rival, next_poll: if rival.is_some() { POLL_EVERY } else { self.next_poll }, ..self }
    }

    /// Whether to offer a piece now. It also stops the meter once the team has found enough solutions, or the rival has
    /// won. `steps` gives what so many nodes have cost, which are all since it was last called.
    #[inline(always)]
    pub fn wants_piece(
        &mut self,
        meter: &mut Meter,
        steps: impl FnOnce(u64) -> u64,
        visit: Visitor<u8>,
    ) -> bool {
        meter.nodes() >= self.next_poll && self.poll(steps(meter.nodes() - self.polled), meter, visit)
    }

    #[cold]
    fn poll(&mut self, steps: u64, meter: &mut Meter, visit: Visitor<u8>) -> bool {
        let solutions = self.report(meter);
        if solutions >= meter.goal().limit {
            meter.halt(Stop::Limit);
        } else if meter.stop().is_none()
            && self.rival.is_some_and(|rival| rival.keep_up(steps, solutions, meter, visit))
        {
            meter.halt(Stop::Stalled);
        }
        self.polled = meter.nodes();
        self.next_poll = self.polled + POLL_EVERY;
        // A search that may yet stall and start again keeps all of its pieces.
        let is_worth_sharing = meter.nodes() >= SHARE_AFTER && !meter.may_stall() && meter.stop().is_none();
        is_worth_sharing && self.team.is_some_and(|(helpers, _)| helpers.have_room())
    }

    /// Adds the meter's new solutions to the team's, and returns those.
    pub fn report(&mut self, meter: &Meter) -> u64 {
        let Some((_, solutions)) = self.team else { return meter.count() };
        let new = meter.count() - self.reported;
        self.reported = meter.count();
        if new > 0 {
            solutions.fetch_add(new, Relaxed);
        }
        solutions.load(Relaxed)
    }

    /// If the answer is `true`, another thread searches the piece, and the caller must not.
    pub fn offer(&self, piece: Piece) -> bool {
        self.team.is_some_and(|(helpers, _)| helpers.offer(piece))
    }
}
