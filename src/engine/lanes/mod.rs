//! The bit-parallel kernel: sixteen searches at once, one per 16-bit lane of a vector.
//!
//! Each cell is one vector, and holds its candidates in every lane, so a sweep over the board propagates
//! sixteen boards with no branches and no shuffles. After a sweep, each lane that has settled guesses and
//! each that has failed backtracks, on a stack of its own. A lane that runs dry takes the next puzzle or,
//! if there is none, a branch from another lane's stack; so one puzzle alone fills the lanes too.
//!
//! The order in which solutions are met depends on which puzzles share the lanes. Counts do not.

mod groups;
mod jobs;
mod vector;

pub use jobs::Tally;

use crate::board::members;
use crate::compile::{Problem, Query};
use crate::meter::{Meter, Visitor};
use groups::Groups;
use jobs::{Batch, Jobs, Single};
use vector::{LANES, Lanes, Vector};

/// What a sweep found, with one bit or one number per lane.
struct Swept {
    failed: u16,
    /// Lanes that have nothing more to propagate.
    settled: u16,
    /// Where each settled lane should guess, for [`Sweep::branch_cell`].
    ranks: Lanes,
}

/// One way to propagate. A settled lane with no cell to branch on must hold a solution.
trait Sweep {
    fn sweep<V: Vector>(&self, cells: &mut [Lanes]) -> Swept;
    fn branch_cell(&self, rank: u16) -> Option<usize>;
}

/// The part of the kernel that threads share.
pub struct Plan {
    sweep: Groups,
    candidates: Vec<u16>,
    avx2: bool,
}

impl Plan {
    /// `None` if the problem does not fit the lanes. `portable` turns vector detection off.
    pub fn new(problem: &Problem, portable: bool) -> Option<Self> {
        if problem.symbols > 16 || problem.cells() > Groups::MOST_CELLS {
            return None;
        }
        #[cfg(target_arch = "x86_64")]
        let avx2 = !portable && is_x86_feature_detected!("avx2");
        #[cfg(not(target_arch = "x86_64"))]
        let avx2 = !portable && false;
        let candidates = problem.candidates.iter().map(|&set| set as u16).collect();
        Some(Self { sweep: Groups::new(problem), candidates, avx2 })
    }
}

/// One thread's lanes.
pub struct Kernel<'p> {
    plan: &'p Plan,
    cells: Vec<Lanes>,
    /// Each lane's untried branches, as whole boards end to end.
    stacks: [Vec<u16>; LANES],
    /// The job that each busy lane works on.
    owners: [usize; LANES],
    busy: u16,
}

impl<'p> Kernel<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        let cells = vec![Lanes::default(); plan.candidates.len()];
        Self { plan, cells, stacks: Default::default(), owners: [0; LANES], busy: 0 }
    }

    /// Searches one puzzle on all lanes.
    pub fn search(&mut self, query: Query, meter: &mut Meter, visit: Visitor<u8>) {
        self.dispatch(&mut Single { query: Some(query), meter, visit });
    }

    /// Searches many puzzles. `meter`'s limit, budget and wish for a solution apply to each one.
    pub fn search_batch(&mut self, queries: &[Query], meter: &mut Meter) -> Vec<Tally> {
        let mut batch = Batch::new(queries, meter);
        self.dispatch(&mut batch);
        batch.tallies
    }

    #[allow(unsafe_code)]
    fn dispatch(&mut self, jobs: &mut impl Jobs) {
        let plan = self.plan;
        #[cfg(target_arch = "x86_64")]
        if plan.avx2 {
            // SAFETY: `Plan::new` sets the flag only if this CPU has AVX2.
            return unsafe { self.run_avx2(&plan.sweep, jobs) };
        }
        self.run::<Lanes>(&plan.sweep, jobs);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn run_avx2(&mut self, sweep: &impl Sweep, jobs: &mut impl Jobs) {
        self.run::<vector::Avx2>(sweep, jobs);
    }

    #[inline(always)]
    fn run<V: Vector>(&mut self, sweep: &impl Sweep, jobs: &mut impl Jobs) {
        loop {
            self.fill_idle_lanes(jobs);
            if self.busy == 0 {
                return;
            }
            let swept = sweep.sweep::<V>(&mut self.cells);
            for lane in members(swept.failed & self.busy) {
                self.backtrack(lane);
            }
            for lane in members(swept.settled & !swept.failed & self.busy) {
                if self.busy >> lane & 1 == 0 {
                    continue;
                }
                let job = self.owners[lane];
                let go_on = if let Some(cell) = sweep.branch_cell(swept.ranks.0[lane]) {
                    self.guess(lane, cell);
                    jobs.guessed(job)
                } else {
                    let go_on =
                        jobs.solved(job, self.cells.iter().map(|cell| cell.0[lane].trailing_zeros() as u8));
                    self.backtrack(lane);
                    go_on
                };
                if !go_on {
                    self.abandon(job);
                }
            }
        }
    }

    #[inline(always)]
    fn fill_idle_lanes(&mut self, jobs: &mut impl Jobs) {
        let mut donor = 0;
        for lane in members(!self.busy) {
            if let Some((job, query)) = jobs.next() {
                self.start(lane, query);
                self.owners[lane] = job;
            } else {
                let Some(found) = (donor..LANES).find(|&other| !self.stacks[other].is_empty()) else {
                    return;
                };
                donor = found;
                self.pop_into(donor, lane);
                self.owners[lane] = self.owners[donor];
            }
            self.busy |= 1 << lane;
        }
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, query: Query) {
        /// The candidates that each byte of a board leaves.
        static GIVEN: [u16; 256] = {
            let (mut table, mut symbol) = ([u16::MAX; 256], 0);
            while symbol < 16 {
                table[symbol] = 1 << symbol;
                symbol += 1;
            }
            table
        };
        for ((cell, &given), &candidates) in
            self.cells.iter_mut().zip(query.givens).zip(&self.plan.candidates)
        {
            cell.0[lane % LANES] = candidates & GIVEN[usize::from(given)];
        }
        if let Some((cell, symbol)) = query.barred {
            self.cells[cell.index()].0[lane] &= !(1 << symbol);
        }
    }

    /// Tries the cell's lowest candidate now, and stacks the board without it.
    #[inline(always)]
    fn guess(&mut self, lane: usize, cell: usize) {
        let candidates = self.cells[cell].0[lane];
        let lowest = candidates & candidates.wrapping_neg();
        let stack = &mut self.stacks[lane];
        let start = stack.len();
        stack.extend(self.cells.iter().map(|cell| cell.0[lane % LANES]));
        stack[start + cell] = candidates ^ lowest;
        self.cells[cell].0[lane] = lowest;
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        if self.stacks[lane].is_empty() { self.busy &= !(1 << lane) } else { self.pop_into(lane, lane) }
    }

    #[inline(always)]
    fn pop_into(&mut self, donor: usize, lane: usize) {
        let stack = &mut self.stacks[donor];
        let start = stack.len() - self.cells.len();
        for (cell, &candidates) in self.cells.iter_mut().zip(&stack[start..]) {
            cell.0[lane % LANES] = candidates;
        }
        stack.truncate(start);
    }

    fn abandon(&mut self, job: usize) {
        for lane in (0..LANES).filter(|&lane| self.owners[lane] == job) {
            self.stacks[lane].clear();
            self.busy &= !(1 << lane);
        }
    }
}
