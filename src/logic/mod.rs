//! Human reasoning: steps, grades and diagnoses. Every technique is stated over groups and rules, and none
//! assumes that the solution is unique, so no step removes a candidate that any solution uses.

mod constraint;
mod deduction;
mod doctor;
mod fish;
mod grid;
mod leftovers;
mod nets;
mod patterns;
mod premises;
mod reasoner;
mod results;
mod rules;
mod structure;
mod technique;
#[cfg(test)]
mod tests;
mod trial;
mod web;
mod words;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

pub use doctor::Diagnosis;
pub(crate) use reasoner::Reasoner;
pub use results::{Candidate, Explanation, Grade, Step, Verdict};
pub use technique::Level;

use crate::compile::Query;
use crate::meter::{Monitor, Stop, Watch};
use crate::search::{Emit, Pipeline};
use crate::{Board, Outcome, Search, Solver};
use structure::Structure;
use technique::Technique;
use words::Words;

/// The steps hold whatever the count is, so they get this long even if counting took all the time.
const TIME_AFTER_COUNTING: Duration = Duration::from_millis(100);

impl Solver {
    fn structure(&self, watch: &Watch) -> Result<&Structure, Stop> {
        let kept = self.structure.get(watch, &self.model, |model| Box::new(Structure::new(model)))?;
        Ok(kept.downcast_ref().expect("nothing else is kept there"))
    }

    fn count_to_two(&self, puzzle: &Board, search: &Search) -> Outcome {
        self.solve(puzzle, &search.for_uniqueness())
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
        Verdict::of(&self.count_to_two(puzzle, search))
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
        self.grade_with(&mut None, puzzle, search)
    }

    fn grade_with<'s>(
        &'s self,
        kept: &mut Option<Reasoner<'s>>,
        puzzle: &Board,
        search: &'s Search,
    ) -> Result<Grade, Verdict> {
        self.model.assert_fits(puzzle);
        let reasoner =
            Reasoner::started(kept, self, Query::of(puzzle), search.meter()).map_err(|_| Verdict::Unknown)?;
        let mut hardest = (0, None);
        loop {
            let mut step = reasoner.pattern(Level::Extreme);
            // Reasoning that ends proves uniqueness, so only a hard puzzle is counted.
            if step.is_none() && reasoner.is_open() && reasoner.solution.is_empty() {
                let outcome = self.count_to_two(puzzle, &search.clone().until(reasoner.meter.deadline));
                let verdict = Verdict::of(&outcome);
                reasoner.solution =
                    outcome.solution.filter(|_| verdict == Verdict::Unique).ok_or(verdict)?.cells;
            }
            step = step.or_else(|| reasoner.trial(Level::Extreme, hardest.0));
            let Some(step) = step else { break };
            if step.score > hardest.0 {
                hardest = (step.score, Some(step.technique));
            }
            if step.technique == Technique::Search {
                return Ok(Grade::new(hardest));
            }
            reasoner.apply(&step);
        }
        match reasoner.grid.dead {
            Some(_) => Err(Verdict::None),
            None if reasoner.is_solved() => Ok(Grade::new(hardest)),
            None => Err(Verdict::Unknown),
        }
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
        let (threads, monitor) = (search.thread_count(), search.monitor.clone().unwrap_or_default().child());
        let search = &search.clone().monitor(&monitor).threads(1);
        let new_worker = || {
            let mut reasoner = None;
            move |chunk: Vec<Result<P, E>>, emit: Emit<_>| {
                let mut graded = |puzzle: P| {
                    let grade = self.grade_with(&mut reasoner, puzzle.as_ref(), search);
                    (puzzle, grade)
                };
                emit(chunk.into_iter().map(|item| item.map(&mut graded)).collect());
            }
        };
        Pipeline { threads, largest_chunk: 64, window: 16, monitor: &monitor }.run(puzzles, new_worker, sink);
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
        self.reason(puzzle, search, false)
    }

    /// The next symbol that can be placed, after the steps that it rests on.
    ///
    /// ```
    /// use xsolve::{Model, Search, Solver};
    /// let model = Model::bundled("killer")?;
    /// let last = Solver::new(&model)?.hint(model.givens(), &Search::new()).steps.pop().unwrap();
    /// assert_eq!((last.technique, model.cell_name(last.place[0].cell).as_str()), ("naked single", "r9c9"));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn hint(&self, puzzle: &Board, search: &Search) -> Explanation {
        self.reason(puzzle, search, true)
    }

    fn reason(&self, puzzle: &Board, search: &Search, one_placement: bool) -> Explanation {
        let mut meter = search.meter();
        let outcome = self.count_to_two(puzzle, search);
        let mut verdict = Verdict::of(&outcome);
        if verdict == Verdict::Unknown {
            meter.deadline = meter.deadline.map(|_| Instant::now() + TIME_AFTER_COUNTING);
        }
        let mut kept = None;
        let Ok(reasoner) = Reasoner::started(&mut kept, self, Query::of(puzzle), meter) else {
            return Explanation::unstarted(puzzle, search);
        };
        let structure = reasoner.grid.structure;
        let words = Words { model: &self.model, structure };
        reasoner.solution.extend(
            outcome.solution.filter(|_| verdict == Verdict::Unique).into_iter().flat_map(|board| board.cells),
        );
        let mut steps = Vec::new();
        while !(one_placement && steps.last().is_some_and(|step: &deduction::Deduction| step.place.is_some()))
            && let Some(mut step) =
                reasoner.pattern(Level::Extreme).or_else(|| reasoner.trial(Level::Extreme, 0))
        {
            step.remove.sort_unstable();
            step.remove.dedup();
            reasoner.apply(&step);
            steps.push(step);
        }
        let hinted = one_placement && steps.last().is_some_and(|step| step.place.is_some());
        if hinted {
            premises::keep_needed(structure, &mut steps);
        }
        let steps = steps.iter().map(|step| Step::new(step, words.step(step))).collect();
        let stops = format!("Reasoning stops with {} cells open", reasoner.grid.open);
        let ending = match (verdict, reasoner.grid.dead) {
            _ if reasoner.meter.stop.is_some() || verdict == Verdict::Unknown => {
                verdict = Verdict::Unknown;
                unfinished(reasoner.grid.open, search)
            }
            (Verdict::None, dead) => match self
                .model
                .clash(puzzle)
                .map(|clash| clash.to_string())
                .or(dead.map(|dead| words.dead_end(dead)))
            {
                Some(cause) => format!("The puzzle has no solution: {cause}."),
                None => "The puzzle has no solution, as a full search shows.".to_owned(),
            },
            (Verdict::Multiple, _) if hinted => {
                "The puzzle has several solutions, and they all agree on this.".to_owned()
            }
            (Verdict::Multiple, _) if reasoner.is_tired() => {
                format!("{stops}: the puzzle has several solutions, and is too large to go on.")
            }
            (Verdict::Multiple, _) => format!("{stops}: the puzzle has several solutions."),
            _ if reasoner.grid.open == 0 => "That solves the puzzle.".to_owned(),
            _ => format!("{} cells are still open.", reasoner.grid.open),
        };
        Explanation { steps, reached: Board::new(std::mem::take(&mut reasoner.grid.placed)), verdict, ending }
    }
}

/// The ending of an explanation that was cut short.
fn unfinished(open: usize, search: &Search) -> String {
    let is_cancelled = search.monitor.as_ref().is_some_and(Monitor::is_cancelled);
    let cause = if is_cancelled { "the work was interrupted" } else { "the time ran out" };
    format!("Reasoning stops with {open} cells open: {cause}.")
}

impl Explanation {
    fn unstarted(puzzle: &Board, search: &Search) -> Self {
        let ending = unfinished(puzzle.cells.len() - puzzle.clues(), search);
        Self {
            steps: Vec::new(),
            reached: Board::new(puzzle.cells.clone()),
            verdict: Verdict::Unknown,
            ending,
        }
    }
}
