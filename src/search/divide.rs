//! Searches a matrix in parts on all threads.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::count::Count;
use super::covers::search_remainder;
use super::outcome::Outcome;
use super::total::Total;
use super::tree::{Part, Tree};
use super::{shard, tuning};
use crate::matrix::{Matrix, Users, Walk};
use crate::meter::{Account, Alarm, Goal, Meter, Stop, Watch};
use crate::options::{Engine, Search};
use crate::platform::cpu::Cpu;
use crate::platform::threads::lock;
use crate::schedule::{Scheduler, team};

/// Searches what is left after a walk, and gives a whole solution if the goal wants one.
pub type Leaf<'a, S> = &'a (dyn Fn(&Walk, Goal) -> (Account, Option<S>) + Sync);

/// The leaf of a bare matrix, whose solutions are covers.
pub fn cover_leaf(engine: Engine, cpu: Cpu) -> impl Fn(&Walk, Goal) -> (Account, Option<Vec<u32>>) {
    move |walk, goal| {
        let mut cover = None;
        let account = Meter::run(goal, |meter| {
            search_remainder(engine, cpu, walk, meter, &mut |found| {
                cover = Some(found.to_vec());
                ControlFlow::Continue(())
            });
        });
        (account, cover)
    }
}

pub struct Divider<'a, S> {
    pub search: &'a Search,
    /// The calling thread holds one of its seats.
    pub scheduler: &'a Scheduler,
    pub cpu: Cpu,
    pub leaf: Leaf<'a, S>,
    /// Whether to try a short plain search first.
    pub warms_up: bool,
}

impl<S: Send> Divider<'_, S> {
    /// Only items before `branchable` are stepped on before the leaf takes over.
    pub fn run(&self, matrix: &Matrix, branchable: usize, goal: &Goal) -> Outcome<S> {
        let mut total = self.whole(matrix, branchable, goal).unwrap_or_else(Total::stopped);
        if total.reaches(goal) {
            total.count = goal.limit.into();
            total.stop = Some(Stop::Limit);
        }
        Outcome {
            count: Count(total.count),
            end: total.stop.into(),
            solution: total.solution,
            nodes: total.nodes,
        }
    }

    /// An error means that it was stopped before it had anything to report.
    pub(super) fn whole(&self, matrix: &Matrix, branchable: usize, goal: &Goal) -> Result<Total<S>, Stop> {
        let watch = Watch::new(goal.alarm.clone());
        let users = Users::new(matrix, &watch)?;
        let mut tree = Tree::new(matrix, &users, branchable, watch)?;
        let is_plain_count = tuning::is_plain_count(self.search, goal);
        if let Some(shard) = self.search.shard {
            let paths = shard::paths(&tree, shard)?;
            let roots = paths.into_iter().map(|path| tree.part(path)).collect::<Result<_, _>>()?;
            let parts = tree.plan(roots, is_plain_count)?;
            return Ok(self.in_parts(&tree.root, parts, goal));
        }

        let mut first = Total::nothing();
        if self.warms_up {
            let patience = tuning::warm_up(self.search.engine, matrix.primary);
            first = self.one(&tree.root, goal.clone().with_patience(patience));
            if first.stop != Some(Stop::Stalled) {
                return Ok(first);
            }
        }
        let goal = goal.after(first.nodes);
        let rest = if is_plain_count {
            self.count(&mut tree, &goal)
        } else if tuning::is_near_limit(&first.count, &goal) {
            Ok(self.one(&tree.root, goal))
        } else {
            self.list(&mut tree, goal)
        };
        Ok(first.retried(rest.unwrap_or_else(Total::stopped)))
    }

    pub(super) fn one(&self, walk: &Walk, goal: Goal) -> Total<S> {
        if let Some(stop) = goal.alarm.ring() {
            return Total::stopped(stop);
        }
        let (account, solution) = (self.leaf)(walk, goal);
        Total::new(account, solution)
    }

    fn list(&self, tree: &mut Tree, goal: Goal) -> Result<Total<S>, Stop> {
        if !self.scheduler.may_spread(&goal) {
            return Ok(self.one(&tree.root, goal));
        }
        let root = tree.part(Vec::new())?;
        let parts = tree.plan(vec![root], false)?;
        Ok(self.in_parts(&tree.root, parts, &goal))
    }

    fn in_parts(&self, root: &Walk, parts: Vec<Part>, goal: &Goal) -> Total<S> {
        self.add_up(root, parts, goal, |walk, goal| self.one(walk, goal))
    }

    /// The sum of what `search` finds in each part, times its weight.
    pub(super) fn add_up(
        &self,
        root: &Walk,
        parts: Vec<Part>,
        goal: &Goal,
        search: impl Fn(&Walk, Goal) -> Total<S> + Sync,
    ) -> Total<S> {
        let monitor = goal.alarm.monitor.clone().unwrap_or_default().child();
        let alarm = Alarm { deadline: goal.alarm.deadline, monitor: Some(monitor.clone()) };
        let goal = &Goal { alarm, ..goal.clone() };
        let whole_size: f64 = parts.iter().map(|part| part.size).sum();
        let sum = Mutex::new(Sum { total: Total::nothing(), size: 0.0, unfinished: parts.len() });
        let work = |part: Part| {
            let goal = goal.after(lock(&sum).total.nodes);
            let walk = root.after(&part.path, &Watch::new(goal.alarm.clone()));
            let found = walk.map_or_else(Total::stopped, |walk| search(&walk, goal.clone()));
            let mut sum = lock(&sum);
            sum.add(part, found);
            monitor.set_fraction(sum.size / whole_size);
            if sum.total.stop.is_some() || sum.total.reaches(&goal) {
                // Those still running are stopped, and what they have found still counts.
                monitor.cancel();
            }
        };
        let parts = parts.into_iter().take_while(|_| !monitor.is_cancelled());
        if self.scheduler.may_spread(goal) {
            team::for_each(self.scheduler, parts, work);
        } else {
            parts.for_each(work);
        }
        let mut sum = lock(&sum);
        if sum.unfinished > 0 {
            sum.total.stop.get_or_insert(Stop::Cancelled);
        }
        std::mem::replace(&mut sum.total, Total::nothing())
    }
}

/// The parts that are done.
struct Sum<S> {
    total: Total<S>,
    /// Their estimated nodes.
    size: f64,
    unfinished: usize,
}

impl<S> Sum<S> {
    fn add(&mut self, part: Part, found: Total<S>) {
        self.total.count += found.count * part.weight;
        self.total.nodes += found.nodes;
        self.total.stop = self.total.stop.or(found.stop);
        self.total.solution = self.total.solution.take().or(found.solution);
        self.size += part.size;
        self.unfinished -= 1;
    }
}
