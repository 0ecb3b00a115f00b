//! Counts a matrix's covers without listing them all.

use num_bigint::BigUint;

use super::divide::{Divider, cover_leaf};
use super::merge::{Halves, Merged, Merger, Order};
use super::shares;
use super::total::Total;
use super::tree::{Part, Tree};
use crate::engine::cover::Memo;
use crate::matrix::{Matrix, Walk};
use crate::meter::{Goal, Meter, Patience, Stop};
use crate::options::Engine;

impl<S: Send> Divider<'_, S> {
    pub(super) fn count(&self, tree: &mut Tree, goal: &Goal) -> Result<Total<S>, Stop> {
        let (matrix, _) = tree.root.remainder(&tree.watch)?;
        if let Some(factors) = matrix.parts_within(&tree.watch)? {
            return Ok(self.multiply(&factors, goal));
        }
        let root = tree.part(Vec::new())?;
        let mut memo = None;
        if shares::memo_share(root.size) > tree.entries as u64 || matrix.has_multiplicities() {
            memo = Memo::within(&matrix, &self.scheduler.memory, &tree.watch)?;
        }
        let mut tries = Tries { memo, total: Total::nothing(), are_settled: false, goal };
        let last = self.count_connected(tree, root, &mut tries);
        Ok(match last.unwrap_or_else(|stop| Some(Total::stopped(stop))) {
            Some(last) => tries.total.retried(last),
            None => tries.total,
        })
    }

    /// Tries a short memoised count, merging, a longer memoised count, and last a search of one branch per orbit. `None`
    /// if an earlier try has settled it.
    fn count_connected(
        &self,
        tree: &mut Tree,
        root: Part,
        tries: &mut Tries<S>,
    ) -> Result<Option<Total<S>>, Stop> {
        if tries.memo_settles(shares::memo_first_try(root.size, tree.root.matrix().has_multiplicities())) {
            return Ok(None);
        }

        let merged = self.merge(tree, root.size, tries)?;
        if tries.are_settled {
            return Ok(None);
        }
        let (roots, mut order, closed, gain, _lease) = match merged {
            Some(Merged { classes, order, closed, gain }) => {
                let parts = classes.all.into_iter().map(|class| tree.weighted_part(class.path, class.weight));
                (parts.collect::<Result<_, _>>()?, order, closed, gain, Some(classes.lease))
            }
            None => (vec![root], Order::new(tree.root.clone()), 0, 1.0, None),
        };
        let parts = tree.plan(roots, true)?;
        let nodes: f64 = parts.iter().map(|part| part.size).sum();
        let (hits, misses) = tries.hits_and_misses();
        if let Some(share) = shares::memo_second_try(hits, misses, nodes, gain)
            && tries.memo_settles(share)
        {
            return Ok(None);
        }
        tries.memo = None;

        let goal = &tries.goal.after(tries.total.nodes);
        let mut halves = None;
        if let Some(largest) = parts.first().filter(|_| !goal.has_budget()) {
            let walk = tree.root.after(&largest.path, &tree.watch)?;
            let choose =
                |watch: &_| Halves::choose(&walk, &mut order, closed, self.scheduler, self.cpu, watch);
            halves = tree.watch.attempt(shares::halving_steps(nodes), choose)?.flatten();
        }
        Ok(Some(self.add_up(&tree.root, parts, goal, |walk: &Walk, goal| {
            let counted = halves.as_ref().and_then(|halves| halves.count(walk, &goal));
            counted.unwrap_or_else(|| self.one(walk, goal))
        })))
    }

    /// Merges states for as long as that pays, by turns with the memo. Listing would take so many `nodes`.
    fn merge<'m>(
        &'m self,
        tree: &Tree<'m>,
        nodes: f64,
        tries: &mut Tries<S>,
    ) -> Result<Option<Merged<'m>>, Stop> {
        let Some(mut merger) = Merger::new(&tree.root, nodes, self.scheduler, self.cpu, tries.goal)? else {
            return Ok(None);
        };
        while !tries.are_settled
            && let Some(tier) = merger.next_tier()?
        {
            let (hits, misses) = tries.hits_and_misses();
            let due = shares::memo_beside_merging(
                hits,
                misses,
                merger.steps.saturating_add(tier.steps),
                merger.gain(),
            );
            // The memo starts from the root each time, so its turns at least double.
            if due > tries.total.nodes && tries.memo_settles(due) || !merger.advance(&tier)? {
                break;
            }
            // A few covers of one class may be enough for a limit, and are something to show for a time-out.
            if let Some(class) = merger.heaviest_class().filter(|_| !tries.goal.has_budget()) {
                let walk = tree.root.after(&class.path, &tree.watch)?;
                let glimpse = self.one(&walk, Goal { budget: shares::GLIMPSE, ..tries.goal.clone() });
                let stop = glimpse.stop.filter(|&stop| stop != Stop::OutOfNodes).or(Some(Stop::Stalled));
                tries.add(Total { count: glimpse.count * &class.weight, stop, ..glimpse });
            }
        }
        Ok(merger.finish())
    }

    /// The count of matrices that share no item.
    fn multiply(&self, factors: &[Matrix], goal: &Goal) -> Total<S> {
        let Self { search, scheduler, cpu, .. } = *self;
        let divider =
            Divider { search, scheduler, cpu, leaf: &cover_leaf(Engine::Auto, cpu), warms_up: true };
        let count = |factor: &Matrix, goal: Goal| {
            divider.whole(factor, factor.primary, &goal).unwrap_or_else(Total::stopped)
        };
        let mut total = Total::nothing();
        // One factor with no cover settles it, so each is asked for one before any is counted.
        for factor in factors {
            let first = count(factor, goal.after(total.nodes).with_limit(1));
            total.nodes += first.nodes;
            if first.count == BigUint::ZERO {
                return Total { stop: first.stop, ..total };
            }
        }
        // Each factor has a cover, so if this is stopped, the product so far is a lower bound.
        let mut counts = Vec::new();
        for factor in factors {
            let all = count(factor, goal.after(total.nodes));
            counts.push(all.count.max(1u8.into()));
            total.nodes += all.nodes;
            total.stop = all.stop;
            if total.stop.is_some() {
                break;
            }
        }
        Total { count: product(&counts), ..total }
    }
}

/// What the tries at a count have found so far.
struct Tries<'a, S> {
    memo: Option<Memo<'a>>,
    total: Total<S>,
    /// Whether one has finished, has found enough, or was stopped.
    are_settled: bool,
    goal: &'a Goal,
}

impl<S> Tries<'_, S> {
    /// Gives the memo a turn of so many nodes, if there is one.
    fn memo_settles(&mut self, nodes: u64) -> bool {
        let Some(memo) = &mut self.memo else { return false };
        let goal = self.goal.after(self.total.nodes).with_patience(Patience::nodes(nodes));
        let mut count = BigUint::ZERO;
        let account = Meter::run(goal, |meter| count = memo.count(meter));
        self.add(Total { count, ..Total::new(account, None) });
        self.are_settled
    }

    fn add(&mut self, later: Total<S>) {
        self.total = std::mem::replace(&mut self.total, Total::nothing()).retried(later);
        self.are_settled = self.total.stop != Some(Stop::Stalled) || self.total.reaches(self.goal);
    }

    fn hits_and_misses(&self) -> (u64, u64) {
        self.memo.as_ref().map_or((0, 0), |memo| (memo.hits, memo.misses))
    }
}

/// Multiplies by halves. One by one, the time would grow with the square of the factors.
fn product(factors: &[BigUint]) -> BigUint {
    if factors.len() <= 2 {
        return factors.iter().product();
    }
    let (first, second) = factors.split_at(factors.len() / 2);
    product(first) * product(second)
}
