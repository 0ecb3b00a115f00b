//! Takes the draws in order, drops repeats, and decides when trying further is hopeless.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashSet;

use super::judge::Work;
use super::mask::Drawn;
use super::options::{GenerateError, Generated, Masking};
use crate::logic::Level;

/// Work to spend on one more puzzle, besides half of what the run has cost so far.
const PATIENCE: Work = 4_000_000;

/// A target this many clues below the best draw gets a tenth of the patience.
const OUT_OF_REACH: usize = 3;

#[derive(Default)]
pub struct Ledger {
    masking: Masking,
    level: Option<Level>,
    /// How many givens the model has.
    givens: usize,
    /// Hashes of the puzzles made. A collision drops a new puzzle, which is harmless.
    seen: FxHashSet<u64>,
    /// Work up to the latest new puzzle.
    invested: Work,
    drought: Drought,
}

/// What has happened since the latest new puzzle.
#[derive(Default)]
struct Drought {
    work: Work,
    draws: u64,
    repeats: u64,
    fewest_clues: Option<usize>,
    nearest_level: Option<Level>,
    unfit_rule: Option<String>,
}

impl Ledger {
    pub fn new(masking: Masking, level: Option<Level>, givens: usize) -> Self {
        Self { masking, level, givens, ..Self::default() }
    }

    pub fn made(&self) -> u64 {
        self.seen.len() as u64
    }

    /// The puzzle, if the draw gave a new one.
    pub fn enter(&mut self, drawn: Drawn, work: Work) -> Result<Option<Generated>, GenerateError> {
        let drought = &mut self.drought;
        drought.work += work + 12;
        drought.draws += 1;
        match drawn {
            Drawn::Puzzle(made) => {
                let mut hasher = DefaultHasher::new();
                made.puzzle.hash(&mut hasher);
                made.model
                    .iter()
                    .flat_map(|model| model.rules.iter())
                    .for_each(|rule| rule.clue().hash(&mut hasher));
                if self.seen.insert(hasher.finish()) {
                    self.invested += std::mem::take(drought).work;
                    return Ok(Some(made));
                }
                // If no clue is needed there is only one solution, and so only this minimal puzzle.
                if self.masking == Masking::Minimal
                    && made.puzzle.clues() == self.givens
                    && made.model.is_none()
                {
                    return Err(GenerateError::AlreadyUnique);
                }
                drought.repeats += 1;
            }
            Drawn::NoClue(rule) => drought.unfit_rule = Some(rule),
            Drawn::WrongLevel(level) => {
                let distance = |level: &Level| self.level.map(|wanted| (*level as u8).abs_diff(wanted as u8));
                drought.nearest_level = drought.nearest_level.into_iter().chain([level]).min_by_key(distance);
            }
            Drawn::Miss(clues) => {
                drought.fewest_clues = Some(drought.fewest_clues.map_or(clues, |fewest| fewest.min(clues)))
            }
        }
        self.hopeless().map_or(Ok(None), Err)
    }

    fn hopeless(&self) -> Option<GenerateError> {
        let Drought { work, draws, repeats, fewest_clues, nearest_level, .. } = self.drought;
        let (mut patience, mut missed) = (PATIENCE, GenerateError::NeverUnique { draws });
        if let Some((wanted, nearest)) = self.level.zip(nearest_level) {
            missed = GenerateError::LevelNotReached { wanted, nearest, draws };
        } else if let (Masking::Clues(wanted), Some(nearest)) = (self.masking, fewest_clues) {
            patience = if nearest > wanted + OUT_OF_REACH { PATIENCE / 10 } else { PATIENCE };
            missed = GenerateError::CluesNotReached { wanted, nearest, draws };
        } else if let (Some(rule), None) = (&self.drought.unfit_rule, fewest_clues) {
            missed = GenerateError::NoClueFits(rule.clone());
        }
        // With n puzzles made, one more that is as likely as they were would have come 50 times over.
        let exhausted = repeats > 50 * (self.made() + 20);
        let spent = work > patience + self.invested / 2 && draws >= 3;
        (exhausted || spent).then_some(if repeats > 0 { GenerateError::Exhausted { draws } } else { missed })
    }
}
