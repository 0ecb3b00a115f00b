//! What the commands that take puzzles share: reading, progress, totals, Ctrl-C and the output file.

use std::iter::Take;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use xsolve::{Model, Monitor, Search, Solver};

use crate::cli::args::BatchArgs;
use crate::cli::input::sources::{Puzzle, Puzzles};
use crate::cli::input::subject::{self, Solvers, Turn};
use crate::cli::output::inputs::Inputs;
use crate::cli::output::report::{Report, Show};
use crate::cli::output::writer::Output;
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::time_limit::{Deadline, TimeLimit};
use crate::cli::process::{interrupt, progress};

pub struct Batch<'b> {
    pub report: Report,
    pub search: &'b Search,
    pub time: TimeLimit,
    monitor: &'b Monitor,
    done: &'b AtomicU64,
}

impl Batch<'_> {
    /// Sends on the results so far. `Break` means that there is no use in producing more.
    pub fn flush(&mut self) -> std::ops::ControlFlow<()> {
        self.done.store(self.report.puzzles, Relaxed);
        self.report.out.flush()
    }

    pub fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled()
    }

    /// A model with a mistake gets the result of an unreadable puzzle. If reading or compiling one uses up its
    /// puzzle's time, `timed_out` writes the result. It gets the model if that was read.
    pub fn each_model(
        &mut self,
        mut solvers: Solvers,
        mut timed_out: impl FnMut(Option<&Model>, &mut Report),
        mut work: impl FnMut(&Solver, &mut Self),
    ) {
        while let Some(turn) = solvers.next(&mut self.time, self.search) {
            match turn {
                Ok(Turn::Compiled(solver)) => work(&solver, self),
                Ok(Turn::Stopped(_)) if self.is_cancelled() => return,
                Ok(Turn::Stopped(model)) => {
                    let number = self.report.puzzles + 1;
                    let step = if model.is_some() { "compiled" } else { "read" };
                    progress::say(format_args!(
                        "note: the time ran out while model {number} was being {step}"
                    ));
                    self.report.status = Status::GaveUp;
                    timed_out(model.as_deref(), &mut self.report);
                }
                Err(error) => self.report.unreadable(&error),
            }
            self.time.write_off();
            if self.is_cancelled() || self.flush().is_break() {
                return;
            }
        }
    }

    /// For jobs that take many puzzles at a time. One that has less time than the rest goes first, by itself.
    pub fn streamed<'p>(
        &mut self,
        mut puzzles: Puzzles<'p>,
        mut work: impl FnMut(Take<&mut Puzzles<'p>>, &Search, &mut Self),
    ) {
        if !self.time.owed().is_zero() {
            let search = self.time.start().bound(self.search);
            work(puzzles.by_ref().take(1), &search, self);
            if self.is_cancelled() || self.flush().is_break() {
                return;
            }
        }
        work(puzzles.by_ref().take(usize::MAX), self.search, self);
    }

    /// For jobs that write while they search, or use all threads on each puzzle. A job of several steps bounds the
    /// later ones by the deadline.
    pub fn one_by_one(
        &mut self,
        puzzles: Puzzles,
        mut work: impl FnMut(&Puzzle, &Search, Deadline, &mut Report),
    ) {
        for puzzle in puzzles {
            match puzzle {
                Ok(puzzle) => {
                    let deadline = self.time.start();
                    work(&puzzle, &deadline.bound(self.search), deadline, &mut self.report)
                }
                Err(error) => self.report.unreadable(&error),
            }
            if self.flush().is_break() || self.monitor.is_cancelled() {
                return;
            }
        }
    }
}

/// Gives `work` each model with its puzzles. For `timed_out`, see [`Batch::each_model`].
pub fn over_puzzles(
    args: &BatchArgs,
    show: Show,
    search: Search,
    needs_matrix: bool,
    timed_out: impl FnMut(Option<&Model>, &mut Report),
    mut work: impl FnMut(&Solver, Puzzles, &mut Batch),
) -> Result<Status, Failure> {
    let mut time = TimeLimit::new(args.run.timeout);
    let (solvers, sources) = time.prepare(|| subject::solvers(&args.model, &args.input, needs_matrix))?;
    run(args, show, search, time, |batch| {
        batch.each_model(solvers, timed_out, |solver, batch| {
            work(solver, sources.puzzles(solver.model()), batch)
        });
        Ok(())
    })
}

pub fn run(
    args: &BatchArgs,
    show: Show,
    search: Search,
    time: TimeLimit,
    work: impl FnOnce(&mut Batch) -> Result<(), Failure>,
) -> Result<Status, Failure> {
    let (monitor, done) = (&interrupt::monitor(), &AtomicU64::new(0));
    let open = if show == Show::Picture { Output::open_picture } else { Output::open };
    let report = Report::new(open(args.output.output.as_deref())?, args.output.format, show);
    let mut batch = Batch { report, search: &search.monitor(monitor), time, monitor, done };
    progress::during(|elapsed| describe(monitor, done.load(Relaxed), elapsed), || work(&mut batch))?;

    let mut report = batch.report;
    if args.run.stats {
        let (puzzles, nodes, seconds) = (report.puzzles, report.nodes, batch.time.elapsed().as_secs_f64());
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
    report.out.finish_run(report.status, &Inputs::new(&args.model, &args.input.files))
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
