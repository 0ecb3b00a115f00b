//! What `--model` names: a model with puzzles, or a bare exact-cover problem.

use xsolve::{ExactCover, InputError, Model, ModelReader, Solver};

use super::args::{InputArgs, ModelArgs};
use super::input::Sources;
use super::interrupt::Waiting;
use super::{Failure, progress};

pub enum Subject {
    Model(Box<Solver>),
    Cover(ExactCover),
}

pub fn is_cover(args: &ModelArgs) -> bool {
    std::path::Path::new(&args.model).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("dlx"))
}

fn refuse_cover(args: &ModelArgs) -> Result<(), Failure> {
    if is_cover(args) {
        return Err(Failure::usage(
            "an exact-cover file has no board",
            "use it with solve, count, export or bench",
        ));
    }
    Ok(())
}

fn respelled(model: Model, args: &ModelArgs) -> Result<Model, InputError> {
    match &args.symbols {
        Some(spelling) => model.with_symbols(spelling),
        None => Ok(model),
    }
}

pub fn solver(args: &ModelArgs) -> Result<Solver, Failure> {
    refuse_cover(args)?;
    Ok(Solver::new(&respelled(Model::load(&args.model)?, args)?)?)
}

/// The models of a run, each compiled when its turn comes. Only a collection gives errors here.
pub struct Solvers<'a> {
    args: &'a ModelArgs,
    /// The one model of a file that is no collection.
    only: Option<Solver>,
    reader: ModelReader,
    has_met_template: bool,
}

impl Solvers<'_> {
    fn compile(&mut self, model: Model) -> Result<Solver, InputError> {
        if model.is_template() && !std::mem::replace(&mut self.has_met_template, true) {
            progress::say(format_args!(
                "note: this model is a template, and its rules with the clue \"?\" say nothing yet"
            ));
        }
        Solver::new(&respelled(model, self.args)?)
    }
}

impl Iterator for Solvers<'_> {
    type Item = Result<Solver, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(solver) = self.only.take() {
            return Some(Ok(solver));
        }
        let waiting = Waiting::start();
        let model = self.reader.next()?;
        drop(waiting);
        Some(model.and_then(|model| self.compile(model)).map_err(|error| self.reader.blame(error)))
    }
}

/// One model and where its puzzles come from, or a collection of models that each have their own.
pub fn solvers<'a>(args: &'a ModelArgs, input: &InputArgs) -> Result<(Solvers<'a>, Sources), Failure> {
    refuse_cover(args)?;
    let mut solvers =
        Solvers { args, only: None, reader: Model::stream(&args.model)?, has_met_template: false };
    if !solvers.reader.is_collection() {
        solvers.only = solvers.next().transpose()?;
        return Ok((solvers, Sources::new(input)?));
    } else if !input.files.is_empty() || !input.puzzle.is_empty() {
        return Err(Failure::usage(
            "the model's file is a collection, whose models have their own puzzles",
            "give --model alone",
        ));
    }
    Ok((solvers, Sources::collection()))
}

pub fn load(args: &ModelArgs, input: &InputArgs) -> Result<Subject, Failure> {
    Ok(if is_cover(args) {
        Subject::Cover(cover(args, input)?)
    } else {
        Subject::Model(Box::new(solver(args)?))
    })
}

pub fn cover(args: &ModelArgs, input: &InputArgs) -> Result<ExactCover, Failure> {
    const MOST_WARNINGS: usize = 10;
    if !input.files.is_empty() || !input.puzzle.is_empty() || args.symbols.is_some() {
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
    Ok(problem)
}
