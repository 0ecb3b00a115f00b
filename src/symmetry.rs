//! Finds the permutations of cells that map a set of relations onto itself. The generator
//! applies it to a board, and the counter to a matrix, whose options are then the cells.
//!
//! This is individualisation and refinement, as in McKay's nauty: cells are coloured by their
//! surroundings, and fixing a few base cells gives every cell its own colour. Colours are hashes and only
//! guide the search; each permutation is verified against the relations before it is kept.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::Cell;
use crate::random::Random;

/// The search recurses once per base cell.
const LONGEST_BASE: usize = 1024;

/// Cells in some roles. A symmetry maps it to a relation of the same kind, role for role.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Relation {
    kind: u64,
    members: Vec<(Cell, u64)>,
}

impl Relation {
    pub fn new(kind: u64, members: impl IntoIterator<Item = (Cell, u64)>) -> Self {
        let mut members: Vec<_> = members.into_iter().collect();
        members.sort_unstable();
        Self { kind, members }
    }
}

/// Where each cell goes.
type Permutation = Vec<Cell>;

/// The cells that one base cell can be moved to while the earlier ones stay. Each comes with the place
/// in this list that it is reached from, and the generator that does it.
type Orbit = Vec<(Cell, usize, usize)>;

pub struct Symmetries {
    generators: Vec<Permutation>,
    /// From the last base cell to the first.
    orbits: Vec<Orbit>,
}

impl Symmetries {
    /// If `budget` steps run out, the result is a subgroup: fewer symmetries, none of them wrong.
    pub fn of(cells: usize, relations: Vec<Relation>, budget: i64) -> Self {
        let step =
            (cells * 8 + relations.iter().map(|relation| 2 * relation.members.len()).sum::<usize>()) as i64;
        let mut finder = Finder {
            relations: relations.into_iter().collect(),
            path: Vec::new(),
            base: Vec::new(),
            step,
            budget,
        };
        let mut found = Self { generators: Vec::new(), orbits: Vec::new() };
        if finder.choose_base(cells).is_none() {
            return found;
        }
        for level in (0..finder.base.len()).rev() {
            let base = finder.base[level];
            let mut orbit = found.orbit(base, cells);
            let members = |orbit: &Orbit| orbit.iter().map(|&(cell, ..)| cell).collect::<FxHashSet<_>>();
            let mut reached = members(&orbit);
            for cell in finder.alike(&finder.path[level], level) {
                if finder.budget > 0 && !reached.contains(&cell) {
                    let colours = finder.path[level].clone();
                    if let Some(generator) = finder.extend(level, colours, cell) {
                        found.generators.push(generator);
                        orbit = found.orbit(base, cells);
                        reached = members(&orbit);
                    }
                }
            }
            found.orbits.push(orbit);
        }
        found
    }

    fn orbit(&self, base: Cell, cells: usize) -> Orbit {
        let mut orbit = vec![(base, 0, 0)];
        let mut seen = vec![false; cells];
        seen[base.index()] = true;
        let mut from = 0;
        while let Some(&(cell, ..)) = orbit.get(from) {
            for (index, generator) in self.generators.iter().enumerate() {
                let image = generator[cell.index()];
                if !std::mem::replace(&mut seen[image.index()], true) {
                    orbit.push((image, from, index));
                }
            }
            from += 1;
        }
        orbit
    }

    /// For each cell, the first that it can be moved to. `None` if no cell can move.
    pub fn orbits(&self, cells: usize) -> Option<Vec<usize>> {
        self.generators.first()?;
        let mut firsts = vec![usize::MAX; cells];
        for first in 0..cells {
            let mut pending = vec![first];
            while let Some(cell) = pending.pop() {
                if firsts[cell] == usize::MAX {
                    firsts[cell] = first;
                    pending.extend(self.generators.iter().map(|generator| generator[cell].index()));
                }
            }
        }
        Some(firsts)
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

fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15)
        * u128::from(b.wrapping_mul(0xd6e8_feb8_6659_fd93) ^ 0xa076_1d64_78bd_642f);
    (product >> 64) as u64 ^ product as u64
}

fn fingerprint(colours: &[u64]) -> u64 {
    colours.iter().fold(0, |sum, &colour| sum.wrapping_add(colour))
}

struct Finder {
    relations: FxHashSet<Relation>,
    /// The colours with no base cell fixed, with the first fixed, and so on.
    path: Vec<Vec<u64>>,
    base: Vec<Cell>,
    /// The cost of one round of refinement.
    step: i64,
    budget: i64,
}

impl Finder {
    /// Recolours cells by their relations until no colour splits.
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
                    .fold(0u64, |sum, &(cell, role)| sum.wrapping_add(mix(colours[cell.index()], role)));
                let whole = mix(sum, *kind);
                members.iter().for_each(|&(cell, role)| {
                    next[cell.index()] = next[cell.index()].wrapping_add(mix(whole, role))
                });
            }
            colours = next;
            let now = colours.iter().collect::<FxHashSet<_>>().len();
            if std::mem::replace(&mut classes, now) >= now || now == colours.len() {
                return Some(colours);
            }
        }
    }

    fn fix(&mut self, mut colours: Vec<u64>, cell: Cell) -> Option<Vec<u64>> {
        colours[cell.index()] = mix(colours[cell.index()], 2);
        self.refine(colours)
    }

    fn choose_base(&mut self, cells: usize) -> Option<()> {
        let mut colours = self.refine(vec![0; cells])?;
        while self.base.len() < LONGEST_BASE {
            let mut sizes = FxHashMap::<u64, usize>::default();
            colours.iter().for_each(|&colour| *sizes.entry(colour).or_default() += 1);
            self.path.push(colours.clone());
            // Fixing a cell of the largest class splits the most, which keeps the base short.
            let cell = (0..cells).rev().max_by_key(|&cell| sizes[&colours[cell]])?;
            if sizes[&colours[cell]] == 1 {
                return Some(());
            }
            self.base.push(Cell::new(cell));
            colours = self.fix(colours, Cell::new(cell))?;
        }
        None
    }

    /// The cells that could stand for the base cell of `level`.
    fn alike(&self, colours: &[u64], level: usize) -> Vec<Cell> {
        let wanted = self.path[level][self.base[level].index()];
        (0..colours.len()).filter(|&cell| colours[cell] == wanted).map(Cell::new).collect()
    }

    /// A symmetry that takes the base cell of `level` to `image`, and the earlier ones as `colours` says.
    fn extend(&mut self, level: usize, colours: Vec<u64>, image: Cell) -> Option<Permutation> {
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
        let mut by_colour: FxHashMap<u64, Cell> =
            colours.iter().enumerate().map(|(cell, &colour)| (colour, Cell::new(cell))).collect();
        let permutation: Permutation =
            self.path[level].iter().map(|colour| by_colour.remove(colour)).collect::<Option<_>>()?;
        let image = |relation: &Relation| {
            Relation::new(
                relation.kind,
                relation.members.iter().map(|&(cell, role)| (permutation[cell.index()], role)),
            )
        };
        self.relations.iter().all(|relation| self.relations.contains(&image(relation))).then_some(permutation)
    }
}
