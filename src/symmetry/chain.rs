//! A group of permutations as a chain of stabilisers, from which a member can be chosen point by point.
//!
//! It is built by the random Schreier-Sims method (Seress, "Permutation Group Algorithms", 2003). The group's order is
//! known, so chance decides only how soon the chain is complete. The base is the points in their own order.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::meter::{Stop, Watch};
use crate::random::Random;

/// Where each point goes.
pub type Permutation = Vec<u32>;

/// The points that a base point can be moved to while all earlier ones stay. Each but the base point, which is first,
/// has the place in this list that it is reached from, and the generator that does it.
type Orbit = IndexMap<u32, (usize, usize), FxBuildHasher>;

pub struct Chain {
    points: usize,
    /// Each with the first point that it moves.
    generators: Vec<(u32, Permutation)>,
    /// By base point. A point that stays once the earlier ones do has none.
    orbits: BTreeMap<u32, Orbit>,
}

impl Chain {
    /// The group that `generators` generate, which has `order` members. [`Stop::TooLarge`] means that an `f64` does not
    /// hold that number.
    pub fn new(points: usize, generators: Vec<Permutation>, order: f64, watch: &Watch) -> Result<Self, Stop> {
        /// An incomplete chain has at most half of the members, which no rounding can blur.
        const COMPLETE: f64 = 0.75;
        if order.is_infinite() {
            return Err(Stop::TooLarge);
        }
        let mut chain = Self { points, generators: Vec::new(), orbits: BTreeMap::new() };
        let mut mixer = Mixer::new(points, generators);
        while chain.order() < COMPLETE * order {
            watch.spend(points)?;
            chain.sift(mixer.next(), watch)?;
        }
        Ok(chain)
    }

    pub fn order(&self) -> f64 {
        self.orbits.values().map(|orbit| orbit.len() as f64).product()
    }

    /// The member whose images, point after point, have the least labels. The labels all differ.
    pub fn least(&self, labels: &[u32], watch: &Watch) -> Result<Permutation, Stop> {
        let mut member = identity(self.points);
        for orbit in self.orbits.values() {
            let label = |&(_, &point): &(usize, &u32)| labels[member[point as usize] as usize];
            let place = orbit.keys().enumerate().min_by_key(label).map_or(0, |(place, _)| place);
            self.descend(&mut member, orbit, place, watch)?;
        }
        Ok(member)
    }

    /// Every member.
    pub fn members(&self, watch: &Watch) -> Result<Vec<Permutation>, Stop> {
        let mut members = vec![identity(self.points)];
        for orbit in self.orbits.values() {
            for earlier in 0..members.len() {
                for place in 1..orbit.len() {
                    let mut member = members[earlier].clone();
                    self.descend(&mut member, orbit, place, watch)?;
                    members.push(member);
                }
            }
        }
        Ok(members)
    }

    /// Has `member` take the orbit's base point to where it took the point at `place`. Earlier points keep their images.
    fn descend(
        &self,
        member: &mut Permutation,
        orbit: &Orbit,
        mut place: usize,
        watch: &Watch,
    ) -> Result<(), Stop> {
        while place != 0 {
            watch.spend(self.points)?;
            let (from, generator) = orbit[place];
            *member = product(&self.generators[generator].1, member);
            place = from;
        }
        Ok(())
    }

    /// Undoes a member point by point. What the chain cannot undo becomes a generator.
    fn sift(&mut self, mut member: Permutation, watch: &Watch) -> Result<(), Stop> {
        for base in 0..self.points as u32 {
            if member[base as usize] == base {
                continue;
            }
            let way_back = self.orbits.get(&base).and_then(|orbit| {
                let place = orbit.keys().position(|&point| member[point as usize] == base)?;
                Some((orbit, place))
            });
            match way_back {
                Some((orbit, place)) => self.descend(&mut member, orbit, place, watch)?,
                None => return self.add_generator(base, member, watch),
            }
        }
        Ok(())
    }

    fn add_generator(&mut self, first_moved: u32, generator: Permutation, watch: &Watch) -> Result<(), Stop> {
        let newest = self.generators.len();
        self.generators.push((first_moved, generator));
        self.orbits.entry(first_moved).or_insert_with(|| Orbit::from_iter([(first_moved, (0, 0))]));
        for (&base, orbit) in self.orbits.range_mut(..=first_moved) {
            let known = orbit.len();
            let mut from = 0;
            while let Some((&point, _)) = orbit.get_index(from) {
                let untried = if from < known { newest } else { 0 };
                watch.spend(self.generators.len() - untried)?;
                for (number, (first_moved, generator)) in self.generators.iter().enumerate().skip(untried) {
                    if *first_moved >= base {
                        orbit.entry(generator[point as usize]).or_insert((from, number));
                    }
                }
                from += 1;
            }
        }
        Ok(())
    }
}

/// Makes random members of a group, by product replacement.
struct Mixer {
    /// They always generate the group.
    pool: Vec<Permutation>,
    latest: Permutation,
    random: Random,
}

impl Mixer {
    fn new(points: usize, mut pool: Vec<Permutation>) -> Self {
        /// A smaller pool mixes badly.
        const SPARE: usize = 8;
        pool.resize(pool.len() + SPARE, identity(points));
        Self { pool, latest: identity(points), random: Random::new(0, 0) }
    }

    fn next(&mut self) -> Permutation {
        let size = self.pool.len();
        let replaced = self.random.below(size);
        let other = (replaced + 1 + self.random.below(size - 1)) % size;
        self.pool[replaced] = product(&self.pool[replaced], &self.pool[other]);
        self.latest = product(&self.latest, &self.pool[replaced]);
        self.latest.clone()
    }
}

fn identity(points: usize) -> Permutation {
    (0..points as u32).collect()
}

fn product(first: &[u32], second: &[u32]) -> Permutation {
    first.iter().map(|&point| second[point as usize]).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::{self, Dice};

    /// It moves only some of the points, so that not every group is the symmetric one.
    fn permutation(dice: &mut Dice, points: usize) -> Permutation {
        let moved = dice.roll(0..points + 1);
        let mut permutation = identity(points);
        dice.distinct(moved, points).windows(2).for_each(|two| permutation.swap(two[0], two[1]));
        permutation
    }

    fn closure(points: usize, generators: &[Permutation]) -> BTreeSet<Permutation> {
        let (mut members, mut pending) = (BTreeSet::new(), vec![identity(points)]);
        while let Some(member) = pending.pop() {
            if members.insert(member.clone()) {
                pending.extend(generators.iter().map(|generator| product(&member, generator)));
            }
        }
        members
    }

    proptest! {
        #![proptest_config(testing::config(200))]

        #[test]
        fn a_chain_agrees_with_a_list_of_all_products(seed: u64) {
            let dice = &mut Dice::new(seed);
            let points = dice.roll(1..7);
            let generators: Vec<_> = (0..dice.roll(0..4)).map(|_| permutation(dice, points)).collect();
            let all = closure(points, &generators);
            let chain = Watch::unlimited(|watch| Chain::new(points, generators, all.len() as f64, watch));
            let mut members = Watch::unlimited(|watch| chain.members(watch));
            members.sort_unstable();
            prop_assert!(members.iter().eq(&all));
            let labels = permutation(dice, points);
            let least = Watch::unlimited(|watch| chain.least(&labels, watch));
            prop_assert_eq!(Some(&least), all.iter().min_by_key(|member| product(member, &labels)));
        }
    }
}
