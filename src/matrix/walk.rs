//! One path down a matrix's search tree, with no backtracking. It is how a search is cut into parts and
//! how its size is estimated.
//!
//! A step on an item takes one of its live options and gives up those before it; or, if the item may go
//! without, gives up all of them. The branches of a step therefore share out the covers exactly.

use super::options::{Bounds, Entry, Item, Matrix};
use super::users::Users;
use crate::meter::{Stop, Watch};
use crate::random::Random;

/// An item, and which of its branches was followed.
pub type Step = (Item, u32);

#[derive(Clone)]
pub struct Walk<'m> {
    matrix: &'m Matrix,
    users: &'m Users,
    /// Only items before this one are stepped on.
    branchable: usize,
    /// No item before this one is open.
    first_open: usize,
    live: Vec<bool>,
    /// For each item, its live options.
    counts: Vec<u32>,
    /// For each primary item, how many more options it takes. `high` is 0 once it is closed.
    bounds: Vec<Bounds>,
    pub taken: Vec<u32>,
}

/// Giving up an option costs a branch that cannot be foreseen, which is like reading this many items.
const STEPS_PER_OPTION: usize = 12;

/// Where a walk stands.
pub enum Fork {
    /// No item is left to step on.
    End,
    Dead,
    /// The item with the fewest branches, and how many.
    Item(Item, u32),
}

impl<'m> Walk<'m> {
    pub fn root(
        matrix: &'m Matrix,
        users: &'m Users,
        branchable: usize,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let counts = users.iter().map(|users| users.len() as u32).collect();
        let bounds = (0..matrix.primary).map(|item| matrix.bounds(item)).collect();
        let mut walk = Self {
            matrix,
            users,
            branchable,
            first_open: 0,
            live: vec![true; matrix.options().len()],
            counts,
            bounds,
            taken: Vec::new(),
        };
        for (option, entries) in (0..).zip(matrix.options()) {
            watch.spend(entries.len())?;
            let mut primaries =
                entries.iter().filter_map(|entry| walk.bounds.get(entry.item.index())).peekable();
            if primaries.peek().is_none() || primaries.any(|bounds| bounds.high == 0) {
                walk.give_up(option);
            }
        }
        Ok(walk)
    }

    /// The steps that a copy takes, as a watch counts them.
    fn bulk(&self) -> usize {
        self.live.len() / 8 + self.counts.len()
    }

    /// Becomes a copy of `other`, without allocating.
    pub fn return_to(&mut self, other: &Self, watch: &Watch) -> Result<(), Stop> {
        self.live.copy_from_slice(&other.live);
        self.counts.copy_from_slice(&other.counts);
        self.bounds.copy_from_slice(&other.bounds);
        self.taken.clone_from(&other.taken);
        self.first_open = other.first_open;
        watch.spend(self.bulk())
    }

    /// Gives the steps that it took.
    #[inline]
    fn give_up(&mut self, option: u32) -> usize {
        if !std::mem::take(&mut self.live[option as usize]) {
            return 0;
        }
        let entries = self.matrix.option(option);
        for entry in entries {
            self.counts[entry.item.index()] -= 1;
        }
        STEPS_PER_OPTION + entries.len()
    }

    pub fn matrix(&self) -> &'m Matrix {
        self.matrix
    }

    /// A copy that steps on every primary item.
    pub fn on_all_items(&self) -> Self {
        Self { branchable: self.matrix.primary, ..self.clone() }
    }

    /// How many more options a primary item takes.
    pub fn bounds(&self, item: Item) -> Bounds {
        self.bounds[item.index()]
    }

    /// How many branches an open item has.
    pub fn branches(&self, item: usize) -> Option<u32> {
        let Bounds { low, high } = self.bounds[item];
        (high > 0).then(|| (self.counts[item] + 1).saturating_sub(low))
    }

    pub fn open_items(&self) -> impl Iterator<Item = Item> + '_ {
        (0..self.branchable).filter(|&item| self.bounds[item].high > 0).map(|item| Item(item as u32))
    }

    /// Shards depend on this choice, so it must not change within a version of their splitter.
    pub fn fork(&self) -> Fork {
        let items = self.first_open.min(self.branchable)..self.branchable;
        let (bounds, counts) = (&self.bounds[items.clone()], &self.counts[items.clone()]);
        let mut best = Fork::End;
        let mut fewest = u32::MAX;
        for ((item, bounds), count) in items.zip(bounds).zip(counts) {
            // Which items are closed cannot be foreseen, so they are passed over by arithmetic.
            let closed = u32::from(bounds.high == 0).wrapping_neg();
            let branches = (count + 1).saturating_sub(bounds.low) | closed;
            if branches < fewest {
                (best, fewest) = (Fork::Item(Item(item as u32), branches), branches);
                match branches {
                    0 => return Fork::Dead,
                    1 => break,
                    _ => {}
                }
            }
        }
        best
    }

    /// Follows forced steps, adds them to `path`, and returns the first real choice. Shards depend on this too.
    pub fn next_choice(&mut self, path: &mut Vec<Step>, watch: &Watch) -> Result<Fork, Stop> {
        loop {
            match self.fork() {
                Fork::Item(item, 1) => {
                    self.step((item, 0), watch)?;
                    path.push((item, 0));
                }
                fork => return Ok(fork),
            }
        }
    }

    /// A forced step if there is one, else the first open item.
    pub fn first_fork(&self) -> Fork {
        match self.fork() {
            Fork::Item(_, 2..) => {
                let first =
                    (self.first_open..self.branchable).find_map(|item| Some((item, self.branches(item)?)));
                first.map_or(Fork::End, |(item, branches)| Fork::Item(Item(item as u32), branches))
            }
            forced => forced,
        }
    }

    pub fn live_users(&self, item: Item) -> impl Iterator<Item = u32> + '_ {
        self.users[item.index()].iter().map(|user| user.0).filter(|&option| self.live[option as usize])
    }

    /// The watch is also charged for the fork that chose the step. If it stops, the walk is of no further use.
    pub fn step(&mut self, step: Step, watch: &Watch) -> Result<(), Stop> {
        watch.spend(1 + self.branchable.saturating_sub(self.first_open))?;
        self.follow(step, watch)?;
        self.first_open +=
            self.bounds[self.first_open..].iter().take_while(|bounds| bounds.high == 0).count();
        Ok(())
    }

    fn follow(&mut self, (item, branch): Step, watch: &Watch) -> Result<(), Stop> {
        let mut passed = 0;
        for &(option, _) in &self.users[item.index()] {
            if self.live[option as usize] {
                self.give_up(option);
                if passed == branch {
                    return self.take(option, watch);
                }
                passed += 1;
            }
        }
        self.bounds[item.index()].high = 0;
        Ok(())
    }

    fn take(&mut self, option: u32, watch: &Watch) -> Result<(), Stop> {
        self.taken.push(option);
        for &Entry { item, colour } in self.matrix.option(option) {
            let users = &self.users[item.index()];
            watch.spend(users.len())?;
            if let Some(bounds) = self.bounds.get_mut(item.index()) {
                *bounds = Bounds { low: bounds.low.saturating_sub(1), high: bounds.high - 1 };
                if bounds.high > 0 {
                    continue;
                }
            }
            let conflicting = users.iter().filter(|user| colour == 0 || user.1 != colour);
            watch.spend(conflicting.map(|&(other, _)| self.give_up(other)).sum())?;
        }
        Ok(())
    }

    /// Closes the items by taking just these options of theirs, and adds the steps to `path`.
    pub fn close(
        &mut self,
        items: &[Item],
        options: &[u32],
        path: &mut Vec<Step>,
        watch: &Watch,
    ) -> Result<(), Stop> {
        for &item in items {
            while self.bounds(item).high > 0 {
                let passed = self.live_users(item).take_while(|option| !options.contains(option)).count();
                let step = (item, passed as u32);
                self.step(step, watch)?;
                path.push(step);
            }
        }
        Ok(())
    }

    /// A copy that has taken these steps too.
    pub fn after(&self, path: &[Step], watch: &Watch) -> Result<Self, Stop> {
        watch.spend(self.bulk())?;
        let mut walk = self.clone();
        path.iter().try_for_each(|&step| walk.step(step, watch))?;
        Ok(walk)
    }

    /// What is left to cover, and each of its options' numbers in the whole matrix. Secondary items that can
    /// no longer cause a conflict are left out.
    pub fn remainder(&self, watch: &Watch) -> Result<(Matrix, Vec<u32>), Stop> {
        watch.spend(self.bulk())?;
        let is_kept =
            |&item: &usize| self.bounds.get(item).map_or(self.counts[item] > 1, |bounds| bounds.high > 0);
        let mut numbers = vec![None; self.matrix.items()];
        let kept = (0..self.matrix.items())
            .filter(is_kept)
            .zip(0..)
            .map(|(item, number)| numbers[item] = Some(Item(number)))
            .count();
        // No item can take more options than it has, and the engines count in 32 bits.
        let open = self.bounds.iter().zip(&self.counts).filter(|(bounds, _)| bounds.high > 0);
        let bounds: Vec<Bounds> = open
            .map(|(bounds, &count)| Bounds {
                low: bounds.low.min(count + 1),
                high: bounds.high.min(count + 1),
            })
            .collect();
        let mut matrix = Matrix::new(bounds.len(), kept - bounds.len());
        matrix.set_bounds(bounds);
        let options: Vec<u32> =
            (0..self.live.len() as u32).filter(|&option| self.live[option as usize]).collect();
        matrix.reserve(options.len(), options.iter().map(|&option| self.matrix.option(option).len()).sum());
        for &option in &options {
            watch.spend(self.matrix.option(option).len())?;
            matrix.push(
                self.matrix
                    .option(option)
                    .iter()
                    .filter_map(|entry| Some(Entry { item: numbers[entry.item.index()]?, ..*entry })),
            );
        }
        Ok((matrix, options))
    }

    /// Steps on an item that has a branch, at random. Gives the reciprocal of that branch's chance. Where the item needs
    /// several options, each set of so many is as likely as any other, since the first branches hold most of them.
    pub fn step_at_random(&mut self, item: Item, random: &mut Random, watch: &Watch) -> Result<f64, Stop> {
        let (need, branches) = (self.bounds(item).low, self.branches(item.index()).unwrap_or(0));
        let (mut branch, mut chance) = (0, 1.0);
        if need > 1 {
            let next_chance = |passed: u32| f64::from(need) / f64::from(self.counts[item.index()] - passed);
            while branch + 1 < branches && !random.coin(next_chance(branch)) {
                chance *= 1.0 - next_chance(branch);
                branch += 1;
            }
            chance *= next_chance(branch);
        } else if branches > 1 {
            (branch, chance) = (random.below(branches as usize) as u32, 1.0 / f64::from(branches));
        }
        self.step((item, branch), watch)?;
        Ok(1.0 / chance)
    }

    /// The nodes of a search from here, by Knuth's estimate from one random walk.
    pub fn guess_nodes(&mut self, random: &mut Random, watch: &Watch) -> Result<f64, Stop> {
        /// Far beyond any search, and far enough below infinity for sums.
        const WIDEST: f64 = 1e200;
        let (mut width, mut nodes) = (1.0, 1.0);
        while let Fork::Item(item, _) = self.fork() {
            width = WIDEST.min(width * self.step_at_random(item, random, watch)?);
            nodes += width;
        }
        Ok(nodes)
    }

    /// Walks to a leaf at random, as Knuth's estimator does. Returns the base-2 logarithm of the product of
    /// the branch counts if the leaf is a cover, and the estimated number of nodes.
    pub fn probe(
        &mut self,
        fork: fn(&Self) -> Fork,
        below: &mut impl FnMut(usize) -> usize,
        watch: &Watch,
    ) -> Result<(Option<f64>, f64), Stop> {
        let (mut width, mut doublings, mut nodes) = (1.0, 0.0, 1.0);
        loop {
            match fork(self) {
                Fork::End => return Ok((Some(f64::log2(width) + doublings), nodes)),
                Fork::Dead => return Ok((None, nodes)),
                Fork::Item(item, branches) => {
                    self.step((item, if branches > 1 { below(branches as usize) as u32 } else { 0 }), watch)?;
                    width *= f64::from(branches);
                    if width > 1e200 {
                        (width, doublings) = (width / 2f64.powi(64), doublings + 64.0);
                    }
                    nodes += width;
                }
            }
        }
    }
}
