//! Works out what a picture shows of a puzzle besides its givens: its answer, its level and its hints.

use std::time::Duration;

use super::contents::Figure;
use super::medium::Medium;
use crate::board::Board;
use crate::logic::{Extent, Prepared, Reasoner, Verdict};
use crate::options::Search;
use crate::platform::clock;
use crate::search::{self, Outcome};

/// Without a time-out, a caption's level gets this long. Nearly all puzzles need far less, and a book may have thousands.
const GRADING_TIME: Duration = Duration::from_secs(2);

/// A puzzle's hints get at most this long. The steps that were found by then still hold.
const HINTING_TIME: Duration = Duration::from_secs(2);

/// A puzzle that is ready to be drawn, from [`Solver::study`](crate::Solver::study), which has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Study {
    /// The puzzle, with what was found.
    pub figure: Figure,
    /// The count to 2 that gave its answer, if one was needed.
    pub outcome: Option<Outcome>,
    /// [`Verdict::None`] or [`Verdict::Multiple`], if it turned out not to be unique. The caption says so too.
    pub flaw: Option<Verdict>,
}

pub fn study(
    prepared: &Prepared,
    puzzle: &Board,
    medium: Medium,
    with_answer: bool,
    search: &Search,
) -> Study {
    let deadline = search.alarm().deadline;
    let needs_answer = with_answer || medium == Medium::Html;
    let mut figure = Figure::new(&prepared.compiled.model, puzzle.clone());

    // The answer matters more than the caption, so it has first call on the time.
    let outcome =
        needs_answer.then(|| search::puzzle::solve(&prepared.compiled, puzzle, &search.for_uniqueness()));
    if let Some(outcome) = &outcome {
        figure = figure.answer_from(outcome, medium);
    }

    // A plain picture needs no search, however hard its puzzle is.
    let grade = (needs_answer || medium == Medium::Pdf).then(|| {
        let grading = search.clone().timeout(deadline.map_or(GRADING_TIME, clock::until));
        Reasoner::new(prepared).grade(puzzle, &grading)
    });
    let (figure, flaw) = match grade {
        Some(Ok(grade)) => (figure.level(grade.level), None),
        Some(Err(flaw @ Verdict::None)) => (figure.caption("no solution"), Some(flaw)),
        Some(Err(flaw @ Verdict::Multiple)) => (figure.caption("several solutions"), Some(flaw)),
        _ => (figure, None),
    };
    Study { figure, outcome, flaw }
}

pub fn add_hints(prepared: &Prepared, figure: Figure, search: &Search) -> Figure {
    let time = search.timeout.map_or(HINTING_TIME, |timeout| timeout.min(HINTING_TIME));
    let explanation =
        Reasoner::new(prepared).explain(&figure.puzzle, &search.clone().timeout(time), Extent::Whole);
    // They would only lead into a contradiction.
    if explanation.verdict == Verdict::None { figure } else { figure.hints(explanation.steps) }
}
