//! Counts a part in two halves: it lists the fillings of the first, and searches the second once for each footprint.
//!
//! That pays where the states have become too many for canonical forms, and many fillings still share a footprint.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::division::Division;
use super::fillings::{filling_bytes, fillings};
use super::footprints::Footprints;
use super::order::Order;
use crate::engine::cover::Kernel;
use crate::matrix::{Item, Users, Walk};
use crate::meter::{Goal, Meter, Stop, Watch};
use crate::platform::cpu::Cpu;
use crate::random::Random;
use crate::schedule::Scheduler;
use crate::search::outline::Outline;
use crate::search::shares::{self, STEPS_PER_NODE};
use crate::search::total::Total;

/// Random walks for each estimate. On a 9x9 they come within a factor of two, and a good cut gains over ten.
const WALKS: usize = 48;

/// The first half is some of the next tiers. No more than so many are tried, which take a tenth of a second on a 9x9.
const MOST_TIERS: usize = 12;

/// Fillings with one footprint are sought for so many nodes. More would gain little.
const NODES_FOR_A_FOOTPRINT: usize = 4000;

/// In nodes: looking up a filling's footprint, and beginning a search of the second half.
const FILLING_NODES: f64 = 2.0;
const FOOTPRINT_NODES: f64 = 50.0;

pub struct Halves<'s> {
    /// The items of the first half.
    items: Vec<Item>,
    /// About how many times as fast as listing it is.
    pub gain: f64,
    scheduler: &'s Scheduler,
    cpu: Cpu,
}

/// What a count in halves would take.
#[derive(Default)]
struct Estimate {
    nodes: f64,
    bytes: f64,
}

impl<'s> Halves<'s> {
    /// Halves of which the first closes these items, for a matrix without multiplicities.
    pub fn new(items: Vec<Item>, scheduler: &'s Scheduler, cpu: Cpu) -> Self {
        Self { items, gain: 1.0, scheduler, cpu }
    }

    /// The halves that suit this part best, if they are much better than listing it. It has closed so many of the
    /// order's items.
    pub fn choose(
        part: &Walk,
        order: &mut Order,
        closed: usize,
        scheduler: &'s Scheduler,
        cpu: Cpu,
        watch: &Watch,
    ) -> Result<Option<Self>, Stop> {
        // The second half could take options that a filling has passed over.
        if part.matrix().has_multiplicities() {
            return Ok(None);
        }
        let (part, random) = (&part.on_all_items(), &mut Random::new(0, 0));
        let mut listing_nodes = 0.0;
        for _ in 0..WALKS {
            listing_nodes += part.after(&[], watch)?.guess_nodes(random, watch)? / WALKS as f64;
        }
        let (mut best, mut fewest_nodes) = (None, listing_nodes / shares::LEAST_GAIN_OF_HALVES);
        let (mut items, mut tiers) = (Vec::new(), 0);
        while let Some(place) = order.get(closed + items.len(), watch)?.filter(|_| tiers < MOST_TIERS) {
            items.push(place.item);
            if !place.ends_tier {
                continue;
            }
            tiers += 1;
            let halves = Self::new(items.clone(), scheduler, cpu);
            let Estimate { nodes, bytes } = halves.estimate(part, random, watch)?;
            if nodes < fewest_nodes && bytes < (scheduler.memory.free() / scheduler.threads()) as f64 {
                (best, fewest_nodes) = (Some(Self { gain: listing_nodes / nodes, ..halves }), nodes);
            }
        }
        Ok(best)
    }

    /// Knuth's estimate, in which a filling that shares its footprint with n others bears one share in n + 1 of its cost.
    fn estimate(&self, part: &Walk, random: &mut Random, watch: &Watch) -> Result<Estimate, Stop> {
        let division = Division::new(part, &self.items, watch)?;
        let footprints = Footprints::new(&division, &Outline::new(&division.matrix, watch)?);
        let first_half = division.matrix_of(&division.inside);
        let users = Users::new(&first_half, watch)?;
        let root = Walk::root(&first_half, &users, first_half.primary, watch)?;
        let mut sum = Estimate::default();
        for _ in 0..WALKS {
            let mut walk = root.after(&[], watch)?;
            let (log_fillings, nodes) = walk.probe(Walk::fork, &mut |bound| random.below(bound), watch)?;
            sum.nodes += nodes;
            let Some(fillings) = log_fillings.map(f64::exp2) else { continue };

            let options: Vec<u32> = walk.taken.iter().map(|&place| division.inside[place as usize]).collect();
            let mut second_half = part.after(&[], watch)?;
            second_half.close(&self.items, &division.in_whole(&options), &mut Vec::new(), watch)?;
            let searches = fillings / self.fillings_like(&walk.taken, &division, &footprints, watch)?;
            sum.nodes += fillings * FILLING_NODES
                + searches * (FOOTPRINT_NODES + second_half.guess_nodes(random, watch)?);
            sum.bytes += searches * filling_bytes(options.len(), footprints.empty().len()) as f64;
        }
        Ok(Estimate { nodes: sum.nodes / WALKS as f64, bytes: sum.bytes / WALKS as f64 })
    }

    /// At least how many fillings have the footprint of the one at these places, itself among them.
    fn fillings_like(
        &self,
        places: &[u32],
        division: &Division,
        footprints: &Footprints,
        watch: &Watch,
    ) -> Result<f64, Stop> {
        let (mut wanted, mut found) = (footprints.empty(), footprints.empty());
        footprints.write(places, &mut wanted);
        let allowed: Vec<usize> =
            (0..division.inside.len()).filter(|&place| footprints.allows(&wanted, place)).collect();
        let options: Vec<u32> = allowed.iter().map(|&place| division.inside[place]).collect();
        let mut alike = 0u32;
        watch.attempt((NODES_FOR_A_FOOTPRINT * STEPS_PER_NODE) as u64, |watch| {
            division.for_each_filling(&options, self.cpu, watch, |filling| {
                let places: Vec<u32> = filling.iter().map(|&place| allowed[place as usize] as u32).collect();
                footprints.write(&places, &mut found);
                alike += u32::from(found == wanted);
                Ok(())
            })
        })?;
        Ok(alike.max(1).into())
    }

    /// `None` if the part is too large, for the memory or for the kernel.
    pub fn count<S>(&self, part: &Walk, goal: &Goal) -> Option<Total<S>> {
        match self.try_to_count(part, goal) {
            Err(Stop::TooLarge) => None,
            counted => Some(counted.unwrap_or_else(Total::stopped)),
        }
    }

    fn try_to_count<S>(&self, part: &Walk, goal: &Goal) -> Result<Total<S>, Stop> {
        let watch = &Watch::new(goal.alarm.clone());
        let division = Division::new(part, &self.items, watch)?;
        let mut kernel = Kernel::new(&division.matrix, self.cpu, watch)?.ok_or(Stop::TooLarge)?;
        let fillings = fillings(&division, self.scheduler, self.cpu, watch)?;
        let mut count = BigUint::ZERO;
        let account = Meter::run(goal.clone(), |meter| {
            for filling in &fillings.all {
                let before = meter.count();
                if meter.node() {
                    kernel.search(&filling.options, meter, &mut |_| ControlFlow::Continue(()));
                }
                count += u128::from(meter.count() - before) * u128::from(filling.ways);
                if meter.stop().is_some() {
                    break;
                }
            }
        });
        Ok(Total { count, nodes: fillings.nodes + account.nodes, ..Total::new(account, None) })
    }
}
