//! What `--model` names: a model with puzzles, or a bare exact-cover problem.

use xsolve::{ExactCover, Model, Solver};

use super::args::{InputArgs, ModelArgs};
use super::{Failure, progress};

pub enum Subject {
    Model(Box<Solver>),
    Cover(ExactCover),
}

fn is_cover(args: &ModelArgs) -> bool {
    std::path::Path::new(&args.model).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("dlx"))
}

pub fn solver(args: &ModelArgs) -> Result<Solver, Failure> {
    if is_cover(args) {
        return Err(Failure::usage(
            "an exact-cover file has no board",
            "use it with solve, count, export or bench",
        ));
    }
    let model = Model::load(&args.model)?;
    Ok(Solver::new(&match &args.symbols {
        Some(spelling) => model.with_symbols(spelling)?,
        None => model,
    })?)
}

pub fn load(args: &ModelArgs, input: &InputArgs) -> Result<Subject, Failure> {
    const MOST_WARNINGS: usize = 10;
    if !is_cover(args) {
        return Ok(Subject::Model(Box::new(solver(args)?)));
    } else if !input.files.is_empty() || !input.puzzle.is_empty() || args.symbols.is_some() {
        return Err(Failure::usage(
            "an exact-cover file takes no puzzles and has no symbols",
            "give --model alone",
        ));
    }
    let problem = ExactCover::from_path(&args.model)?;
    for warning in problem.warnings().iter().take(MOST_WARNINGS) {
        progress::say(format_args!("warning: {}", warning.summary()));
    }
    if let Some(more @ 1..) = problem.warnings().len().checked_sub(MOST_WARNINGS) {
        progress::say(format_args!("warning: and {more} more"));
    }
    Ok(Subject::Cover(problem))
}
