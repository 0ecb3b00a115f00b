//! Colours vertices by their surroundings, so that those which a symmetry exchanges have the same colour.
//!
//! The forms and keys that `canon` prints depend on every hash here, and on which vertex is fixed next.

use super::hash::{fingerprint, mix, scramble};
use super::structure::Structure;
use crate::meter::{Stop, Watch};

/// An empty slot.
const NOBODY: u32 = u32::MAX;

/// A colour for each vertex, which no further round would split.
#[derive(Clone)]
pub struct Colouring {
    colours: Vec<u64>,
    classes: usize,
}

impl Colouring {
    /// The same for colourings that a renaming of the vertices takes to each other.
    pub fn invariant(&self) -> u64 {
        fingerprint(&self.colours)
    }

    pub fn is_discrete(&self) -> bool {
        self.classes == self.colours.len()
    }

    /// Each vertex's place in the order of the colours.
    pub fn labels(&self) -> Vec<u32> {
        let mut vertices: Vec<(u64, u32)> = self.colours.iter().copied().zip(0..).collect();
        vertices.sort_unstable();
        let mut labels = vec![0; vertices.len()];
        for (label, (_, vertex)) in (0..).zip(vertices) {
            labels[vertex as usize] = label;
        }
        labels
    }
}

pub struct Refiner<'s> {
    structure: &'s Structure,
    watch: &'s Watch,
    next: Vec<u64>,
    /// A hash table with a vertex of each colour.
    firsts: Vec<u32>,
    sizes: Vec<u32>,
}

impl<'s> Refiner<'s> {
    pub fn new(structure: &'s Structure, watch: &'s Watch) -> Self {
        let vertices = structure.vertices();
        // A table that is so empty seldom needs a second probe.
        let firsts = vec![NOBODY; (8 * vertices).next_power_of_two()];
        Self { structure, watch, next: vec![0; vertices], firsts, sizes: vec![0; vertices] }
    }

    /// The colouring in which no vertex is fixed.
    pub fn root(&mut self) -> Result<Colouring, Stop> {
        let colours: Vec<u64> = self.structure.vertex_kinds.iter().map(|&kind| mix(kind, 0)).collect();
        let classes = self.count_classes(&colours);
        self.refine(colours, classes)
    }

    /// The colouring after `vertex` has been given a colour of its own.
    pub fn fix(&mut self, colouring: &Colouring, vertex: u32) -> Result<Colouring, Stop> {
        let mut colours = colouring.colours.clone();
        colours[vertex as usize] = mix(colours[vertex as usize], 2);
        self.refine(colours, colouring.classes + 1)
    }

    /// The vertices of which one is to be fixed next. Fixing one of the largest class splits the most.
    pub fn target(&mut self, colouring: &Colouring) -> Vec<u32> {
        self.count_classes(&colouring.colours);
        let largest = self.sizes.iter().zip(&colouring.colours).max();
        let is_target =
            |&vertex: &u32| Some(colouring.colours[vertex as usize]) == largest.map(|class| *class.1);
        (0..colouring.colours.len() as u32).filter(is_target).collect()
    }

    fn refine(&mut self, mut colours: Vec<u64>, mut classes: usize) -> Result<Colouring, Stop> {
        loop {
            self.watch.spend(self.structure.size())?;
            if self.structure.has_roles {
                // An odd factor loses no bit.
                self.recolour(&mut colours, |hash, role| {
                    hash.wrapping_mul(2 * u64::from(role) + 1).rotate_left(role)
                });
            } else {
                self.recolour(&mut colours, |hash, _| hash);
            }
            let before = std::mem::replace(&mut classes, self.count_classes(&colours));
            if classes <= before || classes == colours.len() {
                return Ok(Colouring { colours, classes });
            }
        }
    }

    /// Each relation hashes the colours of its members, and each vertex the hashes of its relations. `in_role` changes
    /// a hash by a role.
    #[inline(always)]
    fn recolour(&mut self, colours: &mut [u64], in_role: impl Fn(u64, u32) -> u64) {
        let next = &mut self.next[..colours.len()];
        next.copy_from_slice(colours);
        for (kind, members) in self.structure.relations() {
            let mut sum = kind;
            for member in members {
                sum = sum.wrapping_add(in_role(colours[member.vertex as usize], member.role));
            }
            let hash = scramble(sum);
            for member in members {
                let next = &mut next[member.vertex as usize];
                *next = next.wrapping_add(in_role(hash, member.role));
            }
        }
        for (colour, &next) in colours.iter_mut().zip(&*next) {
            *colour = scramble(next);
        }
    }

    /// It leaves the first vertex of each class in the table, and the class's size with that vertex.
    fn count_classes(&mut self, colours: &[u64]) -> usize {
        self.firsts.fill(NOBODY);
        let last = self.firsts.len() - 1;
        let mut classes = 0;
        for (vertex, &colour) in (0..).zip(colours) {
            let mut slot = colour as usize & last;
            // An empty slot reads as this vertex, so that the two likely cases take the same branch.
            while colours[self.firsts[slot].min(vertex) as usize] != colour {
                slot = (slot + 1) & last;
            }
            let first = self.firsts[slot].min(vertex);
            self.firsts[slot] = first;
            self.sizes[vertex as usize] = 0;
            self.sizes[first as usize] += 1;
            classes += usize::from(first == vertex);
        }
        classes
    }
}
