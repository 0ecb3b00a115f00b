//! What the lanes work on: one puzzle, or a batch.

use crate::compile::Query;
use crate::meter::{Meter, Piece, Stop, Visitor};

/// Hands out numbered jobs and keeps their accounts. `false` tells the kernel to drop the job.
pub trait Jobs {
    fn next(&mut self) -> Option<(usize, Query<'_>)>;
    fn may_go_on(&mut self) -> bool;
    fn guessed(&mut self, job: usize) -> bool;

    /// Whether another thread would take a branch.
    fn may_share(&self) -> bool {
        false
    }

    /// Whether another thread took it.
    fn share(&mut self, _piece: Piece) -> bool {
        false
    }

    fn solved(&mut self, job: usize, symbols: impl Iterator<Item = u8>) -> bool;
}

pub struct Single<'a, 'b> {
    pub query: Option<Query<'a>>,
    pub meter: &'a mut Meter<'b>,
    pub visit: Visitor<'a, u8>,
}

impl Jobs for Single<'_, '_> {
    fn next(&mut self) -> Option<(usize, Query<'_>)> {
        Some((0, self.query.take()?))
    }

    #[inline(always)]
    fn may_share(&self) -> bool {
        self.meter.may_share
    }

    fn share(&mut self, piece: Piece) -> bool {
        self.meter.share(piece)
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
        self.meter.solution(|| (self.visit)(&symbols.collect::<Vec<_>>()))
    }
}

/// The result of one puzzle's search.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub count: u64,
    pub nodes: u64,
    pub stop: Option<Stop>,
    pub first: Option<Vec<u8>>,
}

pub struct Batch<'a, 'b> {
    queries: &'a [Query<'a>],
    pub tallies: Vec<Tally>,
    budget: u64,
    meter: &'a mut Meter<'b>,
}

impl<'a, 'b> Batch<'a, 'b> {
    pub fn new(queries: &'a [Query<'a>], meter: &'a mut Meter<'b>) -> Self {
        let budget = std::mem::replace(&mut meter.budget, u64::MAX);
        Self { queries, tallies: Vec::with_capacity(queries.len()), budget, meter }
    }
}

impl Jobs for Batch<'_, '_> {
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
    fn guessed(&mut self, job: usize) -> bool {
        let tally = &mut self.tallies[job];
        tally.nodes += 1;
        if !self.meter.node() || tally.nodes >= self.budget {
            tally.stop = Some(Stop::OutOfWork);
        }
        tally.stop.is_none()
    }

    #[inline(always)]
    fn solved(&mut self, job: usize, symbols: impl Iterator<Item = u8>) -> bool {
        let tally = &mut self.tallies[job];
        tally.count += 1;
        if tally.count == 1 && self.meter.wanted > 0 {
            tally.first = Some(symbols.collect());
        }
        if tally.count >= self.meter.limit {
            tally.stop = Some(Stop::Limit);
        }
        tally.stop.is_none()
    }
}
