//! What the fillings of a tier mean to the options outside it.

use super::division::Division;
use crate::constraint::Mask;
use crate::search::outline::Outline;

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

    pub fn bits(&self) -> usize {
        self.vertices.len()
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

    pub fn are_moved_by(&self, generator: &[u32]) -> bool {
        self.vertices.iter().any(|&vertex| generator[vertex as usize] != vertex)
    }

    pub fn write_image(&self, footprint: &[u64], generator: &[u32], image: &mut [u64]) {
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
