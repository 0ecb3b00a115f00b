//! Answers the generator's questions, in a way that depends on nothing but the question.
//!
//! On a small board every answer is exact, so any kernel may give it. Elsewhere a question may be left
//! open when its budget runs out, so each is searched alone: then node counts are the same everywhere.

use std::ops::ControlFlow;

use super::GenerateError;
use super::fill::Filler;
use crate::board::Cell;
use crate::compile::Query;
use crate::logic::{Level, Reasoner};
use crate::meter::{Meter, Stop, Watch};
use crate::options::{Engine, Search};
use crate::random::Random;
use crate::search::{Solver, Worker};

/// A count of solutions up to some limit, or `None` if the budget ran out first.
pub type Verdict = Option<u64>;

/// Effort in a unit that is the same on every machine, and near a microsecond on a current one.
pub type Work = u64;

/// Guesses that one random fill may make.
const FILL_NODES: u64 = 20_000;

/// Work to spend on finding any solution at all.
const SEARCH_WORK: Work = 3_000_000;

/// The error of a run whose watch has stopped.
pub fn stopped(stop: Stop) -> GenerateError {
    if stop == Stop::Cancelled { GenerateError::Cancelled } else { GenerateError::TimedOut }
}

pub struct Judge<'s> {
    worker: Worker<'s>,
    pub search: &'s Search,
    meter: Meter<'s>,
    /// Whether the board is small enough for every answer to be exact.
    pub exact: bool,
    cells: u64,
    /// Nodes for one question.
    budget: u64,
    solver: &'s Solver,
    reasoner: Option<Reasoner<'s>>,
    filler: Option<Filler<'s>>,
}

impl<'s> Judge<'s> {
    pub fn new(solver: &'s Solver, search: &'s Search) -> Self {
        let cells = solver.problem.cells() as u64;
        let options = cells * solver.problem.symbols as u64;
        let exact = options <= 729 && solver.problem.has_only_groups();
        // Larger boards have more questions and slower nodes.
        let budget = if exact { 20_000_000 } else { (20_000_000_000 / options.pow(2)).clamp(200, 50_000) };
        let filler =
            (exact && solver.model.givens().clues() == 0).then(|| Filler::new(&solver.problem)).flatten();
        Self {
            worker: Worker::new(solver),
            filler,
            search,
            meter: search.meter(),
            exact,
            cells,
            budget,
            solver,
            reasoner: None,
        }
    }

    pub fn restart_clock(&mut self) {
        self.meter = self.search.meter();
    }

    pub fn watch(&self) -> Watch<'s> {
        self.meter.watch()
    }

    fn meter(&self, limit: u64, budget: u64) -> Meter<'s> {
        let mut meter = self.meter.clone();
        (meter.limit, meter.budget, meter.wanted) = (limit, budget, 0);
        meter
    }

    fn work(&self, nodes: u64) -> Work {
        (nodes + 8) * self.cells.div_ceil(80)
    }

    fn verdict(meter: &mut Meter) -> Result<Verdict, GenerateError> {
        let stop = meter.stop.take();
        meter.check();
        match (meter.stop, stop) {
            (Some(Stop::Cancelled), _) => Err(GenerateError::Cancelled),
            (Some(Stop::TimedOut), _) => Err(GenerateError::TimedOut),
            (_, Some(Stop::OutOfWork)) => Ok(None),
            _ => Ok(Some(meter.count)),
        }
    }

    /// A random solution, unless the search for one stalls.
    pub fn fill(
        &mut self,
        givens: &[u8],
        random: &mut Random,
    ) -> Result<(Option<Vec<u8>>, Work), GenerateError> {
        if let Some(solution) = self.filler.as_ref().and_then(|filler| filler.fill(random)) {
            return Ok((Some(solution), self.work(self.cells / 2) / 4));
        }
        let mut meter = self.meter(1, 2 * self.cells + FILL_NODES);
        let mut chance = |bound: u32| random.below(bound as usize) as u32;
        let propagator = self.worker.propagator(&mut meter);
        let solution =
            propagator.and_then(|propagator| propagator.fill(Query::new(givens), &mut meter, &mut chance));
        match (solution, Self::verdict(&mut meter)?) {
            (None, Some(_)) => Err(GenerateError::NoSolution),
            (solution, _) => Ok((solution, self.work(meter.nodes) / 4)),
        }
    }

    /// Some solutions, by the best search there is, for a model in which they are too rare to find at random.
    pub fn some_solutions(&mut self, givens: &[u8]) -> Result<Vec<Vec<u8>>, GenerateError> {
        const MOST: u64 = 64;
        let mut meter = self.meter(MOST, u64::MAX);
        meter.wanted = MOST;
        let mut found = Vec::new();
        self.worker.follow(
            &self.worker.whole_course(SEARCH_WORK / self.cells.div_ceil(80)),
            Query::new(givens),
            &mut meter,
            &mut |cells| {
                found.push(cells.to_vec());
                ControlFlow::Continue(())
            },
        );
        match Self::verdict(&mut meter)? {
            _ if !found.is_empty() => Ok(found),
            Some(_) => Err(GenerateError::NoSolution),
            None => Err(GenerateError::NoSolutionFound),
        }
    }

    pub fn count_one(&mut self, query: Query, limit: u64) -> Result<(Verdict, Work), GenerateError> {
        let mut meter = self.meter(limit, u64::MAX);
        self.worker
            .follow(&self.worker.course(self.budget), query, &mut meter, &mut |_| ControlFlow::Continue(()));
        Ok((Self::verdict(&mut meter)?, self.work(meter.nodes)))
    }

    pub fn count(&mut self, queries: &[Query], limit: u64) -> Result<Vec<(Verdict, Work)>, GenerateError> {
        if !self.exact {
            return queries.iter().map(|&query| self.count_one(query, limit)).collect();
        }
        Self::verdict(&mut self.meter(limit, u64::MAX))?;
        let quick = self.worker.quick_batch(queries, self.meter(limit, 0));
        // Which kernel answers depends on the rest of the batch, so all are charged alike.
        let answer = |(tally, &query): (Option<crate::engine::lanes::Tally>, _)| match tally {
            Some(tally) => Ok((Some(tally.count), 1)),
            None => Ok((self.count_one(query, limit)?.0, 1)),
        };
        quick.into_iter().zip(queries).map(answer).collect()
    }

    /// The level that a puzzle needs, if that is at most `ceiling`; see [`Reasoner::level`].
    pub fn level(
        &mut self,
        puzzle: &[u8],
        ceiling: Level,
        until: Option<&[Cell]>,
    ) -> Result<(Option<Level>, Work), GenerateError> {
        let meter = self.meter(1, u64::MAX);
        let reasoner =
            Reasoner::started(&mut self.reasoner, self.solver, Query::new(puzzle), meter).map_err(stopped)?;
        let level = reasoner.level(ceiling.min(Level::Expert), until);
        if reasoner.meter.stop.is_some() {
            Self::verdict(&mut reasoner.meter)?;
        }
        Ok((level, 1 + reasoner.work()))
    }

    /// Dancing Links' count, up to 2. A full board is always counted to the end.
    pub fn confirm(&mut self, puzzle: &[u8], full: bool) -> Result<(Verdict, Work), GenerateError> {
        let mut meter = self.meter(2, if full { u64::MAX } else { 300 * self.budget + 4 * self.cells });
        self.worker.run(Engine::Dlx, Query::new(puzzle), &mut meter, &mut |_| ControlFlow::Continue(()));
        Ok((Self::verdict(&mut meter)?, meter.nodes / 4))
    }
}
