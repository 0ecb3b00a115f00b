//! How many givens a puzzle is to have.

use super::options::Masking;
use crate::logic::Level;
use crate::model::{Model, Rule};
use crate::random::Random;

/// The hundredths of the cells that newspapers leave given at the two lowest levels.
const BEGINNER_PERCENT: usize = 45;
const EASY_PERCENT: usize = 37;

#[derive(Clone, Copy)]
pub struct Ration {
    /// Givens are hidden down to this many.
    pub fewest: usize,
    pub most: usize,
    /// The fewest that will do, which is less if the ration is soft or a range.
    least: usize,
    /// Whether more are hidden if the puzzle is too easy for its level.
    pub is_soft: bool,
    /// Whether coins decide, so that no given is added or hidden afterwards.
    pub is_fixed: bool,
}

impl Ration {
    pub const FEWEST: Self = Self { fewest: 0, most: usize::MAX, least: 0, is_soft: false, is_fixed: false };

    /// For one puzzle. Only a range takes anything from `random`.
    pub fn new(model: &Model, masking: Option<Masking>, level: Option<Level>, random: &mut Random) -> Self {
        let share = |percent: usize| (model.layout.len() * percent + 50) / 100;
        let soft = |percent| Self { fewest: share(percent), is_soft: true, ..Self::FEWEST };
        match (masking, level) {
            (Some(Masking::Clues(clues)), _) => {
                Self { fewest: clues, most: clues, least: clues, ..Self::FEWEST }
            }
            (Some(Masking::Between(least, most)), _) => {
                Self { fewest: least + random.below(most - least + 1), most, least, ..Self::FEWEST }
            }
            (Some(Masking::Coin(_)), _) => Self { is_fixed: true, ..Self::FEWEST },
            (None, Some(Level::Beginner)) if has_only_givens(model) => soft(BEGINNER_PERCENT),
            (None, Some(Level::Easy)) if has_only_givens(model) => soft(EASY_PERCENT),
            _ => Self::FEWEST,
        }
    }

    pub fn allows(&self, givens: usize) -> bool {
        (self.least..=self.most).contains(&givens)
    }
}

/// Whether givens are its only clues: any rules hold all over the board, and have no clue from the solution.
fn has_only_givens(model: &Model) -> bool {
    let is_general =
        |rule: &Rule| rule.condition.look.scope.is_some() && !rule.is_filled() && rule.is_active();
    model.layers.is_empty() && model.random.is_empty() && model.rules.iter().all(is_general)
}
