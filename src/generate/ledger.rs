//! Takes the draws in order, drops repeats, and decides when trying further is hopeless.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashSet;

use super::distinct::Class;
use super::judge::Work;
use super::mask::Drawn;
use super::options::{Generate, GenerateError, Generated, Masking};
use crate::logic::Level;

/// Work to spend on one more puzzle, besides half of what the run has cost so far. Unit tests ask for much that cannot be
/// had.
const PATIENCE: Work = if cfg!(test) { 100_000 } else { 4_000_000 };

/// A target this many clues below the best draw gets a tenth of the patience.
const OUT_OF_REACH: usize = 3;

/// With n puzzles made, one more that is as likely as they were would have come this many times over.
const REPEATS_PER_PUZZLE: u64 = 50;

/// A class is rarer by as many times as its puzzles have symmetries, so the last ones take far more draws.
const REPEATS_PER_CLASS: u64 = 1000;

/// A draw, as the ledger takes it.
pub struct Entry {
    pub drawn: Drawn,
    /// That of its puzzle, if no two may be equivalent.
    pub class: Option<Class>,
    pub work: Work,
}

#[derive(Default)]
pub struct Ledger {
    masking: Masking,
    level: Option<Level>,
    /// How many givens the model has.
    givens: usize,
    /// Hashes of the puzzles made, or of their solutions if none may come twice. A collision drops a new puzzle, which is
    /// harmless.
    seen: FxHashSet<u64>,
    bars_solutions: bool,
    /// Those of the puzzles made, if they have any.
    classes: FxHashSet<Class>,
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
    unfit: Option<GenerateError>,
}

impl Ledger {
    pub fn new(settings: &Generate, givens: usize) -> Self {
        let (masking, bars_solutions) = (settings.masking.unwrap_or_default(), settings.levels.len() > 1);
        Self { masking, givens, bars_solutions, ..Self::default() }
    }

    /// The draws from now on are for this level.
    pub fn turn_to(&mut self, level: Option<Level>) {
        (self.level, self.drought) = (level, Drought::default());
    }

    pub fn made(&self) -> u64 {
        self.seen.len() as u64
    }

    /// The puzzle, if the draw gave a new one.
    pub fn enter(&mut self, Entry { drawn, class, work }: Entry) -> Result<Option<Generated>, GenerateError> {
        let drought = &mut self.drought;
        drought.work += work + 12;
        drought.draws += 1;
        match drawn {
            Drawn::Puzzle(made) => {
                let is_copy = class.is_some_and(|class| self.classes.contains(&class));
                if !is_copy && self.seen.insert(fingerprint(&made, self.bars_solutions)) {
                    self.classes.extend(class);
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
            Drawn::Unfit(reason) => drought.unfit = Some(reason),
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
        } else if let (Masking::Clues(wanted) | Masking::Between(_, wanted), Some(nearest)) =
            (self.masking, fewest_clues)
        {
            patience = if nearest > wanted + OUT_OF_REACH { PATIENCE / 10 } else { PATIENCE };
            missed = GenerateError::CluesNotReached { wanted, nearest, draws };
        } else if let (Some(unfit), None) = (&self.drought.unfit, fewest_clues) {
            missed = unfit.clone();
        }
        let (repeats_for_each, exhaustion) = if self.classes.is_empty() {
            (REPEATS_PER_PUZZLE, GenerateError::Exhausted { draws })
        } else {
            (REPEATS_PER_CLASS, GenerateError::ClassesExhausted { draws })
        };
        let exhausted = repeats > repeats_for_each * (self.made() + 20);
        let spent = work > patience + self.invested / 2 && draws >= 3;
        (exhausted || spent).then_some(if repeats > 0 { exhaustion } else { missed })
    }
}

fn fingerprint(made: &Generated, by_solution: bool) -> u64 {
    let mut hasher = DefaultHasher::new();
    if by_solution {
        made.solution.hash(&mut hasher);
        return hasher.finish();
    }
    made.puzzle.hash(&mut hasher);
    if let Some(model) = &made.model {
        let rules: Vec<_> =
            model.rules.iter().map(|rule| (&rule.cells, &rule.condition.kind, rule.clue())).collect();
        (rules, model.layout.points(), &model.layout.regions).hash(&mut hasher);
    }
    hasher.finish()
}
