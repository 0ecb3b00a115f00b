//! `export`.

use xsolve::{Board, Export, Model, Search, Solver};

use crate::cli::args::{ExportArgs, Target};
use crate::cli::input::sources::Sources;
use crate::cli::input::subject::{self, Subject};
use crate::cli::output::writer::Output;
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::{interrupt, progress};

pub fn run(args: &ExportArgs) -> Result<Status, Failure> {
    match args.to {
        Target::Dlx | Target::Cnf => compiled(args),
        Target::Yaml => declared(args, xsolve::Target::Yaml),
        Target::Iss => declared(args, xsolve::Target::Iss),
        Target::Fpuzzles => declared(args, xsolve::Target::Fpuzzles),
        Target::Sudokupad => declared(args, xsolve::Target::SudokuPad),
    }
}

/// Writes the puzzle's matrix or clauses.
fn compiled(args: &ExportArgs) -> Result<Status, Failure> {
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
        (Subject::Model(solver), _) => solver.export_cnf(&only_puzzle(solver.model(), args)?, &mut out),
        (Subject::Cover(problem), Target::Dlx) => problem.export_dlx(&mut out),
        (Subject::Cover(problem), _) => problem.export_cnf(&mut out),
    };
    if monitor.is_cancelled() {
        return Err(Failure::GaveUp("interrupted".to_owned()));
    }
    out.finish().map(|()| Status::Done)
}

/// Writes the puzzle's rules and givens.
fn declared(args: &ExportArgs, target: xsolve::Target) -> Result<Status, Failure> {
    let model = subject::model(&args.model)?;
    let puzzle = only_puzzle(&model, args)?;
    let export = Export::new(&model, &puzzle);
    // A board that the target cannot hold is refused before any search.
    let mut written = export.write(target)?;
    let monitor = interrupt::monitor();
    let mut out = Output::open(args.output.as_deref())?;
    if matches!(target, xsolve::Target::Fpuzzles | xsolve::Target::SudokuPad) {
        let search = Search::new().threads(args.threads.unwrap_or(0) as usize).monitor(&monitor);
        if let Some(solution) = only_solution(&model, &puzzle, &search.timeout(args.timeout))? {
            written = export.solution(&solution).write(target)?;
        }
    }
    if monitor.is_cancelled() {
        return Err(Failure::GaveUp("interrupted".to_owned()));
    }
    subject::warn(&written.warnings);
    out.put(&written.text);
    out.finish().map(|()| Status::Done)
}

/// If there is none to give, a note says why.
fn only_solution(model: &Model, puzzle: &Board, search: &Search) -> Result<Option<Board>, Failure> {
    let search = search.clone().limit(2);
    let outcome = Solver::new_within(model, &search)?.map(|solver| solver.solve(puzzle, &search));
    let reason = match outcome {
        Some(outcome) if outcome.is_unique() => return Ok(outcome.solution),
        Some(outcome) if outcome.count == 2 => "the puzzle has several",
        Some(outcome) if outcome.is_exact() => "the puzzle has none",
        _ => "the search did not end within --timeout",
    };
    progress::say(format_args!("note: the link holds no solution, since {reason}"));
    Ok(None)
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
