//! The bit-parallel kernel: sixteen searches at once, one per 16-bit lane of a vector.
//!
//! Each cell is one vector, and holds its candidates in every lane, so a sweep over the board propagates
//! sixteen boards with no branches and no shuffles. After a sweep, each lane that has settled guesses and
//! each that has failed backtracks, on a stack of its own. A lane that runs dry takes the next puzzle or,
//! if there is none, a branch from another lane's stack; so one puzzle alone fills the lanes too.
//!
//! In a batch, the order in which solutions are met depends on which puzzles share the lanes. A puzzle
//! searched alone takes the same course on every CPU.

mod classic;
mod general;
mod grid;
mod groups;
mod impacts;
mod jobs;
mod kernel;
mod rules;
mod vector;

use std::sync::Arc;

pub use jobs::Tally;

use crate::board::Cell;
use crate::compile::{Problem, Query};
use crate::engine::sharing::Sharing;
use crate::meter::background::Lazy;
use crate::meter::{Goal, Meter, Visitor};
use crate::platform::cpu::Cpu;
use classic::Classic;
use general::{General, Network};
use impacts::Impacts;
use jobs::{Batch, Jobs, Single};
use kernel::Kernel;
use vector::{Lanes, Vector};

/// What a sweep found, with one bit per lane.
struct Swept {
    failed: u16,
    /// Lanes that should guess now, unless they failed.
    settled: u16,
}

/// A symbol, as a bit, to try in a cell that has other candidates too.
struct Branch {
    cell: usize,
    symbol: u16,
}

impl Branch {
    #[inline(always)]
    fn lowest(cells: &[Lanes], cell: usize, lane: usize) -> Self {
        let candidates = cells[cell].0[lane];
        Self { cell, symbol: candidates & candidates.wrapping_neg() }
    }
}

/// A way to propagate and to branch.
trait Strategy {
    const PREPARES: bool = false;
    /// The number of cells, if it is fixed, so that copies are unrolled.
    const CELLS: Option<usize> = None;

    /// Narrows the first job's candidates, with `cells` as scratch space, while `go_on` allows.
    fn prepare<V: Vector>(
        &mut self,
        _root: &mut [u16],
        _cells: &mut [Lanes],
        _go_on: &mut dyn FnMut() -> bool,
    ) {
    }

    /// `fresh` lanes were changed since the last sweep.
    fn sweep<V: Vector>(&mut self, cells: &mut [Lanes], fresh: u16) -> Swept;

    /// Where a settled lane should guess. `None` means that it holds a solution.
    fn branch<V: Vector>(&mut self, cells: &[Lanes], lane: usize) -> Option<Branch>;
}

/// The part of the lanes that threads share.
pub struct Plan {
    candidates: Vec<u16>,
    /// For the classic structure, each cell's place in the standard grid.
    classic: Option<Vec<Cell>>,
    in_order: Vec<Cell>,
    quick: Network,
    /// With the implied constraints too, which take a while to find.
    thorough: Lazy<Option<Network>>,
    avx2: bool,
}

impl Plan {
    /// `None` if the problem does not fit the lanes. Tables for a problem
    /// that `is_small` are never built in the background.
    pub fn new(problem: &Problem, cpu: Cpu, is_small: bool) -> Option<Self> {
        if problem.symbols > 16 || problem.cells() > general::MOST_CELLS {
            return None;
        }
        let candidates = problem.candidates.iter().map(|&set| set as u16).collect();
        let avx2 = cpu.has_avx2();
        let in_order = (0..problem.cells()).map(Cell::new).collect();
        Some(Self {
            candidates,
            classic: classic::recognise(problem),
            in_order,
            quick: Network::new(problem, false)?,
            thorough: Lazy::new(is_small),
            avx2,
        })
    }

    #[cfg(test)]
    pub fn is_classic(&self) -> bool {
        self.classic.is_some()
    }
}

/// One thread's use of a plan.
pub struct Searcher<'p> {
    plan: &'p Plan,
    kernel: Kernel<'p>,
}

impl<'p> Searcher<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        Self { plan, kernel: Kernel::new(&plan.candidates, &plan.in_order) }
    }

    /// Searches one puzzle on all lanes, with the cheapest nodes.
    pub fn quickly(&mut self, query: Query, meter: &mut Meter, sharing: &mut Sharing, visit: Visitor<u8>) {
        self.run_quickly(&mut Single { query: Some(query), meter, sharing, visit });
    }

    /// Searches one puzzle on all lanes, with the fewest nodes.
    pub fn thoroughly(
        &mut self,
        problem: &Arc<Problem>,
        query: Query,
        meter: &mut Meter,
        sharing: &mut Sharing,
        visit: Visitor<u8>,
    ) {
        let plan = self.plan;
        let build = |problem: &Problem| Network::new(problem, true);
        let Some(network) = meter.watched(|watch| plan.thorough.get(watch, problem, build)) else { return };
        let network = network.as_ref().unwrap_or(&plan.quick);
        self.kernel.places = &plan.in_order;
        self.run(
            &mut Impacts::new(network, problem.cells()),
            &mut Single { query: Some(query), meter, sharing, visit },
        );
    }

    /// Searches many puzzles quickly, each to the goal's limit or for at most `most_nodes`.
    pub fn batch(&mut self, queries: &[Query], goal: Goal, most_nodes: u64) -> Vec<Tally> {
        let mut tallies = Vec::with_capacity(queries.len());
        Meter::run(goal, |meter| {
            self.run_quickly(&mut Batch { queries, tallies: &mut tallies, most_nodes, meter })
        });
        tallies
    }

    fn run_quickly(&mut self, jobs: &mut impl Jobs) {
        let plan = self.plan;
        self.kernel.places = plan.classic.as_ref().unwrap_or(&plan.in_order);
        if plan.classic.is_some() {
            self.run(&mut Classic::new(), jobs);
        } else {
            self.run(&mut General::new(&plan.quick), jobs);
        }
    }

    #[allow(unsafe_code)]
    fn run(&mut self, strategy: &mut impl Strategy, jobs: &mut impl Jobs) {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2(kernel: &mut Kernel, strategy: &mut impl Strategy, jobs: &mut impl Jobs) {
            kernel.run::<vector::Avx2, _>(strategy, jobs);
        }
        if self.plan.avx2 {
            // SAFETY: `Plan::new` sets the flag only if this CPU has those features.
            #[cfg(target_arch = "x86_64")]
            return unsafe { with_avx2(&mut self.kernel, strategy, jobs) };
        }
        self.kernel.run::<Lanes, _>(strategy, jobs);
    }
}
