//! `solve` and `count`.

use std::iter::Take;

use xsolve::{ExactCover, Search, Shard, Solver};

use super::batch::{self, Batch};
use super::pictures;
use crate::cli::args::{BatchArgs, CountArgs, Format, SolveArgs};
use crate::cli::input::sources::{Puzzle, Puzzles};
use crate::cli::input::subject;
use crate::cli::output::album::Album;
use crate::cli::output::report::{Report, Show, Solution};
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::time_limit::{Deadline, TimeLimit};

const DEFAULT_LIMIT: u64 = 1000;

pub fn solve(args: &SolveArgs) -> Result<Status, Failure> {
    let (show, limit) = if args.all {
        (Show::AllSolutions, args.limit)
    } else {
        (Show::OneSolution, args.limit.or(Some(DEFAULT_LIMIT)))
    };
    let (output, search) = (&args.batch.output, args.batch.run.search(limit));
    match Album::open(&args.book, output.output.as_deref(), output.format == Format::Text)? {
        Some(album) => pictures::solve(args, album, search),
        None => run(&args.batch, Job { show, estimate: false, shard: None }, search),
    }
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
    if subject::is_cover(&args.model) {
        let mut time = TimeLimit::new(args.run.timeout);
        let problem = time.prepare(|| subject::cover(&args.model, &args.input))?;
        return batch::run(args, job.show, search, time, |batch| {
            let deadline = batch.time.start();
            cover(&problem, job, &deadline.bound(batch.search), deadline, &mut batch.report);
            Ok(())
        });
    }
    let needs_matrix = search.needs_matrix() || job.estimate;
    batch::over_puzzles(
        args,
        job.show,
        search,
        needs_matrix,
        |_, report| unsearched(job, report),
        |solver, puzzles, batch| {
            if job.show == Show::AllSolutions || job.estimate || job.shard.is_some() {
                batch.one_by_one(puzzles, |puzzle, search, deadline, report| {
                    alone(solver, puzzle, job, search, deadline, report)
                });
            } else {
                batch.streamed(puzzles, |puzzles, search, batch| stream(solver, puzzles, search, batch));
            }
        },
    )
}

fn unsearched(job: Job, report: &mut Report) {
    if job.estimate {
        return report.no_estimate();
    }
    report.unsearched(job.shard);
}

fn stream(solver: &Solver, puzzles: Take<&mut Puzzles>, search: &Search, batch: &mut Batch) {
    let model = solver.model();
    solver.solve_stream(puzzles, search, |results| {
        let report = &mut batch.report;
        for result in &results {
            match result {
                Ok((puzzle, outcome)) => {
                    report.solved(model, outcome);
                    report.record(Some((model, puzzle)), outcome);
                }
                Err(error) => report.unreadable(error),
            }
        }
        batch.flush()
    });
}

fn alone(
    solver: &Solver,
    puzzle: &Puzzle,
    job: Job,
    search: &Search,
    deadline: Deadline,
    report: &mut Report,
) {
    if job.estimate {
        return report.estimate(Some(puzzle), &solver.estimate(&puzzle.board, search));
    }
    let (model, board) = (solver.model(), &puzzle.board);
    let outcome = if let Some(shard) = job.shard {
        let fingerprint = solver.fingerprint_within(board, shard, search);
        let outcome = solver.solve(board, &deadline.bound(search));
        report.shard(shard, fingerprint, &outcome);
        outcome
    } else {
        report
            .list(|show| solver.for_each_solution(board, search, |found| show(Solution::Board(model, found))))
    };
    report.record(Some((model, puzzle)), &outcome);
}

fn cover(problem: &ExactCover, job: Job, search: &Search, deadline: Deadline, report: &mut Report) {
    if job.estimate {
        return report.estimate(None, &problem.estimate(search));
    }
    let outcome = if job.show == Show::Count {
        let fingerprint = job.shard.and_then(|shard| problem.fingerprint_within(shard, search));
        let outcome = problem.solve(&deadline.bound(search));
        match job.shard {
            Some(shard) => report.shard(shard, fingerprint, &outcome),
            None => report.counted(&outcome),
        }
        outcome
    } else {
        report.list(|show| {
            let mut show = |options: &[usize]| show(Solution::Options(problem, options));
            if job.show == Show::AllSolutions {
                return problem.for_each_solution(search, show);
            }
            let outcome = problem.solve(search);
            if let Some(options) = &outcome.solution {
                let _ = show(options);
            }
            outcome
        })
    };
    report.record(None, &outcome);
}
