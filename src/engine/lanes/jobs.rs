//! What the lanes work on: one puzzle, or a batch.

use crate::engine::sharing::{Piece, Sharing};
use crate::meter::{Account, Meter, Stop, Visitor};
use crate::problem::Query;

/// Hands out numbered jobs and keeps their accounts. `false` tells the kernel to drop the job.
pub trait Jobs {
    fn next(&mut self) -> Option<(usize, Query<'_>)>;
    fn may_go_on(&mut self) -> bool;
    fn guessed(&mut self, job: usize) -> bool;

    /// Whether an idle lane may take one of the job's branches, which it then does.
    fn split(&mut self, _job: usize) -> bool {
        true
    }

    /// Whether another thread would take a branch.
    fn wants_piece(&mut self) -> bool {
        false
    }

    /// Whether another thread took it.
    fn offer(&mut self, _piece: Piece) -> bool {
        false
    }

    fn solved(&mut self, job: usize, symbols: impl Iterator<Item = u8>) -> bool;
}

pub struct Single<'a, 'b> {
    pub query: Option<Query<'a>>,
    pub meter: &'a mut Meter,
    pub sharing: &'a mut Sharing<'b>,
    pub visit: Visitor<'a, u8>,
    pub solution: &'a mut Vec<u8>,
    /// What a node costs, in a watch's steps.
    pub node_steps: u64,
}

impl Jobs for Single<'_, '_> {
    fn next(&mut self) -> Option<(usize, Query<'_>)> {
        Some((0, self.query.take()?))
    }

    #[inline(always)]
    fn wants_piece(&mut self) -> bool {
        self.sharing.wants_piece(self.meter, |nodes| nodes * self.node_steps, self.visit)
    }

    fn offer(&mut self, piece: Piece) -> bool {
        self.sharing.offer(piece)
    }

    fn may_go_on(&mut self) -> bool {
        self.meter.check()
    }

    #[inline(always)]
    fn guessed(&mut self, _: usize) -> bool {
        self.meter.node()
    }

    #[inline(always)]
    fn solved(&mut self, _: usize, symbols: impl Iterator<Item = u8>) -> bool {
        self.meter.solution(|| {
            self.solution.clear();
            self.solution.extend(symbols);
            (self.visit)(self.solution)
        })
    }
}

/// The result of one puzzle's search.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub account: Account,
    pub first: Option<Vec<u8>>,
    /// Whether it took several lanes, so that the other puzzles had a say in which solution came first.
    pub was_split: bool,
}

pub struct Batch<'a> {
    pub queries: &'a [Query<'a>],
    pub tallies: &'a mut Vec<Tally>,
    /// A job stalls at this many nodes, or when the meter stops.
    pub most_nodes: u64,
    pub may_split: bool,
    /// It counts the nodes of all jobs. Its goal's limit and wish for a solution apply to each.
    pub meter: &'a mut Meter,
}

impl Jobs for Batch<'_> {
    #[inline(always)]
    fn next(&mut self) -> Option<(usize, Query<'_>)> {
        let job = self.tallies.len();
        let query = *self.queries.get(job)?;
        self.tallies.push(Tally::default());
        Some((job, query))
    }

    fn may_go_on(&mut self) -> bool {
        self.meter.check()
    }

    #[inline(always)]
    fn split(&mut self, job: usize) -> bool {
        self.tallies[job].was_split = self.may_split;
        self.may_split
    }

    #[inline(always)]
    fn guessed(&mut self, job: usize) -> bool {
        let account = &mut self.tallies[job].account;
        account.nodes += 1;
        if !self.meter.node() || account.nodes >= self.most_nodes {
            account.stop = Some(Stop::Stalled);
        }
        account.stop.is_none()
    }

    #[inline(always)]
    fn solved(&mut self, job: usize, symbols: impl Iterator<Item = u8>) -> bool {
        let Tally { account, first, .. } = &mut self.tallies[job];
        account.count += 1;
        if account.count == 1 && self.meter.goal().shown > 0 {
            *first = Some(symbols.collect());
        }
        if account.count >= self.meter.goal().limit {
            account.stop = Some(Stop::Limit);
        }
        account.stop.is_none()
    }
}
