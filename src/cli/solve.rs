//! `solve` and `count`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use xsolve::{ExactCover, Monitor, Search, Shard, Solver};

use super::args::{BatchArgs, CountArgs, SolveArgs};
use super::input::{Puzzles, Sources};
use super::output::Output;
use super::report::{Report, Show, Solution};
use super::subject::{self, Subject};
use super::{Failure, Status, interrupt, progress};

const DEFAULT_LIMIT: u64 = 1000;

pub fn solve(args: &SolveArgs) -> Result<Status, Failure> {
    let (show, limit) = if args.all {
        (Show::AllSolutions, args.limit)
    } else {
        (Show::OneSolution, args.limit.or(Some(DEFAULT_LIMIT)))
    };
    run(&args.batch, Job { show, estimate: false, shard: None }, args.batch.run.search(limit))
}

pub fn count(args: &CountArgs) -> Result<Status, Failure> {
    let search = args.batch.run.search(args.limit).count_only().memory(args.memory);
    let search = args.shard.into_iter().fold(search, Search::shard);
    run(&args.batch, Job { show: Show::Count, estimate: args.estimate, shard: args.shard }, search)
}

#[derive(Clone, Copy)]
struct Job {
    show: Show,
    estimate: bool,
    shard: Option<Shard>,
}

fn run(args: &BatchArgs, job: Job, search: Search) -> Result<Status, Failure> {
    let started = Instant::now();
    let subject = subject::load(&args.model, &args.input)?;
    let monitor = interrupt::monitor();
    let search = search.monitor(&monitor);
    let sources = matches!(subject, Subject::Model(_))
        .then(|| Sources::new(&args.input))
        .transpose()?
        .unwrap_or_default();
    let mut report = Report::new(Output::open(args.output.output.as_deref())?, args.output.format, job.show);

    let done = AtomicU64::new(0);
    progress::during(
        |elapsed| describe(&monitor, done.load(Relaxed), elapsed),
        || match &subject {
            Subject::Cover(problem) => cover(problem, job, &search, &mut report),
            Subject::Model(solver)
                if job.show == Show::AllSolutions || job.estimate || job.shard.is_some() =>
            {
                one_by_one(solver, sources.puzzles(solver.model()), job, &search, &mut report);
            }
            Subject::Model(solver) => {
                stream(solver, sources.puzzles(solver.model()), &search, &mut report, &done)
            }
        },
    );

    if args.run.stats {
        let (puzzles, nodes, seconds) = (report.puzzles, report.nodes, started.elapsed().as_secs_f64());
        progress::say(format_args!(
            "stats: {puzzles} puzzle(s), {nodes} nodes, {seconds:.6} s, engine {}",
            args.run.engine
        ));
    }
    if monitor.is_cancelled() {
        if !report.out.is_staged() {
            let _ = report.out.flush();
        }
        let reached = report
            .interrupted_at
            .map_or_else(|| format!("{} puzzle(s)", report.puzzles), |count| count + " solutions");
        let file = if report.out.is_staged() { "; the output file was not written" } else { "" };
        return Err(Failure::GaveUp(format!("interrupted at {reached}{file}")));
    }
    report.out.finish()?;
    Ok(report.status)
}

fn describe(monitor: &Monitor, puzzles_done: u64, elapsed: Duration) -> String {
    match (puzzles_done, monitor.fraction()) {
        (0, Some(fraction)) => {
            let left = elapsed.as_secs_f64() * (1.0 - fraction) / fraction;
            let units = [(3.156e7, "years"), (86400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
            let (unit, name) = units.into_iter().find(|(unit, _)| left > 2.0 * unit).unwrap_or((1.0, "s"));
            format!("{:.1}% done, about {:.0} {name} left", 100.0 * fraction, left / unit)
        }
        (0, None) => format!("{} nodes, {} solutions met", monitor.nodes(), monitor.solutions()),
        (puzzles, _) => format!("{puzzles} puzzles done"),
    }
}

fn stream(solver: &Solver, puzzles: Puzzles, search: &Search, report: &mut Report, done: &AtomicU64) {
    let model = solver.model();
    solver.solve_stream(puzzles, search, |results| {
        for result in &results {
            match result {
                Ok((puzzle, outcome)) => {
                    report.begin();
                    outcome
                        .solution
                        .iter()
                        .try_for_each(|board| report.solution(Solution::Board(model, board)))?;
                    report.end(Some((model, puzzle)), outcome);
                }
                Err(error) => report.unreadable(error),
            }
        }
        done.store(report.puzzles, Relaxed);
        report.out.flush()
    });
}

/// For jobs that write while they search, or use all threads on each puzzle.
fn one_by_one(solver: &Solver, puzzles: Puzzles, job: Job, search: &Search, report: &mut Report) {
    let model = solver.model();
    for puzzle in puzzles {
        match puzzle {
            Ok(puzzle) if job.estimate => report.estimate(&solver.estimate(&puzzle.board, search)),
            Ok(puzzle) => {
                report.begin();
                let outcome = if let Some(shard) = job.shard {
                    report.shard(shard, &solver.fingerprint(&puzzle.board, shard));
                    solver.solve(&puzzle.board, search)
                } else {
                    solver.for_each_solution(&puzzle.board, search, |board| {
                        report.solution(Solution::Board(model, board))
                    })
                };
                report.end(Some((model, &puzzle)), &outcome);
            }
            Err(error) => report.unreadable(&error),
        }
        if report.out.flush().is_break() || report.interrupted_at.is_some() {
            return;
        }
    }
}

fn cover(problem: &ExactCover, job: Job, search: &Search, report: &mut Report) {
    if job.estimate {
        return report.estimate(&problem.estimate(search));
    }
    report.begin();
    job.shard.into_iter().for_each(|shard| report.shard(shard, &problem.fingerprint(shard)));
    let mut show = |options: &[usize]| report.solution(Solution::Options(problem, options));
    let outcome = if job.show == Show::AllSolutions {
        problem.for_each_solution(search, &mut show)
    } else {
        problem.solve(search)
    };
    let _ = outcome.solution.as_deref().map(show);
    report.end(None, &outcome);
}
