//! What `--model` names: a model with puzzles, or a bare exact-cover problem.

use xsolve::{ExactCover, InputError, Model, Solver};

use super::args::{InputArgs, ModelArgs};
use super::input::Sources;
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

/// One model and where its puzzles come from, or a collection of models that each have their own.
pub fn models(args: &ModelArgs, input: &InputArgs) -> Result<(Vec<Model>, Sources), Failure> {
    refuse_cover(args)?;
    let models = Model::load_all(&args.model)?.into_iter().map(|model| respelled(model, args));
    let models: Vec<Model> = models.collect::<Result<_, _>>()?;
    if models.iter().any(Model::is_template) {
        progress::say(format_args!(
            "note: this model is a template, and its rules with the clue \"?\" say nothing yet"
        ));
    }
    if models.len() == 1 {
        return Ok((models, Sources::new(input)?));
    } else if !input.files.is_empty() || !input.puzzle.is_empty() {
        return Err(Failure::usage(
            "the model's file is a collection, whose models have their own puzzles",
            "give --model alone",
        ));
    }
    Ok((models, Sources::collection()))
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
