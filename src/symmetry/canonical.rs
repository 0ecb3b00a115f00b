//! Numbers a structure's vertices in a way that does not depend on their names, and finds its symmetries on the way.
//!
//! This is individualisation and refinement (McKay and Piperno, "Practical graph isomorphism, II", 2014). Vertices are
//! fixed one after another until each has its own colour. Every such path gives a numbering, and the canonical one is
//! that of the least path. Two paths with the same certificate show a symmetry, which spares the paths like them.

use std::cmp::Ordering;

use super::colouring::{Colouring, Refiner};
use super::orbits::Orbits;
use super::structure::{Certificate, Structure};
use crate::meter::{Stop, Watch};

/// The most colours that the nodes of one path may hold, which is 128 MB. It also keeps the recursion within 4,096 calls.
const MOST_COLOURS: usize = 1 << 24;

pub struct Labelling {
    /// Each vertex's new number.
    pub labels: Vec<u32>,
    /// The same for all structures that are the same.
    pub certificate: Certificate,
    /// They generate all the symmetries. Each says where each vertex goes.
    pub generators: Vec<Vec<u32>>,
    /// The number of symmetries.
    pub symmetries: f64,
}

/// The end of a path.
#[derive(Clone)]
struct Leaf {
    fixed: Vec<u32>,
    /// One after each fixed vertex.
    invariants: Vec<u64>,
    labels: Vec<u32>,
    certificate: Certificate,
}

/// A labelling that has followed its first path.
pub struct Labeller<'s> {
    structure: &'s Structure,
    watch: &'s Watch,
    refiner: Refiner<'s>,
    /// The nodes above the first leaf, each with the vertices that could be fixed there.
    first_path: Vec<(Colouring, Vec<u32>)>,
    first: Leaf,
    /// The least leaf so far, unless that is the first.
    least: Option<Leaf>,
    seeks_least: bool,
    /// The path that is being followed.
    fixed: Vec<u32>,
    invariants: Vec<u64>,
    generators: Vec<Vec<u32>>,
}

/// The depth at which the search goes on, if that is above the present node.
type Retreat = Option<usize>;

impl<'s> Labeller<'s> {
    /// [`Stop::TooLarge`] means that thousands of vertices had to be fixed.
    pub fn new(structure: &'s Structure, watch: &'s Watch) -> Result<Self, Stop> {
        let mut refiner = Refiner::new(structure, watch);
        let mut colouring = refiner.root()?;
        let (mut first_path, mut fixed, mut invariants) = (Vec::new(), Vec::new(), Vec::new());
        while !colouring.is_discrete() {
            check_depth(structure, fixed.len())?;
            let target = refiner.target(&colouring);
            let below = refiner.fix(&colouring, target[0])?;
            fixed.push(target[0]);
            invariants.push(below.invariant());
            first_path.push((std::mem::replace(&mut colouring, below), target));
        }
        let first = Leaf::new(structure, &colouring, &fixed, &invariants, watch)?;
        let generators = Vec::new();
        Ok(Self {
            structure,
            watch,
            refiner,
            first_path,
            first,
            least: None,
            seeks_least: true,
            fixed,
            invariants,
            generators,
        })
    }

    /// The first path's certificate. Structures that are the same often share it, though they need not.
    pub fn first_certificate(&self) -> &Certificate {
        &self.first.certificate
    }

    pub fn finish(mut self) -> Result<Labelling, Stop> {
        let symmetries = self.follow_other_paths()?;
        let Leaf { labels, certificate, .. } = self.least.unwrap_or(self.first);
        Ok(Labelling { labels, certificate, generators: self.generators, symmetries })
    }

    /// Follows only the paths that are like the first, which can be far fewer. If it is stopped, it still leaves the
    /// `generators` that it has found.
    pub fn find_symmetries(mut self, generators: &mut Vec<Vec<u32>>) -> Result<(), Stop> {
        self.seeks_least = false;
        let followed = self.follow_other_paths();
        *generators = self.generators;
        followed.map(drop)
    }

    /// Gives the number of symmetries.
    fn follow_other_paths(&mut self) -> Result<f64, Stop> {
        let mut symmetries = 1.0;
        // Every symmetry that is found below a node of the first path fixes the vertices above that node.
        let mut orbits = Orbits::new(self.structure.vertices());
        let mut joined = 0;
        while let Some((colouring, target)) = self.first_path.pop() {
            self.fixed.pop();
            self.invariants.pop();
            for &vertex in &target[1..] {
                if orbits.first(vertex) == vertex {
                    self.explore(&colouring, vertex)?;
                }
                for generator in &self.generators[joined..] {
                    (0..).zip(generator).for_each(|(vertex, &image)| orbits.join(vertex, image));
                }
                joined = self.generators.len();
            }
            symmetries *= target.iter().filter(|&&vertex| orbits.first(vertex) == target[0]).count() as f64;
        }
        Ok(symmetries)
    }

    /// Follows the paths that fix `vertex` next, as far as they may be least or like the first.
    fn explore(&mut self, above: &Colouring, vertex: u32) -> Result<Retreat, Stop> {
        check_depth(self.structure, self.fixed.len())?;
        let colouring = self.refiner.fix(above, vertex)?;
        self.fixed.push(vertex);
        self.invariants.push(colouring.invariant());
        let least = self.least.as_ref().unwrap_or(&self.first);
        let may_be_least = self.seeks_least
            && self.invariants.iter().le(least.invariants.iter().take(self.invariants.len()));
        let retreat = if !may_be_least && !self.first.invariants.starts_with(&self.invariants) {
            None
        } else if colouring.is_discrete() {
            self.reach_leaf(&colouring)?
        } else {
            self.branch(&colouring)?
        };
        self.fixed.pop();
        self.invariants.pop();
        Ok(retreat.filter(|&depth| depth < self.fixed.len()))
    }

    fn branch(&mut self, colouring: &Colouring) -> Result<Retreat, Stop> {
        let target = self.refiner.target(colouring);
        let mut orbits = Orbits::new(self.structure.vertices());
        let mut joined = 0;
        for &vertex in &target {
            if orbits.first(vertex) != vertex {
                continue;
            } else if let Some(depth) = self.explore(colouring, vertex)? {
                return Ok(Some(depth));
            }
            for generator in &self.generators[joined..] {
                self.watch.spend(self.fixed.len() + target.len())?;
                if self.fixed.iter().all(|&fixed| generator[fixed as usize] == fixed) {
                    target.iter().for_each(|&vertex| orbits.join(vertex, generator[vertex as usize]));
                }
            }
            joined = self.generators.len();
        }
        Ok(None)
    }

    fn reach_leaf(&mut self, colouring: &Colouring) -> Result<Retreat, Stop> {
        let leaf = Leaf::new(self.structure, colouring, &self.fixed, &self.invariants, self.watch)?;
        let known = [&self.first, self.least.as_ref().unwrap_or(&self.first)];
        if let Some(twin) = known.into_iter().find(|known| known.compare(&leaf).is_eq()) {
            self.generators.push(twin.symmetry_to(&leaf));
            // Below the node where the two paths part, this branch is an image of the other.
            return Ok(Some(twin.fixed.iter().zip(&leaf.fixed).take_while(|(a, b)| a == b).count()));
        }
        if leaf.compare(self.least.as_ref().unwrap_or(&self.first)).is_lt() {
            self.least = Some(leaf);
        }
        Ok(None)
    }
}

fn check_depth(structure: &Structure, depth: usize) -> Result<(), Stop> {
    if depth * structure.vertices() < MOST_COLOURS { Ok(()) } else { Err(Stop::TooLarge) }
}

impl Leaf {
    fn new(
        structure: &Structure,
        colouring: &Colouring,
        fixed: &[u32],
        invariants: &[u64],
        watch: &Watch,
    ) -> Result<Self, Stop> {
        // Sorting takes about as long as so many passes.
        const PASSES: usize = 6;
        watch.spend(PASSES * structure.size())?;
        let labels = colouring.labels();
        let certificate = structure.certificate(&labels);
        Ok(Self { fixed: fixed.to_vec(), invariants: invariants.to_vec(), labels, certificate })
    }

    fn compare(&self, other: &Self) -> Ordering {
        (&self.invariants, &self.certificate).cmp(&(&other.invariants, &other.certificate))
    }

    /// Takes each vertex to the one that has its label in the other leaf.
    fn symmetry_to(&self, other: &Self) -> Vec<u32> {
        let mut vertices = vec![0; other.labels.len()];
        for (vertex, &label) in (0..).zip(&other.labels) {
            vertices[label as usize] = vertex;
        }
        self.labels.iter().map(|&label| vertices[label as usize]).collect()
    }
}
