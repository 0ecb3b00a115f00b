//! Searches a matrix in parts on all threads and, when only the count is wanted, counts without listing.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::outcome::{Count, Outcome};
use super::pipeline::{Emit, Pipeline};
use super::shard;
use super::tree::{Part, Tree};
use crate::engine::cover::{self, Memo};
use crate::engine::dancing::DancingLinks;
use crate::engine::sat;
use crate::matrix::{Matrix, Users, Walk};
use crate::meter::{Meter, Stop, Visitor};
use crate::options::{Engine, Search};
use crate::oracle;
use crate::platform::cpu::Cpu;

/// A search that ends within this many nodes needs no planning.
pub const WARM_UP: u64 = 20_000;

/// The memo's nodes are dearer and it may not pay, so it gets one for this many of the plain search's.
const MEMO_SHARE: f64 = 100.0;

/// The memo's first try, before any time is spent on symmetry.
const FIRST_TRY: u64 = 60_000;

/// Searches what is left after a walk. It shows covers whole, or not at all.
pub type Leaf<'a> = &'a (dyn Fn(&Walk, &mut Meter, Visitor<u32>) + Sync);

/// What is known so far.
#[derive(Default)]
struct Account {
    count: BigUint,
    nodes: u64,
    stop: Option<Stop>,
    cover: Option<Vec<u32>>,
}

impl From<Stop> for Account {
    fn from(stop: Stop) -> Self {
        Self { stop: Some(stop), ..Self::default() }
    }
}

/// Runs one engine on a whole matrix.
pub fn search_matrix(engine: Engine, cpu: Cpu, matrix: &Matrix, meter: &mut Meter, visit: Visitor<u32>) {
    let Some(users) = meter.watched(|watch| Users::new(matrix, watch)) else { return };
    let Some(root) = meter.watched(|watch| Walk::root(matrix, &users, 0, watch)) else { return };
    if meter.check() {
        search_remainder(engine, cpu, &root, meter, visit);
    }
}

/// Runs one engine on what is left after a walk.
pub fn search_remainder(engine: Engine, cpu: Cpu, walk: &Walk, meter: &mut Meter, visit: Visitor<u32>) {
    let Some((matrix, options)) = meter.watched(|watch| walk.remainder(watch)) else { return };
    let visit: Visitor<u32> = &mut |cover| {
        visit(
            &walk
                .taken
                .iter()
                .copied()
                .chain(cover.iter().map(|&option| options[option as usize]))
                .collect::<Vec<_>>(),
        )
    };
    match engine {
        Engine::Dfs => oracle::search_covers(&matrix, meter, visit),
        Engine::Sat => sat::search(&matrix, meter, visit),
        Engine::Auto if !matrix.has_multiplicities() && cover::search(&matrix, cpu, meter, visit) => {}
        Engine::Auto | Engine::Dlx => DancingLinks::default().search(&matrix, meter, visit),
    }
}

pub struct Divider<'a> {
    pub search: &'a Search,
    /// Holds the limit, the deadline and the monitor, and has counted nothing.
    pub blank: Meter<'a>,
    pub cpu: Cpu,
    /// Whether to try a short plain search first.
    pub warm_up: bool,
}

impl Divider<'_> {
    /// Only items before `branchable` are stepped on before `leaf` takes over.
    pub fn run(&self, matrix: &Matrix, branchable: usize, leaf: Leaf) -> Outcome<Vec<u32>> {
        let mut account = self.whole(matrix, branchable, leaf).unwrap_or_else(Account::from);
        if let Some(limit) = self.search.limit.filter(|&limit| account.count >= limit.into()) {
            (account.count, account.stop) = (limit.into(), Some(Stop::Limit));
        }
        Outcome {
            count: Count(account.count),
            end: account.stop.into(),
            solution: account.cover,
            nodes: account.nodes,
        }
    }

    /// An error means that it was stopped before it had anything to report.
    fn whole(&self, matrix: &Matrix, branchable: usize, leaf: Leaf) -> Result<Account, Stop> {
        let watch = self.blank.watch();
        let users = Users::new(matrix, &watch)?;
        let mut tree = Tree::new(matrix, &users, branchable, watch)?;
        let mut meter = self.blank.clone();
        if let Some(shard) = self.search.shard {
            let paths = shard::paths(&tree, shard)?;
            let roots = paths.into_iter().map(|path| tree.part(path)).collect::<Result<_, _>>()?;
            let parts = tree.plan(roots, self.search.is_plain_count())?;
            return Ok(self.in_parts(&tree, parts, leaf));
        }
        let mut first = Account::default();
        if self.warm_up {
            meter.budget = if self.search.engine == Engine::Auto {
                WARM_UP + 2 * matrix.primary as u64
            } else {
                u64::MAX
            };
            first = Self::one(&tree.root, leaf, meter);
            if first.stop != Some(Stop::OutOfWork) {
                return Ok(first);
            }
        }
        let rest = if self.search.is_plain_count() {
            self.count(&mut tree, leaf)
        } else if self.search.thread_count() > 1 {
            let parts = tree.part(Vec::new()).and_then(|root| tree.plan(vec![root], false));
            parts.map(|parts| self.in_parts(&tree, parts, leaf))
        } else {
            Ok(Self::one(&tree.root, leaf, self.blank.clone()))
        };
        let mut rest = rest.unwrap_or_else(Account::from);
        rest.nodes += first.nodes;
        Ok(Account { count: rest.count.max(first.count), cover: rest.cover.or(first.cover), ..rest })
    }

    fn one(walk: &Walk, leaf: Leaf, mut meter: Meter) -> Account {
        let mut cover = None;
        if meter.check() {
            leaf(walk, &mut meter, &mut |found| {
                cover = Some(found.to_vec());
                ControlFlow::Continue(())
            });
        }
        Account { count: meter.count.into(), nodes: meter.nodes, stop: meter.stop, cover }
    }

    fn count(&self, tree: &mut Tree, leaf: Leaf) -> Result<Account, Stop> {
        let (matrix, _) = tree.root.remainder(&tree.watch)?;
        if let Some(parts) = matrix.parts_within(&tree.watch)? {
            return Ok(self.multiply(parts));
        }
        let root = tree.part(Vec::new())?;
        let share = |nodes: f64| (nodes / MEMO_SHARE) as u64;
        let worth_a_memo = share(root.size) > tree.entries as u64 && !matrix.has_multiplicities();
        let mut memo =
            if worth_a_memo { Memo::within(&matrix, self.search.memory, &tree.watch)? } else { None };
        let mut tried = Account::default();
        let mut try_memo = |memo: &mut Option<Memo>, budget: u64| {
            let mut meter = self.blank.clone();
            meter.budget = budget;
            let count = memo.as_mut()?.count(&mut meter);
            tried = Account {
                count: count.max(tried.count.clone()),
                nodes: tried.nodes + meter.nodes,
                stop: meter.stop,
                cover: None,
            };
            let reached = self.search.limit.is_some_and(|limit| tried.count >= limit.into());
            (meter.stop != Some(Stop::OutOfWork) || reached).then_some(())
        };
        if try_memo(&mut memo, share(root.size).min(FIRST_TRY)).is_some() {
            return Ok(tried);
        }
        let parts = match tree.plan(vec![root], true) {
            Ok(parts) => parts,
            Err(stop) => return Ok(Account { stop: Some(stop), ..tried }),
        };
        // Paths that have hardly ever met so far are not going to.
        memo.take_if(|memo| memo.hits < memo.misses / 20);
        let budget = share(parts.iter().map(|part| part.size).sum());
        if budget > 2 * FIRST_TRY && try_memo(&mut memo, budget).is_some() {
            return Ok(tried);
        }
        drop(memo);
        let listed = self.in_parts(tree, parts, leaf);
        Ok(Account { count: listed.count.max(tried.count), nodes: listed.nodes + tried.nodes, ..listed })
    }

    fn multiply(&self, parts: Vec<Matrix>) -> Account {
        let leaf: Leaf = &|walk, meter, visit| search_remainder(Engine::Auto, self.cpu, walk, meter, visit);
        let mut total = Account { count: 1u8.into(), ..Account::default() };
        let mut factors = Vec::new();
        // One part with no cover settles it, so each is asked for one before any is counted.
        for limit in [1, self.blank.limit] {
            for part in &parts {
                let (search, mut blank) = (self.search.clone().limit(limit), self.blank.clone());
                blank.limit = limit;
                let account = Divider { search: &search, blank, cpu: self.cpu, warm_up: true }
                    .whole(part, part.primary, leaf)
                    .unwrap_or_else(Account::from);
                total.nodes += account.nodes;
                if account.count == BigUint::ZERO && (limit == 1 || account.stop.is_none()) {
                    return Account { nodes: total.nodes, ..account };
                } else if limit > 1 {
                    total.stop = total.stop.or(account.stop);
                    factors.push(account.count.max(1u8.into()));
                }
                // Each part that is not reached has at least one cover.
                if matches!(total.stop, Some(Stop::TimedOut | Stop::Cancelled)) {
                    break;
                }
            }
        }
        Account { count: product(&factors), ..total }
    }

    fn in_parts(&self, tree: &Tree, parts: Vec<Part>, leaf: Leaf) -> Account {
        let monitor = self.search.monitor.clone().unwrap_or_default().child();
        let (expected, mut done) = (parts.iter().map(|part| part.size).sum::<f64>(), 0.0);
        let (root, mut unfinished) = (&tree.root, parts.len());
        let new_worker = || {
            |parts: Vec<Part>, emit: Emit<(Part, Account)>| {
                for part in parts {
                    let mut meter = self.blank.clone();
                    meter.monitor = Some(&monitor);
                    let walk = root.after(&part.path, &meter.watch());
                    let account = walk.map_or_else(Account::from, |walk| Self::one(&walk, leaf, meter));
                    emit(vec![(part, account)]);
                }
            }
        };
        let mut total = Account::default();
        Pipeline {
            threads: self.search.thread_count(),
            largest_chunk: 1,
            window: usize::MAX,
            monitor: &monitor,
        }
        .run(parts.into_iter(), new_worker, |results| {
            for (part, account) in results {
                total.count += account.count * part.weight;
                total.nodes += account.nodes;
                (total.stop, total.cover) =
                    (total.stop.or(account.stop), total.cover.take().or(account.cover));
                (done, unfinished) = (done + part.size, unfinished - 1);
                monitor.set_fraction(done / expected);
            }
            if total.stop.is_some() || self.search.limit.is_some_and(|limit| total.count >= limit.into()) {
                // Those still running are stopped, and what they have found still counts.
                monitor.cancel();
            }
            ControlFlow::Continue(())
        });
        Account { stop: total.stop.or((unfinished > 0).then_some(Stop::Cancelled)), ..total }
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
