//! `grade` and `explain`.

use serde::Serialize;
use xsolve::{Explanation, Grade, Graded, Model, Named, Verdict};

use super::batch;
use crate::cli::args::{BatchArgs, ExplainArgs, Format};
use crate::cli::input::sources::Puzzle;
use crate::cli::output::json::Empty;
use crate::cli::output::report::{self, Report, Show};
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::interrupt;

pub fn grade(args: &BatchArgs) -> Result<Status, Failure> {
    let ungraded = |_: Option<&Model>, report: &mut Report| write_grade(report, None, Err(Verdict::Unknown));
    batch::over_puzzles(
        args,
        Show::Count,
        args.run.search(None),
        args.run.needs_matrix(),
        ungraded,
        |solver, puzzles, batch| {
            batch.streamed(puzzles, |puzzles, search, batch| {
                solver.grade_stream(puzzles, search, |results| {
                    for result in results {
                        match result {
                            Ok((puzzle, grade)) => write_grade(&mut batch.report, Some(&puzzle), grade),
                            Err(error) => batch.report.unreadable(&error),
                        }
                    }
                    batch.flush()
                });
            });
        },
    )
}

fn write_grade(report: &mut Report, puzzle: Option<&Puzzle>, grade: Result<Grade, Verdict>) {
    report.separate();
    if let Err(verdict) = grade {
        if verdict == Verdict::Unknown {
            report.status = Status::GaveUp;
        }
        if report.format != Format::Text {
            report::note(puzzle, format_args!("no grade: {}", why_ungraded(verdict)));
        }
    }
    let out = &mut report.out;
    match (report.format, grade) {
        (Format::Json, _) => out.put_json(&Graded(grade)),
        (Format::Line, Ok(Grade { level, score, technique, .. })) => {
            out.put(format_args!("{level}\t{score:.1}\t{technique}\n"))
        }
        (Format::Line, Err(verdict)) => out.put(format_args!("{verdict}\t-\t-\n")),
        (Format::Text, Ok(Grade { level, score, technique, .. })) => {
            out.put(format_args!("{level:<8} {score:>4.1}  {technique}\n"))
        }
        (Format::Text, Err(verdict)) => out.put(format_args!("no grade: {}\n", why_ungraded(verdict))),
    }
}

pub fn why_ungraded(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::None => "the puzzle has no solution",
        Verdict::Multiple => "the puzzle has several solutions",
        _ => interrupt::cause(),
    }
}

pub fn explain(args: &ExplainArgs) -> Result<Status, Failure> {
    batch::over_puzzles(
        &args.batch,
        Show::AllSolutions,
        args.batch.run.search(None),
        args.batch.run.needs_matrix(),
        unexplained,
        |solver, puzzles, batch| {
            batch.one_by_one(puzzles, |puzzle, search, _, report| {
                let board = &puzzle.board;
                let explanation =
                    if args.next { solver.hint(board, search) } else { solver.explain(board, search) };
                report.status = report.status.max(match explanation.verdict {
                    Verdict::None => Status::NoSolution,
                    Verdict::Unknown => Status::GaveUp,
                    _ => Status::Done,
                });
                // A `line` has only the steps, which would pass for the whole.
                if explanation.verdict == Verdict::Unknown && report.format == Format::Line {
                    report::note(Some(puzzle), format_args!("unfinished: {}", interrupt::cause()));
                }
                write_explanation(report, solver.model(), &explanation, !args.next);
            });
        },
    )
}

/// The keys of an [`Explanation`], for reasoning that did not begin.
#[derive(Serialize)]
struct Unexplained {
    ending: &'static str,
    reached: Option<String>,
    steps: Empty,
    verdict: Verdict,
}

/// The result of a model that was not read and compiled in time.
fn unexplained(model: Option<&Model>, report: &mut Report) {
    const ENDING: &str = "Reasoning did not begin: the time ran out.";
    report.separate();
    match report.format {
        Format::Json => {
            let reached = model.map(|model| model.line(model.givens()));
            report.out.put_json(&Unexplained {
                ending: ENDING,
                reached,
                steps: [],
                verdict: Verdict::Unknown,
            });
        }
        Format::Line => {}
        Format::Text => report.out.put(format_args!("{ENDING}\n")),
    }
}

fn write_explanation(report: &mut Report, model: &Model, explanation: &Explanation, with_board: bool) {
    report.separate();
    let (out, steps) = (&mut report.out, &explanation.steps);
    match report.format {
        Format::Json => out.put_json(&Named::new(model, explanation)),
        Format::Line => {
            steps.iter().for_each(|step| out.put(format_args!("{}\t{}\n", step.technique, step.text)))
        }
        Format::Text => {
            let width = steps.len().to_string().len();
            for (number, step) in (1..).zip(steps) {
                out.put(format_args!("{number:>width$}. [{}] {}\n", step.technique, step.text));
            }
            out.put(format_args!("{}\n", explanation.ending));
            if with_board {
                out.put(model.picture(&explanation.reached));
            }
        }
    }
}
