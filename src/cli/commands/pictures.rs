//! `render`, and the pictures that `solve` and `generate` write.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use xsolve::{Board, Figure, Level, Medium, Model, Outcome, Search, Solver, Verdict};

use super::batch;
use crate::cli::args::{BatchArgs, Format, RenderArgs, SolveArgs};
use crate::cli::input::sources::Puzzle;
use crate::cli::input::subject;
use crate::cli::output::album::{Album, MOST_FIGURES};
use crate::cli::output::report::{self, Report, Show, note};
use crate::cli::output::tutor::{self, Tutor};
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::time_limit::{Deadline, TimeLimit};

/// What is known of a puzzle.
struct Finding {
    answer: Option<Board>,
    level: Option<Level>,
    /// Words for its caption.
    remark: String,
}

/// Draws a figure for each finding on each puzzle. With `solved`, the answer goes into the puzzle's board.
fn over_puzzles(
    args: &BatchArgs,
    mut album: Album,
    search: Search,
    solved: bool,
    mut study: impl FnMut(&Solver, &Puzzle, &Search, Deadline, &mut Report) -> Vec<Finding>,
) -> Result<Status, Failure> {
    let mut time = TimeLimit::new(args.run.timeout);
    let (solvers, sources) =
        time.prepare(|| subject::solvers(&args.model, &args.input, args.run.needs_matrix()))?;
    batch::run(args, Show::Picture, search, time, |batch| {
        let (drawn, mut tutor) = (RefCell::new(Vec::new()), Tutor::new(album.has_hints()));
        let unsolved = |model: Option<&Model>, report: &mut Report| {
            report.separate();
            let Some(model) = model else { return };
            let figure = Figure::new(&Arc::new(model.clone()), model.givens().clone());
            drawn.borrow_mut().push((figure, report.puzzles));
        };
        batch.each_model(solvers, unsolved, |solver, batch| {
            let mut drawn = drawn.borrow_mut();
            let model = Arc::new(solver.model().clone());
            batch.one_by_one(sources.puzzles(&model), |puzzle, search, deadline, report| {
                report.separate();
                if drawn.len() as u64 > MOST_FIGURES {
                    return;
                }
                for Finding { answer, level, remark } in study(solver, puzzle, search, deadline, report) {
                    let figure =
                        answer.into_iter().fold(Figure::new(&model, puzzle.board.clone()), Figure::answer);
                    let figure = level.into_iter().fold(figure, Figure::level).caption(&remark);
                    let hints =
                        tutor.takes_next().then(|| tutor::hints(solver, &puzzle.board, search, deadline));
                    let figure = figure.hints(hints.unwrap_or_default());
                    drawn.push((if solved { figure.solved() } else { figure }, report.puzzles));
                }
            });
        });
        for (figure, number) in drawn.into_inner() {
            album.figures.push(if batch.report.puzzles > 1 { figure.number(number) } else { figure });
        }
        if batch.is_cancelled() {
            return Ok(());
        } else if album.figures.is_empty() && batch.report.status == Status::GaveUp {
            return Err(Failure::GaveUp("the time ran out before there was a puzzle to draw".to_owned()));
        }
        batch.report.out.buffer = album.write()?;
        Ok(())
    })
}

pub fn render(args: &RenderArgs) -> Result<Status, Failure> {
    const GRADING_TIME: Duration = Duration::from_secs(2);
    let (output, run) = (&args.batch.output, &args.batch.run);
    let album = Album::open(&args.book, output.output.as_deref(), output.format == Format::Text)?
        .ok_or_else(Album::no_picture)?;
    let (medium, needs_answer) = (album.medium, album.medium == Medium::Html || args.book.wants_answers());
    over_puzzles(
        &args.batch,
        album,
        run.search(Some(2)),
        false,
        |solver, puzzle, search, deadline, report| {
            // The answer matters more than the caption, so it has first call on the time.
            let outcome = needs_answer.then(|| solver.solve(&puzzle.board, search));
            // A plain picture needs no search, however hard its puzzle is.
            let is_graded = needs_answer || medium == Medium::Pdf;
            let grade = is_graded.then(|| {
                solver.grade(&puzzle.board, &search.clone().timeout(deadline.left().unwrap_or(GRADING_TIME)))
            });
            let remark = match grade {
                Some(Err(Verdict::None)) => "no solution",
                Some(Err(Verdict::Multiple)) => "several solutions",
                _ => "",
            };
            if !remark.is_empty() {
                note(Some(puzzle), format_args!("the puzzle has {remark}"));
            }
            outcome.iter().for_each(|outcome| report.judge(Some((solver.model(), puzzle)), outcome));
            vec![Finding {
                answer: outcome.and_then(|outcome| answer(outcome, medium)),
                level: grade.and_then(Result::ok).map(|grade| grade.level),
                remark: remark.to_owned(),
            }]
        },
    )
}

/// The player would call a right entry wrong if it held one solution of several.
fn answer(outcome: Outcome, medium: Medium) -> Option<Board> {
    (outcome.is_unique() || medium != Medium::Html).then_some(outcome.solution)?
}

pub fn solve(args: &SolveArgs, album: Album, search: Search) -> Result<Status, Failure> {
    let medium = album.medium;
    over_puzzles(&args.batch, album, search, true, |solver, puzzle, search, _, report| {
        let mut all = Vec::new();
        let outcome = if args.all && medium != Medium::Html {
            solver.for_each_solution(&puzzle.board, search, |solution| {
                let remark = format!("solution {}", all.len() + 1);
                all.push(Finding { answer: Some(solution.clone()), level: None, remark });
                if all.len() as u64 > MOST_FIGURES {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })
        } else {
            solver.solve(&puzzle.board, search)
        };
        if all.len() as u64 <= MOST_FIGURES {
            report.judge(Some((solver.model(), puzzle)), &outcome);
        }
        if outcome.count == 0 && outcome.is_exact() {
            report.status = report.status.max(Status::NoSolution);
        }
        if all.is_empty() {
            let remark = report::solutions(&outcome);
            all.push(Finding { answer: answer(outcome, medium), level: None, remark });
        }
        all
    })
}
