//! Counts covers without listing them, by remembering the count below each state.
//!
//! Items are taken in a fixed order, so that different paths meet. A state is the open primary items and,
//! if there are secondary ones, the live options, which say all that the colours so far still matter for.
//! Only finished counts are stored.

use num_bigint::BigUint;

use super::cache::Cache;
use super::order::narrow_order;
use super::table::Table;
use crate::matrix::{Entry, Item, Matrix};
use crate::meter::{Meter, Stop, Watch};
use crate::schedule::{Lease, Memory};

/// The most words for the rows, and for the stack of states.
const MOST_WORDS: usize = 1 << 23;

/// Tables of up to this many bytes are less than a thread's own stack, so even the least memory allows them.
const ALWAYS_AFFORDED: usize = 1 << 20;
const MOST_PRIMARY: usize = 20_000;

/// The first member of both sets, from `from` on.
#[inline(always)]
fn first_common(a: &[u64], b: &[u64], from: usize) -> Option<usize> {
    let mut wanted = u64::MAX << (from % 64);
    for word in from / 64..a.len() {
        let both = a[word] & b[word] & std::mem::replace(&mut wanted, u64::MAX);
        if both != 0 {
            return Some(64 * word + both.trailing_zeros() as usize);
        }
    }
    None
}

/// An item being branched on.
struct Frame {
    item: usize,
    /// The next option to consider.
    from: usize,
    count: BigUint,
}

pub struct Memo<'m> {
    table: Table,
    masks: Vec<u64>,
    /// A state is this many words of open items, then `live` words of live options.
    open: usize,
    live: usize,
    cache: Cache<'m>,
    /// States that were looked up and found, and that were not.
    pub hits: u64,
    pub misses: u64,
    /// For the masks and the stack of states.
    _lease: Lease<'m>,
}

impl<'m> Memo<'m> {
    /// For a matrix without multiplicities, in which every option has a primary item. `None` if it is too large, for the
    /// memory or at all.
    pub fn within(matrix: &Matrix, memory: &'m Memory, watch: &Watch) -> Result<Option<Self>, Stop> {
        let (open, live) = (matrix.primary.div_ceil(64), matrix.options().len().div_ceil(64));
        if !(1..=MOST_PRIMARY).contains(&matrix.primary) || matrix.items() * (open + live) > MOST_WORDS {
            return Ok(None);
        }
        let mut numbers: Vec<u32> = (0..matrix.items() as u32).collect();
        narrow_order(matrix, watch)?.into_iter().zip(0..).for_each(|(item, number)| numbers[item] = number);
        let mut ordered = Matrix::new(matrix.primary, matrix.secondary);
        for option in matrix.options() {
            watch.spend(option.len())?;
            ordered
                .push(option.iter().map(|entry| Entry { item: Item(numbers[entry.item.index()]), ..*entry }));
        }
        let (table, mut masks) = (Table::new(&ordered, watch)?, Vec::new());
        if table.rows * live > MOST_WORDS {
            return Ok(None);
        }
        let key = open + if matrix.secondary > 0 { live } else { 0 };
        // The stack has a state for each option taken, and each takes a primary item.
        let fixed_words = table.rows * live + (matrix.primary + 1) * (open + live);
        let bytes = fixed_words * size_of::<u64>();
        let lease = if bytes <= ALWAYS_AFFORDED { Some(memory.require(bytes)) } else { memory.lease(bytes) };
        let Some(_lease) = lease else { return Ok(None) };
        table.fill(&(0..table.options() as u32).collect::<Vec<_>>(), live, &mut masks);
        Ok(Some(Self {
            table,
            masks,
            open,
            live,
            cache: Cache::new(key, memory),
            hits: 0,
            misses: 0,
            _lease,
        }))
    }

    fn users(&self, item: usize) -> &[u64] {
        &self.masks[item * self.live..][..self.live]
    }

    /// The count, or as much of it as was finished when the meter stopped. What it learnt is kept for next time.
    pub fn count(&mut self, meter: &mut Meter) -> BigUint {
        let (size, watch) = (self.open + self.live, meter.watch());
        let mut states = vec![0; size];
        for bit in
            (0..self.table.primary).chain((0..self.table.options()).map(|option| 64 * self.open + option))
        {
            states[bit / 64] |= 1 << (bit % 64);
        }
        let mut frames = vec![Frame { item: 0, from: 0, count: BigUint::ZERO }];
        loop {
            let (depth, Frame { item, from, .. }) = (frames.len() - 1, &frames[frames.len() - 1]);
            let next =
                first_common(&states[depth * size + self.open..][..self.live], self.users(*item), *from);
            let Some(option) = next else {
                let count = frames.pop().map(|frame| frame.count).unwrap_or_default();
                let Some(parent) = frames.last_mut() else { return count };
                self.cache.put(&states[depth * size..][..self.cache.key_words()], &count, &watch);
                parent.count += count;
                continue;
            };
            if !meter.node() {
                return frames.into_iter().map(|frame| frame.count).sum();
            }
            frames[depth].from = option + 1;
            states.truncate((depth + 1) * size);
            states.extend_from_within(depth * size..);
            let state = &mut states[(depth + 1) * size..];
            for &item in self
                .table
                .entries_of(option as u32)
                .0
                .iter()
                .filter(|&&item| (item as usize) < self.table.primary)
            {
                state[item as usize / 64] &= !(1 << (item % 64));
            }
            self.table.remove_conflicts(option as u32, &self.masks, &mut state[self.open..]);
            match self.known(state) {
                Ok(count) => frames[depth].count += count,
                Err(item) => frames.push(Frame { item, from: 0, count: BigUint::ZERO }),
            }
        }
    }

    /// The state's count if it is plain or remembered, and otherwise the item to branch on.
    fn known(&mut self, state: &[u64]) -> Result<BigUint, usize> {
        const LOOK_AHEAD: usize = 128;
        let (open, live) = state.split_at(self.open);
        let Some(first) = first_common(open, open, 0) else { return Ok(1u8.into()) };
        let mut item = Some(first);
        while let Some(other) = item.filter(|&other| other < first + LOOK_AHEAD) {
            if first_common(self.users(other), live, 0).is_none() {
                return Ok(BigUint::ZERO);
            }
            item = first_common(open, open, other + 1);
        }
        let found = self.cache.get(&state[..self.cache.key_words()]);
        *if found.is_some() { &mut self.hits } else { &mut self.misses } += 1;
        found.ok_or(first)
    }
}
