//! `render`, and the pictures that `solve` and `generate` write.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::Arc;

use xsolve::{Figure, Medium, Model, Search, Solver, Study};

use super::{batch, reason};
use crate::cli::args::{BatchArgs, Format, RenderArgs, SolveArgs};
use crate::cli::input::sources::Puzzle;
use crate::cli::input::subject;
use crate::cli::output::album::{Album, MOST_FIGURES};
use crate::cli::output::report::{self, Report, Show, note};
use crate::cli::output::tutor::Tutor;
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::time_limit::TimeLimit;

/// Draws the figures that `study` makes of each puzzle.
fn over_puzzles(
    args: &BatchArgs,
    mut album: Album,
    search: Search,
    mut study: impl FnMut(&Solver, &Puzzle, &Search, &mut Report) -> Vec<Figure>,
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
            batch.one_by_one(sources.puzzles(solver.model()), |puzzle, search, deadline, report| {
                report.separate();
                if drawn.len() as u64 > MOST_FIGURES {
                    return;
                }
                for mut figure in study(solver, puzzle, search, report) {
                    if tutor.takes_next() {
                        figure = solver.add_hints(figure, &deadline.bound(search));
                    }
                    drawn.push((figure, report.puzzles));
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
    let (output, run) = (&args.batch.output, &args.batch.run);
    let album = Album::open(&args.book, output.output.as_deref(), output.format == Format::Text)?
        .ok_or_else(Album::no_picture)?;
    let (medium, with_answer) = (album.medium, args.book.wants_answers());
    over_puzzles(&args.batch, album, run.search(None), |solver, puzzle, search, report| {
        let Study { figure, outcome, flaw, .. } = solver.study(&puzzle.board, medium, with_answer, search);
        if let Some(flaw) = flaw {
            note(Some(puzzle), format_args!("{}", reason::why_ungraded(flaw)));
        }
        if let Some(outcome) = outcome {
            report.judge(Some((solver.model(), puzzle)), &outcome);
        }
        vec![figure]
    })
}

pub fn solve(args: &SolveArgs, album: Album, search: Search) -> Result<Status, Failure> {
    let medium = album.medium;
    over_puzzles(&args.batch, album, search, |solver, puzzle, search, report| {
        let unsolved = solver.figure(puzzle.board.clone()).solved();
        let mut all = Vec::new();
        let outcome = if args.all && medium != Medium::Html {
            solver.for_each_solution(&puzzle.board, search, |solution| {
                let remark = format!("solution {}", all.len() + 1);
                all.push(unsolved.clone().answer(solution.clone()).caption(&remark));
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
            all.push(unsolved.caption(&report::solutions(&outcome)).answer_from(&outcome, medium));
        }
        all
    })
}
