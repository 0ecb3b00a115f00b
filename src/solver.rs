//! The public front of a compiled model. Each method hands its job to a module below.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::board::Board;
use crate::canon::{self, Canon, CanonError, Key};
use crate::error::InputError;
use crate::generate::{self, Generate, GenerateError, Generated};
use crate::logic::{self, Diagnosis, Explanation, Extent, Grade, Prepared, Reasoner, Verdict};
use crate::meter::{Stop, Watch};
use crate::model::Model;
use crate::options::{Search, Shard};
#[cfg(feature = "render")]
use crate::render::{self, Figure, Medium, Study};
use crate::search::{self, Compiled, Estimate, Outcome, Session, Solutions};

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
    prepared: Prepared,
}

impl Solver {
    /// Compiles a model.
    pub fn new(model: &Model) -> Result<Self, InputError> {
        Watch::unlimited(|watch| Self::within(model, watch))
    }

    /// Compiles a model. `None` if the search's time-out or its monitor stops the work first. If the search needs
    /// the matrix, that is [checked](Self::check_matrix) too.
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
        let watch = search.watch();
        let Ok(solver) = Self::within(model, &watch) else { return Ok(None) };
        let solver = solver?;
        if !search.needs_matrix() {
            return Ok(Some(solver));
        }
        let checked = solver.compiled().check_matrix(&watch).ok().transpose()?;
        Ok(checked.map(|()| solver))
    }

    /// Checks that the model's exact-cover matrix is within the limits. The engines `dlx` and `sat`, shards, estimates,
    /// exports and the verifying of new puzzles need the matrix, and nothing else does.
    ///
    /// ```
    /// use xsolve::{Model, Search, Solver};
    /// let rule = "{cells: r1c1-r1c9, start: {t: 0}, step: {t: 10 * t + x}, holds: t > 500000000}";
    /// let solver = Solver::new(&Model::from_yaml("long.yaml", &format!("{{extends: sudoku, rules: [{rule}]}}"))?)?;
    /// assert!(solver.solve(solver.model().givens(), &Search::new().limit(1)).solution.is_some());
    /// assert!(solver.check_matrix().is_err());
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn check_matrix(&self) -> Result<(), InputError> {
        Watch::unlimited(|watch| self.compiled().check_matrix(watch))
    }

    fn within(model: &Model, watch: &Watch) -> Result<Result<Self, InputError>, Stop> {
        let prepared = Prepared::new(model.clone(), watch)?;
        Ok(prepared.map(|prepared| Self { prepared }))
    }

    fn compiled(&self) -> &Compiled {
        &self.prepared.compiled
    }

    /// The model that was compiled.
    pub fn model(&self) -> &Model {
        &self.compiled().model
    }

    /// Counts a puzzle's solutions, and keeps one.
    pub fn solve(&self, puzzle: &Board, search: &Search) -> Outcome {
        search::puzzle::solve(self.compiled(), puzzle, search)
    }

    /// Buffers to solve many puzzles with, one by one. A [stream](Self::solve_stream) is faster still.
    pub fn session(&self) -> Session<'_> {
        Session::new(self.compiled())
    }

    /// The puzzle's solutions, in the order of [`for_each_solution`](Self::for_each_solution). They are sought on another
    /// thread, a little ahead of the caller, and the search's time-out counts from now.
    ///
    /// # Panics
    /// If the system refuses a thread.
    pub fn solutions(&self, puzzle: &Board, search: &Search) -> Solutions {
        self.model().assert_fits(puzzle);
        let (compiled, puzzle) = (Arc::clone(&self.prepared.compiled), puzzle.clone());
        Solutions::start(search, move |search, send| {
            search::puzzle::for_each_solution(&compiled, &puzzle, search, |solution| send(solution.clone()))
                .end
        })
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
        visit: impl FnMut(&Board) -> ControlFlow<()>,
    ) -> Outcome {
        search::puzzle::for_each_solution(self.compiled(), puzzle, search, visit)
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
        search::solve_stream(self.compiled(), puzzles, search, sink);
    }

    /// Estimates a puzzle's count by sampling, for the search's time-out or else a few seconds' work.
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
        search::puzzle::estimate(self.compiled(), puzzle, search)
    }

    /// Names the puzzle and its split. Only shards with the same fingerprint add up to the count. It is empty if the
    /// model's matrix is [too large](Self::check_matrix), so that there is no split.
    pub fn fingerprint(&self, puzzle: &Board, shard: Shard) -> String {
        self.fingerprint_within(puzzle, shard, &Search::new()).unwrap_or_default()
    }

    /// The [fingerprint](Self::fingerprint), unless the search's time-out or its monitor stops the work, or the
    /// matrix is too large.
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
        search::export::fingerprint(self.compiled(), puzzle, shard, &search.watch()).ok()
    }

    /// Writes the puzzle's exact-cover matrix in Knuth's text format. Its covers are the puzzle's solutions.
    pub fn export_dlx(&self, puzzle: &Board, mut out: impl Write) -> io::Result<()> {
        search::export::dlx(self.compiled(), puzzle, &mut out)
    }

    /// Writes the puzzle as DIMACS clauses with one model per solution. A comment such as `c 7 r1c2 5` says
    /// that variable 7 puts the symbol 5 in that cell.
    pub fn export_cnf(&self, puzzle: &Board, mut out: impl Write) -> io::Result<()> {
        search::export::cnf(self.compiled(), puzzle, &mut out)
    }

    /// Whether a puzzle has no solution, one, or several.
    ///
    /// ```
    /// use xsolve::{Model, Search, Solver, Verdict};
    /// let model = Model::bundled("killer")?;
    /// assert_eq!(Solver::new(&model)?.verdict(model.givens(), &Search::new()), Verdict::Unique);
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn verdict(&self, puzzle: &Board, search: &Search) -> Verdict {
        Verdict::of(&self.solve(puzzle, &search.for_uniqueness()))
    }

    /// Rates a puzzle by the hardest step that it needs. One that is not unique gives its verdict instead.
    ///
    /// ```
    /// use xsolve::{Level, Model, Search, Solver, Verdict};
    /// let model = Model::bundled("sudoku4")?;
    /// let solver = Solver::new(&model)?;
    /// let grade = solver.grade(&model.parse_board("12.. 3... .1.. ...1")?, &Search::new());
    /// assert_eq!(grade.unwrap_err(), Verdict::Multiple);
    /// let grade = solver.grade(&model.parse_board("123. 3.1. .1.3 4..1")?, &Search::new());
    /// assert_eq!(grade.unwrap().level, Level::Beginner);
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn grade(&self, puzzle: &Board, search: &Search) -> Result<Grade, Verdict> {
        Reasoner::new(&self.prepared).grade(puzzle, search)
    }

    /// Grades a stream of puzzles on all threads, as [`solve_stream`](Self::solve_stream) solves one.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use xsolve::{Model, Search, Solver};
    /// let model = Model::bundled("sudoku4")?;
    /// let puzzles = model.read_boards("puzzles.txt", "123.3.1..1.34..1\n".as_bytes());
    /// Solver::new(&model)?.grade_stream(puzzles, &Search::new(), |results| {
    ///     assert!(results.into_iter().flatten().all(|(_, grade)| grade.is_ok()));
    ///     ControlFlow::Continue(())
    /// });
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn grade_stream<P: AsRef<Board> + Send, E: Send>(
        &self,
        puzzles: impl Iterator<Item = Result<P, E>> + Send,
        search: &Search,
        sink: impl FnMut(Vec<Result<(P, Result<Grade, Verdict>), E>>) -> ControlFlow<()> + Send,
    ) {
        logic::grade_stream(&self.prepared, puzzles, search, sink);
    }

    /// The reasoning that solves a puzzle, or goes as far as reasoning can.
    ///
    /// ```
    /// use xsolve::{Model, Search, Solver};
    /// let model = Model::bundled("sudoku4")?;
    /// let explanation = Solver::new(&model)?.explain(&model.parse_board("123. 3.1. .1.3 4..1")?, &Search::new());
    /// assert_eq!(explanation.steps[0].text, "r1c4 is 4: no other symbol is left for it.");
    /// assert!(model.is_solution(&explanation.reached));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn explain(&self, puzzle: &Board, search: &Search) -> Explanation {
        Reasoner::new(&self.prepared).explain(puzzle, search, Extent::Whole)
    }

    /// The next symbol that can be placed, after the steps that it rests on.
    ///
    /// ```
    /// use xsolve::{Model, Search, Solver};
    /// let model = Model::bundled("killer")?;
    /// let last = Solver::new(&model)?.hint(model.givens(), &Search::new()).steps.pop().unwrap();
    /// assert_eq!((last.technique, model.cell_name(last.place[0].cell).as_str()), ("last cell of a rule", "r9c9"));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn hint(&self, puzzle: &Board, search: &Search) -> Explanation {
        Reasoner::new(&self.prepared).explain(puzzle, search, Extent::OnePlacement)
    }

    /// Says what is wrong with a puzzle, or with the model. The search's time-out covers all of it; without
    /// one, the verdict takes as long as it needs and each further finding at most ten seconds.
    ///
    /// ```
    /// use xsolve::{Model, Search, Solver, Verdict};
    /// let model = Model::bundled("sudoku4")?;
    /// let found = Solver::new(&model)?.diagnose(&model.parse_board("12.. ..3. ..4. .3..")?, &Search::new());
    /// assert_eq!((found.verdict, found.conflict), (Verdict::None, vec![0, 1, 6]));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn diagnose(&self, puzzle: &Board, search: &Search) -> Diagnosis {
        logic::diagnose(&self.prepared, puzzle, search)
    }

    /// A puzzle's figure, with nothing added. All of a solver's figures share the work of drawing their board.
    #[cfg(feature = "render")]
    pub fn figure(&self, puzzle: Board) -> Figure {
        Figure::new(&self.compiled().model, puzzle)
    }

    /// A puzzle's figure, with what its medium shows. It has an answer if that is asked for or the medium is a playable
    /// page, and a level if it has an answer or is for a PDF. The search's time-out covers both; without one, the level
    /// is left out if it takes over two seconds.
    ///
    /// ```
    /// use xsolve::{Book, Medium, Model, Search, Solver};
    /// let (model, search) = (Model::bundled("killer")?, Search::new());
    /// let solver = Solver::new(&model)?;
    /// let study = solver.study(model.givens(), Medium::Html, true, &search);
    /// assert!(study.flaw.is_none() && study.outcome.unwrap().is_unique());
    /// let page = Book::new([solver.add_hints(study.figure, &search)]).write(Medium::Html)?;
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    #[cfg(feature = "render")]
    pub fn study(&self, puzzle: &Board, medium: Medium, with_answer: bool, search: &Search) -> Study {
        render::study(&self.prepared, puzzle, medium, with_answer, search)
    }

    /// Gives a figure of this model the [hints](Figure::hints) that two seconds find, or the search's time-out if that is
    /// shorter. A puzzle with no solution gets none. [`study`](Self::study) has an example.
    #[cfg(feature = "render")]
    pub fn add_hints(&self, figure: Figure, search: &Search) -> Figure {
        render::add_hints(&self.prepared, figure, search)
    }

    /// Finds the model's symmetries, which put puzzles in their canonical form. Of the search, only the time-out and the
    /// monitor count. [`Canon`] has an example.
    pub fn canon(&self, search: &Search) -> Result<Canon, CanonError> {
        Canon::new(self.compiled(), search)
    }

    /// Names a puzzle together with the model's rules, so that puzzles of different models can be compared. The model's
    /// own givens play no part.
    ///
    /// ```
    /// use xsolve::{Model, Search, Solver};
    /// let key = |rule: &str| -> Result<u128, Box<dyn std::error::Error>> {
    ///     let model = Model::from_yaml("one.yaml", &format!("{{extends: sudoku4, rules: [{rule}]}}"))?;
    ///     Ok(Solver::new(&model)?.key(model.givens(), &Search::new())?.digest)
    /// };
    /// assert_eq!(key("thermo: r1c1-r1c3")?, key("thermo: r4c2 r3c2 r2c2")?);
    /// assert_ne!(key("thermo: r1c1-r1c3")?, key("thermo: r1c1 r2c2 r3c3")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn key(&self, puzzle: &Board, search: &Search) -> Result<Key, CanonError> {
        canon::key(self.compiled(), puzzle, search)
    }

    /// Makes puzzles with one solution each. To keep those made before an error, use
    /// [`generate_stream`](Self::generate_stream).
    pub fn generate(&self, settings: &Generate) -> Result<Vec<Generated>, GenerateError> {
        let mut all = Vec::new();
        self.generate_stream(settings, |made| {
            all.extend(made);
            ControlFlow::Continue(())
        })?;
        Ok(all)
    }

    /// Hands `sink` the puzzles in order, some at a time, until there are enough or it breaks.
    pub fn generate_stream(
        &self,
        settings: &Generate,
        sink: impl FnMut(Vec<Generated>) -> ControlFlow<()> + Send,
    ) -> Result<(), GenerateError> {
        generate::run(&self.prepared, settings, sink)
    }
}
