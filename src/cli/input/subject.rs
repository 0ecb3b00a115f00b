//! What `--model` names: a model with puzzles, or a bare exact-cover problem.

use std::path::{Path, PathBuf};

use xsolve::{Engine, ExactCover, InputError, Model, ModelReader, Search, Solver};

use super::sources::{self, Sources};
use crate::cli::args::{InputArgs, ModelArgs};
use crate::cli::process::exit::Failure;
use crate::cli::process::interrupt::Waiting;
use crate::cli::process::progress;
use crate::cli::process::time_limit::TimeLimit;

pub enum Subject {
    Model(Box<Solver>),
    Cover(ExactCover),
}

const DEFAULT_MODEL: &str = "sudoku";

pub fn is_cover(args: &ModelArgs) -> bool {
    let ending = args.model.as_deref().and_then(sources::ending);
    ending.is_some_and(|ending| ending.eq_ignore_ascii_case("dlx"))
}

/// The default is the bundled model whatever lies in the folder, so a model there of the same name is pointed out.
fn default_model() -> Result<Model, InputError> {
    let bundled = Model::bundled_yaml(DEFAULT_MODEL)?;
    let differs =
        |file: &PathBuf| file.is_file() && std::fs::read(file).is_ok_and(|own| own != bundled.as_bytes());
    let mut files = Model::search_paths(DEFAULT_MODEL).filter(|file| file.extension().is_some());
    if let Some(file) = files.find(differs) {
        let file = file.display();
        progress::say(format_args!(
            "note: this is the bundled {DEFAULT_MODEL}; for your own, give --model {file}"
        ));
    }
    Model::bundled(DEFAULT_MODEL)
}

/// A file without an ending may have a bundled model's name by chance.
fn note_hidden_model(name: &str) {
    if Model::bundled_names().any(|bundled| bundled == name) && Path::new(name).is_file() {
        progress::say(format_args!(
            "note: the model is the file ./{name}; for the bundled one, rename that file or give --model {name}.yaml"
        ));
    }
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

pub fn model(args: &ModelArgs) -> Result<Model, Failure> {
    refuse_cover(args)?;
    let name = args.model.as_deref().inspect(|name| note_hidden_model(name));
    let model = Waiting::during(|| name.map_or_else(default_model, Model::load))?;
    warn(model.warnings());
    Ok(respelled(model, args)?)
}

pub fn solver(args: &ModelArgs) -> Result<Solver, Failure> {
    Ok(Solver::new(&model(args)?)?)
}

/// The models of a run, each compiled when its turn comes. Only a collection gives errors here.
pub struct Solvers<'a> {
    args: &'a ModelArgs,
    /// The one model of a file that is no collection.
    only: Option<Solver>,
    /// `None` unless a collection is being read.
    reader: Option<ModelReader>,
    has_met_template: bool,
    /// Whether a model whose matrix is too large is refused.
    needs_matrix: bool,
}

/// How a model's turn begins.
pub enum Turn {
    Compiled(Box<Solver>),
    /// Compiling it was cut short or, if there is no model, reading it was.
    Stopped(Option<Box<Model>>),
}

impl Solvers<'_> {
    /// The one model, until its turn. `None` for a collection.
    pub fn only(&self) -> Option<&Solver> {
        self.only.as_ref()
    }

    /// The next model, read and compiled in its puzzle's time.
    pub fn next(&mut self, time: &mut TimeLimit, search: &Search) -> Option<Result<Turn, InputError>> {
        if let Some(solver) = self.only.take() {
            return Some(Ok(Turn::Compiled(Box::new(solver))));
        }
        let mut reader = self.reader.take()?;
        let turn = time.charge(
            || Waiting::during(|| reader.has_next()).then_some(&mut reader),
            |reader, deadline| {
                // Ctrl-C ends the process, and without a monitor an untimed model needs no thread of its own.
                let model = reader?.next_within(&deadline.bound(&Search::new()))?;
                Some(model.and_then(|model| self.compile(model, &deadline.bound(search))))
            },
        )?;
        let reader = self.reader.insert(reader);
        Some(turn.map_err(|error| reader.blame(error)))
    }

    fn compile(&mut self, model: Option<Model>, search: &Search) -> Result<Turn, InputError> {
        let Some(model) = model else { return Ok(Turn::Stopped(None)) };
        let model = self.adopt(model)?;
        // Compiling for an engine that needs the matrix checks that too, within the same time.
        let search = if self.needs_matrix { &search.clone().engine(Engine::Dlx) } else { search };
        Ok(match Solver::new_within(&model, search)? {
            Some(solver) => Turn::Compiled(Box::new(solver)),
            None => Turn::Stopped(Some(Box::new(model))),
        })
    }

    fn adopt(&mut self, model: Model) -> Result<Model, InputError> {
        if model.is_template() && !std::mem::replace(&mut self.has_met_template, true) {
            progress::say(format_args!(
                "note: this model is a template, and what it leaves to \"?\" or `random` says nothing yet"
            ));
        }
        warn(model.warnings());
        respelled(model, self.args)
    }
}

/// One model and where its puzzles come from, or a collection of models that each have their own.
pub fn solvers<'a>(
    args: &'a ModelArgs,
    input: &InputArgs,
    needs_matrix: bool,
) -> Result<(Solvers<'a>, Sources), Failure> {
    refuse_cover(args)?;
    let name = args.model.as_deref().inspect(|name| note_hidden_model(name));
    let reader = Waiting::during(|| name.map(Model::stream)).transpose()?;
    let is_collection = reader.as_ref().is_some_and(ModelReader::is_collection);
    let mut solvers = Solvers { args, only: None, reader, has_met_template: false, needs_matrix };
    if !is_collection {
        let named = Waiting::during(|| solvers.reader.take()?.next());
        let model = solvers.adopt(named.unwrap_or_else(default_model)?)?;
        let solver = Solver::new(&model)?;
        if needs_matrix {
            solver.check_matrix()?;
        }
        solvers.only = Some(solver);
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
    if !input.files.is_empty() || !input.puzzle.is_empty() || args.symbols.is_some() {
        return Err(Failure::usage(
            "an exact-cover file takes no puzzles and has no symbols",
            "give --model alone",
        ));
    }
    let problem = Waiting::during(|| ExactCover::from_path(args.model.as_deref().unwrap_or_default()))?;
    warn(problem.warnings());
    Ok(problem)
}

pub fn warn(warnings: &[InputError]) {
    const MOST_WARNINGS: usize = 10;
    for warning in warnings.iter().take(MOST_WARNINGS) {
        progress::say(format_args!("warning: {}", warning.summary()));
    }
    if let Some(more @ 1..) = warnings.len().checked_sub(MOST_WARNINGS) {
        progress::say(format_args!("warning: and {more} more"));
    }
}
