//! Innies and outies: some houses' total, less the sums that lie among them, leaves a sum of a few cells.
//!
//! The search kernels derive such sums greedily. Here the choice must not depend on the order of anything,
//! or a mirrored puzzle could get another grade.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::constraint::{Draft, Source};
use super::structure::Unit;
use crate::board::Cell;
use crate::compile::{Linear, Sum};

const MOST_HOUSES: usize = 4;
const MOST_CELLS: usize = 4;

/// Regions of one size are all tried, or none is.
const MOST_REGIONS: usize = 5000;

/// Values past this could overflow a total.
const LARGEST_VALUE: u64 = 1 << 20;

pub fn find(houses: &[Unit], drafts: &[(Source, Draft)], values: &[i64]) -> Vec<(Source, Draft)> {
    let plain = |sum: &&Sum| {
        sum.linear.low == sum.linear.high && sum.linear.weights.iter().all(|&weight| weight == 1)
    };
    let sums =
        drafts.iter().filter_map(|(_, draft)| if let Draft::Sum(sum) = draft { Some(sum) } else { None });
    let sums: Vec<&Sum> = sums.filter(plain).collect();
    if sums.is_empty()
        || houses.len() > MOST_REGIONS
        || values.iter().any(|value| value.unsigned_abs() > LARGEST_VALUE)
    {
        return Vec::new();
    }
    let sums_of = index(sums.iter().map(|sum| &sum.cells[..]));
    let houses_of = index(houses.iter().map(|house| &house.cells[..]));
    let around = |cells: &mut dyn Iterator<Item = &Cell>, of: &BTreeMap<Cell, Vec<u32>>| -> BTreeSet<u32> {
        cells.filter_map(|cell| of.get(cell)).flatten().copied().collect()
    };
    let mut seen: BTreeSet<Vec<(Cell, i64)>> =
        sums.iter().map(|sum| sum.cells.iter().map(|&cell| (cell, 1)).collect()).collect();
    let mut found = Vec::new();
    let mut regions: BTreeSet<Vec<u32>> = (0..houses.len() as u32).map(|house| vec![house]).collect();
    while !regions.is_empty() && regions.len() <= MOST_REGIONS {
        for region in std::mem::take(&mut regions) {
            let inside: BTreeSet<Cell> =
                region.iter().flat_map(|&house| &houses[house as usize].cells).copied().collect();
            let touching: Vec<&Sum> =
                around(&mut inside.iter(), &sums_of).into_iter().map(|sum| sums[sum as usize]).collect();
            let total = region.len() as i64 * values.iter().sum::<i64>();
            // The sums that lie wholly inside, those that lie mostly inside, and all that reach in.
            for halves in [2, 1, 0] {
                let counts = |sum: &&&Sum| {
                    2 * sum.cells.iter().filter(|cell| inside.contains(cell)).count()
                        >= halves * sum.cells.len()
                };
                let Some((sum, total)) = subtract(&inside, total, touching.iter().filter(counts).copied())
                else {
                    continue;
                };
                if seen.insert(sum.clone()) {
                    let (cells, weights) = sum.iter().copied().unzip();
                    let draft =
                        Draft::Sum(Sum { cells, linear: Arc::new(Linear::new(weights, total, total)) });
                    found.push((Source::Leftover { houses: region.clone(), sum, total }, draft));
                }
            }
            if region.len() < MOST_HOUSES && regions.len() <= MOST_REGIONS {
                let overlapping = around(&mut inside.iter(), &houses_of);
                for &next in around(&mut touching.iter().flat_map(|sum| &sum.cells), &houses_of)
                    .difference(&overlapping)
                {
                    let mut grown = region.clone();
                    grown.insert(region.partition_point(|&house| house < next), next);
                    regions.insert(grown);
                }
            }
        }
    }
    found
}

fn index<'c>(sets: impl Iterator<Item = &'c [Cell]>) -> BTreeMap<Cell, Vec<u32>> {
    let mut sets_of = BTreeMap::<Cell, Vec<u32>>::new();
    (0..)
        .zip(sets)
        .for_each(|(set, cells)| cells.iter().for_each(|&cell| sets_of.entry(cell).or_default().push(set)));
    sets_of
}

/// The weighted cells that are left and their total, if they are few.
fn subtract<'s>(
    inside: &BTreeSet<Cell>,
    mut total: i64,
    sums: impl Iterator<Item = &'s Sum>,
) -> Option<(Vec<(Cell, i64)>, i64)> {
    let mut weights: BTreeMap<Cell, i64> = inside.iter().map(|&cell| (cell, 1)).collect();
    let mut any = false;
    for sum in sums {
        sum.cells.iter().for_each(|&cell| *weights.entry(cell).or_default() -= 1);
        (total, any) = (total - sum.linear.low, true);
    }
    weights.retain(|_, weight| *weight != 0);
    let sign = if weights.values().all(|&weight| weight < 0) { -1 } else { 1 };
    (any && (1..=MOST_CELLS).contains(&weights.len()) && weights.values().all(|weight| weight.abs() == 1))
        .then(|| (weights.into_iter().map(|(cell, weight)| (cell, sign * weight)).collect(), sign * total))
}
