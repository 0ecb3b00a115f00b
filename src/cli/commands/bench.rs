//! `bench`: times engines on the same puzzles, and checks that they agree.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde::Serialize;
use xsolve::{Board, Count, End, Engine, Generate, GenerateError, Generated, Outcome, Search, Solver};

use crate::cli::args::{BenchArgs, Format, with_flags};
use crate::cli::input::sources::Sources;
use crate::cli::input::subject::{self, Subject};
use crate::cli::output::inputs::Inputs;
use crate::cli::output::writer::Output;
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::time_limit::TimeLimit;
use crate::cli::process::{interrupt, progress};

/// An engine is stopped after this many time-outs.
const STRIKES: usize = 3;

/// Without `--timeout`, each search gets this long, and loading and generating as long as they need.
const SEARCH_TIME: Duration = Duration::from_secs(5);

/// Puzzles of one model.
struct Set {
    /// A template's puzzle has a model of its own, which holds its clues.
    solver: Option<Solver>,
    puzzles: Vec<Board>,
}

struct Timing {
    engine: Engine,
    /// For each puzzle that was tried, its count, or `None` if it timed out.
    counts: Vec<Option<Count>>,
    seconds: f64,
    nodes: u64,
    timeouts: usize,
}

impl Timing {
    fn record<S>(&mut self, outcomes: impl IntoIterator<Item = Outcome<S>>, started: Instant) {
        for outcome in outcomes {
            let ended = matches!(outcome.end, End::Finished | End::Limit);
            self.timeouts += usize::from(!ended);
            self.nodes += outcome.nodes;
            self.counts.push(ended.then_some(outcome.count));
        }
        self.seconds = started.elapsed().as_secs_f64();
    }

    fn per_puzzle(&self) -> f64 {
        self.seconds / self.counts.len().max(1) as f64
    }
}

/// An engine's line of JSON.
#[derive(Serialize)]
struct Figures {
    engine: Engine,
    nodes: u64,
    puzzles: usize,
    ratio: f64,
    seconds: f64,
    timeouts: usize,
}

pub fn run(args: &BenchArgs) -> Result<Status, Failure> {
    let mut time_limit = TimeLimit::new(args.timeout);
    let subject = time_limit.prepare(|| subject::load(&args.model, &args.input))?;
    if let Subject::Model(solver) = &subject
        && args.engines.iter().any(|&engine| Search::new().engine(engine).needs_matrix())
    {
        time_limit.prepare(|| solver.check_matrix())?;
    }
    let monitor = interrupt::monitor();
    let (sets, status) = match &subject {
        Subject::Model(solver) => puzzles(args, solver, time_limit.since())?,
        Subject::Cover(_) => (Vec::new(), Status::Done),
    };
    let puzzles = count_puzzles(&sets).max(1);
    let limit = args.limit.unwrap_or(if sets.is_empty() { u64::MAX } else { 2 });
    let mut out = Output::open(args.output.output.as_deref())?;
    let search = Search::new()
        .limit(limit)
        .timeout(args.timeout.unwrap_or(SEARCH_TIME))
        .threads(args.threads as usize)
        .count_only()
        .monitor(&monitor);
    let time =
        |&engine| progress::during(|_| format!("timing {engine}"), || time(&subject, &sets, engine, &search));
    let timings: Vec<Timing> = args.engines.iter().map(time).collect();
    if monitor.is_cancelled() {
        return Err(Failure::GaveUp("interrupted".to_owned()));
    }
    for index in 0..puzzles {
        let counts: Vec<_> = timings
            .iter()
            .filter_map(|timing| Some((timing.engine, timing.counts.get(index)?.as_ref()?)))
            .collect();
        if let Some([(a, first), (b, second)]) = counts.windows(2).find(|pair| pair[0].1 != pair[1].1) {
            return Err(Failure::GaveUp(format!(
                "{a} counts {first} but {b} counts {second} on puzzle {}; please report this bug",
                index + 1
            )));
        }
    }
    write(&mut out, args.output.format, &timings, puzzles);
    let status = if timings.iter().any(|timing| timing.timeouts > 0) { Status::GaveUp } else { status };
    out.finish_run(status, &Inputs::new(&args.model, &args.input.files))
}

fn count_puzzles(sets: &[Set]) -> usize {
    sets.iter().map(|set| set.puzzles.len()).sum()
}

/// The user's puzzles, or else generated ones.
fn puzzles(args: &BenchArgs, solver: &Solver, started: Instant) -> Result<(Vec<Set>, Status), Failure> {
    let (model, sources) = (solver.model(), Sources::new(&args.input)?);
    if sources.is_empty() && (model.givens().clues() == 0 || args.count.is_some()) {
        let sets = sets_of(generate(args, solver, started)?)?;
        // A model may have fewer puzzles than were asked for, or none; then its own board is timed.
        if !sets.is_empty() {
            let (count, seed) = (count_puzzles(&sets), args.seed);
            progress::say(format_args!(
                "note: no puzzle was given, so this times {count} puzzle(s) generated with seed {seed}"
            ));
            return Ok((sets, Status::Done));
        }
    }
    let (mut puzzles, mut status) = (Vec::new(), Status::Done);
    for puzzle in sources.puzzles(model) {
        match puzzle {
            Ok(puzzle) => puzzles.push(puzzle.board),
            Err(error) => {
                progress::say(format_args!("error: {}", with_flags(error)));
                status = Status::BadInput;
            }
        }
    }
    if puzzles.is_empty() {
        Err(Failure::usage("there is no puzzle to time", "mend the input"))
    } else {
        Ok((vec![Set { solver: None, puzzles }], status))
    }
}

fn generate(args: &BenchArgs, solver: &Solver, started: Instant) -> Result<Vec<Generated>, Failure> {
    let count = args.count.unwrap_or(if solver.model().givens().symbols().len() <= 100 { 100 } else { 3 });
    let mut settings = Generate::new(args.seed).count(count).monitor(&interrupt::monitor()).since(started);
    if let Some(timeout) = args.timeout {
        settings = settings.timeout(timeout);
    }
    let mut all = Vec::new();
    let ending = solver.generate_stream(&settings, |made| {
        all.extend(made);
        ControlFlow::Continue(())
    });
    match ending {
        Err(GenerateError::Cancelled) => Err(Failure::GaveUp("interrupted".to_owned())),
        Err(GenerateError::TimedOut) => Err(Failure::GaveUp(format!(
            "the time ran out while puzzle {} of {count} was being generated\nhelp: give puzzles, or a longer --timeout",
            all.len() + 1
        ))),
        _ => Ok(all),
    }
}

/// Compiles each puzzle's own model here, so that it is no part of any engine's time.
fn sets_of(made: Vec<Generated>) -> Result<Vec<Set>, Failure> {
    let mut sets: Vec<Set> = Vec::new();
    for Generated { puzzle, model, .. } in made {
        let solver = model.as_deref().map(Solver::new).transpose()?;
        match sets.last_mut() {
            Some(set) if solver.is_none() => set.puzzles.push(puzzle),
            _ => sets.push(Set { solver, puzzles: vec![puzzle] }),
        }
    }
    Ok(sets)
}

fn time(subject: &Subject, sets: &[Set], engine: Engine, search: &Search) -> Timing {
    let mut timing = Timing { engine, counts: Vec::new(), seconds: 0.0, nodes: 0, timeouts: 0 };
    let (search, started) = (search.clone().engine(engine), Instant::now());
    let shared = match subject {
        Subject::Model(solver) => solver,
        Subject::Cover(problem) => {
            timing.record([problem.solve(&search)], started);
            return timing;
        }
    };
    for set in sets {
        let solver = set.solver.as_ref().unwrap_or(shared);
        solver.solve_stream(set.puzzles.iter().map(Ok::<_, Infallible>), &search, |results| {
            timing.record(results.into_iter().flatten().map(|(_, outcome)| outcome), started);
            if timing.timeouts < STRIKES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if timing.timeouts >= STRIKES {
            break;
        }
    }
    timing
}

fn write(out: &mut Output, format: Format, timings: &[Timing], puzzles: usize) {
    let fastest = timings.iter().map(Timing::per_puzzle).fold(f64::INFINITY, f64::min);
    // An engine that timed out would have taken longer, so no ratio to it is even a bound.
    let is_fastest_known =
        timings.iter().any(|timing| timing.timeouts == 0 && timing.per_puzzle() == fastest);
    if format == Format::Text {
        out.put(format_args!(
            "{:<7}{:>9}{:>12}{:>14}{:>15}{:>11}\n",
            "engine", "puzzles", "seconds", "µs/puzzle", "nodes", "ratio"
        ));
    }
    for timing in timings {
        let Timing { engine, seconds, nodes, timeouts, .. } = *timing;
        let solved = timing.counts.len() - timeouts;
        let (micros, ratio) = (timing.per_puzzle() * 1e6, timing.per_puzzle() / fastest);
        match format {
            Format::Json => {
                out.put_json(&Figures { engine, nodes, puzzles: solved, ratio, seconds, timeouts })
            }
            Format::Line => out.put(format_args!("{engine}\t{solved}\t{seconds:.6}\t{nodes}\n")),
            Format::Text => {
                let ratio = match timeouts {
                    _ if !is_fastest_known => "-".to_owned(),
                    0 => format!("{ratio:.1}x"),
                    _ => format!(">{ratio:.1}x"),
                };
                out.put(format_args!(
                    "{engine:<7}{solved:>9}{seconds:>12.6}{micros:>14.2}{nodes:>15}{ratio:>11}"
                ));
                if timeouts > 0 {
                    out.put(format_args!(
                        "  {timeouts} timed out, {} not tried",
                        puzzles - solved - timeouts
                    ));
                }
                out.put('\n');
            }
        }
    }
    if format == Format::Text && timings.len() > 1 {
        out.put("The ratio is to the fastest. The engines agree on every puzzle that they finished.\n");
    }
}
