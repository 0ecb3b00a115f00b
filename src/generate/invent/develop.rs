//! Makes a design a puzzle of the level that is wanted, with as many givens as its ration.

use super::bench::{Bench, Standard};
use super::brief::{Brief, Setback};
use super::clues::Clues;
use super::design::Design;
use super::laying::Supply;
use super::reshape::{Shaper, appetite};
use crate::generate::mask::Drawn;
use crate::generate::options::{GenerateError, Masking};
use crate::generate::ration::Ration;
use crate::logic::{Aim, Level};

/// With no level asked for, one cell in so many has its tile merged, or its run loosened.
const CELLS_PER_MERGE: usize = 16;

/// On the way to an extreme puzzle a grade is slow, so only one design in so many gets one.
const CHANGES_PER_GRADE: usize = 4;

pub struct Developer<'d, 'a> {
    pub brief: Brief<'d>,
    pub bench: &'d mut Bench<'a>,
    pub design: &'d mut Design,
    /// If some entry covers the board.
    pub shaper: Option<Shaper<'d>>,
    /// Whether that gets givens if it stays stuck.
    pub may_give: bool,
}

impl Developer<'_, '_> {
    fn standard(&self) -> Standard {
        match self.brief.level {
            Some(Level::Extreme) => Standard::THOROUGH,
            Some(level) => Standard::Reasoned(level),
            None if self.shaper.is_some() => Standard::Reasoned(Level::Hard),
            None => Standard::QUICK,
        }
    }

    /// The level at which the design is first made a puzzle. It is quick to try.
    fn first_level(&self) -> Level {
        let ceiling = self.shaper.as_ref().map_or(Level::Easy, Shaper::easing_ceiling);
        self.brief.level.map_or(ceiling, |wanted| wanted.min(ceiling))
    }

    /// Gives whether it is proved that no given can go.
    pub fn develop(mut self, supply: Supply) -> Result<bool, Setback> {
        let Brief { template, masking, level: wanted, .. } = self.brief;
        let ration = Ration::new(template, masking, wanted, self.bench.random);
        let own_givens = self.design.given_count();
        if let Some(Masking::Coin(probability)) = masking {
            for orbit in self.bench.mirror.orbits.iter().filter(|_| !self.bench.random.coin(probability)) {
                self.design.show(orbit);
            }
        }
        self.shape(ration)?;
        let mut level = self.mask(supply, ration)?;
        if self.shaper.is_some() {
            level = self.harden(level)?;
        }
        if let Some(wanted) = wanted {
            let found = level.map_or_else(|| grade(self.bench, self.design, wanted), Ok)?;
            if found != wanted {
                return Err(Setback::Drawn(Drawn::WrongLevel(found)));
            }
        }
        let has_tried_each = matches!(self.standard(), Standard::Unique(_))
            && ration.fewest == 0
            && !ration.is_fixed
            && self.bench.mirror.is_trivial()
            && self.shaper.is_none();
        Ok(self.design.given_count() == own_givens || has_tried_each && !self.bench.is_doubtful)
    }

    /// Covers the board, and eases the design as far as it goes.
    fn shape(&mut self, ration: Ration) -> Result<(), Setback> {
        let ceiling = self.first_level();
        let Some(shaper) = &mut self.shaper else { return Ok(()) };
        let appetite = appetite(self.brief.level.unwrap_or(Level::Medium));
        if let Shaper::Tiles(tiler) = shaper
            && !tiler.cover(self.bench, self.design, appetite)?
        {
            return Err(Setback::no_places(&self.bench.stock.model.random[tiler.entry]));
        }
        // A beginner cannot start on a rule that has several open cells, and so needs givens anyway.
        let will_do = ceiling == Level::Beginner || shaper.ease(self.bench, self.design, ceiling)?;
        if will_do || self.may_give || ration.fewest > 0 { Ok(()) } else { Err(Setback::Stuck) }
    }

    /// Adds clues and takes them away. Gives the level that the design then has, if the work has shown it.
    fn mask(&mut self, supply: Supply, ration: Ration) -> Result<Option<Level>, Setback> {
        let (standard, first_level) = (self.standard(), self.first_level());
        let mut clues = Clues::new(self.bench, self.design, supply, ration);
        let progress = clues.complete(first_level)?;
        clues.pad();
        let is_puzzle = progress.is_done || clues.meets(standard)?;
        // A skim does not tell whether its steps were needed.
        let mut level =
            Some(progress.level).filter(|&level| progress.is_done && level > Level::Easy && clues.is_empty());
        match standard {
            _ if !is_puzzle => {}
            // Harder steps are slow to try, so they are tried only until one is needed.
            Standard::Reasoned(wanted)
                if wanted > first_level && self.shaper.is_none() && progress.is_done =>
            {
                clues.prune(Standard::Reasoned(first_level))?;
                level = Some(clues.raise(wanted)?);
            }
            _ => clues.prune(standard)?,
        }
        let givens = self.design.given_count();
        if is_puzzle && ration.allows(givens) { Ok(level) } else { Err(Setback::Drawn(Drawn::Miss(givens))) }
    }

    /// Gives the level that the design then has, if one is wanted. It may be known what `level` it has now.
    fn harden(&mut self, level: Option<Level>) -> Result<Option<Level>, GenerateError> {
        let standard = self.standard();
        let (Some(shaper), bench, design) = (&mut self.shaper, &mut *self.bench, &mut *self.design) else {
            return Ok(level);
        };
        let mut changes = 0;
        let Some(wanted) = self.brief.level else {
            let merges = design.solution.len() / CELLS_PER_MERGE;
            shaper.harden(bench, design, standard, |_, _, _| {
                changes += 1;
                Ok(changes > merges)
            })?;
            return Ok(None);
        };
        let mut reached = level.map_or_else(|| grade(bench, design, wanted), Ok)?;
        if reached < wanted {
            shaper.harden(bench, design, standard, |bench, design, level| {
                changes += 1;
                // A search or a skim does not show that nothing easier would do.
                reached = match level {
                    Level::Extreme if changes % CHANGES_PER_GRADE != 0 => reached,
                    Level::Extreme => grade(bench, design, wanted)?,
                    Level::Easy if wanted == Level::Easy => grade(bench, design, wanted)?,
                    _ => level,
                };
                Ok(reached == wanted)
            })?;
        }
        Ok(Some(reached))
    }
}

/// The level of a design that is unique. Any above the one that is wanted is given as extreme.
fn grade(bench: &mut Bench, design: &Design, wanted: Level) -> Result<Level, GenerateError> {
    let progress = bench.deduce(design, wanted.min(Level::Expert), None, Aim::Grade)?;
    Ok(if progress.is_done { progress.level } else { Level::Extreme })
}
