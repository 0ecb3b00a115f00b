//! Branches where the subtrees are expected to be smallest, for one hard puzzle.
//!
//! This is impact-based search (Refalo, 2004) on exact-cover items. Each cell and symbol has a cost: a
//! running average that is high if placing it removes few candidates, and 0 if it fails. The item, a
//! cell or a symbol in a house, whose placements cost least in total is branched on. Costs start from
//! trying every placement at the root, which also removes those that fail there.

use super::general::{General, Tables};
use super::strategy::{Branch, Strategy, Swept};
use super::vector::{LANES, Lanes, Vector};
use crate::board::members;

/// The cost of a placement that removes nothing. Sixteen costs add up without overflow.
const DEAREST: u16 = 3800;

/// The cost of one that has not been tried.
const UNTRIED: u16 = DEAREST / 4;

/// Added to every cost, since even a placement that fails is a node.
const FLOOR: u16 = 200;

/// Each candidate that a placement removes takes one part in this many off its cost.
const DECAY: u32 = 20;

/// A cost moves an eighth of the way to each new observation.
const LEARNING_SHIFT: u32 = 3;

/// Probing needs only an estimate, so it does not wait for the lanes to settle.
const PROBING_SWEEPS: usize = 2;

/// A placement that a lane is propagating, and how many candidates there were before it.
#[derive(Clone, Copy)]
struct Trial {
    cell: u16,
    symbol: u8,
    before: u16,
}

pub struct Impacts<'p> {
    general: General<'p>,
    /// For each cell, the cost of each symbol.
    costs: Vec<Lanes>,
    /// The costs of one lane's open candidates, padded with solved cells to whole blocks of sixteen.
    open: Vec<Lanes>,
    trials: [Option<Trial>; LANES],
    /// The cost of a placement by the candidates that it removes.
    curve: Vec<u16>,
    /// The cells and symbols that are still to be probed.
    untried: Vec<(usize, usize)>,
}

impl<'p> Impacts<'p> {
    pub fn new(tables: &'p Tables, cells: usize) -> Self {
        let curve = std::iter::successors(Some(u32::from(DEAREST) << 8), |&cost| {
            (cost > 255).then(|| cost - cost / DECAY)
        })
        .map(|cost| (cost >> 8) as u16)
        .collect();
        Self {
            general: General::new(tables),
            costs: vec![Lanes::default(); cells],
            open: vec![Lanes::default(); cells.next_multiple_of(LANES)],
            trials: [None; LANES],
            curve,
            untried: Vec::new(),
        }
    }

    /// Moves a finished trial's cost `1 / 2^shift` of the way to what was seen.
    #[inline(always)]
    fn learn(&mut self, swept: &Swept, shift: u32) {
        for lane in members(swept.failed | swept.settled) {
            let Some(Trial { cell, symbol, before }) = self.trials[lane].take() else { continue };
            let removed = before.saturating_sub(self.general.totals.0[lane]);
            let seen = self
                .curve
                .get(usize::from(removed))
                .filter(|_| swept.failed >> lane & 1 == 0)
                .map_or(0, |&cost| cost);
            let cost = &mut self.costs[usize::from(cell)].0[usize::from(symbol)];
            *cost = *cost - (*cost >> shift) + (seen >> shift);
        }
    }

    /// Sweeps until every lane has settled or failed, or `sweeps` times. Returns the lanes that failed.
    #[inline(always)]
    fn settle<V: Vector>(&mut self, cells: &mut [Lanes], sweeps: usize) -> u16 {
        let mut failed = 0;
        for sweep in 1..=sweeps {
            let mut swept = self.general.sweep::<V>(cells, if sweep == 1 { u16::MAX } else { 0 });
            swept.settled |= if sweep == sweeps { u16::MAX } else { 0 };
            self.learn(&swept, 0);
            failed |= swept.failed;
            if failed | swept.settled == u16::MAX {
                break;
            }
        }
        failed
    }

    /// The least cost of an open cell, and the first that has it.
    #[inline(always)]
    fn cheapest_cell<V: Vector>(&self) -> Option<(u16, usize)> {
        let (mut least, mut best) = (u16::MAX, 0);
        for (number, block) in self.open.as_chunks::<LANES>().0.iter().enumerate() {
            // A solved cell costs nothing, and wraps to the top.
            let (cost, place) = (V::totals(block) - V::splat(1)).least();
            (least, best) =
                std::hint::select_unpredictable(cost < least, (cost, number * LANES + place), (least, best));
        }
        Some((least.checked_add(1)?, best))
    }

    /// The cheapest house and symbol, if it costs less than `least`: the symbol and its dearest cell.
    #[inline(always)]
    fn cheapest_in_a_house<V: Vector>(&self, least: u16) -> Option<(usize, usize)> {
        let groups = &self.general.tables.groups;
        // For each symbol, its least cost so far and the number of the first house that has it.
        let [mut costs, mut firsts] = [V::splat(u16::MAX); 2];
        for (house, number) in groups.houses().zip(0..u16::MAX) {
            let mut totals = V::splat(0);
            for cell in house {
                totals = totals + V::load(&self.open[cell.index()]);
            }
            // A symbol that is placed costs nothing, and wraps to the top.
            let lowered = costs.min(totals - V::splat(1));
            let kept = lowered.equals(costs);
            firsts = (firsts & kept) | V::splat(number).without(kept);
            costs = lowered;
        }
        let (cost, _) = costs.least();
        if cost >= least - 1 {
            return None;
        }
        let dearer = costs.equals(V::splat(cost)).is_zero();
        let (number, symbol) = (firsts | dearer).least();
        let house = groups.houses().nth(number.into())?;
        Some((house.iter().map(|cell| cell.index()).max_by_key(|&cell| self.open[cell].0[symbol])?, symbol))
    }
}

impl Strategy for Impacts<'_> {
    const PREPARES: bool = true;

    #[inline(always)]
    fn prepare<V: Vector>(&mut self, root: &mut [u16], cells: &mut [Lanes], go_on: &mut dyn FnMut() -> bool) {
        self.costs.fill(Lanes([UNTRIED; LANES]));
        self.trials = [None; LANES];
        let mut untried = std::mem::take(&mut self.untried);
        untried.clear();
        for (cell, &candidates) in
            root.iter().enumerate().filter(|(_, candidates)| candidates.count_ones() > 1)
        {
            untried.extend(members(candidates).map(|symbol| (cell, symbol)));
        }
        let mut root_sweeps = usize::MAX;
        while !untried.is_empty() && go_on() {
            for (cell, &candidates) in cells.iter_mut().zip(&*root) {
                *cell = V::splat(candidates).store();
            }
            if root_sweeps > 0 {
                let failed = self.settle::<V>(cells, std::mem::take(&mut root_sweeps)) != 0;
                for (candidates, cell) in root.iter_mut().zip(&*cells) {
                    *candidates = if failed { 0 } else { cell.0[0] };
                }
                untried.retain(|&(cell, symbol)| root[cell] >> symbol & 1 == 1 && root[cell] != 1 << symbol);
            }
            let before = root.iter().map(|candidates| candidates.count_ones() as u16).sum();
            let rest = untried.len().saturating_sub(LANES);
            let batch = &untried[rest..];
            for (lane, &(cell, symbol)) in batch.iter().enumerate() {
                cells[cell].0[lane] = 1 << symbol;
                self.trials[lane] = Some(Trial { cell: cell as u16, symbol: symbol as u8, before });
            }
            for &(cell, symbol) in
                members(self.settle::<V>(cells, PROBING_SWEEPS)).filter_map(|lane| batch.get(lane))
            {
                root[cell] &= !(1 << symbol);
                root_sweeps = 1;
            }
            untried.truncate(rest);
        }
        self.untried = untried;
    }

    #[inline(always)]
    fn sweep<V: Vector>(&mut self, cells: &mut [Lanes], fresh: u16) -> Swept {
        let swept = self.general.sweep::<V>(cells, fresh);
        self.learn(&swept, LEARNING_SHIFT);
        swept
    }

    #[inline(always)]
    fn branch<V: Vector>(&mut self, cells: &[Lanes], lane: usize) -> Option<Branch> {
        let bits = V::load(&Lanes(std::array::from_fn(|symbol| 1 << symbol)));
        for ((lanes, costs), open) in cells.iter().zip(&self.costs).zip(&mut self.open) {
            let candidates = V::splat(lanes.0[lane % LANES]);
            let choices = candidates.without(candidates.if_single());
            *open = (V::load(costs) + V::splat(FLOOR)).without((choices & bits).is_zero()).store();
        }
        let (least, cell) = self.cheapest_cell::<V>()?;
        let in_cell = || (cell, (0..LANES).max_by_key(|&symbol| self.open[cell].0[symbol]).unwrap_or(0));
        let (cell, symbol) = self.cheapest_in_a_house::<V>(least).unwrap_or_else(in_cell);
        self.trials[lane] =
            Some(Trial { cell: cell as u16, symbol: symbol as u8, before: self.general.totals.0[lane] });
        Some(Branch { cell, symbol: 1 << symbol })
    }
}
