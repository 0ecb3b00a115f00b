//! `generate`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::TryRng;
use xsolve::{
    Board, Engine, Figure, Generate, GenerateError, Generated, Masking, Model, Monitor, Named, Search,
    Solver, Verdict,
};

use crate::cli::args::{GenerateArgs, PuzzleFormat, with_flags};
use crate::cli::input::subject;
use crate::cli::output::album::{self, Album};
use crate::cli::output::inputs::Inputs;
use crate::cli::output::tutor::Tutor;
use crate::cli::output::writer::Output;
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::time_limit::{Deadline, TimeLimit};
use crate::cli::process::{interrupt, progress};

pub fn run(args: &GenerateArgs) -> Result<Status, Failure> {
    let mut time = TimeLimit::new(args.run.timeout);
    let solver = time.prepare(|| subject::solver(&args.model))?;
    let model = solver.model();
    if model.is_template() && args.format == PuzzleFormat::Line {
        return Err(Failure::usage(
            "a board line cannot hold the clues or the layout that this model leaves open",
            "use --format yaml or --format json",
        ));
    }
    let mut album = Album::open(&args.book, args.output.as_deref(), args.format == PuzzleFormat::Text)?;
    if album.is_some() && args.count > album::MOST_FIGURES {
        return Err(Album::too_many());
    }
    let monitor = interrupt::monitor();
    let seed = args.seed.map_or_else(choose_seed, Ok)?;
    let settings = settings(args, model, seed, &monitor)?.since(time.since());
    let mut tutor = Tutor::new(album.as_ref().is_some_and(Album::has_hints));
    let mut out = Output::open_picture(args.output.as_deref())?;

    let (made, mut has_warned) = (AtomicU64::new(0), false);
    let (grading, mut deadline) = (Search::new().monitor(&monitor), time.start());
    let ending = progress::during(
        |_| format!("{} of {} puzzles", made.load(Relaxed), args.count),
        || {
            solver.generate_stream(&settings, |puzzles| {
                for puzzle in puzzles {
                    let number = made.fetch_add(1, Relaxed) + 1;
                    if args.distinct && !puzzle.distinct && !std::mem::replace(&mut has_warned, true) {
                        progress::say(format_args!(
                            "warning: not all symmetries of the rules can be found, so some puzzles may be equivalent"
                        ));
                    }
                    match &mut album {
                        Some(album) => {
                            // The level matters more than the hints, so it has first call on the time.
                            let figure = figure(&solver, puzzle.clone(), seed, &deadline.bound(&grading));
                            let figure = figure.number(number);
                            album.figures.push(if tutor.takes_next() {
                                with_hints(&solver, &puzzle, figure, &grading, deadline)
                            } else {
                                figure
                            });
                        }
                        None => write(&mut out, args, model, &puzzle, seed, number),
                    }
                    deadline = time.start();
                }
                out.flush()
            })
        },
    );

    let made = made.into_inner();
    if args.run.stats {
        progress::say(format_args!(
            "stats: {made} puzzle(s), {} nodes, {:.6} s",
            monitor.nodes(),
            time.elapsed().as_secs_f64()
        ));
    }
    if let Some(album) = album.filter(|_| !monitor.is_cancelled() && (made > 0 || ending.is_ok())) {
        out.buffer = album.write()?;
    }
    match ending {
        Ok(()) => out.finish().map(|()| Status::Done),
        Err(GenerateError::Settings(error)) => Err(error.into()),
        Err(error) => {
            let mut shortfall = format!("made {made} of {} puzzle(s): {error}", args.count);
            let is_stopped = matches!(error, GenerateError::Cancelled | GenerateError::TimedOut);
            if !is_stopped && has_one_solution(&solver, &monitor) {
                shortfall += &format!("\nhelp: {}", template_cure(model));
            }
            // Puzzles that were made are results, unless the user broke the run off.
            if made == 0 || monitor.is_cancelled() {
                return Err(Failure::GaveUp(shortfall));
            }
            let from: Vec<PathBuf> = args.from.iter().map(PathBuf::from).collect();
            let written = out.finish_run(Status::GaveUp, &Inputs::new(&args.model, &from));
            progress::say(format_args!("error: {shortfall}"));
            written
        }
    }
}

fn has_one_solution(solver: &Solver, monitor: &Monitor) -> bool {
    /// The answer only words a message.
    const MOST_NODES: u64 = 200_000;
    let search = Search::new().threads(1).nodes(MOST_NODES).monitor(monitor);
    !solver.model().is_template() && solver.verdict(solver.model().givens(), &search) == Verdict::Unique
}

/// What to do about a model whose puzzles all have the same solution.
fn template_cure(model: &Model) -> String {
    match model.bundled_template() {
        Some(name) => format!("for new puzzles of this type, use the model `{name}`"),
        None => {
            "for new puzzles, make a template: drop the givens, and place the rules with `random:`".to_owned()
        }
    }
}

/// A new puzzle with its answer, level and seed. Unless the level is given, it is shown only if `grading` has the time
/// to find it.
pub fn figure(solver: &Solver, made: Generated, seed: u64, grading: &Search) -> Figure {
    let own = made.model.map(Arc::<Model>::from);
    let grade = |solver: &Solver| Some(solver.grade(&made.puzzle, &grading.clone().threads(1)).ok()?.level);
    let level = made
        .level
        .or_else(|| own.as_ref().map_or_else(|| grade(solver), |own| grade(&Solver::new(own).ok()?)));
    let figure = match own {
        Some(own) => Figure::new(&own, made.puzzle),
        None => solver.figure(made.puzzle),
    };
    level.into_iter().fold(figure.answer(made.solution).seed(seed), Figure::level)
}

/// `solver` is the template's, if the puzzle has a model of its own.
fn with_hints(
    solver: &Solver,
    made: &Generated,
    figure: Figure,
    search: &Search,
    deadline: Deadline,
) -> Figure {
    let Ok(own) = made.model.as_deref().map(Solver::new).transpose() else { return figure };
    own.as_ref().unwrap_or(solver).add_hints(figure, &deadline.bound(search).threads(1))
}

/// Short enough to type again, and for any JSON reader to keep exact.
pub fn random_seed() -> Result<u64, Failure> {
    let seed = rand::rngs::SysRng.try_next_u32();
    seed.map(u64::from).map_err(|error| Failure::usage(format!("no randomness: {error}"), "give --seed"))
}

fn choose_seed() -> Result<u64, Failure> {
    random_seed()
        .inspect(|seed| progress::say(format_args!("note: seed {seed}; repeat this run with --seed {seed}")))
}

fn settings(args: &GenerateArgs, model: &Model, seed: u64, monitor: &Monitor) -> Result<Generate, Failure> {
    if args.run.engine != Engine::Auto {
        progress::say(format_args!(
            "note: --engine does not change generate: `auto` hides the clues and `dlx` confirms them"
        ));
    }
    let mut settings = Generate::new(seed)
        .count(args.count)
        .difficulties(args.difficulty.clone())
        .pattern(args.symmetry)
        .distinct(args.distinct)
        .verify(!args.no_verify);
    settings = settings.threads(args.run.threads.unwrap_or(0) as usize).monitor(monitor);
    if let Some(timeout) = args.run.timeout {
        settings = settings.timeout(timeout);
    }
    if let Some(masking) = args.mask.map(Masking::Coin).or(args.clues) {
        settings = settings.masking(masking);
    }
    if let Some(shard) = args.shard {
        settings = settings.shard(shard);
    }
    if let Some(from) = &args.from {
        settings = settings.from_solution(read_solution(model, from)?);
    }
    Ok(settings)
}

fn read_solution(model: &Model, from: &str) -> Result<Board, Failure> {
    let file = std::path::Path::new(from).is_file().then(|| std::fs::File::open(from).ok()).flatten();
    let Some(file) = file else {
        let unreadable = |error: xsolve::InputError| {
            Failure::usage(
                format!("--from: {}", with_flags(error).summary()),
                "give a solved board, or a file that holds one",
            )
        };
        return model.parse_board(from).map_err(unreadable);
    };
    let mut boards = model.read_boards(from, file);
    Ok(boards.next().unwrap_or_else(|| Err(boards.nothing_found()))?.board)
}

fn write(out: &mut Output, args: &GenerateArgs, template: &Model, made: &Generated, seed: u64, number: u64) {
    if made.verified_by == Some(Engine::Sat) {
        progress::say(format_args!(
            "note: Dancing Links ran out of its budget on puzzle {number}, so `sat` verified it"
        ));
    }
    let model = made.model.as_deref().unwrap_or(template);
    let heading = || {
        let level = made.level.map_or_else(String::new, |level| format!("{level}, "));
        let clues = made.puzzle.clues();
        format!(
            "# {} {number}: {clues} clue{}, {level}seed {seed}",
            model.name(),
            if clues == 1 { "" } else { "s" }
        )
    };
    match args.format {
        PuzzleFormat::Line => {
            model.write_line(&made.puzzle, &mut out.buffer);
            out.buffer.push(b'\n');
        }
        PuzzleFormat::Json => out.put_json(&Named::new(model, made).with_settings(seed, made.level)),
        PuzzleFormat::Yaml => {
            out.put(format_args!(
                "{}{}\n{}",
                if number > 1 { "---\n" } else { "" },
                heading(),
                model.to_yaml(&made.puzzle)
            ));
        }
        PuzzleFormat::Text => {
            out.put(format_args!(
                "{}{}\n{}",
                if number > 1 { "\n" } else { "" },
                heading(),
                model.picture(&made.puzzle)
            ));
            made.model
                .iter()
                .flat_map(|model| model.rules())
                .for_each(|rule| out.put(format_args!("# {rule}\n")));
        }
    }
}
