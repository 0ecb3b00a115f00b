//! Answers the generator's questions, in a way that depends on nothing but the question.
//!
//! On a small board every answer is exact, so any kernel may give it. Elsewhere a question may be left
//! open when its budget runs out, so each is searched alone: then node counts are the same everywhere.

use std::ops::ControlFlow;

use super::fill::Filler;
use super::options::GenerateError;
use crate::board::Cell;
use crate::engine::lanes::Tally;
use crate::logic::{Level, Prepared, Reasoner};
use crate::meter::{Account, Alarm, Goal, Meter, Patience, Stop, Watch};
use crate::options::{Engine, Search};
use crate::problem::Query;
use crate::random::Random;
use crate::search::Engines;

/// A count of solutions up to some limit, or `None` if the budget ran out first.
pub type Verdict = Option<u64>;

/// Effort in a unit that is the same on every machine, and near a microsecond on a current one.
pub type Work = u64;

/// Guesses that one random fill may make.
const FILL_NODES: u64 = 20_000;

/// Work to spend on finding any solution at all.
const SEARCH_WORK: Work = 3_000_000;

/// Up to the 9x9's placements, a board of groups has no question that takes long.
const MOST_PLACEMENTS_EXACT: u64 = 729;

/// Nodes for one such question, which is far more than any has needed.
const EXACT_NODES: u64 = 20_000_000;

/// Larger boards have more questions and slower nodes, so each gets this over the square of the placements.
const NODES_TIMES_PLACEMENTS_SQUARED: u64 = 20_000_000_000;
const FEWEST_NODES: u64 = 200;
const MOST_NODES: u64 = 50_000;

/// Connected areas and choices make a node this many times slower: some tens of microseconds on a 9x9.
const CIRCUIT_NODE_COST: u64 = 30;

/// Dancing Links counts forced steps as nodes too, and confirms each puzzle only once, so it gets this many times more.
const CONFIRMING_FACTOR: u64 = 300;

/// Connected areas and choices slow its nodes even more. This is about a second on a 6x6 whose regions must be found.
const CONFIRMING_FACTOR_ON_CIRCUITS: u64 = 50;

/// A node of the lanes is a unit of work for each so many cells, and starting a search is like a few nodes.
const CELLS_PER_UNIT: u64 = 80;
const STARTING_NODES: u64 = 8;

/// The nodes of a fill, and those of Dancing Links, are this many times cheaper.
const CHEAP_NODES: u64 = 4;

/// The error of a run whose watch has stopped.
pub fn stopped(stop: Stop) -> GenerateError {
    if stop == Stop::Cancelled { GenerateError::Cancelled } else { GenerateError::TimedOut }
}

pub struct Judge<'s> {
    engines: Engines<'s>,
    reasoner: Reasoner<'s>,
    filler: Option<Filler<'s>>,
    pub search: &'s Search,
    alarm: Alarm,
    /// Whether the board is small enough for every answer to be exact.
    pub exact: bool,
    cells: u64,
    /// Nodes for one question.
    budget: u64,
}

impl<'s> Judge<'s> {
    pub fn new(prepared: &'s Prepared, search: &'s Search) -> Self {
        let compiled = &prepared.compiled;
        let placements = compiled.problem.placements() as u64;
        let exact = placements <= MOST_PLACEMENTS_EXACT && compiled.problem.has_only_groups();
        let node_cost = if compiled.problem.has_circuits() { CIRCUIT_NODE_COST } else { 1 };
        let scaled = NODES_TIMES_PLACEMENTS_SQUARED / placements.pow(2) / node_cost;
        let is_blank = compiled.model.givens().clues() == 0;
        Self {
            engines: Engines::new(compiled),
            reasoner: Reasoner::new(prepared),
            filler: Filler::new(&compiled.problem).filter(|_| exact && is_blank),
            search,
            alarm: search.alarm(),
            exact,
            cells: compiled.problem.variables() as u64,
            budget: if exact { EXACT_NODES } else { scaled.clamp(FEWEST_NODES, MOST_NODES) },
        }
    }

    pub fn restart_clock(&mut self) {
        self.alarm = self.search.alarm();
    }

    pub fn watch(&self) -> Watch {
        Watch::new(self.alarm.clone())
    }

    fn goal(&self, limit: u64) -> Goal {
        Goal::count(limit, self.alarm.clone())
    }

    fn work(&self, nodes: u64) -> Work {
        (nodes + STARTING_NODES) * self.cells.div_ceil(CELLS_PER_UNIT)
    }

    fn heed_alarm(&self) -> Result<(), GenerateError> {
        self.alarm.ring().map_or(Ok(()), |stop| Err(stopped(stop)))
    }

    fn verdict(&self, account: Account) -> Result<Verdict, GenerateError> {
        self.heed_alarm()?;
        Ok(matches!(account.stop, None | Some(Stop::Limit)).then_some(account.count))
    }

    /// A random solution, unless the search for one stalls.
    pub fn fill(
        &mut self,
        givens: &[u8],
        random: &mut Random,
    ) -> Result<(Option<Vec<u8>>, Work), GenerateError> {
        if let Some(solution) = self.filler.as_ref().and_then(|filler| filler.fill(random)) {
            return Ok((Some(solution), self.work(self.cells / 2) / CHEAP_NODES));
        }
        let goal = self.goal(1).with_patience(Patience::nodes(2 * self.cells + FILL_NODES));
        let mut solution = None;
        let account = Meter::run(goal, |meter| {
            let Some(propagator) = self.engines.propagator(meter) else { return };
            solution =
                propagator.fill(Query::new(givens), meter, &mut |bound| random.below(bound as usize) as u32);
        });
        match (solution, self.verdict(account)?) {
            (None, Some(_)) => Err(GenerateError::NoSolution),
            (solution, _) => Ok((solution, self.work(account.nodes) / CHEAP_NODES)),
        }
    }

    /// Some solutions, by the best search there is, for a model in which they are too rare to find at random.
    pub fn some_solutions(&mut self, givens: &[u8]) -> Result<Vec<Vec<u8>>, GenerateError> {
        /// Shuffling makes many more of each.
        const MOST: u64 = 64;
        let goal = Goal { shown: MOST, ..self.goal(MOST) };
        let course = self.engines.compiled.whole_course(SEARCH_WORK / self.cells.div_ceil(CELLS_PER_UNIT));
        let mut found = Vec::new();
        let account = self.engines.follow(course, Query::new(givens), &goal, None, &mut |cells| {
            found.push(cells.to_vec());
            ControlFlow::Continue(())
        });
        match self.verdict(account)? {
            _ if !found.is_empty() => Ok(found),
            Some(_) => Err(GenerateError::NoSolution),
            None => Err(GenerateError::NoSolutionFound),
        }
    }

    pub fn count_one(&mut self, query: Query, limit: u64) -> Result<(Verdict, Work), GenerateError> {
        let course = self.engines.compiled.backtracking_course(self.budget);
        let account =
            self.engines.follow(course, query, &self.goal(limit), None, &mut |_| ControlFlow::Continue(()));
        Ok((self.verdict(account)?, self.work(account.nodes)))
    }

    pub fn count(&mut self, queries: &[Query], limit: u64) -> Result<Vec<(Verdict, Work)>, GenerateError> {
        if !self.exact {
            return queries.iter().map(|&query| self.count_one(query, limit)).collect();
        }
        self.heed_alarm()?;
        let tallies = self.engines.batch(queries, self.goal(limit), true);
        // Which kernel answers depends on the rest of the batch, so all are charged alike.
        let answer = |(Tally { account, .. }, &query)| match account.stop {
            Some(Stop::Stalled) => self.count_one(query, limit).map(|(verdict, _)| (verdict, 1)),
            _ => Ok((Some(account.count), 1)),
        };
        tallies.into_iter().zip(queries).map(answer).collect()
    }

    /// The level that a puzzle needs, if that is at most `ceiling`. With `until`, it is enough to fill those cells.
    pub fn level(
        &mut self,
        puzzle: &[u8],
        ceiling: Level,
        until: Option<&[Cell]>,
    ) -> Result<(Option<Level>, Work), GenerateError> {
        let ceiling = ceiling.min(Level::Expert);
        let (level, work) = self.reasoner.level(puzzle, ceiling, until, &self.alarm).map_err(stopped)?;
        Ok((level, 1 + work))
    }

    /// Dancing Links' count, up to 2. A full board is always counted to the end.
    pub fn confirm(&mut self, puzzle: &[u8], is_full: bool) -> Result<(Verdict, Work), GenerateError> {
        // Even without a guess it takes a node for each of a cell's items.
        let has_circuits = self.engines.compiled.problem.has_circuits();
        let factor = if has_circuits { CONFIRMING_FACTOR_ON_CIRCUITS } else { CONFIRMING_FACTOR };
        let nodes = factor * self.budget + 4 * self.cells;
        let goal =
            self.goal(2).with_patience(if is_full { Patience::ENDLESS } else { Patience::nodes(nodes) });
        let account =
            self.engines.run(Engine::Dlx, Query::new(puzzle), goal, &mut |_| ControlFlow::Continue(()));
        Ok((self.verdict(account)?, account.nodes / CHEAP_NODES))
    }
}
