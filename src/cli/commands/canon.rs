//! `canon`.

use serde::Serialize;
use xsolve::{Board, Canon, CanonError, InputError, Key, Model, Search};

use super::batch::{self, Batch};
use crate::cli::args::{CanonArgs, Format};
use crate::cli::input::sources::{Puzzle, Puzzles, Sources};
use crate::cli::input::subject::{self, Solvers};
use crate::cli::output::report::{self, Report, Show};
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::time_limit::TimeLimit;
use crate::cli::process::{interrupt, progress};

/// A line of JSON. It has `null` if the work was cut short.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Line {
    Form(Option<String>),
    Key(Option<String>),
}

pub fn run(args: &CanonArgs) -> Result<Status, Failure> {
    let mut time = TimeLimit::new(args.batch.run.timeout);
    let (solvers, sources, canon) = time.prepare(|| prepare(args))?;
    let show = if canon.is_some() { Show::OneSolution } else { Show::Count };
    batch::run(&args.batch, show, args.batch.run.search(None), time, |batch| {
        let unread = |_: Option<&Model>, report: &mut Report| write(report, Line::Key(None));
        batch.each_model(solvers, unread, |solver, batch| {
            let puzzles = sources.puzzles(solver.model());
            if let Some(canon) = &canon {
                return write_forms(canon, solver.model(), puzzles, batch);
            }
            let mut has_warned = false;
            batch.one_by_one(puzzles, |puzzle, search, _, report| {
                write_key(report, puzzle, solver.key(&puzzle.board, search), &mut has_warned);
            });
        });
        Ok(())
    })
}

/// There is no canon if keys are wanted. A collection gets those, since a board line cannot hold its puzzles' rules.
fn prepare(args: &CanonArgs) -> Result<(Solvers<'_>, Sources, Option<Canon>), Failure> {
    let (solvers, sources) = subject::solvers(&args.batch.model, &args.batch.input, false)?;
    let Some(solver) = solvers.only().filter(|_| !args.key) else { return Ok((solvers, sources, None)) };
    let canon = solver.canon(&Search::new().monitor(&interrupt::monitor())).map_err(|error| match error {
        CanonError::TooLarge => Failure::usage(error.to_string(), "use a smaller model, or try --key"),
        _ => Failure::GaveUp(error.to_string()),
    })?;
    canon.warning().into_iter().for_each(warn);
    let model = solver.model();
    if model.givens().clues() > 0 {
        progress::say(format_args!(
            "note: only symmetries that keep the model's own givens are used; to move those too, give --key"
        ));
    } else if sources.is_empty() && model.placed_rules().next().is_some() {
        progress::say(format_args!("note: a form does not show the rules; to compare those too, give --key"));
    }
    Ok((solvers, sources, Some(canon)))
}

fn warn(warning: &InputError) {
    subject::warn(std::slice::from_ref(warning));
}

fn write_forms(canon: &Canon, model: &Model, puzzles: Puzzles, batch: &mut Batch) {
    batch.streamed(puzzles, |puzzles, search, batch| {
        canon.form_stream(puzzles, search, |results| {
            for result in results {
                match result {
                    Ok((_, Ok(form))) => write_form(&mut batch.report, model, &form),
                    Ok((puzzle, Err(error))) => give_up(&mut batch.report, &puzzle, error, Line::Form(None)),
                    Err(error) => batch.report.unreadable(&error),
                }
            }
            batch.flush()
        });
    });
}

fn write_form(report: &mut Report, model: &Model, form: &Board) {
    let line = model.marked_line(form);
    // A picture has no room for pencil marks.
    if report.format == Format::Text && line == model.line(form) {
        report.separate();
        report.out.put(model.picture(form));
    } else {
        write(report, Line::Form(Some(line)));
    }
}

fn write_key(report: &mut Report, puzzle: &Puzzle, key: Result<Key, CanonError>, has_warned: &mut bool) {
    match key {
        Ok(key) => {
            if !std::mem::replace(has_warned, true) {
                key.warning.iter().for_each(warn);
            }
            write(report, Line::Key(Some(key.to_string())));
        }
        Err(error) => give_up(report, puzzle, error, Line::Key(None)),
    }
}

fn give_up(report: &mut Report, puzzle: &Puzzle, error: CanonError, line: Line) {
    if error != CanonError::Cancelled {
        report::note(Some(puzzle), format_args!("unfinished: {error}"));
        report.status = Status::GaveUp;
    }
    write(report, line);
}

fn write(report: &mut Report, line: Line) {
    report.separate();
    if report.format == Format::Json {
        return report.out.put_json(&line);
    }
    let (Line::Form(text) | Line::Key(text)) = line;
    report.out.put(format_args!("{}\n", text.as_deref().unwrap_or("unknown")));
}
