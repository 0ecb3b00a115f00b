//! Solves a stream of puzzles: side by side in the lanes where that settles them, and one by one where it does not.

use std::ops::ControlFlow;
use std::time::Duration;

use super::compiled::Compiled;
use super::engines::Engines;
use super::outcome::Outcome;
use super::puzzle;
use crate::board::Board;
use crate::engine::lanes::Tally;
use crate::meter::{Account, Goal, Stop};
use crate::options::{Engine, Search};
use crate::platform::clock;
use crate::problem::Query;
use crate::schedule::{Emit, Pace, Scheduler, Stream};

/// A chunk's boards stay in the processor's second-level cache if they have no more cells than this in all.
const CHUNK_CELLS: usize = 80_000;
const LARGEST_CHUNK: usize = 1024;

/// A batch shares this time, or one puzzle's own if that is longer. Those that it cuts off are searched alone.
const SHORTEST_BATCH_TIME: Duration = Duration::from_millis(100);

type Solved<P, E> = Result<(P, Outcome), E>;

pub fn solve_stream<P: AsRef<Board> + Send, E: Send>(
    compiled: &Compiled,
    puzzles: impl Iterator<Item = Result<P, E>> + Send,
    search: &Search,
    sink: impl FnMut(Vec<Solved<P, E>>) -> ControlFlow<()> + Send,
) {
    let (search, monitor) = &search.with_own_monitor();
    let scheduler = &Scheduler::of(search);
    let is_repeatable = scheduler.threads() == 1 && search.goal().shown > 0;
    let new_worker = || {
        let mut worker =
            Worker { engines: Engines::new(compiled), scheduler, search, is_repeatable, has_begun: false };
        move |chunk, emit: Emit<Solved<P, E>>| Pace::of(|| worker.solve(chunk, emit))
    };
    let largest_chunk = (CHUNK_CELLS / compiled.problem.variables()).clamp(1, LARGEST_CHUNK);
    Stream { scheduler, largest_chunk, window: 4, monitor }.run(puzzles, new_worker, sink);
}

struct Worker<'w> {
    engines: Engines<'w>,
    scheduler: &'w Scheduler,
    search: &'w Search,
    /// Whether the solution that a puzzle gets must not depend on its chunk, which timing decides.
    is_repeatable: bool,
    has_begun: bool,
}

impl Worker<'_> {
    fn solve<P: AsRef<Board>, E>(&mut self, chunk: Vec<Result<P, E>>, emit: Emit<Solved<P, E>>) {
        let mut tallies = self.batch(chunk.iter().flatten().map(P::as_ref)).into_iter();
        let mut results = Vec::with_capacity(chunk.len());
        for item in chunk {
            let solved = item.map(|puzzle| match tallies.next() {
                Some(Tally { account, first, .. }) if account.stop != Some(Stop::Stalled) => {
                    (puzzle, Outcome::new(account, first.map(Board::new)))
                }
                stalled => {
                    // This one may take long, so what is done goes out first.
                    emit(std::mem::take(&mut results));
                    let outcome = self.alone(puzzle.as_ref(), stalled.and_then(|tally| tally.first));
                    (puzzle, outcome)
                }
            });
            results.push(solved);
        }
        emit(results);
        self.has_begun = true;
    }

    /// Whether a batch stalls after its `first` solution depends on the chunk, so that is the one to keep.
    fn alone(&mut self, puzzle: &Board, first: Option<Vec<u8>>) -> Outcome {
        let mut outcome =
            puzzle::solve_in(&mut self.engines, self.scheduler, puzzle, self.search, &mut Vec::new());
        outcome.solution = outcome.solution.map(|found| first.map_or(found, Board::new));
        outcome
    }

    /// A tally for each board, or none at all.
    fn batch<'b>(&mut self, boards: impl Iterator<Item = &'b Board>) -> Vec<Tally> {
        let model = &self.engines.compiled.model;
        let queries: Vec<Query> = boards.inspect(|board| model.assert_fits(board)).map(Query::of).collect();
        let mut goal = self.search.goal();
        // The first chunk is always one puzzle. A later one is by chance.
        let is_single = queries.len() < 2 && !(self.is_repeatable && self.has_begun);
        if self.search.engine != Engine::Auto || self.search.shard.is_some() || goal.has_budget() || is_single
        {
            return Vec::new();
        }
        if goal.alarm.deadline.is_some() {
            goal.alarm.deadline = goal.alarm.deadline.max(clock::after(SHORTEST_BATCH_TIME));
        }
        let mut tallies = self.engines.batch(&queries, goal.clone(), true);
        if self.is_repeatable {
            self.choose_solutions(&queries, &goal, &mut tallies);
        }
        tallies
    }

    /// Gives each puzzle that may have several solutions the first that one lane finds, or else leaves it to be searched
    /// alone. Only a few at a chunk's end have not got that already.
    fn choose_solutions(&mut self, queries: &[Query], goal: &Goal, tallies: &mut [Tally]) {
        let has_choice = |account: Account| account.count > 1 || account.stop.is_some();
        let pairs =
            queries.iter().zip(tallies).filter(|(_, tally)| tally.was_split && has_choice(tally.account));
        let (queries, tallies): (Vec<Query>, Vec<&mut Tally>) = pairs.unzip();
        for (tally, again) in tallies.into_iter().zip(self.engines.batch(&queries, goal.with_limit(1), false))
        {
            tally.first = again.first;
            if tally.first.is_none() {
                tally.account.stop = Some(Stop::Stalled);
            }
        }
    }
}
