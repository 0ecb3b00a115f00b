//! Makes the draws of a run: each is a function of the seed and its number.

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use super::draft::Draft;
use super::judge::{Judge, Work, stopped};
use super::mask::{Drawn, Masker};
use super::options::{Generate, GenerateError, Masking};
use super::shuffle::Shuffler;
use super::template;
use crate::board::{BLANK, Cell};
use crate::error::InputError;
use crate::logic::Prepared;
use crate::meter::{Watch, background};
use crate::model::Model;
use crate::random::Random;
use crate::search::Compiled;

pub type Draw = Result<(Drawn, Work), GenerateError>;

/// What all draws of a run share.
pub struct Generator<'a> {
    model: &'a Model,
    settings: &'a Generate,
    shuffler: Shuffler,
    /// The orbits that may be hidden: those without a given of the model's own.
    orbits: Vec<Vec<Cell>>,
    /// Solutions to shuffle when a fill stalls.
    reserve: OnceLock<Result<Vec<Vec<u8>>, GenerateError>>,
}

impl<'a> Generator<'a> {
    /// `skeleton` has what can be known of the model before its open clues are filled in.
    pub fn new(
        model: &'a Model,
        skeleton: &Compiled,
        settings: &'a Generate,
        watch: &Watch,
    ) -> Result<Self, GenerateError> {
        check(&skeleton.model, settings)?;
        check_verifiable(skeleton, settings, watch)?;
        let mut orbits = settings.pattern.orbits(&model.layout)?;
        orbits.retain(|orbit| orbit.iter().all(|cell| model.givens().cells[cell.index()] == BLANK));
        if let Masking::Clues(clues) = settings.masking {
            // Bit n is set if some orbits together hide n cells.
            let hideable = orbits.iter().fold(BigUint::from(1u8), |sums, orbit| &sums << orbit.len() | sums);
            if !hideable.bit((model.layout.total() - clues) as u64) {
                return Err(GenerateError::ImpossibleClues(clues));
            }
        }
        let problem = Arc::clone(&skeleton.unfolded(watch).map_err(stopped)?.problem);
        let givens = model.givens().clone();
        let shuffler = background::run(watch, move || Shuffler::new(&problem, &givens)).map_err(stopped)?;
        Ok(Self { model, settings, shuffler, orbits, reserve: OnceLock::new() })
    }

    pub fn draw(&self, judge: &mut Judge, numbers: &[u64]) -> Result<Vec<(Drawn, Work)>, GenerateError> {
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
            let mut draft = Draft::new(solution, &self.orbits, random, work);
            if !self.model.layers.is_empty() {
                // The layers are tried first, so that they keep only what even the full grid does not decide.
                draft.untried.sort_by_key(|orbit| self.model.layout.layer_of(orbit[0]).is_some());
            }
            Ok(draft)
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
        let prepared = Prepared::new(model, &watch).map_err(stopped)??;
        check_verifiable(&prepared.compiled, self.settings, &watch)?;
        let model: &Model = &prepared.compiled.model;
        let problem = &prepared.compiled.unfolded(&watch).map_err(stopped)?.problem;
        let (mut drawn, work) =
            self.mask(&mut Judge::new(&prepared, problem, judge.search), model, vec![draft])?.remove(0);
        if let Drawn::Puzzle(made) = &mut drawn {
            made.model = Some(Box::new(model.clone()));
        }
        Ok((drawn, work))
    }
}

/// Dancing Links verifies on the matrix.
fn check_verifiable(compiled: &Compiled, settings: &Generate, watch: &Watch) -> Result<(), GenerateError> {
    if settings.verify {
        compiled.check_matrix(watch).map_err(stopped)??;
    }
    Ok(())
}

fn check(model: &Model, settings: &Generate) -> Result<(), InputError> {
    let cells = model.layout.total();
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
