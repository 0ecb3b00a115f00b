//! The one driver: choice of engine, limits, budgets, threads and progress.

mod crew;
mod divide;
mod estimate;
mod exact_cover;
mod outcome;
mod pipeline;
mod shard;
#[cfg(test)]
mod tests;
mod tree;
mod worker;

use std::any::Any;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use estimate::{Estimate, Magnitude};
pub use exact_cover::ExactCover;
pub use outcome::{Count, End, Outcome};
pub(crate) use pipeline::{Emit, Pipeline};
pub(crate) use worker::Worker;

use crate::compile::{Encoding, Problem, Query, Style};
use crate::engine::{lanes, propagator};
use crate::matrix::{Cnf, Walk};
use crate::meter::background::Lazy;
use crate::meter::{Meter, Stop, Visitor, Watch};
use crate::options::{Engine, Search, Shard};
use crate::oracle::Dfs;
use crate::platform::cpu::Cpu;
use crate::{Board, InputError, Model};
use crew::Cores;
use divide::Divider;

/// A small model has no more placements than the 9x9, and compiles in this time. A thread for each of its tables made
/// collections a quarter slower. In unit tests no model is small, so that they reach the background.
const SMALL_PLACEMENTS: usize = if cfg!(test) { 1 } else { 729 };
const SMALL_TIME: Duration = Duration::from_millis(5);

/// A compiled model, ready for any number of puzzles on any number of threads.
///
/// Its methods panic if a board does not fit the model, which can only happen if another model made it.
///
/// ```
/// use xsolve::{Model, Search, Solver};
/// let model = Model::bundled("sudoku4")?;
/// let outcome = Solver::new(&model)?.solve(model.givens(), &Search::new());
/// assert_eq!(outcome.count, 288);
/// # Ok::<(), xsolve::InputError>(())
/// ```
pub struct Solver {
    pub(crate) model: Arc<Model>,
    pub(crate) problem: Arc<Problem>,
    lanes: Option<lanes::Plan>,
    propagator: Lazy<Box<dyn propagator::Plan>>,
    dfs: Lazy<Dfs>,
    /// What human reasoning keeps of the model. Its type belongs to a module above this one.
    pub(crate) structure: Lazy<Box<dyn Any + Send + Sync>>,
}

impl Solver {
    /// Compiles a model.
    pub fn new(model: &Model) -> Result<Self, InputError> {
        Self::with_cpu(model, Cpu::detect())
    }

    pub(crate) fn with_cpu(model: &Model, cpu: Cpu) -> Result<Self, InputError> {
        Watch::unlimited(|watch| Self::compile(model.clone(), cpu, watch))
    }

    /// Compiles a model. `None` if the search's time-out or its monitor stops the work first.
    ///
    /// ```
    /// use xsolve::{Model, Monitor, Search, Solver};
    /// let (model, monitor) = (Model::bundled("sudoku4")?, Monitor::new());
    /// let search = Search::new().monitor(&monitor);
    /// assert!(Solver::new_within(&model, &search)?.is_some());
    /// monitor.cancel();
    /// assert!(Solver::new_within(&model, &search)?.is_none());
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn new_within(model: &Model, search: &Search) -> Result<Option<Self>, InputError> {
        Self::within(model.clone(), &search.meter().watch()).ok().transpose()
    }

    /// Compiles a model, unless the watch stops first.
    pub(crate) fn within(model: Model, watch: &Watch) -> Result<Result<Self, InputError>, Stop> {
        watch.look()?;
        Self::compile(model, Cpu::detect(), watch)
    }

    fn compile(model: Model, cpu: Cpu, watch: &Watch) -> Result<Result<Self, InputError>, Stop> {
        let started = Instant::now();
        let problem = match Problem::new(&model, watch)? {
            Ok(problem) => Arc::new(problem),
            Err(error) => return Ok(Err(error)),
        };
        let is_small = problem.cells() * problem.symbols <= SMALL_PLACEMENTS
            && problem.sums.iter().all(|sum| sum.cells.len() <= problem.symbols)
            && started.elapsed() < SMALL_TIME;
        Ok(Ok(Self {
            model: Arc::new(model),
            lanes: lanes::Plan::new(&problem, cpu, is_small),
            problem,
            propagator: Lazy::new(is_small),
            dfs: Lazy::new(is_small),
            structure: Lazy::new(is_small),
        }))
    }

    /// The model that was compiled.
    pub fn model(&self) -> &Model {
        &self.model
    }

    fn propagator_plan(&self, watch: &Watch) -> Result<&dyn propagator::Plan, Stop> {
        self.propagator.get(watch, &self.problem, propagator::plan).map(Box::as_ref)
    }

    fn dfs(&self, watch: &Watch) -> Result<&Dfs, Stop> {
        self.dfs.get(watch, &self.model, Dfs::new)
    }

    /// Counts a puzzle's solutions, and keeps one.
    pub fn solve(&self, puzzle: &Board, search: &Search) -> Outcome {
        let cores = Cores::new(search.thread_count());
        cores.occupy(|| self.worker(search, &cores).solve(puzzle, search))
    }

    fn worker<'s>(&'s self, search: &Search, cores: &'s Cores) -> Worker<'s> {
        let mut worker = Worker::new(self);
        worker.cores = (search.thread_count() > 1).then_some(cores);
        worker
    }

    /// Shows `visit` each solution, once, until it breaks.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use xsolve::{Model, Search, Solver};
    /// let model = Model::bundled("hexagram")?;
    /// let mut lines = Vec::new();
    /// Solver::new(&model)?.for_each_solution(model.givens(), &Search::new(), |solution| {
    ///     lines.push(model.line(solution));
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(lines.len(), 48);
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn for_each_solution(
        &self,
        puzzle: &Board,
        search: &Search,
        mut visit: impl FnMut(&Board) -> ControlFlow<()>,
    ) -> Outcome {
        let mut meter = search.meter();
        meter.wanted = u64::MAX;
        let (limit, mut shown) = (meter.limit, 0);
        // A kernel that takes over may meet other solutions first, so the limit is kept here too.
        let outcome = Worker::new(self).visit(puzzle, search.engine, meter, &mut |cells| {
            shown += 1;
            visit(&Board::new(cells.to_vec()))?;
            if shown < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        Outcome { count: shown.into(), ..outcome }
    }

    /// Solves a stream of puzzles on all threads, in bounded memory.
    ///
    /// `sink` gets the results in input order, some at a time, until it breaks or the search is
    /// cancelled. `Err` items pass through in their place. Puzzles are batched only as far as the
    /// iterator's `size_hint` says that they are ready, so collect a slow or filtered source first.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use xsolve::{Model, Search, Solver};
    /// let model = Model::bundled("hexagram")?;
    /// let puzzles = model.read_boards("puzzles.txt", "1.....2.....\n1...........\n".as_bytes());
    /// let mut counts = Vec::new();
    /// Solver::new(&model)?.solve_stream(puzzles, &Search::new(), |results| {
    ///     counts.extend(results.into_iter().flatten().map(|(_, outcome)| outcome.count));
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(counts, [4, 12]);
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn solve_stream<P: AsRef<Board> + Send, E: Send>(
        &self,
        puzzles: impl Iterator<Item = Result<P, E>> + Send,
        search: &Search,
        sink: impl FnMut(Vec<Result<(P, Outcome), E>>) -> ControlFlow<()> + Send,
    ) {
        let monitor = search.monitor.clone().unwrap_or_default().child();
        let search = &search.clone().monitor(&monitor);
        let largest_chunk = (80_000 / self.problem.cells()).clamp(1, 1024);
        let cores = &Cores::new(search.thread_count());
        let new_worker = || {
            let mut worker = self.worker(search, cores);
            move |chunk: Vec<Result<P, E>>, emit: Emit<Result<(P, Outcome), E>>| {
                cores.occupy(|| self.solve_chunk(&mut worker, chunk, search, emit))
            }
        };
        Pipeline { threads: search.thread_count(), largest_chunk, window: 4, monitor: &monitor }
            .run(puzzles, new_worker, sink);
    }

    fn solve_chunk<P: AsRef<Board>, E>(
        &self,
        worker: &mut Worker,
        chunk: Vec<Result<P, E>>,
        search: &Search,
        emit: Emit<Result<(P, Outcome), E>>,
    ) {
        let boards = chunk.iter().flatten().map(P::as_ref).inspect(|board| self.model.assert_fits(board));
        let queries: Vec<Query> = boards.map(Query::of).collect();
        let batched = search.engine == Engine::Auto && search.shard.is_none() && queries.len() > 1;
        let mut quick =
            if batched { worker.quick_batch(&queries, search.meter()) } else { Vec::new() }.into_iter();
        let mut results = Vec::with_capacity(chunk.len());
        for item in chunk {
            let puzzle = match item {
                Ok(puzzle) => puzzle,
                Err(error) => {
                    results.push(Err(error));
                    continue;
                }
            };
            if let Some(tally) = quick.next().flatten() {
                results.push(Ok((puzzle, Outcome::from(tally))));
                continue;
            }
            // This one may take long, so what is done goes out first.
            emit(std::mem::take(&mut results));
            let outcome = worker.solve(puzzle.as_ref(), search);
            results.push(Ok((puzzle, outcome)));
        }
        emit(results);
    }

    /// Searches the puzzle in parts, which are cut on its matrix and are each a puzzle with more givens.
    fn divided(&self, puzzle: &Board, search: &Search, mut blank: Meter) -> Outcome {
        let Some(encoding) = blank.watched(|watch| self.encode(puzzle, Style::Transitions, watch)) else {
            return Outcome::of(&blank);
        };
        let leaf = |walk: &Walk, meter: &mut Meter, visit: Visitor<u32>| {
            let mut part = encoding.decode(&walk.taken);
            puzzle.filled().for_each(|(cell, symbol)| part[cell.index()] = symbol);
            if self.model.clash(&Board::new(part.clone())).is_none() {
                let (mut worker, query) = (Worker::new(self), Query { givens: &part, ..Query::of(puzzle) });
                // The divider only passes a solution on, so the symbols can stand in for a cover.
                let visit: Visitor<u8> =
                    &mut |cells| visit(&cells.iter().map(|&symbol| symbol.into()).collect::<Vec<_>>());
                worker.run(search.engine, query, meter, visit);
            }
        };
        let outcome = Divider { search, blank, cpu: Cpu::detect(), warm_up: false }.run(
            &encoding.matrix,
            encoding.board_items,
            &leaf,
        );
        outcome.map(|symbols| Board::new(symbols.into_iter().map(|symbol| symbol as u8).collect()))
    }

    /// Estimates a puzzle's count by sampling, for the search's time-out or else four seconds.
    ///
    /// ```
    /// use xsolve::{Model, Search, Solver};
    /// let model = Model::bundled("sudoku6")?;
    /// let search = Search::new().timeout(std::time::Duration::from_millis(500));
    /// let estimate = Solver::new(&model)?.estimate(model.givens(), &search).estimate;
    /// assert!((2e7..4e7).contains(&estimate.to_f64()));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn estimate(&self, puzzle: &Board, search: &Search) -> Estimate {
        self.model.assert_fits(puzzle);
        let try_to_count = |meter: &mut Meter| {
            (meter.limit, meter.wanted) = (worker::MANY, 0);
            let mut worker = Worker::new(self);
            let course = worker.course(10 * worker::MANY);
            worker.follow(&course, Query::of(puzzle), meter, &mut |_| ControlFlow::Continue(()));
        };
        estimate::estimate(search, try_to_count, |watch| {
            Ok(self.encode(puzzle, Style::Fillings, watch)?.matrix)
        })
    }

    /// Names the puzzle and its split. Only shards with the same fingerprint add up to the count.
    pub fn fingerprint(&self, puzzle: &Board, shard: Shard) -> String {
        self.fingerprint_within(puzzle, shard, &Search::new()).expect("nothing stops that search")
    }

    /// The [fingerprint](Self::fingerprint), unless the search's time-out or its monitor stops the work.
    ///
    /// ```
    /// use xsolve::{Model, Search, Solver};
    /// let (model, shard) = (Model::bundled("sudoku4")?, "1/2".parse()?);
    /// let solver = Solver::new(&model)?;
    /// let fingerprint = solver.fingerprint_within(model.givens(), shard, &Search::new());
    /// assert_eq!(fingerprint, Some(solver.fingerprint(model.givens(), shard)));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn fingerprint_within(&self, puzzle: &Board, shard: Shard, search: &Search) -> Option<String> {
        search.meter().watched(|watch| {
            shard::fingerprint(&self.encode(puzzle, Style::Transitions, watch)?.matrix, shard, watch)
        })
    }

    /// Writes the puzzle's exact-cover matrix in Knuth's text format. Its covers are the puzzle's solutions.
    pub fn export_dlx(&self, puzzle: &Board, mut out: impl Write) -> io::Result<()> {
        let mut encoding = Watch::unlimited(|watch| self.encode(puzzle, Style::Fillings, watch));
        encoding.name_items(&self.model.layout, self.problem.symbols);
        writeln!(out, "| {}", self.model.name())?;
        encoding.matrix.write_dlx(&mut out)
    }

    /// Writes the puzzle as DIMACS clauses with one model per solution. A comment such as `c 7 r1c2 5` says
    /// that variable 7 puts the symbol 5 in that cell.
    pub fn export_cnf(&self, puzzle: &Board, mut out: impl Write) -> io::Result<()> {
        let encoding = Watch::unlimited(|watch| self.encode(puzzle, Style::Transitions, watch));
        // Model counters obey comments such as `c ind 1 2 0`, so none starts with a user's words.
        writeln!(out, "c model \"{}\"\nc variable, cell, symbol:", self.model.name())?;
        for &(option, cell, symbol) in &encoding.placements {
            writeln!(
                out,
                "c {} {} {}",
                option + 1,
                self.model.layout.point(cell),
                self.model.symbols.name(symbol)
            )?;
        }
        Watch::unlimited(|watch| Cnf::new(&encoding.matrix, watch)).write_dimacs(&mut out)
    }

    fn encode(&self, puzzle: &Board, style: Style, watch: &Watch) -> Result<Encoding, Stop> {
        self.model.assert_fits(puzzle);
        Encoding::new(&self.problem, self.problem.restricted(Query::of(puzzle)), style, watch)
    }
}
