//! Counts a matrix's covers without listing them all.

use num_bigint::BigUint;

use super::divide::{Divider, cover_leaf};
use super::merge::{Halves, Merged, Merger, Order};
use super::total::Total;
use super::tree::{Part, Tree};
use super::tuning;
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
        if tuning::memo_share(root.size) > tree.entries as u64 {
            memo = Memo::within(&matrix, &self.scheduler.memory, &tree.watch)?;
        }
        let mut tries = Tries { memo, total: Total::nothing(), goal };
        let last = self.count_connected(tree, root, &mut tries);
        Ok(match last.unwrap_or_else(|stop| Some(Total::stopped(stop))) {
            Some(last) => tries.total.retried(last),
            None => tries.total,
        })
    }

    /// Tries a short memoised count, merging, a longer memoised count, and last a search of one branch per orbit. `None`
    /// if the memo has settled it.
    fn count_connected(
        &self,
        tree: &mut Tree,
        root: Part,
        tries: &mut Tries<S>,
    ) -> Result<Option<Total<S>>, Stop> {
        if tries.memo_settles(tuning::memo_share(root.size).min(tuning::MEMO_FIRST_TRY)) {
            return Ok(None);
        }

        let mut merger = Merger::new(&tree.root, root.size, self.scheduler, self.cpu, tries.goal)?;
        while let Some(merger) = &mut merger
            && let Some(tier) = merger.next_tier()?
        {
            let (hits, misses) = tries.hits_and_misses();
            let due = tuning::memo_beside_merging(hits, misses, merger.steps + tier.steps);
            // It starts from the root each time, so its turns at least double.
            if due > tries.total.nodes && tries.memo_settles(due) {
                return Ok(None);
            } else if !merger.advance(&tier)? {
                break;
            }
        }
        let (roots, mut order, closed, gain) = match merger.and_then(Merger::finish) {
            Some(Merged { classes, order, closed, gain }) => {
                let parts = classes.all.into_iter().map(|class| tree.weighted_part(class.path, class.weight));
                (parts.collect::<Result<_, _>>()?, order, closed, gain)
            }
            None => (vec![root], Order::new(tree.root.clone()), 0, 1.0),
        };
        let parts = tree.plan(roots, true)?;
        let nodes: f64 = parts.iter().map(|part| part.size).sum();
        let mut halves = None;
        if let Some(largest) = parts.first().filter(|_| !tries.goal.has_budget()) {
            let walk = tree.root.after(&largest.path, &tree.watch)?;
            let choose =
                |watch: &_| Halves::choose(&walk, &mut order, closed, self.scheduler, self.cpu, watch);
            halves = tree.watch.attempt(tuning::halving_steps(nodes), choose)?.flatten();
        }

        // What merging has gained, a memo cannot.
        let gain = gain * halves.as_ref().map_or(1.0, |halves| halves.gain);
        let share = tuning::memo_share(nodes / gain);
        let (hits, misses) = tries.hits_and_misses();
        if tuning::memo_gets_second_try(hits, misses, share) && tries.memo_settles(share) {
            return Ok(None);
        }
        tries.memo = None;

        let goal = &tries.goal.after(tries.total.nodes);
        Ok(Some(self.add_up(&tree.root, parts, goal, |walk: &Walk, goal| {
            let counted = halves.as_ref().and_then(|halves| halves.count(walk, &goal));
            counted.unwrap_or_else(|| self.one(walk, goal))
        })))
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

/// What the memo has found so far.
struct Tries<'a, S> {
    memo: Option<Memo<'a>>,
    total: Total<S>,
    goal: &'a Goal,
}

impl<S> Tries<'_, S> {
    /// Gives the memo a turn of so many nodes, if there is one.
    fn memo_settles(&mut self, nodes: u64) -> bool {
        let Some(memo) = &mut self.memo else { return false };
        let goal = self.goal.after(self.total.nodes).with_patience(Patience::nodes(nodes));
        let mut count = BigUint::ZERO;
        let account = Meter::run(goal, |meter| count = memo.count(meter));
        let earlier = std::mem::replace(&mut self.total, Total::nothing());
        self.total = earlier.retried(Total { count, ..Total::new(account, None) });
        self.total.stop != Some(Stop::Stalled) || self.total.reaches(self.goal)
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
