//! Makes the draws of a run: each is a function of the seed and its number.

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use super::draft::Draft;
use super::invent::{Brief, Invented, Inventor};
use super::judge::{Judge, Work, stopped};
use super::mask::{Drawn, Masker};
use super::options::{Generate, GenerateError, Generated, Masking};
use super::ration::Ration;
use super::shuffle::Shuffler;
use super::template;
use crate::board::{BLANK, Board, Cell};
use crate::error::InputError;
use crate::logic::{Level, Prepared};
use crate::meter::{Watch, background};
use crate::model::Model;
use crate::problem::Problem;
use crate::random::Random;
use crate::search::Compiled;

pub type Draw = Result<(Drawn, Work), GenerateError>;

/// What one thread keeps from draw to draw.
pub struct Worker<'s> {
    pub judge: Judge<'s>,
    pub inventor: Inventor,
}

/// What all draws of a run share.
pub struct Generator<'a> {
    model: &'a Model,
    settings: &'a Generate,
    /// The problem of the skeleton.
    problem: Arc<Problem>,
    /// `None` where layouts are invented for new solutions, since finding the symmetries would take longer than that.
    shuffler: Option<Shuffler>,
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
        if let Some((fewest, most)) =
            settings.masking.and_then(Masking::range).filter(|_| !model.invents_board())
        {
            // Bit n is set if some orbits together hide n cells.
            let hideable = orbits.iter().fold(BigUint::from(1u8), |sums, orbit| &sums << orbit.len() | sums);
            if !(fewest..=most).any(|clues| hideable.bit((model.layout.total() - clues) as u64)) {
                return Err(GenerateError::ImpossibleClues(most));
            }
        }
        let problem = Arc::clone(&skeleton.unfolded(watch).map_err(stopped)?.problem);
        let mut generator =
            Self { model, settings, problem, shuffler: None, orbits, reserve: OnceLock::new() };
        generator.brief(None).check()?;
        if !model.invents() || settings.from.is_some() {
            let (problem, givens) = (Arc::clone(&generator.problem), model.givens().clone());
            generator.shuffler =
                Some(background::run(watch, move || Shuffler::new(&problem, &givens)).map_err(stopped)?);
        }
        Ok(generator)
    }

    fn brief(&self, level: Option<Level>) -> Brief<'_> {
        let Generate { pattern, masking, ref from, .. } = *self.settings;
        Brief {
            template: self.model,
            skeleton: &self.problem,
            pattern,
            masking,
            level,
            keeps_solution: from.is_some(),
        }
    }

    pub fn draw(
        &self,
        Worker { judge, inventor }: &mut Worker,
        level: Option<Level>,
        numbers: &[u64],
    ) -> Result<Vec<(Drawn, Work)>, GenerateError> {
        judge.restart_clock();
        let randoms = numbers.iter().map(|&number| Random::new(self.settings.seed, number));
        if self.model.invents() {
            return randoms.map(|random| self.invent(judge, inventor, level, random)).collect();
        }
        let drafts: Vec<Draft> =
            randoms.map(|random| self.draft(judge, level, random)).collect::<Result<_, _>>()?;
        if self.model.is_template() {
            drafts.into_iter().map(|draft| self.complete(judge, level, draft)).collect()
        } else {
            self.mask(judge, self.model, level, drafts)
        }
    }

    /// Fills and shuffles.
    fn solution(&self, judge: &mut Judge, random: &mut Random) -> Result<(Vec<u8>, Work), GenerateError> {
        let givens = &self.model.givens().cells;
        let (solution, work) = match &self.settings.from {
            Some(solution) => (Some(solution.cells.clone()), 0),
            None => judge.fill(givens, random)?,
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
        if let Some(shuffler) = &self.shuffler {
            shuffler.shuffle(&mut solution, random);
        }
        Ok((solution, work))
    }

    fn draft(
        &self,
        judge: &mut Judge,
        level: Option<Level>,
        mut random: Random,
    ) -> Result<Draft<'_>, GenerateError> {
        let (solution, work) = self.solution(judge, &mut random)?;
        let mut draft = Draft::new(solution, &self.orbits, random, work);
        draft.ration = Ration::new(self.model, self.settings.masking, level, &mut draft.random);
        if !self.model.layers.is_empty() {
            // The layers are tried first, so that they keep only what even the full grid does not decide.
            draft.untried.sort_by_key(|orbit| self.model.layout.layer_of(orbit[0]).is_some());
        }
        Ok(draft)
    }

    fn invent(
        &self,
        judge: &mut Judge,
        inventor: &mut Inventor,
        level: Option<Level>,
        mut random: Random,
    ) -> Draw {
        let filled = (!self.model.invents_board()).then(|| self.solution(judge, &mut random)).transpose()?;
        let (solution, filling) = filled.unzip();
        let (invented, inventing) = inventor.draw(self.brief(level), solution, random, &judge.alarm)?;
        let mut work = filling.unwrap_or(0) + inventing;
        let Invented { model, problem, puzzle, solution, is_minimal } = match invented {
            Ok(invented) => invented,
            Err(drawn) => return Ok((drawn, work)),
        };
        let (puzzle, solution) = (Board::new(puzzle), Board::new(solution));
        let disagreement = || GenerateError::Disagreement(model.to_yaml(&puzzle));
        if !model.is_solution(&solution) {
            return Err(disagreement());
        }
        let mut verified_by = None;
        if self.settings.verify {
            let watch = judge.watch();
            let prepared = Prepared::of(Compiled::for_matrix(model.clone(), problem));
            check_verifiable(&prepared.compiled, self.settings, &watch)?;
            let mut own_judge = Judge::new(&prepared, &prepared.compiled.problem, judge.search);
            own_judge.dances_tightly = !prepared.compiled.problem.has_only_groups();
            let (verdict, verifying) = own_judge.confirm(&puzzle.cells, false, 0)?;
            work += verifying;
            match verdict {
                Some((1, engine)) => verified_by = Some(engine),
                Some(_) => return Err(disagreement()),
                None => return Ok((Drawn::Miss(puzzle.clues()), work)),
            }
        }
        let made = Generated {
            puzzle,
            solution,
            minimal: is_minimal,
            distinct: false,
            verified_by,
            level,
            model: Some(Box::new(model)),
        };
        Ok((Drawn::Puzzle(made), work))
    }

    fn mask(
        &self,
        judge: &mut Judge,
        model: &Model,
        level: Option<Level>,
        drafts: Vec<Draft>,
    ) -> Result<Vec<(Drawn, Work)>, GenerateError> {
        let (masking, verify) = (self.settings.masking.unwrap_or_default(), self.settings.verify);
        Masker { judge, model, masking, verify, level }.run(drafts)
    }

    /// Fills in a template's clues, and masks the draft on the model that they make.
    fn complete(&self, judge: &Judge, level: Option<Level>, mut draft: Draft) -> Draw {
        const WORK_PER_RULE: Work = 20;
        draft.work += WORK_PER_RULE * self.model.rules.len() as Work;
        let watch = judge.watch();
        let model = match template::filled(self.model, &draft.solution, &watch).map_err(stopped)? {
            Ok(model) => model,
            Err(rule) => return Ok((Drawn::no_clue(self.model, rule), draft.work)),
        };
        let prepared = Prepared::new(model, &watch).map_err(stopped)??;
        check_verifiable(&prepared.compiled, self.settings, &watch)?;
        let model: &Model = &prepared.compiled.model;
        let problem = &prepared.compiled.unfolded(&watch).map_err(stopped)?.problem;
        let (mut drawn, work) = self
            .mask(&mut Judge::new(&prepared, problem, judge.search), model, level, vec![draft])?
            .remove(0);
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
    if let Some(Masking::Coin(probability)) = settings.masking
        && !(0.0..=1.0).contains(&probability)
    {
        let cure = "mask with a number from 0 to 1, such as 0.5";
        return Err(InputError::new(format!("{probability} is not a probability"), cure));
    }
    match settings.masking.and_then(Masking::range) {
        Some((fewest, most)) if fewest > most => {
            return Err(InputError::new(
                format!("the range {fewest}-{most} is empty"),
                "put the smaller number first",
            ));
        }
        Some((_, most)) if most > cells => {
            return Err(InputError::new(
                format!("{most} clues do not fit on {cells} cells"),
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
