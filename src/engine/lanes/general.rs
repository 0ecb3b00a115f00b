//! The sweep for any problem, and the quick way to branch after it: on a cell with the fewest candidates.

use super::grid::Grid;
use super::groups::Groups;
use super::packed::{self, Packed};
use super::rules;
use super::strategy::{Branch, Strategy, Swept};
use super::vector::{Lanes, Vector};
use crate::constraint::Variable;
use crate::engine::network::{self, Sums};
use crate::problem::{Peers, Problem};

/// A rank holds a cell's place in its low bits.
const PLACE_BITS: i32 = 10;
pub const MOST_CELLS: usize = 1 << PLACE_BITS;

/// A sweep that removes no more candidates than this is the last before a guess.
const NEARLY_SETTLED: u16 = 5;

/// A node costs about so many steps for each cell, and one for so many edges: a few sweeps, shared by sixteen lanes.
const STEPS_PER_CELL: usize = 6;
const EDGES_PER_STEP: usize = 2;

/// What a sweep applies.
pub struct Tables {
    pub groups: Groups,
    constraints: Vec<Packed>,
    /// Cells in the order that ties are broken: the most constrained first.
    order: Vec<Variable>,
    /// What a node costs, in a watch's steps.
    pub node_steps: u64,
}

impl Tables {
    pub fn new(problem: &Problem, implied: bool) -> Option<Self> {
        let groups = Groups::new(problem);
        // The standard houses' own sweep already finds locked candidates.
        let locking = implied && !groups.standard;
        let mut constraints = Vec::new();
        if locking || !problem.has_only_groups() {
            let peers = Peers::new(problem);
            let houses = locking.then(|| network::houses(problem, &peers, true)).into_iter().flatten();
            let own = network::constraints(problem, &peers, implied, Sums::Bounded);
            constraints = packed::pack(problem, network::with_locks(own, &peers).chain(houses))?;
        }
        let mut degrees = vec![0; problem.variables()];
        let groups_scopes = problem.groups().iter().map(|group| &group.variables);
        for cell in groups_scopes.chain(constraints.iter().map(|constraint| &constraint.scope)).flatten() {
            degrees[cell.index()] += 1;
        }
        let mut order: Vec<Variable> = (0..problem.variables()).map(Variable::new).collect();
        order.sort_by_key(|cell| std::cmp::Reverse(degrees[cell.index()]));
        let edges: usize = constraints.iter().map(Packed::edges).sum();
        let node_steps = (STEPS_PER_CELL * problem.variables() + edges / EDGES_PER_STEP) as u64;
        Some(Self { groups, constraints, order, node_steps })
    }
}

pub struct General<'p> {
    pub tables: &'p Tables,
    scratch: Vec<Lanes>,
    /// Each lane's number of candidates after the last sweep.
    pub totals: Lanes,
    /// Each lane's least rank: a cell's candidates above two, then its place in `order`. It wraps to the
    /// top for a cell with one candidate.
    ranks: Lanes,
}

impl<'p> General<'p> {
    pub fn new(tables: &'p Tables) -> Self {
        Self { tables, scratch: Vec::new(), totals: Lanes::default(), ranks: Lanes::default() }
    }
}

impl Strategy for General<'_> {
    #[inline(always)]
    fn sweep<V: Vector>(&mut self, cells: &mut [Lanes], fresh: u16) -> Swept {
        V::outlined(
            #[inline(always)]
            || {
                let mut broken = V::splat(0);
                let mut grid = Grid::new(cells, self.tables.order.len());
                // Groups are cheap beside rules, and running them between the halves saves whole sweeps.
                let (first, second) =
                    self.tables.constraints.split_at(self.tables.constraints.len().div_ceil(2));
                for rules in [first, second].into_iter().take(if second.is_empty() { 1 } else { 2 }) {
                    broken = broken
                        | self.tables.groups.narrow::<V>(&mut grid)
                        | rules::narrow::<V>(rules, &mut grid, &mut self.scratch);
                }
                let [mut best, mut least] = [V::splat(u16::MAX); 2];
                let (mut total, mut place) = (V::splat(0), V::splat(0) - V::splat(2 << PLACE_BITS));
                for cell in &self.tables.order {
                    let count = V::load(&cells[cell.index()]).count_ones();
                    (least, total) = (least.min(count), total + count);
                    best = best.min(count.shift_left(PLACE_BITS) + place);
                    place = place + V::splat(1);
                }
                // A lane that has all but settled guesses now, which saves the sweeps that would confirm it. One that
                // looks solved has to be confirmed.
                let removed = V::load(&self.totals) - total;
                let allowed = V::splat(NEARLY_SETTLED).without(total.equals(V::splat(cells.len() as u16)));
                let settled = removed.min(allowed).equals(removed).bits() & !fresh;
                (self.totals, self.ranks) = (total.store(), best.store());
                Swept { failed: !broken.is_zero().bits() | least.is_zero().bits(), settled }
            },
        )
    }

    #[inline(always)]
    fn branch<V: Vector>(&mut self, cells: &[Lanes], lane: usize) -> Option<Branch> {
        let rank = self.ranks.0[lane];
        let cell = self.tables.order.get(usize::from(rank) % MOST_CELLS).filter(|_| rank < 1 << 15)?;
        Some(Branch::lowest(cells, cell.index(), lane))
    }
}
