//! Chooses how many of the order's items to close next, from random walks down them.

use super::classes::{Class, sample};
use super::order::{Order, Place};
use crate::matrix::{Item, Walk};
use crate::meter::{Stop, Watch};
use crate::random::Random;
use crate::search::shares::STEPS_PER_NODE;

/// Symmetric problems have much the same fillings on every walk, so a few tell enough.
const WALKS: usize = 16;

/// A tier is split if a state has more fillings than this, since symmetries thin them out only once they are listed.
/// Listing so many takes as long as some tens of canonical forms.
const MOST_FILLINGS: f64 = 10_000.0;

/// Its first piece then has up to this many, so that the states within the tier are few beside those at its end.
const FILLINGS_OF_A_PIECE: f64 = 200.0;

/// A tier takes in those after it, if they multiply its fillings by no more than this. The states between them would be
/// nearly as many as those at the end, and each needs a canonical form.
const CHEAP_SEQUEL: f64 = 12.0;

/// Some orders have no tiers, so an end is not sought beyond the 9! fillings of a row, or the cells of a 16x16.
const FARTHEST_LOOK: f64 = 1e6;
const LONGEST_TIER: usize = 256;

/// Items that are closed together.
pub struct Tier {
    pub items: Vec<Item>,
    /// About how many steps that will take.
    pub steps: u64,
    /// The same, or if this is a piece of a tier, those of the states at its end. Only there do many merge.
    pub steps_to_gain: u64,
}

/// The classes that a tier is chosen for.
pub struct Start<'a, 'm> {
    pub root: &'a Walk<'m>,
    pub classes: &'a [Class],
    /// How many of the order's items they have closed.
    pub closed: usize,
    pub steps_per_state: u64,
}

/// A place in the order, as the end of the next tier.
struct Cut {
    place: Place,
    length: usize,
    /// For one class.
    fillings: f64,
}

impl Start<'_, '_> {
    /// `None` if no item or no class is left.
    pub fn next_tier(
        &self,
        order: &mut Order,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<Option<Tier>, Stop> {
        let cuts = self.cuts(order, random, watch)?;
        let first_end = cuts.iter().find(|cut| cut.place.ends_tier).or(cuts.last());
        let Some(end) = first_end.filter(|_| !self.classes.is_empty()) else { return Ok(None) };
        let chosen = if end.fillings <= MOST_FILLINGS {
            let most = MOST_FILLINGS.min(CHEAP_SEQUEL * end.fillings);
            cuts.iter().rfind(|cut| cut.place.ends_tier && cut.fillings <= most).unwrap_or(end)
        } else {
            cuts.iter().take_while(|cut| cut.fillings <= FILLINGS_OF_A_PIECE).last().unwrap_or(&cuts[0])
        };
        let all_fillings = self.classes.len() as f64 * chosen.fillings;
        let steps = all_fillings * (chosen.length * STEPS_PER_NODE) as f64 + self.steps_of_states(chosen);
        Ok(Some(Tier {
            items: cuts[..chosen.length].iter().map(|cut| cut.place.item).collect(),
            steps: steps as u64,
            steps_to_gain: steps.max(self.steps_of_states(if end.place.ends_tier { end } else { chosen }))
                as u64,
        }))
    }

    /// The steps of entering the states at a cut, if each class's symmetries thin out its fillings as far as they can.
    fn steps_of_states(&self, cut: &Cut) -> f64 {
        let states: f64 = self.classes.iter().map(|class| (cut.fillings / class.symmetries).max(1.0)).sum();
        states * self.steps_per_state as f64
    }

    /// The order's next places, as far as a tier could go.
    fn cuts(&self, order: &mut Order, random: &mut Random, watch: &Watch) -> Result<Vec<Cut>, Stop> {
        // Each with the number of fillings that it stands for.
        let mut walks = Vec::new();
        for class in sample(self.classes, WALKS) {
            walks.push((self.root.after(&class.path, watch)?, 1.0));
        }
        let (mut cuts, mut most_fillings) = (Vec::new(), FARTHEST_LOOK);
        for length in 1..=LONGEST_TIER {
            let Some(place) = order.get(self.closed + length - 1, watch)? else { break };
            for (walk, ways) in &mut walks {
                *ways *= close_at_random(walk, place.item, random, watch)?;
            }
            let fillings = walks.iter().map(|(_, ways)| ways).sum::<f64>() / WALKS as f64;
            cuts.push(Cut { place, length, fillings });
            if place.ends_tier {
                most_fillings = most_fillings.min(CHEAP_SEQUEL * fillings);
            }
            if fillings == 0.0 || fillings > most_fillings {
                break;
            }
        }
        Ok(cuts)
    }
}

/// Gives the number of ways that the one it has chosen stands for, which is 0 at a dead end.
fn close_at_random(walk: &mut Walk, item: Item, random: &mut Random, watch: &Watch) -> Result<f64, Stop> {
    let mut ways = 1.0;
    while let Some(branches) = walk.branches(item.index()) {
        if branches == 0 {
            return Ok(0.0);
        }
        ways *= walk.step_at_random(item, random, watch)?;
    }
    Ok(ways)
}
