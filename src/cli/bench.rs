//! `bench`: times engines on the same puzzles, and checks that they agree.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::time::Instant;

use serde_json::json;
use xsolve::{Board, Count, End, Engine, Generate, Monitor, Outcome, Search, Solver};

use super::args::{BenchArgs, Format};
use super::input::Sources;
use super::output::Output;
use super::subject::{self, Subject};
use super::{Failure, Status, interrupt, progress};

/// An engine is stopped after this many time-outs.
const STRIKES: usize = 3;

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

pub fn run(args: &BenchArgs) -> Result<Status, Failure> {
    let subject = subject::load(&args.model, &args.input)?;
    let monitor = interrupt::monitor();
    let (puzzles, status) = match &subject {
        Subject::Model(solver) => puzzles(args, solver, &monitor)?,
        Subject::Cover(_) => (Vec::new(), Status::Done),
    };
    let limit = args.limit.unwrap_or(if puzzles.is_empty() { u64::MAX } else { 2 });
    let mut out = Output::open(args.output.output.as_deref())?;
    let search = Search::new()
        .limit(limit)
        .timeout(args.timeout)
        .threads(args.threads as usize)
        .count_only()
        .monitor(&monitor);
    let time = |&engine| {
        progress::during(|_| format!("timing {engine}"), || time(&subject, &puzzles, engine, &search))
    };
    let timings: Vec<Timing> = args.engines.iter().map(time).collect();
    if monitor.is_cancelled() {
        return Err(Failure::GaveUp("interrupted".to_owned()));
    }
    for index in 0..puzzles.len().max(1) {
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
    write(&mut out, args.output.format, &timings, puzzles.len().max(1));
    out.finish()?;
    Ok(if timings.iter().any(|timing| timing.timeouts > 0) { Status::GaveUp } else { status })
}

/// The user's puzzles, or else generated ones.
fn puzzles(args: &BenchArgs, solver: &Solver, monitor: &Monitor) -> Result<(Vec<Board>, Status), Failure> {
    let (model, sources) = (solver.model(), Sources::new(&args.input)?);
    let (mut puzzles, mut status) = (Vec::new(), Status::Done);
    if sources.is_empty() && (model.givens().clues() == 0 || args.count.is_some()) {
        let count = args.count.unwrap_or(if model.givens().symbols().len() <= 100 { 100 } else { 3 });
        // A model may have fewer puzzles than were asked for, or none; then its own board is timed.
        let _ = solver.generate_stream(&Generate::new(args.seed).count(count).monitor(monitor), |made| {
            puzzles.extend(made.into_iter().map(|made| made.puzzle));
            ControlFlow::Continue(())
        });
    }
    if !puzzles.is_empty() {
        progress::say(format_args!(
            "note: no puzzle was given, so these are {} generated with seed {}",
            puzzles.len(),
            args.seed
        ));
        return Ok((puzzles, status));
    }
    for puzzle in sources.puzzles(model) {
        match puzzle {
            Ok(puzzle) => puzzles.push(puzzle.board),
            Err(error) => {
                progress::say(format_args!("error: {error}"));
                status = Status::BadInput;
            }
        }
    }
    if puzzles.is_empty() {
        Err(Failure::usage("there is no puzzle to time", "mend the input"))
    } else {
        Ok((puzzles, status))
    }
}

fn time(subject: &Subject, puzzles: &[Board], engine: Engine, search: &Search) -> Timing {
    let mut timing = Timing { engine, counts: Vec::new(), seconds: 0.0, nodes: 0, timeouts: 0 };
    let (search, started) = (search.clone().engine(engine), Instant::now());
    match subject {
        Subject::Cover(problem) => timing.record([problem.solve(&search)], started),
        Subject::Model(solver) => {
            solver.solve_stream(puzzles.iter().map(Ok::<_, Infallible>), &search, |results| {
                timing.record(results.into_iter().flatten().map(|(_, outcome)| outcome), started);
                if timing.timeouts < STRIKES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        }
    }
    timing
}

fn write(out: &mut Output, format: Format, timings: &[Timing], puzzles: usize) {
    let fastest = timings.iter().map(Timing::per_puzzle).fold(f64::INFINITY, f64::min);
    if format == Format::Text {
        out.put(format_args!(
            "{:<7}{:>9}{:>12}{:>14}{:>15}{:>11}\n",
            "engine", "puzzles", "seconds", "µs/puzzle", "nodes", "ratio"
        ));
    }
    for timing in timings {
        let (Timing { engine, seconds, nodes, .. }, solved, timeouts) =
            (timing, timing.counts.len() - timing.timeouts, timing.timeouts);
        let (micros, ratio) = (timing.per_puzzle() * 1e6, timing.per_puzzle() / fastest);
        match format {
            Format::Json => out.put(json!({
                "engine": engine.to_string(), "puzzles": solved, "seconds": seconds, "nodes": nodes, "ratio": ratio, "timeouts": timeouts,
            })),
            Format::Line => out.put(format_args!("{engine}\t{solved}\t{seconds:.6}\t{nodes}")),
            Format::Text => {
                let ratio = format!("{}{ratio:.1}x", if timeouts > 0 { ">" } else { "" });
                out.put(format_args!("{engine:<7}{solved:>9}{seconds:>12.6}{micros:>14.2}{nodes:>15}{ratio:>11}"));
                if timeouts > 0 {
                    out.put(format_args!("  {timeouts} timed out, {} not tried", puzzles - solved - timeouts));
                }
            }
        }
        out.put('\n');
    }
    if format == Format::Text && timings.len() > 1 {
        out.put("The ratio is to the fastest. The engines agree on every puzzle that they finished.\n");
    }
}
