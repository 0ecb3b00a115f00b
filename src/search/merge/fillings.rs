//! The ways to fill a tier, gathered into sets that leave the same problem. This is far cheaper than a canonical form.

use rustc_hash::FxHashMap;

use super::division::Division;
use crate::constraint::Mask;
use crate::meter::{Stop, Watch};
use crate::platform::cpu::Cpu;
use crate::schedule::{Lease, Scheduler};
use crate::search::outline::Outline;
use crate::symmetry::Orbits;

/// A filling's bytes beside its options and its footprint, in a list and a table that are growing.
const BYTES_PER_FILLING: usize = 160;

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

    let generators = if all.len() > 1 { outline.label(watch)?.generators } else { Vec::new() };
    let mut orbits = Orbits::new(all.len());
    for generator in generators.iter().filter(|generator| footprints.are_moved_by(generator)) {
        for (known, &number) in &numbers {
            watch.spend(footprints.vertices.len())?;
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

/// One of the things that an inside option does to those outside.
#[derive(Clone, Copy)]
struct Use {
    /// The first of the vertex's bits.
    bit: u32,
    /// Whether the vertex has several, since its item may be used several times.
    adds_up: bool,
}

/// A filling's footprint is all that it means to the options outside: which of their items it uses, how often, and in which
/// colours. It has a bit for each colour, and one for each use that an item allows.
pub struct Footprints {
    /// For each inside option.
    uses: Vec<Vec<Use>>,
    /// The vertex of each bit, and the first bit of each vertex that has one.
    vertices: Vec<u32>,
    first_bits: Vec<u32>,
}

impl Footprints {
    pub fn new(division: &Division, outline: &Outline) -> Self {
        let matrix = &division.matrix;
        // Each with the most uses that it allows.
        let vertices_of = |option: u32| {
            let entries =
                matrix.option(option).iter().filter(|entry| division.reaches_outside[entry.item.index()]);
            entries.filter_map(|&entry| {
                Some((outline.vertex(entry)? as usize, matrix.bounds(entry.item.index()).high))
            })
        };
        let mut bits = vec![0; outline.structure.vertices()];
        for (vertex, most) in division.inside.iter().flat_map(|&option| vertices_of(option)) {
            bits[vertex] = most.min(bits[vertex] + 1);
        }
        let (mut vertices, mut first_bits) = (Vec::new(), Vec::new());
        for (vertex, &bits) in (0..).zip(&bits) {
            first_bits.push(vertices.len() as u32);
            vertices.extend(std::iter::repeat_n(vertex, bits as usize));
        }
        let uses_of = |&option: &u32| {
            vertices_of(option)
                .map(|(vertex, _)| Use { bit: first_bits[vertex], adds_up: bits[vertex] > 1 })
                .collect()
        };
        Self { uses: division.inside.iter().map(uses_of).collect(), vertices, first_bits }
    }

    pub fn empty(&self) -> Vec<u64> {
        vec![0; self.vertices.len().div_ceil(64)]
    }

    /// Writes the footprint of the inside options at these places.
    #[inline]
    pub fn write(&self, places: &[u32], footprint: &mut [u64]) {
        footprint.fill(0);
        for &place in places {
            for &Use { mut bit, adds_up } in &self.uses[place as usize] {
                while adds_up && has(footprint, bit) {
                    bit += 1;
                }
                footprint[bit as usize / 64] |= 1 << (bit % 64);
            }
        }
    }

    /// Whether a footprint has all that the inside option at this place does.
    pub fn allows(&self, footprint: &[u64], place: usize) -> bool {
        self.uses[place].iter().all(|used| has(footprint, used.bit))
    }

    fn are_moved_by(&self, generator: &[u32]) -> bool {
        self.vertices.iter().any(|&vertex| generator[vertex as usize] != vertex)
    }

    fn write_image(&self, footprint: &[u64], generator: &[u32], image: &mut [u64]) {
        image.fill(0);
        for (index, &word) in footprint.iter().enumerate() {
            for bit in word.symbols().map(|bit| 64 * index + bit) {
                let vertex = self.vertices[bit] as usize;
                let moved = self.first_bits[generator[vertex] as usize] as usize + bit
                    - self.first_bits[vertex] as usize;
                image[moved / 64] |= 1 << (moved % 64);
            }
        }
    }
}

#[inline]
fn has(footprint: &[u64], bit: u32) -> bool {
    footprint[bit as usize / 64] >> (bit % 64) & 1 == 1
}
