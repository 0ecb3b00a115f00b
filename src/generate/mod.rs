//! Makes puzzles: fill, shuffle, mask, verify.
//!
//! A run is a sequence of numbered draws. Each is a function of the seed and its number alone, and the
//! ledger takes them in order, so threads change nothing but the speed.

mod draft;
mod fill;
mod judge;
mod ledger;
mod mask;
mod options;
mod pattern;
mod shuffle;
mod template;
mod timer;

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use num_bigint::BigUint;

pub use options::{Generate, GenerateError, Generated, Masking};
pub use pattern::Pattern;

use crate::board::{BLANK, Cell};
use crate::meter::{Monitor, Watch, background};
use crate::random::Random;
use crate::search::{Emit, Pipeline};
use crate::{InputError, Model, Solver};
use draft::Draft;
use judge::{Judge, Work, stopped};
use ledger::Ledger;
use mask::{Drawn, Masker};
use shuffle::Shuffler;
use timer::Timer;

type Draw = Result<(Drawn, Work), GenerateError>;

impl Solver {
    /// Makes puzzles with one solution each. To keep those made before an error, use
    /// [`generate_stream`](Self::generate_stream).
    pub fn generate(&self, settings: &Generate) -> Result<Vec<Generated>, GenerateError> {
        let mut all = Vec::new();
        self.generate_stream(settings, |made| {
            all.extend(made);
            ControlFlow::Continue(())
        })?;
        Ok(all)
    }

    /// Hands `sink` the puzzles in order, some at a time, until there are enough or it breaks.
    pub fn generate_stream(
        &self,
        settings: &Generate,
        sink: impl FnMut(Vec<Generated>) -> ControlFlow<()> + Send,
    ) -> Result<(), GenerateError> {
        let monitor = settings.search.monitor.clone().unwrap_or_default().child();
        let timer = Timer::new(settings.timeout, settings.started.unwrap_or_else(Instant::now));
        timer.guard(&monitor, || self.run_draws(settings, &monitor, &timer, sink))
    }

    fn run_draws(
        &self,
        settings: &Generate,
        monitor: &Monitor,
        timer: &Timer,
        mut sink: impl FnMut(Vec<Generated>) -> ControlFlow<()> + Send,
    ) -> Result<(), GenerateError> {
        let search = settings.search.clone().monitor(monitor);
        let watch = search.meter().watch();
        let mut skeleton = None;
        if self.model.is_template() {
            skeleton = Some(Solver::within(template::skeleton(&self.model), &watch).map_err(stopped)??);
        }
        let filler = skeleton.as_ref().unwrap_or(self);
        let run = Run::new(&self.model, filler, settings, &watch)?;
        // Shards take the draws in turn, and the puzzles likewise.
        let shard = settings.shard.map_or((0, 1), |shard| (shard.index as u64 - 1, shard.count));
        let count = settings.count.saturating_sub(shard.0).div_ceil(shard.1 as u64);
        if count == 0 {
            return Ok(());
        }
        let mut threads = search.thread_count();
        if settings.masking == Masking::Minimal && settings.level.is_none() {
            threads = threads.min(count.try_into().unwrap_or(usize::MAX));
        }
        let new_worker = || {
            let (mut judge, run) = (Judge::new(filler, &search), &run);
            move |numbers: Vec<u64>, emit: Emit<Draw>| match run.draw(&mut judge, &numbers) {
                Ok(draws) => emit(draws.into_iter().map(Ok).collect()),
                Err(error) => emit(numbers.iter().map(|_| Err(error.clone())).collect()),
            }
        };
        let mut ledger = Ledger::new(settings.masking, settings.level, self.model.givens().clues());
        let mut ending = Err(GenerateError::Cancelled);
        let take = |draws: Vec<Draw>| {
            let mut made = Vec::new();
            let mut entered = Ok(());
            for draw in draws {
                if entered.is_ok() && ledger.made() < count {
                    entered =
                        draw.and_then(|(drawn, work)| ledger.enter(drawn, work)).map(|new| made.extend(new));
                }
            }
            let has_enough = !made.is_empty() && timer.restart_after(|| sink(made)).is_break();
            if has_enough || entered.is_err() || ledger.made() == count {
                ending = entered;
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        Pipeline { threads, largest_chunk: 128, window: 4, monitor }.run(
            (shard.0..).step_by(shard.1),
            new_worker,
            take,
        );
        ending
    }
}

/// What all draws of a run share.
struct Run<'a> {
    model: &'a Model,
    settings: &'a Generate,
    shuffler: Shuffler,
    /// The orbits that may be hidden: those without a given of the model's own.
    orbits: Vec<Vec<Cell>>,
    /// Solutions to shuffle when a fill stalls.
    reserve: OnceLock<Result<Vec<Vec<u8>>, GenerateError>>,
}

impl<'a> Run<'a> {
    /// `solver` has what can be known of the model before its open clues are filled in.
    fn new(
        model: &'a Model,
        solver: &Solver,
        settings: &'a Generate,
        watch: &Watch,
    ) -> Result<Self, GenerateError> {
        check(&solver.model, settings)?;
        let mut orbits = settings.pattern.orbits(&model.layout)?;
        orbits.retain(|orbit| orbit.iter().all(|cell| model.givens().cells[cell.index()] == BLANK));
        if let Masking::Clues(clues) = settings.masking {
            // Bit n is set if some orbits together hide n cells.
            let hideable = orbits.iter().fold(BigUint::from(1u8), |sums, orbit| &sums << orbit.len() | sums);
            if !hideable.bit((model.layout.len() - clues) as u64) {
                return Err(GenerateError::ImpossibleClues(clues));
            }
        }
        let (problem, givens) = (Arc::clone(&solver.problem), model.givens().clone());
        let shuffler = background::run(watch, move || Shuffler::new(&problem, &givens)).map_err(stopped)?;
        Ok(Self { model, settings, shuffler, orbits, reserve: OnceLock::new() })
    }

    fn draw(&self, judge: &mut Judge, numbers: &[u64]) -> Result<Vec<(Drawn, Work)>, GenerateError> {
        judge.restart_clock();
        let draft = |&number: &u64| {
            let mut random = Random::new(self.settings.seed, number);
            let givens = &self.model.givens().cells;
            let (solution, work) = match &self.settings.from {
                Some(solution) => (Some(solution.cells.clone()), 0),
                None => judge.fill(givens, &mut random)?,
            };
            let mut solution = match solution {
                Some(solution) => solution,
                None => {
                    let reserve = self
                        .reserve
                        .get_or_init(|| judge.some_solutions(givens))
                        .as_ref()
                        .map_err(Clone::clone)?;
                    reserve[random.below(reserve.len())].clone()
                }
            };
            self.shuffler.shuffle(&mut solution, &mut random);
            Ok(Draft::new(solution, &self.orbits, random, work))
        };
        let drafts: Vec<Draft> = numbers.iter().map(draft).collect::<Result<_, GenerateError>>()?;
        if self.model.is_template() {
            drafts.into_iter().map(|draft| self.complete(judge, draft)).collect()
        } else {
            self.mask(judge, self.model, drafts)
        }
    }

    fn mask(
        &self,
        judge: &mut Judge,
        model: &Model,
        drafts: Vec<Draft>,
    ) -> Result<Vec<(Drawn, Work)>, GenerateError> {
        let Generate { masking, verify, level, .. } = *self.settings;
        Masker { judge, model, masking, verify, level }.run(drafts)
    }

    /// Fills in a template's clues, and masks the draft on the model that they make.
    fn complete(&self, judge: &Judge, mut draft: Draft) -> Draw {
        const WORK_PER_RULE: Work = 20;
        draft.work += WORK_PER_RULE * self.model.rules.len() as Work;
        let watch = judge.watch();
        let model = match template::filled(self.model, &draft.solution, &watch).map_err(stopped)? {
            Ok(model) => model,
            Err(rule) => {
                return Ok((Drawn::NoClue(self.model.rules[rule].describe(&self.model.layout)), draft.work));
            }
        };
        let solver = Solver::within(model.clone(), &watch).map_err(stopped)??;
        let (mut drawn, work) =
            self.mask(&mut Judge::new(&solver, judge.search), &model, vec![draft])?.remove(0);
        if let Drawn::Puzzle(made) = &mut drawn {
            made.model = Some(Box::new(model));
        }
        Ok((drawn, work))
    }
}

fn check(model: &Model, settings: &Generate) -> Result<(), InputError> {
    let cells = model.layout.len();
    match settings.masking {
        Masking::Coin(probability) if !(0.0..=1.0).contains(&probability) => {
            return Err(InputError::new(
                format!("{probability} is not a probability"),
                "mask with a number from 0 to 1, such as 0.5",
            ));
        }
        Masking::Clues(clues) if clues > cells => {
            return Err(InputError::new(
                format!("{clues} clues do not fit on {cells} cells"),
                "ask for fewer clues",
            ));
        }
        _ => {}
    }
    let Some(from) = &settings.from else { return Ok(()) };
    let fault = if !model.fits(from) || from.clues() < cells {
        format!("it fills {} of {cells} cells", from.clues())
    } else if let Some(clash) = model.clash(from) {
        clash.to_string()
    } else if let Some((cell, _)) =
        model.givens().filled().find(|&(cell, symbol)| from.cells[cell.index()] != symbol)
    {
        format!("it differs from the model's given in {}", model.layout.describe(cell))
    } else {
        return Ok(());
    };
    Err(InputError::new(
        format!("the board to shuffle is not a solution: {fault}"),
        "give a full, correct board",
    ))
}
