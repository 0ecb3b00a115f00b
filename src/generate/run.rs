//! Has draws made on all threads, and enters them in the ledger in order until there are enough puzzles.

use std::iter::StepBy;
use std::ops::{ControlFlow, RangeFrom};

use super::distinct::Classifier;
use super::generator::{Draw, Generator, Worker};
use super::invent::Inventor;
use super::judge::{Judge, stopped};
use super::ledger::{Entry, Ledger};
use super::mask::Drawn;
use super::options::{Generate, GenerateError, Generated, Masking};
use super::template;
use super::timer::Timer;
use crate::logic::{Level, Prepared};
use crate::options::Search;
use crate::platform::clock;
use crate::schedule::{Emit, Pace, Scheduler, Stream};

/// Drafts that advance in step. Their questions then fill the lanes eight times over.
const LARGEST_CHUNK: usize = 128;

/// Each level of a run numbers its draws from a multiple of this, which no run reaches.
const DRAWS_PER_SHARE: u64 = 1 << 40;

pub fn run(
    prepared: &Prepared,
    settings: &Generate,
    sink: impl FnMut(Vec<Generated>) -> ControlFlow<()> + Send,
) -> Result<(), GenerateError> {
    let (search, monitor) = settings.search.with_own_monitor();
    let timer = Timer::new(settings.search.timeout, settings.started.unwrap_or_else(clock::now));
    timer.guard(&monitor, || draw_all(prepared, settings, &search, &timer, sink))
}

fn draw_all(
    prepared: &Prepared,
    settings: &Generate,
    search: &Search,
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
    let classifier = &settings.distinct.then(|| Classifier::new(model, problem, search)).transpose()?;

    let mut ledger = Ledger::new(settings, model.givens().clues());
    for Share { level, draws, puzzles } in shares(settings) {
        ledger.turn_to(level);
        let wanted = ledger.made() + puzzles;
        // A stream cancels its monitor to end its workers, so each has its own.
        let (search, monitor) = &search.with_own_monitor();
        let mut threads = search.thread_count();
        if settings.masking.unwrap_or_default() == Masking::Minimal && level.is_none() {
            // Nearly every draw gives a puzzle, so further threads would make puzzles that nobody wants.
            threads = threads.min(puzzles.try_into().unwrap_or(usize::MAX));
        }
        let new_worker = || {
            let mut worker =
                Worker { judge: Judge::new(skeleton, problem, search), inventor: Inventor::default() };
            move |numbers: Vec<u64>, emit: Emit<Result<Entry, GenerateError>>| {
                Pace::of(|| {
                    let draws = draw_each(generator, &mut worker, level, &numbers);
                    emit(draws.into_iter().map(|draw| entry(draw, classifier.as_ref(), search)).collect());
                })
            }
        };
        let mut ending = Err(GenerateError::Cancelled);
        let take = |draws: Vec<Result<Entry, GenerateError>>| {
            let mut made = Vec::new();
            let entered = draws.into_iter().try_for_each(|draw| {
                if ledger.made() < wanted {
                    made.extend(ledger.enter(draw?)?);
                }
                Ok(())
            });
            let flow =
                if made.is_empty() { ControlFlow::Continue(()) } else { timer.restart_after(|| sink(made)) };
            if flow.is_break() || entered.is_err() || ledger.made() == wanted {
                ending = entered.map(|()| flow);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        let scheduler = &Scheduler::new(threads, search.memory);
        let largest_chunk = if model.invents() { 1 } else { LARGEST_CHUNK };
        Stream { scheduler, largest_chunk, window: 4, monitor }.run(draws, new_worker, take);
        if ending?.is_break() {
            break;
        }
    }
    Ok(())
}

/// The draw, with its puzzle's class if there is a classifier.
fn entry(draw: Draw, classifier: Option<&Classifier>, search: &Search) -> Result<Entry, GenerateError> {
    let (mut drawn, work) = draw?;
    let (Drawn::Puzzle(made), Some(classifier)) = (&mut drawn, classifier) else {
        return Ok(Entry { drawn, class: None, work });
    };
    let (class, classifying) = classifier.classify(made, search)?;
    Ok(Entry { drawn, class: Some(class), work: work + classifying })
}

/// The part of a run that has one level.
struct Share {
    level: Option<Level>,
    draws: StepBy<RangeFrom<u64>>,
    puzzles: u64,
}

/// Those that have a puzzle. Shards take the draws in turn, and the puzzles likewise.
fn shares(settings: &Generate) -> impl Iterator<Item = Share> {
    let (first, shards) = settings.shard.map_or((0, 1), |shard| (shard.index as u64 - 1, shard.count));
    let count = settings.levels.len().max(1) as u64;
    // How many of the run's puzzles come before a share, and how many of those are this shard's.
    let before = move |share: u64| share * (settings.count / count) + share.min(settings.count % count);
    let own_before = move |share: u64| before(share).saturating_sub(first).div_ceil(shards as u64);
    let all = (0..count).map(move |share| Share {
        level: settings.levels.get(share as usize).copied(),
        draws: (share * DRAWS_PER_SHARE + first..).step_by(shards),
        puzzles: own_before(share + 1) - own_before(share),
    });
    all.filter(|share| share.puzzles > 0)
}

/// Timing decides the chunks, so a draw that fails must not take the earlier ones of its chunk with it.
fn draw_each(generator: &Generator, worker: &mut Worker, level: Option<Level>, numbers: &[u64]) -> Vec<Draw> {
    let error = match generator.draw(worker, level, numbers) {
        Ok(draws) => return draws.into_iter().map(Ok).collect(),
        Err(error) => error,
    };
    let mut draws = Vec::new();
    if numbers.len() > 1 && !matches!(error, GenerateError::TimedOut | GenerateError::Cancelled) {
        let alone = |&number| generator.draw(worker, level, &[number]).ok()?.pop().map(Ok);
        draws.extend(numbers.iter().map_while(alone));
    }
    draws.resize_with(numbers.len(), || Err(error.clone()));
    draws
}
