//! The ways to fill a tier, gathered into sets that leave the same problem. This is far cheaper than a canonical form.

use rustc_hash::FxHashMap;

use super::division::Division;
use super::footprints::Footprints;
use crate::meter::{Stop, Watch};
use crate::platform::cpu::Cpu;
use crate::schedule::{Lease, Scheduler};
use crate::search::outline::Outline;
use crate::symmetry::Orbits;

/// A filling's bytes beside its options and its footprint, in a list and a table that are growing.
const BYTES_PER_FILLING: usize = 160;

/// A filling that a symmetry spares would have taken about so many passes over the outline, for its certificate or its
/// search. So that is what finding the symmetries may take.
const PASSES_PER_FILLING: usize = 40;

/// Options of a division that close its tier's items, and how many fillings they stand for.
pub struct Filling {
    pub options: Vec<u32>,
    pub ways: u64,
}

pub struct Fillings<'m> {
    pub all: Vec<Filling>,
    /// What it took to list them.
    pub nodes: u64,
    _lease: Lease<'m>,
}

/// One filling of each set. Two are in a set if they have the same footprint, or if a symmetry of the division takes the
/// one's to the other's. [`Stop::TooLarge`] means that the memory is used up.
pub fn fillings<'m>(
    division: &Division,
    scheduler: &'m Scheduler,
    cpu: Cpu,
    watch: &Watch,
) -> Result<Fillings<'m>, Stop> {
    let outline = Outline::with_marks(&division.matrix, |item| !division.reaches_outside[item], watch)?;
    let footprints = Footprints::new(division, &outline);
    let mut lease = scheduler.memory.require(0);
    let mut all: Vec<Filling> = Vec::new();
    let mut numbers = FxHashMap::<Box<[u64]>, u32>::default();
    let mut footprint = footprints.empty();
    let nodes = division.for_each_filling(&division.inside, cpu, watch, |places| {
        footprints.write(places, &mut footprint);
        if let Some(&number) = numbers.get(&*footprint) {
            all[number as usize].ways += 1;
        } else {
            lease.grow(filling_bytes(places.len(), footprint.len())).ok_or(Stop::TooLarge)?;
            numbers.insert(footprint.as_slice().into(), all.len() as u32);
            let options = places.iter().map(|&place| division.inside[place as usize]).collect();
            all.push(Filling { options, ways: 1 });
        }
        Ok(())
    })?;

    let steps = (all.len().saturating_sub(1) * PASSES_PER_FILLING).saturating_mul(outline.structure.size());
    let generators = outline.symmetries((steps as u64).min(watch.steps_left()), watch)?;
    let mut orbits = Orbits::new(all.len());
    for generator in generators.iter().filter(|generator| footprints.are_moved_by(generator)) {
        for (known, &number) in &numbers {
            watch.spend(footprints.bits())?;
            footprints.write_image(known, generator, &mut footprint);
            // A symmetry takes fillings to fillings.
            orbits.join(number, numbers[&*footprint]);
        }
    }
    for number in 0..all.len() {
        let ways = std::mem::take(&mut all[number].ways);
        all[orbits.first(number as u32) as usize].ways += ways;
    }
    all.retain(|filling| filling.ways > 0);
    Ok(Fillings { all, nodes, _lease: lease })
}

/// The memory for a filling of so many options, whose footprint has so many words.
pub fn filling_bytes(options: usize, words: usize) -> usize {
    BYTES_PER_FILLING + options * size_of::<u32>() + words * size_of::<u64>()
}
