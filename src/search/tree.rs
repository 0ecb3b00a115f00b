//! A matrix's search tree, cut into parts: evenly for shards, and by symmetry and size for one machine.

use std::collections::BinaryHeap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::outline::option_orbits;
use super::shares::STEPS_PER_NODE;
use crate::matrix::{Fork, Item, Matrix, Step, Users, Walk};
use crate::meter::{Stop, Watch};
use crate::random::Random;

/// A part is not looked at for symmetry unless it has this many nodes per entry of its matrix. Finding the
/// symmetries takes about as long as that many.
const WORTH_SYMMETRY: f64 = 4.0;

/// Steps to spend on a part's symmetries, which take some tens of milliseconds. A large matrix gets enough to refine
/// its colours a few thousand times, but no more than a quarter of what its search would take.
const LEAST_SYMMETRY_STEPS: f64 = 3e7;
const SYMMETRY_STEPS_PER_ENTRY: f64 = 5000.0;
const SYMMETRY_STEPS_PER_NODE: f64 = STEPS_PER_NODE as f64 / 4.0;

/// A part is not cut for the threads' sake below this many nodes per entry.
const WORTH_CUTTING: f64 = 10.0;

/// Parts to aim for, so that threads finish together and progress is smooth.
const PARTS: f64 = 256.0;
const MOST_CUTS: usize = 20_000;

/// A subtree, which stands for `weight` that have the same count.
pub struct Part {
    pub path: Vec<Step>,
    pub weight: BigUint,
    /// Its estimated number of nodes.
    pub size: f64,
    /// Whether it may have symmetries: its parent had some.
    symmetric: bool,
}

pub struct Tree<'m> {
    pub root: Walk<'m>,
    pub entries: usize,
    random: Random,
    pub watch: Watch,
}

impl<'m> Tree<'m> {
    pub fn new(matrix: &'m Matrix, users: &'m Users, branchable: usize, watch: Watch) -> Result<Self, Stop> {
        Ok(Self {
            root: Walk::root(matrix, users, branchable, &watch)?,
            entries: matrix.entries() + matrix.items() + 1,
            random: Random::new(0, 0),
            watch,
        })
    }

    pub fn part(&mut self, path: Vec<Step>) -> Result<Part, Stop> {
        self.weighted_part(path, 1u8.into())
    }

    pub fn weighted_part(&mut self, path: Vec<Step>, weight: BigUint) -> Result<Part, Stop> {
        let walk = self.root.after(&path, &self.watch)?;
        self.measured(&walk, path, weight, true)
    }

    fn measured(
        &mut self,
        walk: &Walk,
        path: Vec<Step>,
        weight: BigUint,
        symmetric: bool,
    ) -> Result<Part, Stop> {
        let probes = if path.is_empty() { 64 } else { 6 }.min(1 + 1_000_000 / self.entries);
        let (mut probe, mut nodes) = (walk.clone(), 0.0);
        for _ in 0..probes {
            probe.return_to(walk, &self.watch)?;
            nodes += probe.guess_nodes(&mut self.random, &self.watch)?;
        }
        Ok(Part { size: nodes / probes as f64, path, weight, symmetric })
    }

    /// Cuts the largest parts until all are small. With `by_symmetry`, only one of each set of branches that
    /// a symmetry maps onto each other is kept. The largest parts come first.
    pub fn plan(&mut self, roots: Vec<Part>, by_symmetry: bool) -> Result<Vec<Part>, Stop> {
        let mut parts: Vec<Option<Part>> = roots.into_iter().map(Some).collect();
        // Positive floats order as their bits do.
        let mut largest: BinaryHeap<(u64, usize)> =
            parts.iter().flatten().map(|part| part.size.to_bits()).zip(0..).collect();
        let mut cuts = MOST_CUTS.min(1_000_000_000 / self.entries.pow(2).min(20 * self.entries));
        let mut total: f64 = parts.iter().flatten().map(|part| part.size).sum();
        while let Some((_, index)) = largest.pop().filter(|_| cuts > 0) {
            self.watch.look()?;
            let worth_symmetry = |part: &Part| {
                by_symmetry && part.symmetric && part.size > WORTH_SYMMETRY * self.entries as f64
            };
            let worth_cutting =
                |part: &Part| part.size > (WORTH_CUTTING * self.entries as f64).max(total / PARTS);
            let Some(mut part) = parts[index].take_if(|part| worth_symmetry(part) || worth_cutting(part))
            else {
                continue;
            };
            let mut walk = self.root.after(&part.path, &self.watch)?;
            let branches = match walk.next_choice(&mut part.path, &self.watch)? {
                Fork::Dead => continue,
                Fork::End => {
                    parts[index] = Some(part);
                    continue;
                }
                Fork::Item(item, branches) => {
                    let orbits = if worth_symmetry(&part) {
                        fewest_orbits(&walk, part.size, &self.watch)?
                    } else {
                        None
                    };
                    part.symmetric = orbits.is_some();
                    orbits.unwrap_or_else(|| (0..branches).map(|branch| ((item, branch), 1)).collect())
                }
            };
            let before = parts.len();
            for (step, copies) in branches {
                let path = [&part.path[..], &[step]].concat();
                let branch = walk.after(&[step], &self.watch)?;
                parts.push(Some(self.measured(&branch, path, &part.weight * copies, part.symmetric)?));
            }
            largest.extend(
                parts
                    .iter()
                    .enumerate()
                    .skip(before)
                    .filter_map(|(index, part)| Some((part.as_ref()?.size.to_bits(), index))),
            );
            cuts = cuts.saturating_sub(parts.len() - before);
            // A running total would lose the small parts to rounding.
            total = parts.iter().flatten().map(|part| part.size).sum();
        }
        let mut parts: Vec<Part> = parts.into_iter().flatten().collect();
        parts.sort_by(|a, b| b.size.total_cmp(&a.size));
        Ok(parts)
    }
}

/// The item whose options fall into the fewest orbits under the symmetries of what is left to cover: one
/// step for each orbit, with its size. `None` if there is no symmetry. The search of it would take about so many `nodes`.
///
/// Only items that take at most one option are considered. Each cover has one of the item's options or none, and a symmetry that maps one option to another maps
/// the covers that have the one onto the covers that have the other.
pub fn fewest_orbits(walk: &Walk, nodes: f64, watch: &Watch) -> Result<Option<Vec<(Step, u32)>>, Stop> {
    let (matrix, options) = walk.remainder(watch)?;
    let most_steps = SYMMETRY_STEPS_PER_ENTRY * matrix.entries() as f64;
    let steps = most_steps.min(SYMMETRY_STEPS_PER_NODE * nodes).max(LEAST_SYMMETRY_STEPS);
    let Some(orbits) = option_orbits(&matrix, steps as u64, watch)? else { return Ok(None) };
    let orbit_of: FxHashMap<u32, u32> = options.into_iter().zip(orbits).collect();
    let branches = |item: Item| {
        let mut branches: Vec<(Step, u32)> = Vec::new();
        let mut places = FxHashMap::default();
        for (option, branch) in walk.live_users(item).zip(0..) {
            let place = *places.entry(orbit_of[&option]).or_insert(branches.len());
            match branches.get_mut(place) {
                Some((_, copies)) => *copies += 1,
                None => branches.push(((item, branch), 1)),
            }
        }
        if walk.bounds(item).low == 0 {
            branches.push(((item, walk.live_users(item).count() as u32), 1));
        }
        branches
    };
    // Few branches keep the tree as narrow as the plain search's; but an item with many is worth taking if
    // it is the one that the symmetries act on, since other steps would break them for nothing.
    let cost = |branches: &Vec<(Step, u32)>| {
        let options: u32 = branches.iter().map(|branch| branch.1).sum();
        (branches.len() as f64).powf(1.25) / f64::from(options.max(1))
    };
    let items = walk.open_items().filter(|&item| walk.bounds(item).high == 1);
    Ok(items.map(branches).min_by(|a, b| cost(a).total_cmp(&cost(b))))
}
