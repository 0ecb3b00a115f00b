//! Finds the permutations of a problem's variables that map a set of relations onto itself, for the shuffler. The
//! seeds' puzzles depend on which ones it finds, and in what order.
//!
//! This is individualisation and refinement, as in McKay's nauty: vertices are coloured by their
//! surroundings, and fixing a few base vertices gives every vertex its own colour. Colours are hashes and only
//! guide the search; each permutation is verified against the relations before it is kept.

use rustc_hash::{FxHashMap, FxHashSet};

use super::hash::{fingerprint, mix};
use crate::random::Random;

/// One of the things that are permuted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Vertex(u32);

impl Vertex {
    fn new(index: usize) -> Self {
        Self(index as u32)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// The search recurses once per base vertex.
const LONGEST_BASE: usize = 1024;

/// Vertices in some roles. A symmetry maps it to a relation of the same kind, role for role.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Relation {
    kind: u64,
    members: Vec<(Vertex, u64)>,
}

impl Relation {
    pub fn new(kind: u64, members: impl IntoIterator<Item = (usize, u64)>) -> Self {
        let mut members: Vec<_> =
            members.into_iter().map(|(vertex, role)| (Vertex::new(vertex), role)).collect();
        members.sort_unstable();
        Self { kind, members }
    }
}

/// Where each vertex goes.
type Permutation = Vec<Vertex>;

/// The vertices that one base vertex can be moved to while the earlier ones stay. Each comes with the place
/// in this list that it is reached from, and the generator that does it.
type Orbit = Vec<(Vertex, usize, usize)>;

pub struct Symmetries {
    generators: Vec<Permutation>,
    /// From the last base vertex to the first.
    orbits: Vec<Orbit>,
}

impl Symmetries {
    /// If `budget` steps run out, the result is a subgroup: fewer symmetries, none of them wrong.
    pub fn of(vertices: usize, relations: Vec<Relation>, budget: i64) -> Self {
        let step = (vertices * 8 + relations.iter().map(|relation| 2 * relation.members.len()).sum::<usize>())
            as i64;
        let mut finder = Finder {
            relations: relations.into_iter().collect(),
            path: Vec::new(),
            base: Vec::new(),
            step,
            budget,
        };
        let mut found = Self { generators: Vec::new(), orbits: Vec::new() };
        if finder.choose_base(vertices).is_none() {
            return found;
        }
        for level in (0..finder.base.len()).rev() {
            let base = finder.base[level];
            let mut orbit = found.orbit(base, vertices);
            let members = |orbit: &Orbit| orbit.iter().map(|&(vertex, ..)| vertex).collect::<FxHashSet<_>>();
            let mut reached = members(&orbit);
            for vertex in finder.alike(&finder.path[level], level) {
                if finder.budget > 0 && !reached.contains(&vertex) {
                    let colours = finder.path[level].clone();
                    if let Some(generator) = finder.extend(level, colours, vertex) {
                        found.generators.push(generator);
                        orbit = found.orbit(base, vertices);
                        reached = members(&orbit);
                    }
                }
            }
            found.orbits.push(orbit);
        }
        found
    }

    fn orbit(&self, base: Vertex, vertices: usize) -> Orbit {
        let mut orbit = vec![(base, 0, 0)];
        let mut seen = vec![false; vertices];
        seen[base.index()] = true;
        let mut from = 0;
        while let Some(&(vertex, ..)) = orbit.get(from) {
            for (index, generator) in self.generators.iter().enumerate() {
                let image = generator[vertex.index()];
                if !std::mem::replace(&mut seen[image.index()], true) {
                    orbit.push((image, from, index));
                }
            }
            from += 1;
        }
        orbit
    }

    /// Rearranges a board by one of the symmetries, each as likely as any other.
    pub fn apply_random(&self, board: &mut Vec<u8>, random: &mut Random) {
        let mut moved = board.clone();
        for orbit in self.orbits.iter().rev() {
            let mut place = random.below(orbit.len());
            while place != 0 {
                let (_, from, generator) = orbit[place];
                for (symbol, source) in moved.iter_mut().zip(&self.generators[generator]) {
                    *symbol = board[source.index()];
                }
                std::mem::swap(board, &mut moved);
                place = from;
            }
        }
    }

    #[cfg(test)]
    pub fn order(&self) -> u128 {
        self.orbits.iter().map(|orbit| orbit.len() as u128).product()
    }
}

struct Finder {
    relations: FxHashSet<Relation>,
    /// The colours with no base vertex fixed, with the first fixed, and so on.
    path: Vec<Vec<u64>>,
    base: Vec<Vertex>,
    /// The cost of one round of refinement.
    step: i64,
    budget: i64,
}

impl Finder {
    /// Recolours vertices by their relations until no colour splits.
    fn refine(&mut self, mut colours: Vec<u64>) -> Option<Vec<u64>> {
        let mut classes = 0;
        loop {
            self.budget -= self.step;
            if self.budget <= 0 {
                return None;
            }
            let mut next: Vec<u64> = colours.iter().map(|&colour| mix(colour, 1)).collect();
            // Sums do not depend on the order in which the set is walked.
            for Relation { kind, members } in &self.relations {
                let sum = members
                    .iter()
                    .fold(0u64, |sum, &(vertex, role)| sum.wrapping_add(mix(colours[vertex.index()], role)));
                let whole = mix(sum, *kind);
                members.iter().for_each(|&(vertex, role)| {
                    next[vertex.index()] = next[vertex.index()].wrapping_add(mix(whole, role))
                });
            }
            colours = next;
            let now = colours.iter().collect::<FxHashSet<_>>().len();
            if std::mem::replace(&mut classes, now) >= now || now == colours.len() {
                return Some(colours);
            }
        }
    }

    fn fix(&mut self, mut colours: Vec<u64>, vertex: Vertex) -> Option<Vec<u64>> {
        colours[vertex.index()] = mix(colours[vertex.index()], 2);
        self.refine(colours)
    }

    fn choose_base(&mut self, vertices: usize) -> Option<()> {
        let mut colours = self.refine(vec![0; vertices])?;
        while self.base.len() < LONGEST_BASE {
            let mut sizes = FxHashMap::<u64, usize>::default();
            colours.iter().for_each(|&colour| *sizes.entry(colour).or_default() += 1);
            self.path.push(colours.clone());
            // Fixing a vertex of the largest class splits the most, which keeps the base short.
            let vertex = (0..vertices).rev().max_by_key(|&vertex| sizes[&colours[vertex]])?;
            if sizes[&colours[vertex]] == 1 {
                return Some(());
            }
            self.base.push(Vertex::new(vertex));
            colours = self.fix(colours, Vertex::new(vertex))?;
        }
        None
    }

    /// The vertices that could stand for the base vertex of `level`.
    fn alike(&self, colours: &[u64], level: usize) -> Vec<Vertex> {
        let wanted = self.path[level][self.base[level].index()];
        (0..colours.len()).filter(|&vertex| colours[vertex] == wanted).map(Vertex::new).collect()
    }

    /// A symmetry that takes the base vertex of `level` to `image`, and the earlier ones as `colours` says.
    fn extend(&mut self, level: usize, colours: Vec<u64>, image: Vertex) -> Option<Permutation> {
        let colours = self.fix(colours, image)?;
        let level = level + 1;
        if fingerprint(&colours) != fingerprint(&self.path[level]) {
            return None;
        } else if level < self.base.len() {
            return self
                .alike(&colours, level)
                .into_iter()
                .find_map(|next| (self.budget > 0).then(|| self.extend(level, colours.clone(), next))?);
        }
        let mut by_colour: FxHashMap<u64, Vertex> =
            colours.iter().enumerate().map(|(vertex, &colour)| (colour, Vertex::new(vertex))).collect();
        let permutation: Permutation =
            self.path[level].iter().map(|colour| by_colour.remove(colour)).collect::<Option<_>>()?;
        let image = |relation: &Relation| {
            Relation::new(
                relation.kind,
                relation.members.iter().map(|&(vertex, role)| (permutation[vertex.index()].index(), role)),
            )
        };
        self.relations.iter().all(|relation| self.relations.contains(&image(relation))).then_some(permutation)
    }
}
