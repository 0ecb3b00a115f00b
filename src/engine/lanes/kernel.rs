//! The loop that keeps sixteen depth-first searches going.

use super::jobs::Jobs;
use super::strategy::{Branch, Strategy};
use super::vector::{LANES, Lanes, Vector};
use crate::constraint::{Mask, Variable};
use crate::problem::Query;

/// One thread's lanes.
pub struct Kernel<'p> {
    /// What each cell may hold in any puzzle.
    candidates: &'p [u16],
    /// Where in `cells` each cell is kept.
    pub places: &'p [Variable],
    cells: Vec<Lanes>,
    /// A board for a strategy to prepare.
    root: Vec<u16>,
    /// Each lane's untried branches, as whole boards end to end.
    stacks: [Vec<u16>; LANES],
    /// The job that each busy lane works on.
    owners: [usize; LANES],
    /// A bit for each lane. With 16 bits, this and `fresh` get read as one word, which has to wait for a whole board's
    /// stores.
    busy: u32,
    /// Lanes whose board was changed since the last sweep.
    fresh: u32,
}

impl<'p> Kernel<'p> {
    pub fn new(candidates: &'p [u16], places: &'p [Variable]) -> Self {
        let cells = vec![Lanes::default(); candidates.len()];
        Self {
            candidates,
            places,
            cells,
            root: Vec::new(),
            stacks: Default::default(),
            owners: [0; LANES],
            busy: 0,
            fresh: 0,
        }
    }

    #[inline(always)]
    pub fn run<V: Vector, S: Strategy>(&mut self, strategy: &mut S, jobs: &mut impl Jobs) {
        if S::PREPARES
            && let Some((job, query)) = jobs.next()
        {
            self.start::<S>(0, job, query);
            self.root.clear();
            self.root.extend(self.cells[..S::CELLS.unwrap_or(self.cells.len())].iter().map(|cell| cell.0[0]));
            strategy.prepare::<V>(&mut self.root, &mut self.cells, &mut || jobs.may_go_on());
            for (cell, &candidates) in self.cells.iter_mut().zip(&self.root) {
                cell.0[0] = candidates;
            }
        }
        loop {
            if jobs.wants_piece() {
                self.share(jobs);
            }
            self.fill_idle_lanes::<S>(jobs);
            if self.busy == 0 {
                debug_assert!(
                    self.stacks.iter().all(Vec::is_empty),
                    "a branch was neither searched nor dropped"
                );
                return;
            }
            let swept = strategy.sweep::<V>(&mut self.cells, std::mem::take(&mut self.fresh) as u16);
            for lane in (u32::from(swept.failed) & self.busy).symbols() {
                self.backtrack::<S>(lane);
            }
            for lane in (u32::from(swept.settled & !swept.failed) & self.busy).symbols() {
                // An earlier lane may have ended this one's job.
                if self.busy >> lane & 1 == 0 {
                    continue;
                }
                let job = self.owners[lane];
                let go_on = if let Some(branch) = strategy.branch::<V>(&self.cells, lane) {
                    self.guess::<S>(lane, branch);
                    jobs.guessed(job)
                } else {
                    let go_on = jobs.solved(
                        job,
                        self.places
                            .iter()
                            .map(|place| self.cells[place.index()].0[lane % LANES].trailing_zeros() as u8),
                    );
                    self.backtrack::<S>(lane);
                    go_on
                };
                if !go_on {
                    self.abandon(job);
                }
            }
        }
    }

    #[inline(always)]
    fn fill_idle_lanes<S: Strategy>(&mut self, jobs: &mut impl Jobs) {
        for lane in (u32::from(u16::MAX) & !self.busy).symbols() {
            if let Some((job, query)) = jobs.next() {
                self.start::<S>(lane, job, query);
                continue;
            }
            // The oldest branch of the deepest stack is likely to keep the lane busy longest.
            let donor = (0..LANES).max_by_key(|&other| self.stacks[other].len()).unwrap_or(0);
            if self.stacks[donor].is_empty() || !jobs.split(self.owners[donor]) {
                return;
            }
            self.resume::<S>(lane, donor, 0);
            self.stacks[donor].drain(..self.cells.len());
            self.owners[lane] = self.owners[donor];
            self.busy |= 1 << lane;
        }
    }

    #[inline(always)]
    fn start<S: Strategy>(&mut self, lane: usize, job: usize, query: Query) {
        /// The candidates that each byte of a board leaves.
        static GIVEN: [u16; 256] = {
            let (mut table, mut symbol) = ([u16::MAX; 256], 0);
            while symbol < 16 {
                table[symbol] = 1 << symbol;
                symbol += 1;
            }
            table
        };
        let size = S::CELLS.unwrap_or(self.cells.len());
        for ((place, &given), &candidates) in
            self.places[..size].iter().zip(&query.givens[..size]).zip(&self.candidates[..size])
        {
            self.cells[place.index()].0[lane % LANES] = candidates & GIVEN[usize::from(given)];
        }
        for (place, &within) in self.places.iter().zip(query.within.unwrap_or_default()) {
            self.cells[place.index()].0[lane] &= within as u16;
        }
        if let Some((cell, symbol)) = query.barred {
            self.cells[self.places[cell.index()].index()].0[lane] &= !(1 << symbol);
        }
        self.owners[lane] = job;
        self.busy |= 1 << lane;
        self.fresh |= 1 << lane;
    }

    /// Places the symbol now, and stacks the board that bars it.
    #[inline(always)]
    fn guess<S: Strategy>(&mut self, lane: usize, Branch { cell, symbol }: Branch) {
        let stack = &mut self.stacks[lane];
        let start = stack.len();
        stack.extend(
            self.cells[..S::CELLS.unwrap_or(self.cells.len())].iter().map(|cell| cell.0[lane % LANES]),
        );
        stack[start + cell] ^= symbol;
        self.cells[cell].0[lane] = symbol;
        self.fresh |= 1 << lane;
    }

    #[inline(always)]
    fn backtrack<S: Strategy>(&mut self, lane: usize) {
        if let Some(start) = self.stacks[lane].len().checked_sub(self.cells.len()) {
            self.resume::<S>(lane, lane, start);
            self.stacks[lane].truncate(start);
        } else {
            self.busy &= !(1 << lane);
        }
    }

    /// Loads a board from `donor`'s stack.
    #[inline(always)]
    fn resume<S: Strategy>(&mut self, lane: usize, donor: usize, start: usize) {
        load_lane::<S>(&mut self.cells, lane, &self.stacks[donor][start..]);
        self.fresh |= 1 << lane;
    }

    /// Gives away the oldest branch with the most candidates.
    #[cold]
    fn share(&mut self, jobs: &mut impl Jobs) {
        let size = self.cells.len();
        let stacks = self.stacks.iter_mut().filter(|stack| !stack.is_empty());
        if let Some(stack) =
            stacks.max_by_key(|stack| stack[..size].iter().map(|mask| mask.count_ones()).sum::<u32>())
            && jobs.offer(self.places.iter().map(|place| stack[place.index()].into()).collect())
        {
            stack.drain(..size);
        }
    }

    fn abandon(&mut self, job: usize) {
        for lane in (0..LANES).filter(|&lane| self.owners[lane] == job) {
            self.stacks[lane].clear();
            self.busy &= !(1 << lane);
        }
    }
}

/// Inlined, this is compiled to test whether the board and the cells overlap, and to copy by way of the stack.
#[inline(never)]
fn load_lane<S: Strategy>(cells: &mut [Lanes], lane: usize, board: &[u16]) {
    let size = S::CELLS.unwrap_or(cells.len());
    for (cell, &candidates) in cells[..size].iter_mut().zip(&board[..size]) {
        cell.0[lane % LANES] = candidates;
    }
}
