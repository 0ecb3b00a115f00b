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
use crate::problem::{Problem, Query};
use crate::random::Random;
use crate::search::{Engines, Route};

/// A count of solutions up to some limit, or `None` if the budget ran out first.
pub type Verdict = Option<u64>;

/// Effort in a unit that is the same on every machine, and near a microsecond on a current one.
pub type Work = u64;

/// A watch's steps in a unit of work.
pub const STEPS_PER_WORK: u64 = 500;

/// Once a draw has cost this much, it tries nothing more.
pub const DRAW_WORK: Work = 20_000_000;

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

/// Dancing Links has a second or so to confirm a puzzle. Nearly all of its nodes are forced steps.
const DANCING_NODES: u64 = 6_000_000;
/// Connected areas and choices slow its nodes. This is about a second on a 6x6 whose regions must be found.
const DANCING_NODES_ON_CIRCUITS: u64 = 80_000;
/// `sat` then has about as long again, in clauses learnt.
const SAT_CLAUSES: u64 = 10_000;
/// On circuits its clauses are slower the larger the board: 2,400 a second where a 7x7's regions must be found, and 800 on
/// a 9x9. So it gets no more than this over the square of the variables.
const CIRCUIT_CLAUSES_TIMES_VARIABLES_SQUARED: u64 = 40_000_000;
const WORK_PER_CLAUSE: Work = 100;
/// The larger the matrix, the slower a step. Both budgets are divided by one more for each so many of its entries.
const ENTRIES_PER_DIVISOR: usize = 2_000_000;
/// `sat` is not tried on a larger matrix, which would take it a gigabyte.
const MOST_ENTRIES_FOR_SAT: usize = 4_000_000;
/// Both budgets are halved for each try at the same draft that has failed, up to so many times.
const MOST_HALVINGS: u32 = 3;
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
    pub alarm: Alarm,
    /// Whether the board is small enough for every answer to be exact.
    pub exact: bool,
    has_circuits: bool,
    /// Whether Dancing Links starts on the tight matrix, as suits a puzzle with rules and few givens.
    pub dances_tightly: bool,
    cells: u64,
    placements: u64,
    /// Nodes for one question.
    budget: u64,
}

impl<'s> Judge<'s> {
    /// `problem` is the model's unfolded one.
    pub fn new(prepared: &'s Prepared, problem: &'s Problem, search: &'s Search) -> Self {
        let compiled = &prepared.compiled;
        let placements = problem.placements() as u64;
        let exact = placements <= MOST_PLACEMENTS_EXACT && problem.has_only_groups();
        let node_cost = if problem.has_circuits() { CIRCUIT_NODE_COST } else { 1 };
        let scaled = NODES_TIMES_PLACEMENTS_SQUARED / placements.pow(2) / node_cost;
        let is_blank = compiled.model.givens().clues() == 0;
        Self {
            engines: Engines::new(compiled),
            reasoner: Reasoner::new(prepared),
            filler: Filler::new(problem).filter(|_| exact && is_blank),
            search,
            alarm: search.alarm(),
            exact,
            has_circuits: problem.has_circuits(),
            dances_tightly: false,
            cells: problem.variables() as u64,
            placements,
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
        let route = Route::Whole(SEARCH_WORK / self.cells.div_ceil(CELLS_PER_UNIT));
        let mut found = Vec::new();
        let account = self.engines.follow(route, Query::new(givens), &goal, None, &mut |cells| {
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
        let route = Route::Backtracking(self.budget);
        let account =
            self.engines.follow(route, query, &self.goal(limit), None, &mut |_| ControlFlow::Continue(()));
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

    /// The count up to 2 by Dancing Links or, if that runs out of its budget, by `sat`; and which gave it. A full board
    /// is always counted to the end. So many tries have `failed` on the same draft.
    pub fn confirm(
        &mut self,
        puzzle: &[u8],
        is_full: bool,
        failed: u32,
    ) -> Result<(Option<(u64, Engine)>, Work), GenerateError> {
        let (query, goal) = (Query::new(puzzle), self.goal(2));
        let entries = self.engines.compiled.matrix_entries(&self.watch()).map_err(stopped)?;
        let divisor = (1 + (entries / ENTRIES_PER_DIVISOR) as u64) << failed.min(MOST_HALVINGS);
        let go_on = &mut |_: &[u8]| ControlFlow::Continue(());
        let nodes = if self.has_circuits { DANCING_NODES_ON_CIRCUITS } else { DANCING_NODES };
        // Even without a guess it takes a node for each of a cell's items.
        let nodes = if is_full { u64::MAX } else { nodes / divisor + 4 * self.cells };
        let route = if self.dances_tightly { Route::DancingTightly(nodes) } else { Route::Dancing(nodes) };
        let danced = self.engines.follow(route, query, &goal, None, go_on);
        let work = danced.nodes / CHEAP_NODES;
        if let Some(count) = self.verdict(danced)? {
            return Ok((Some((count, Engine::Dlx)), work));
        } else if entries > MOST_ENTRIES_FOR_SAT {
            return Ok((None, work));
        }
        let affordable = CIRCUIT_CLAUSES_TIMES_VARIABLES_SQUARED / self.cells.pow(2);
        let clauses = if self.has_circuits { affordable.min(SAT_CLAUSES) } else { SAT_CLAUSES };
        // It first probes each placement, which takes a node.
        let patience = Patience::nodes(clauses / divisor + self.placements);
        let solved = self.engines.run(Engine::Sat, query, goal.with_patience(patience), go_on);
        Ok((self.verdict(solved)?.map(|count| (count, Engine::Sat)), work + solved.nodes * WORK_PER_CLAUSE))
    }
}
