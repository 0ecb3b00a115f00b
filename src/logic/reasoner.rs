//! Grades and explains puzzles, from the deducer's steps and, where those do not settle it, a count.

use std::ops::ControlFlow;
use std::time::Duration;

use super::deducer::{Aim, Deducer};
use super::prepared::Prepared;
use super::results::{Explanation, Grade, Step, Verdict};
use super::state::deduction::Deduction;
use super::state::technique::{Level, Technique};
use super::telling::{Names, Telling, account};
use crate::board::{Board, Cell};
use crate::meter::{Alarm, Stop, Watch};
use crate::options::Search;
use crate::platform::clock;
use crate::problem::Query;
use crate::schedule::map_each;
use crate::search::{self, End};

/// The steps hold whatever the count is, so they get this long even if counting took all the time.
const TIME_AFTER_COUNTING: Duration = Duration::from_millis(100);

/// How far an explanation goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Whole,
    /// To the first symbol placed, with only the steps that it rests on.
    OnePlacement,
}

/// One thread's reasoning on a model. It keeps its buffers from one puzzle to the next.
pub struct Reasoner<'p> {
    prepared: &'p Prepared,
    deducer: Option<Deducer<'p>>,
}

impl<'p> Reasoner<'p> {
    pub fn new(prepared: &'p Prepared) -> Self {
        Self { prepared, deducer: None }
    }

    /// An error means that the alarm rang before the model's structure was ready.
    fn start(&mut self, query: Query, alarm: &Alarm) -> Result<&mut Deducer<'p>, Stop> {
        let prepared = self.prepared;
        let deducer = match &mut self.deducer {
            Some(deducer) => deducer,
            none => {
                let structure = prepared.structure(&Watch::new(alarm.clone()))?;
                none.insert(Deducer::new(structure))
            }
        };
        deducer.start(query, alarm.clone());
        Ok(deducer)
    }

    /// The level that a puzzle needs, as [`Deducer::level`] gives it, and the work that this took. With `until`, it is
    /// enough to fill those cells.
    pub fn level(
        &mut self,
        givens: &[u8],
        ceiling: Level,
        until: Option<&[Cell]>,
        alarm: &Alarm,
    ) -> Result<(Option<Level>, u64), Stop> {
        let deducer = self.start(Query::new(givens), alarm)?;
        let level = deducer.level(ceiling, until.map_or(Aim::Grade, Aim::Cells));
        deducer.meter.stop().map_or(Ok((level, deducer.work())), Err)
    }

    pub fn grade(&mut self, puzzle: &Board, search: &Search) -> Result<Grade, Verdict> {
        let compiled = &self.prepared.compiled;
        compiled.model.assert_fits(puzzle);
        let alarm = search.alarm();
        let deducer = self.start(Query::of(puzzle), &alarm).map_err(|_| Verdict::Unknown)?;
        let (mut score, mut hardest) = (0, None);
        loop {
            let pattern = deducer.pattern(Level::Extreme);
            // Reasoning that ends proves uniqueness, so only a hard puzzle is counted.
            if pattern.is_none() && deducer.is_open() && deducer.solution.is_empty() {
                let outcome =
                    search::puzzle::solve(compiled, puzzle, &search.for_uniqueness().until(alarm.deadline));
                let verdict = Verdict::of(&outcome);
                let solution = outcome.solution.filter(|_| verdict == Verdict::Unique);
                deducer.solution = solution.ok_or(verdict)?.cells;
            }
            let Some(step) = pattern.or_else(|| deducer.trial(Level::Extreme, score)) else { break };
            if step.score > score {
                (score, hardest) = (step.score, Some(step.technique));
            }
            if step.technique == Technique::Search {
                return Ok(Grade::new(score, hardest));
            }
            deducer.grid.apply(&step);
        }
        match deducer.grid.dead {
            Some(_) => Err(Verdict::None),
            None if deducer.is_solved() => Ok(Grade::new(score, hardest)),
            None => Err(Verdict::Unknown),
        }
    }

    pub fn explain(&mut self, puzzle: &Board, search: &Search, extent: Extent) -> Explanation {
        let compiled = &self.prepared.compiled;
        let mut alarm = search.alarm();
        let outcome = search::puzzle::solve(compiled, puzzle, &search.for_uniqueness());
        let verdict = Verdict::of(&outcome);
        if verdict == Verdict::Unknown && alarm.deadline.is_some() {
            alarm.deadline = clock::after(TIME_AFTER_COUNTING);
        }
        let deducer = match self.start(Query::of(puzzle), &alarm) {
            Ok(deducer) => deducer,
            Err(stop) => return cut_short(Vec::new(), Board::new(puzzle.cells.clone()), Some(stop).into()),
        };
        if let (Verdict::Unique, Some(solution)) = (verdict, outcome.solution) {
            deducer.solution = solution.cells;
        }

        deducer.is_told = true;
        let (deductions, is_hint) = deduce(deducer, extent);
        let names = Names { model: &compiled.model, structure: deducer.grid.structure };
        let telling = if is_hint || deducer.is_solved() { Telling::Placements } else { Telling::Candidates };
        let steps = account(names, Query::of(puzzle), deductions, telling);
        let reached = Board::new(deducer.grid.placed.clone());
        if let Some(stop) = deducer.meter.stop() {
            return cut_short(steps, reached, Some(stop).into());
        }
        let open = deducer.grid.open;
        let stops = format!("Reasoning stops with {open} cells open");
        let ending = match verdict {
            Verdict::Unknown => return cut_short(steps, reached, outcome.end),
            Verdict::None => {
                let clash = compiled.model.clash(puzzle).map(|clash| clash.to_string());
                match clash.or(deducer.grid.dead.map(|dead| names.dead_end(dead))) {
                    Some(cause) => format!("The puzzle has no solution: {cause}."),
                    None => "The puzzle has no solution, as a full search shows.".to_owned(),
                }
            }
            Verdict::Multiple if is_hint => {
                "The puzzle has several solutions, and they all agree on this.".to_owned()
            }
            Verdict::Multiple if deducer.is_over_budget() => {
                format!("{stops}: the puzzle has several solutions, and is too large to go on.")
            }
            Verdict::Multiple => format!("{stops}: the puzzle has several solutions."),
            Verdict::Unique if open == 0 => "That solves the puzzle.".to_owned(),
            Verdict::Unique => format!("{open} cells are still open."),
        };
        Explanation { steps, reached, verdict, ending }
    }
}

/// The steps, and whether they end at the one placement that was asked for.
fn deduce(deducer: &mut Deducer, extent: Extent) -> (Vec<Deduction>, bool) {
    let mut steps = Vec::new();
    while let Some(mut step) = deducer.pattern(Level::Extreme).or_else(|| deducer.trial(Level::Extreme, 0)) {
        step.remove.sort_unstable();
        step.remove.dedup();
        deducer.grid.apply(&step);
        let is_last = extent == Extent::OnePlacement && step.place.is_some();
        steps.push(step);
        if is_last {
            return (steps, true);
        }
    }
    (steps, false)
}

fn cut_short(steps: Vec<Step>, reached: Board, end: End) -> Explanation {
    let open = reached.cells.len() - reached.clues();
    let cause = match end {
        End::Cancelled => "the work was interrupted",
        End::OutOfNodes => "the nodes ran out",
        End::TooLarge => "the model's matrix is too large for this engine",
        _ => "the time ran out",
    };
    let ending = format!("Reasoning stops with {open} cells open: {cause}.");
    Explanation { steps, reached, verdict: Verdict::Unknown, ending }
}

type Graded<P, E> = Result<(P, Result<Grade, Verdict>), E>;

pub fn grade_stream<P: AsRef<Board> + Send, E: Send>(
    prepared: &Prepared,
    puzzles: impl Iterator<Item = Result<P, E>> + Send,
    search: &Search,
    sink: impl FnMut(Vec<Graded<P, E>>) -> ControlFlow<()> + Send,
) {
    let new_job = || {
        let mut reasoner = Reasoner::new(prepared);
        move |puzzle: &P, search: &Search| reasoner.grade(puzzle.as_ref(), search)
    };
    map_each(puzzles, search, new_job, sink);
}
