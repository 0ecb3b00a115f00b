//! `export`.

use xsolve::{Board, Model};

use crate::cli::args::{ExportArgs, Target};
use crate::cli::input::sources::Sources;
use crate::cli::input::subject::{self, Subject};
use crate::cli::output::writer::Output;
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::interrupt;

pub fn run(args: &ExportArgs) -> Result<Status, Failure> {
    let subject = subject::load(&args.model, &args.input)?;
    if let Subject::Model(solver) = &subject {
        solver.check_matrix()?;
    }
    let monitor = interrupt::monitor();
    let mut out = Output::open(args.output.as_deref())?;
    // `finish` reports a failure to write, with its cause.
    let _ = match (subject, args.to) {
        (Subject::Model(solver), Target::Dlx) => {
            solver.export_dlx(&only_puzzle(solver.model(), args)?, &mut out)
        }
        (Subject::Model(solver), Target::Cnf) => {
            solver.export_cnf(&only_puzzle(solver.model(), args)?, &mut out)
        }
        (Subject::Cover(problem), Target::Dlx) => problem.export_dlx(&mut out),
        (Subject::Cover(problem), Target::Cnf) => problem.export_cnf(&mut out),
    };
    if monitor.is_cancelled() {
        return Err(Failure::GaveUp("interrupted".to_owned()));
    }
    out.finish().map(|()| Status::Done)
}

fn only_puzzle(model: &Model, args: &ExportArgs) -> Result<Board, Failure> {
    let sources = Sources::new(&args.input)?;
    match sources.puzzles(model).take(2).collect::<Result<Vec<_>, _>>()?.as_slice() {
        [puzzle] => Ok(puzzle.board.clone()),
        _ => {
            Err(Failure::usage("export writes one problem, but there are several puzzles", "give one puzzle"))
        }
    }
}
