//! Colours vertices by their surroundings, so that those which a symmetry exchanges have the same colour.

use super::hash::{fingerprint, mix};
use super::structure::Structure;
use crate::meter::{Stop, Watch};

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
    /// A hash table of colours, each with its number of vertices.
    census: Vec<(u64, u32)>,
}

impl<'s> Refiner<'s> {
    pub fn new(structure: &'s Structure, watch: &'s Watch) -> Self {
        // A table that is a quarter full seldom needs a second probe.
        let census = vec![(0, 0); (4 * structure.vertices()).next_power_of_two()];
        Self { structure, watch, next: Vec::new(), census }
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
        let largest = self.census.iter().map(|&(colour, size)| (size, colour)).max();
        let is_target =
            |&vertex: &u32| Some(colouring.colours[vertex as usize]) == largest.map(|class| class.1);
        (0..colouring.colours.len() as u32).filter(is_target).collect()
    }

    fn refine(&mut self, mut colours: Vec<u64>, mut classes: usize) -> Result<Colouring, Stop> {
        loop {
            self.watch.spend(self.structure.size())?;
            self.recolour(&mut colours);
            let before = std::mem::replace(&mut classes, self.count_classes(&colours));
            if classes <= before || classes == colours.len() {
                return Ok(Colouring { colours, classes });
            }
        }
    }

    /// Each relation hashes the colours of its members, and each vertex the hashes of its relations.
    fn recolour(&mut self, colours: &mut [u64]) {
        // An odd factor loses no bit of a colour.
        let factor = |role: u32| 2 * u64::from(role) + 1;
        self.next.clear();
        self.next.extend_from_slice(colours);
        for (kind, members) in self.structure.relations() {
            let mut sum = 0u64;
            for member in members {
                let colour = colours[member.vertex as usize];
                sum = sum.wrapping_add(colour.wrapping_mul(factor(member.role)).rotate_left(member.role));
            }
            let hash = mix(sum, kind);
            for member in members {
                let next = &mut self.next[member.vertex as usize];
                *next = next.wrapping_add(hash.wrapping_mul(factor(member.role)).rotate_left(member.role));
            }
        }
        for (colour, &next) in colours.iter_mut().zip(&self.next) {
            *colour = mix(next, 1);
        }
    }

    fn count_classes(&mut self, colours: &[u64]) -> usize {
        self.census.fill((0, 0));
        let last = self.census.len() - 1;
        let mut classes = 0;
        for &colour in colours {
            let mut slot = colour as usize & last;
            while (self.census[slot].1 > 0) & (self.census[slot].0 != colour) {
                slot = (slot + 1) & last;
            }
            let size = self.census[slot].1;
            classes += usize::from(size == 0);
            self.census[slot] = (colour, size + 1);
        }
        classes
    }
}
