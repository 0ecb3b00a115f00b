//! Counts covers without listing them, by remembering the count below each state.
//!
//! Items are taken in a fixed order, so that different paths meet. A state is the open primary items, how often
//! those with multiplicities have been used, and the live options, which say all that the colours so far still matter for.
//! Only finished counts are stored.

use num_bigint::BigUint;

use super::bits::{all_below, common, first_common, subtract};
use super::cache::Cache;
use super::order::narrow_order;
use super::table::{Limit, Table};
use crate::matrix::{Bounds, Entry, Item, Matrix};
use crate::meter::{Meter, Stop, Watch};
use crate::schedule::{Lease, Memory};

/// The most words for the rows, and for the stack of states.
const MOST_WORDS: usize = 1 << 23;

/// Tables of up to this many bytes are less than a thread's own stack, so even the least memory allows them.
const ALWAYS_AFFORDED: usize = 1 << 20;
const MOST_PRIMARY: usize = 20_000;

/// An item being branched on.
struct Frame {
    item: usize,
    /// The next option to consider.
    from: usize,
    /// The branches that are left, if the item has a tally. The last may be to take no more options.
    branches: Option<u32>,
    count: BigUint,
}

/// Where a state keeps the uses of an item that is not used just once.
#[derive(Clone, Copy)]
struct Tally {
    word: usize,
    shift: u32,
    mask: u64,
    bounds: Bounds,
}

impl Tally {
    fn uses(self, state: &[u64]) -> u32 {
        (state[self.word] >> self.shift & self.mask) as u32
    }

    /// How many more options the item needs.
    fn need(self, state: &[u64]) -> u32 {
        self.bounds.low.saturating_sub(self.uses(state))
    }
}

pub struct Memo<'m> {
    table: Table,
    masks: Vec<u64>,
    /// For each primary item.
    tallies: Vec<Option<Tally>>,
    /// A state is `open` words of open items, then tallies up to `head`, and then `live` words of live options.
    open: usize,
    head: usize,
    live: usize,
    cache: Cache<'m>,
    /// States that were looked up and found, and that were not.
    pub hits: u64,
    pub misses: u64,
    /// For the masks and the stack of states.
    _lease: Lease<'m>,
}

/// The same matrix with its primary items in a narrow order.
fn ordered(matrix: &Matrix, watch: &Watch) -> Result<Matrix, Stop> {
    let order = narrow_order(matrix, watch)?;
    let mut numbers: Vec<u32> = (0..matrix.items() as u32).collect();
    order.iter().zip(0..).for_each(|(&item, number)| numbers[item] = number);
    let mut ordered = Matrix::new(matrix.primary, matrix.secondary);
    ordered.set_bounds(order.into_iter().map(|item| matrix.bounds(item)).collect());
    for option in matrix.options() {
        watch.spend(option.len())?;
        ordered.push(option.iter().map(|entry| Entry { item: Item(numbers[entry.item.index()]), ..*entry }));
    }
    Ok(ordered)
}

/// The items' tallies, packed into words from `first` on, and the word after them.
fn tallies(matrix: &Matrix, first: usize) -> (Vec<Option<Tally>>, usize) {
    let mut used = 64 * first;
    let tally = |item| {
        let bounds = Some(matrix.bounds(item)).filter(|&bounds| bounds != Bounds { low: 1, high: 1 })?;
        let bits = (u32::BITS - bounds.high.leading_zeros()) as usize;
        let start = if used % 64 + bits > 64 { used.next_multiple_of(64) } else { used };
        used = start + bits;
        Some(Tally { word: start / 64, shift: start as u32 % 64, mask: (1 << bits) - 1, bounds })
    };
    let tallies = (0..matrix.primary).map(tally).collect();
    (tallies, used.div_ceil(64))
}

impl<'m> Memo<'m> {
    /// For a matrix in which every option has a primary item, and no upper bound is 0. `None` if it is too large, for the
    /// memory or at all.
    pub fn within(matrix: &Matrix, memory: &'m Memory, watch: &Watch) -> Result<Option<Self>, Stop> {
        let (open, live) = (matrix.primary.div_ceil(64), matrix.options().len().div_ceil(64));
        if !(1..=MOST_PRIMARY).contains(&matrix.primary) || matrix.items() * (open + live) > MOST_WORDS {
            return Ok(None);
        }
        let ordered = ordered(matrix, watch)?;
        let (table, mut masks) = (Table::new(&ordered, watch)?, Vec::new());
        let (tallies, head) = tallies(&ordered, open);
        // The stack has a state for each option taken, and for each item that is closed without one.
        let depth = table.largest_cover + tallies.iter().flatten().count() + 1;
        let (row_words, stack_words) = (table.rows * live, depth * (head + live));
        if row_words.max(stack_words) > MOST_WORDS {
            return Ok(None);
        }
        let bytes = (row_words + stack_words) * size_of::<u64>();
        let lease = if bytes <= ALWAYS_AFFORDED { Some(memory.require(bytes)) } else { memory.lease(bytes) };
        let Some(_lease) = lease else { return Ok(None) };
        table.fill(&(0..table.options() as u32).collect::<Vec<_>>(), live, &mut masks);
        // Where each item is used just once, the open ones tell which options are live.
        let key = if matrix.secondary > 0 || matrix.has_multiplicities() { head + live } else { head };
        let cache = Cache::new(key, memory);
        Ok(Some(Self { table, masks, tallies, open, head, live, cache, hits: 0, misses: 0, _lease }))
    }

    fn users(&self, item: usize) -> &[u64] {
        &self.masks[item * self.live..][..self.live]
    }

    /// The count, or as much of it as was finished when the meter stopped. What it learnt is kept for next time.
    pub fn count(&mut self, meter: &mut Meter) -> BigUint {
        if self.head > self.open { self.search::<true>(meter) } else { self.search::<false>(meter) }
    }

    /// `MANY` says whether any item has a tally. Asking each item takes a tenth longer.
    #[inline(always)]
    fn tally<const MANY: bool>(&self, item: usize) -> Option<Tally> {
        if MANY { self.tallies[item] } else { None }
    }

    fn search<const MANY: bool>(&mut self, meter: &mut Meter) -> BigUint {
        let (size, watch) = (self.head + self.live, meter.watch());
        let mut states: Vec<u64> = all_below(self.table.primary, self.head).collect();
        states.extend(all_below(self.table.options(), self.live));
        let mut frames = vec![self.frame::<MANY>(&states, 0)];
        loop {
            let depth = frames.len() - 1;
            let (Frame { item, from, branches, .. }, state) =
                (&frames[depth], &states[depth * size..][..size]);
            let option = first_common(&state[self.head..], self.users(*item), *from);
            if branches.map_or(option.is_none(), |branches| branches == 0) {
                let count = frames.pop().map(|frame| frame.count).unwrap_or_default();
                let Some(parent) = frames.last_mut() else { return count };
                self.cache.put(&state[..self.cache.key_words()], &count, &watch);
                parent.count += count;
                continue;
            } else if !meter.node() {
                return frames.into_iter().map(|frame| frame.count).sum();
            }
            states.truncate((depth + 1) * size);
            states.extend_from_within(depth * size..);
            let state = &mut states[(depth + 1) * size..];
            match option {
                Some(option) => self.take::<MANY>(state, *item, option),
                None => self.close(state, *item),
            }
            let frame = &mut frames[depth];
            frame.from = option.map_or(frame.from, |option| option + 1);
            frame.branches = frame.branches.map(|branches| branches - 1);
            match self.known::<MANY>(state) {
                Ok(count) => frame.count += count,
                Err(item) => frames.push(self.frame::<MANY>(state, item)),
            }
        }
    }

    fn frame<const MANY: bool>(&self, state: &[u64], item: usize) -> Frame {
        let branches = |tally: Tally| {
            (common(self.users(item), &state[self.head..]) + 1).saturating_sub(tally.need(state))
        };
        Frame { item, from: 0, branches: self.tally::<MANY>(item).map(branches), count: BigUint::ZERO }
    }

    /// Takes an option of `item`, and gives up those before it.
    #[inline]
    fn take<const MANY: bool>(&self, state: &mut [u64], item: usize, option: usize) {
        if self.tally::<MANY>(item).is_some() {
            let passed =
                all_below(option + 1, self.live).zip(self.users(item)).map(|(below, users)| below & users);
            state[self.head..].iter_mut().zip(passed).for_each(|(live, passed)| *live &= !passed);
        }
        self.table.remove_conflicts(option as u32, &self.masks, &mut state[self.head..]);
        let rows = self.table.rows_of(option as u32).iter().map(|&row| row as usize);
        for item in rows.filter(|&row| row < self.table.primary) {
            match self.tally::<MANY>(item) {
                None => state[item / 64] &= !(1 << (item % 64)),
                Some(tally) if tally.uses(state) + 1 == tally.bounds.high => self.close(state, item),
                // Uses that can make no difference are not counted, so that more states meet.
                Some(tally) if self.table.limits[item] == Limit::None && tally.need(state) == 0 => {}
                Some(tally) => state[tally.word] += 1 << tally.shift,
            }
        }
    }

    /// Gives up the item's other options, and forgets its uses.
    fn close(&self, state: &mut [u64], item: usize) {
        state[item / 64] &= !(1 << (item % 64));
        subtract(&mut state[self.head..], self.users(item));
        if let Some(tally) = self.tallies[item] {
            state[tally.word] &= !(tally.mask << tally.shift);
        }
    }

    /// The state's count if it is plain or remembered, and otherwise the item to branch on.
    fn known<const MANY: bool>(&mut self, state: &[u64]) -> Result<BigUint, usize> {
        const LOOK_AHEAD: usize = 128;
        let (open, live) = (&state[..self.open], &state[self.head..]);
        let Some(first) = first_common(open, open, 0) else { return Ok(1u8.into()) };
        let mut item = Some(first);
        while let Some(other) = item.filter(|&other| other < first + LOOK_AHEAD) {
            let is_short = match self.tally::<MANY>(other) {
                None => first_common(self.users(other), live, 0).is_none(),
                Some(tally) => tally.need(state) > 0 && common(self.users(other), live) < tally.need(state),
            };
            if is_short {
                return Ok(BigUint::ZERO);
            }
            item = first_common(open, open, other + 1);
        }
        let found = self.cache.get(&state[..self.cache.key_words()]);
        *if found.is_some() { &mut self.hits } else { &mut self.misses } += 1;
        found.ok_or(first)
    }
}
