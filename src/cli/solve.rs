//! `solve` and `count`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use xsolve::{Search, Solver};

use super::args::{BatchArgs, CountArgs, SolveArgs};
use super::input::{Puzzles, Sources};
use super::output::Output;
use super::report::{Report, Show};
use super::{Failure, Status, interrupt, progress};

const DEFAULT_LIMIT: u64 = 1000;

pub fn solve(args: &SolveArgs) -> Result<Status, Failure> {
    if args.all {
        run(&args.batch, Show::AllSolutions, args.limit)
    } else {
        run(&args.batch, Show::OneSolution, args.limit.or(Some(DEFAULT_LIMIT)))
    }
}

pub fn count(args: &CountArgs) -> Result<Status, Failure> {
    run(&args.batch, Show::Count, args.limit)
}

fn run(args: &BatchArgs, show: Show, limit: Option<u64>) -> Result<Status, Failure> {
    let started = Instant::now();
    let solver = args.model.solver()?;
    let monitor = interrupt::monitor();
    let sources = Sources::new(&args.input)?;
    let mut report =
        Report::new(solver.model(), Output::open(args.output.output.as_deref())?, args.output.format, show);
    let search = args.run.search(limit, &monitor);
    let puzzles = sources.puzzles(solver.model());

    let done = AtomicU64::new(0);
    let describe = |_| match done.load(Relaxed) {
        0 => format!("{} solutions so far, {} nodes", monitor.solutions(), monitor.nodes()),
        puzzles => format!("{puzzles} puzzles done"),
    };
    progress::during(describe, || match show {
        Show::AllSolutions => list(&solver, puzzles, &search, &mut report),
        Show::OneSolution => stream(&solver, puzzles, &search, &mut report, &done),
        Show::Count => stream(&solver, puzzles, &search.count_only(), &mut report, &done),
    });

    if args.run.stats {
        let (puzzles, nodes, seconds) = (report.puzzles, report.nodes, started.elapsed().as_secs_f64());
        progress::say(format_args!(
            "stats: {puzzles} puzzle(s), {nodes} nodes, {seconds:.6} s, engine {}",
            args.run.engine
        ));
    }
    if monitor.is_cancelled() {
        let _ = report.out.flush();
        let reached = report
            .interrupted_at
            .map_or_else(|| format!("{} puzzle(s)", report.puzzles), |count| count + " solutions");
        let file = if report.out.is_staged() { "; the output file was not written" } else { "" };
        return Err(Failure::GaveUp(format!("interrupted at {reached}{file}")));
    }
    report.out.finish()?;
    Ok(report.status)
}

fn stream(solver: &Solver, puzzles: Puzzles, search: &Search, report: &mut Report, done: &AtomicU64) {
    solver.solve_stream(puzzles, search, |results| {
        for result in &results {
            match result {
                Ok((puzzle, outcome)) => {
                    report.begin();
                    outcome.solution.iter().try_for_each(|solution| report.solution(solution))?;
                    report.end(puzzle, outcome);
                }
                Err(error) => report.unreadable(error),
            }
        }
        done.store(report.puzzles, Relaxed);
        report.out.flush()
    });
}

/// Writes each solution as it is found, one puzzle at a time.
fn list(solver: &Solver, puzzles: Puzzles, search: &Search, report: &mut Report) {
    for puzzle in puzzles {
        match puzzle {
            Ok(puzzle) => {
                report.begin();
                let outcome =
                    solver.for_each_solution(&puzzle.board, search, |solution| report.solution(solution));
                report.end(&puzzle, &outcome);
            }
            Err(error) => report.unreadable(&error),
        }
        if report.out.flush().is_break() || report.interrupted_at.is_some() {
            return;
        }
    }
}
