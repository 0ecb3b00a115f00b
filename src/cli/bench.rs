//! `bench`: times engines on the same puzzles, and checks that they agree.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::time::Instant;

use serde_json::json;
use xsolve::{Board, Count, End, Engine, Generate, Monitor, Search, Solver};

use super::args::{BenchArgs, Format};
use super::input::Sources;
use super::output::Output;
use super::{Failure, Status, interrupt, progress};

/// An engine is stopped after this many time-outs.
const STRIKES: usize = 3;

struct Timing {
    engine: Engine,
    /// For each puzzle that was tried, its count, or `None` if it timed out.
    counts: Vec<Option<Count>>,
    seconds: f64,
    nodes: u64,
}

impl Timing {
    fn solved(&self) -> usize {
        self.counts.iter().flatten().count()
    }

    fn timeouts(&self) -> usize {
        self.counts.len() - self.solved()
    }

    fn per_puzzle(&self) -> f64 {
        self.seconds / self.counts.len().max(1) as f64
    }
}

pub fn run(args: &BenchArgs) -> Result<Status, Failure> {
    let solver = args.model.solver()?;
    let monitor = interrupt::monitor();
    let (puzzles, status) = puzzles(args, &solver, &monitor)?;
    let mut out = Output::open(args.output.output.as_deref())?;
    let search = Search::new()
        .limit(args.limit)
        .timeout(args.timeout)
        .threads(args.threads as usize)
        .count_only()
        .monitor(&monitor);
    let time = |&engine| {
        progress::during(|_| format!("timing {engine}"), || time(&solver, &puzzles, engine, &search))
    };
    let timings: Vec<Timing> = args.engines.iter().map(time).collect();
    if monitor.is_cancelled() {
        return Err(Failure::GaveUp("interrupted".to_owned()));
    }
    for (index, puzzle) in puzzles.iter().enumerate() {
        let counts: Vec<_> = timings
            .iter()
            .filter_map(|timing| Some((timing.engine, timing.counts.get(index)?.as_ref()?)))
            .collect();
        if let Some([(a, first), (b, second)]) = counts.windows(2).find(|pair| pair[0].1 != pair[1].1) {
            let line = solver.model().line(puzzle);
            return Err(Failure::GaveUp(format!(
                "{a} counts {first} but {b} counts {second} on {line}; please report this bug"
            )));
        }
    }
    write(&mut out, args.output.format, &timings, puzzles.len());
    out.finish()?;
    Ok(if timings.iter().any(|timing| timing.timeouts() > 0) { Status::GaveUp } else { status })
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

fn time(solver: &Solver, puzzles: &[Board], engine: Engine, search: &Search) -> Timing {
    let mut timing = Timing { engine, counts: Vec::new(), seconds: 0.0, nodes: 0 };
    let mut strikes = 0;
    let started = Instant::now();
    solver.solve_stream(puzzles.iter().map(Ok::<_, Infallible>), &search.clone().engine(engine), |results| {
        for Ok((_, outcome)) in results {
            let ended = matches!(outcome.end, End::Finished | End::Limit);
            strikes += usize::from(!ended);
            timing.nodes += outcome.nodes;
            timing.counts.push(ended.then_some(outcome.count));
        }
        timing.seconds = started.elapsed().as_secs_f64();
        if strikes < STRIKES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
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
            (timing, timing.solved(), timing.timeouts());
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
