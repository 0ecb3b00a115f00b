//! The one driver: choice of engine, limits, budgets, threads and progress.

mod crew;
mod divide;
mod estimate;
mod exact_cover;
mod options;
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
use std::sync::OnceLock;

pub use estimate::{Estimate, Magnitude};
pub use exact_cover::ExactCover;
pub use options::{Engine, Search};
pub use outcome::{Count, End, Outcome};
pub(crate) use pipeline::{Emit, Pipeline};
pub use shard::Shard;
pub(crate) use worker::Worker;

use crate::compile::{Encoding, Problem, Query, Style};
use crate::engine::{lanes, propagator};
use crate::matrix::{Cnf, Walk};
use crate::meter::{Meter, Visitor};
use crate::oracle::Dfs;
use crate::{Board, InputError, Model};
use crew::Cores;
use divide::Divider;

/// Whether the environment asks to keep the kernels off the CPU's optional instructions.
fn is_portable() -> bool {
    std::env::var_os("XSOLVE_PORTABLE").is_some_and(|value| !value.is_empty())
}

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
    pub(crate) model: Model,
    pub(crate) problem: Problem,
    lanes: Option<lanes::Plan>,
    propagator: OnceLock<Box<dyn propagator::Plan>>,
    dfs: OnceLock<Dfs>,
    /// What human reasoning keeps of the model. Its type belongs to a module above this one.
    pub(crate) structure: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Solver {
    /// Compiles a model.
    pub fn new(model: &Model) -> Result<Self, InputError> {
        Self::with_cpu(model, is_portable())
    }

    pub(crate) fn with_cpu(model: &Model, portable: bool) -> Result<Self, InputError> {
        let problem = Problem::new(model)?;
        let lanes = lanes::Plan::new(&problem, portable);
        let (propagator, dfs, structure) = Default::default();
        Ok(Self { model: model.clone(), problem, lanes, propagator, dfs, structure })
    }

    /// The model that was compiled.
    pub fn model(&self) -> &Model {
        &self.model
    }

    fn propagator_plan(&self) -> &dyn propagator::Plan {
        &**self.propagator.get_or_init(|| propagator::plan(&self.problem))
    }

    fn dfs(&self) -> &Dfs {
        self.dfs.get_or_init(|| Dfs::new(&self.model))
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
            let result = item.map(|puzzle| {
                let outcome = quick.next().flatten().map(Outcome::from).unwrap_or_else(|| {
                    // This one may take long, so what is done goes out first.
                    emit(std::mem::take(&mut results));
                    worker.solve(puzzle.as_ref(), search)
                });
                (puzzle, outcome)
            });
            results.push(result);
        }
        emit(results);
    }

    /// Searches the puzzle in parts, which are cut on its matrix and are each a puzzle with more givens.
    fn divided(&self, puzzle: &Board, search: &Search, blank: Meter) -> Outcome {
        let encoding = self.encode(puzzle, Style::Transitions);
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
        let outcome = Divider { search, blank, portable: is_portable(), warm_up: false }.run(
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
        let (mut meter, mut worker) = (search.meter(), Worker::new(self));
        (meter.limit, meter.wanted) = (worker::MANY, 0);
        self.model.assert_fits(puzzle);
        worker.follow(&worker.course(10 * worker::MANY), Query::of(puzzle), &mut meter, &mut |_| {
            ControlFlow::Continue(())
        });
        let seen = meter.count.into();
        if meter.stop.is_none() {
            Estimate::exactly(&seen)
        } else {
            estimate::sample(&self.encode(puzzle, Style::Fillings).matrix, &seen, search)
        }
    }

    /// Names the puzzle and its split. Only shards with the same fingerprint add up to the count.
    pub fn fingerprint(&self, puzzle: &Board, shard: Shard) -> String {
        shard.fingerprint(&self.encode(puzzle, Style::Transitions).matrix)
    }

    /// Writes the puzzle's exact-cover matrix in Knuth's text format. Its covers are the puzzle's solutions.
    pub fn export_dlx(&self, puzzle: &Board, mut out: impl Write) -> io::Result<()> {
        let mut encoding = self.encode(puzzle, Style::Fillings);
        encoding.name_items(&self.model.layout, self.problem.symbols);
        writeln!(out, "| {}", self.model.name())?;
        encoding.matrix.write_dlx(&mut out)
    }

    /// Writes the puzzle as DIMACS clauses with one model per solution. A comment such as `c 7 r1c2 5` says
    /// that variable 7 puts the symbol 5 in that cell.
    pub fn export_cnf(&self, puzzle: &Board, mut out: impl Write) -> io::Result<()> {
        let encoding = self.encode(puzzle, Style::Transitions);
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
        Cnf::new(&encoding.matrix).write_dimacs(&mut out)
    }

    fn encode(&self, puzzle: &Board, style: Style) -> Encoding {
        self.model.assert_fits(puzzle);
        Encoding::new(&self.problem, self.problem.restricted(Query::of(puzzle)), style)
    }
}
