//! Has draws made on all threads, and enters them in the ledger in order until there are enough puzzles.

use std::ops::ControlFlow;

use super::generator::{Draw, Generator};
use super::judge::{Judge, stopped};
use super::ledger::Ledger;
use super::options::{Generate, GenerateError, Generated, Masking};
use super::template;
use super::timer::Timer;
use crate::logic::Prepared;
use crate::meter::Monitor;
use crate::options::Search;
use crate::platform::clock;
use crate::schedule::{Emit, Pace, Scheduler, Stream};

/// Drafts that advance in step. Their questions then fill the lanes eight times over.
const LARGEST_CHUNK: usize = 128;

pub fn run(
    prepared: &Prepared,
    settings: &Generate,
    sink: impl FnMut(Vec<Generated>) -> ControlFlow<()> + Send,
) -> Result<(), GenerateError> {
    let (search, monitor) = settings.search.with_own_monitor();
    let timer = Timer::new(settings.search.timeout, settings.started.unwrap_or_else(clock::now));
    timer.guard(&monitor, || draw_all(prepared, settings, &search, &monitor, &timer, sink))
}

fn draw_all(
    prepared: &Prepared,
    settings: &Generate,
    search: &Search,
    monitor: &Monitor,
    timer: &Timer,
    mut sink: impl FnMut(Vec<Generated>) -> ControlFlow<()> + Send,
) -> Result<(), GenerateError> {
    let model = &prepared.compiled.model;
    let watch = search.watch();
    let mut skeleton = None;
    if model.is_template() {
        skeleton = Some(Prepared::new(template::skeleton(model), &watch).map_err(stopped)??);
    }
    let skeleton = skeleton.as_ref().unwrap_or(prepared);
    let problem = &skeleton.compiled.unfolded(&watch).map_err(stopped)?.problem;
    let generator = &Generator::new(model, &skeleton.compiled, settings, &watch)?;

    // Shards take the draws in turn, and the puzzles likewise.
    let (first, shards) = settings.shard.map_or((0, 1), |shard| (shard.index as u64 - 1, shard.count));
    let wanted = settings.count.saturating_sub(first).div_ceil(shards as u64);
    if wanted == 0 {
        return Ok(());
    }
    let mut threads = search.thread_count();
    if settings.masking == Masking::Minimal && settings.level.is_none() {
        // Nearly every draw gives a puzzle, so further threads would make puzzles that nobody wants.
        threads = threads.min(wanted.try_into().unwrap_or(usize::MAX));
    }
    let new_worker = || {
        let mut judge = Judge::new(skeleton, problem, search);
        move |numbers: Vec<u64>, emit: Emit<Draw>| {
            Pace::of(|| emit(draw_each(generator, &mut judge, &numbers)))
        }
    };

    let mut ledger = Ledger::new(settings.masking, settings.level, model.givens().clues());
    let mut ending = Err(GenerateError::Cancelled);
    let take = |draws: Vec<Draw>| {
        let mut made = Vec::new();
        let entered = draws.into_iter().try_for_each(|draw| {
            if ledger.made() < wanted {
                let (drawn, work) = draw?;
                made.extend(ledger.enter(drawn, work)?);
            }
            Ok(())
        });
        let has_enough = !made.is_empty() && timer.restart_after(|| sink(made)).is_break();
        if has_enough || entered.is_err() || ledger.made() == wanted {
            ending = entered;
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    };
    let scheduler = &Scheduler::new(threads, search.memory);
    Stream { scheduler, largest_chunk: LARGEST_CHUNK, window: 4, monitor }.run(
        (first..).step_by(shards),
        new_worker,
        take,
    );
    ending
}

/// Timing decides the chunks, so a draw that fails must not take the earlier ones of its chunk with it.
fn draw_each(generator: &Generator, judge: &mut Judge, numbers: &[u64]) -> Vec<Draw> {
    let error = match generator.draw(judge, numbers) {
        Ok(draws) => return draws.into_iter().map(Ok).collect(),
        Err(error) => error,
    };
    let mut draws = Vec::new();
    if numbers.len() > 1 && !matches!(error, GenerateError::TimedOut | GenerateError::Cancelled) {
        let alone = |&number| generator.draw(judge, &[number]).ok()?.pop().map(Ok);
        draws.extend(numbers.iter().map_while(alone));
    }
    draws.resize_with(numbers.len(), || Err(error.clone()));
    draws
}
