//! `export`.

use super::args::{ExportArgs, Target};
use super::input::Sources;
use super::output::Output;
use super::{Failure, Status, interrupt};

pub fn run(args: &ExportArgs) -> Result<Status, Failure> {
    let solver = args.model.solver()?;
    let monitor = interrupt::monitor();
    let sources = Sources::new(&args.input)?;
    let puzzles = sources.puzzles(solver.model()).take(2).collect::<Result<Vec<_>, _>>()?;
    let [puzzle] = puzzles.as_slice() else {
        return Err(Failure::usage(
            "export writes one problem, but there are several puzzles",
            "give one puzzle",
        ));
    };
    let mut out = Output::open(args.output.as_deref())?;
    // `finish` reports a failure to write, with its cause.
    let _ = match args.to {
        Target::Dlx => solver.export_dlx(&puzzle.board, &mut out),
        Target::Cnf => solver.export_cnf(&puzzle.board, &mut out),
    };
    if monitor.is_cancelled() {
        return Err(Failure::GaveUp("interrupted".to_owned()));
    }
    out.finish().map(|()| Status::Done)
}
