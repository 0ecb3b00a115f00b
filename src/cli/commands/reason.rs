//! `grade` and `explain`.

use serde_json::{Value, json};
use xsolve::{Explanation, Grade, Model, Step, Verdict};

use super::batch;
use crate::cli::args::{BatchArgs, ExplainArgs, Format};
use crate::cli::input::sources::Puzzle;
use crate::cli::output::report::{self, Report, Show, pairs};
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::interrupt;

pub fn grade(args: &BatchArgs) -> Result<Status, Failure> {
    let ungraded = |_: Option<&Model>, report: &mut Report| write_grade(report, None, Err(Verdict::Unknown));
    batch::over_puzzles(args, Show::Count, args.run.search(None), ungraded, |solver, puzzles, batch| {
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
    })
}

fn write_grade(report: &mut Report, puzzle: Option<&Puzzle>, grade: Result<Grade, Verdict>) {
    report.separate();
    let line = match (grade, report.format) {
        (Ok(Grade { level, score, technique, .. }), format) => match format {
            Format::Text => format!("{level:<8} {score:>4.1}  {technique}"),
            Format::Line => format!("{level}\t{score:.1}\t{technique}"),
            Format::Json => {
                json!({"difficulty": level.to_string(), "score": score, "technique": technique}).to_string()
            }
        },
        (Err(verdict), format) => {
            let why = match verdict {
                Verdict::None => "the puzzle has no solution",
                Verdict::Multiple => "the puzzle has several solutions",
                _ => interrupt::cause(),
            };
            report.status =
                report.status.max(if verdict == Verdict::Unknown { Status::GaveUp } else { Status::Done });
            if format != Format::Text {
                report::note(puzzle, format_args!("no grade: {why}"));
            }
            match format {
                Format::Text => format!("no grade: {why}"),
                Format::Line => format!("{verdict}\t-\t-"),
                Format::Json => json!({"difficulty": null, "score": null, "technique": null, "verdict": verdict.to_string()}).to_string(),
            }
        }
    };
    report.out.put(line + "\n");
}

pub fn explain(args: &ExplainArgs) -> Result<Status, Failure> {
    batch::over_puzzles(
        &args.batch,
        Show::AllSolutions,
        args.batch.run.search(None),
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

/// The result of a model that was not read and compiled in time.
fn unexplained(model: Option<&Model>, report: &mut Report) {
    const ENDING: &str = "Reasoning did not begin: the time ran out.";
    report.separate();
    match report.format {
        Format::Json => {
            let reached = model.map(|model| model.line(model.givens()));
            let verdict = Verdict::Unknown.to_string();
            let result = json!({"steps": [], "reached": reached, "verdict": verdict, "ending": ENDING});
            report.out.put(format_args!("{result}\n"));
        }
        Format::Line => {}
        Format::Text => report.out.put(format_args!("{ENDING}\n")),
    }
}

pub fn explanation_json(
    model: &Model,
    Explanation { steps, reached, verdict, ending, .. }: &Explanation,
) -> Value {
    let step = |Step { technique, text, place, remove, .. }: &Step| json!({"technique": technique, "text": text, "place": pairs(model, place), "remove": pairs(model, remove)});
    let steps: Value = steps.iter().map(step).collect();
    json!({"steps": steps, "reached": model.line(reached), "verdict": verdict.to_string(), "ending": ending})
}

fn write_explanation(report: &mut Report, model: &Model, explanation: &Explanation, with_board: bool) {
    report.separate();
    let (out, steps) = (&mut report.out, &explanation.steps);
    match report.format {
        Format::Json => out.put(format_args!("{}\n", explanation_json(model, explanation))),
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
