//! Counts covers without listing them, by remembering the count below each state.
//!
//! Items are taken in a fixed order, so that different paths meet. A state is the open primary items and,
//! if there are secondary ones, the live options, which say all that the colours so far still matter for.
//! Whole keys are compared, and only finished counts are stored. A full table overwrites old entries.

use std::hash::BuildHasher;

use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::order::narrow_order;
use super::table::Table;
use crate::matrix::{Entry, Item, Matrix};
use crate::meter::{Meter, Stop, Watch, background};

/// Slots that a key may be in, side by side.
const WAYS: usize = 4;

/// The most words for the rows, and for the stack of states.
const MOST_WORDS: usize = 1 << 23;
const MOST_PRIMARY: usize = 20_000;

/// Open addressing. A slot is a key and then a count; a key always has an open item, so it is never all zeros.
struct Cache {
    slots: Vec<u64>,
    key: usize,
    /// Words per count. It grows when a count needs more.
    value: usize,
    filled: usize,
    most_words: usize,
}

impl Drop for Cache {
    fn drop(&mut self) {
        free(std::mem::take(&mut self.slots));
    }
}

/// The system takes memory back page by page, which for gigabytes is worth not waiting for.
fn free(slots: Vec<u64>) {
    const WORDS_PER_PAGE: usize = 512;
    let pages = slots.len() / WORDS_PER_PAGE;
    background::discard(slots, pages);
}

impl Cache {
    fn capacity(&self) -> usize {
        self.slots.len() / (self.key + self.value)
    }

    fn places(&self, key: &[u64]) -> (impl Iterator<Item = usize> + use<>, usize) {
        let (hash, stride) =
            (FxBuildHasher.hash_one(key).wrapping_mul(0x9e37_79b9_7f4a_7c15), self.key + self.value);
        let first = ((u128::from(hash) * (self.capacity() + 1 - WAYS) as u128) >> 64) as usize;
        (
            (first..first + WAYS).map(move |slot| slot * stride),
            (first + (hash >> 20) as usize % WAYS) * stride,
        )
    }

    fn get(&self, key: &[u64]) -> Option<BigUint> {
        let place =
            self.places(key).0.find(|&place| self.slots[place..].iter().zip(key).all(|(a, b)| a == b))?;
        Some(match &self.slots[place + self.key..][..self.value] {
            &[small] => small.into(),
            words => {
                BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
            }
        })
    }

    fn put(&mut self, key: &[u64], count: &BigUint, watch: &Watch) {
        let words = count.iter_u64_digits().len();
        // Old and new table are held together for a moment, and both must fit.
        let room = self.most_words.saturating_sub(self.slots.len());
        if words > self.value {
            self.rebuild(self.capacity().min(room / (self.key + 2 * words)), 2 * words, watch);
        } else if 2 * self.filled > self.capacity() && room > self.slots.len() * 5 / 4 {
            self.rebuild((3 * self.capacity()).min(room / (self.key + self.value)), self.value, watch);
        }
        self.store(key, count.iter_u64_digits());
    }

    fn store(&mut self, key: &[u64], count: impl Iterator<Item = u64>) {
        let (mut places, victim) = self.places(key);
        let empty = places.find(|&place| self.slots[place..][..self.key].iter().all(|&word| word == 0));
        self.filled += usize::from(empty.is_some());
        let words = key.iter().copied().chain(count).chain(std::iter::repeat(0));
        self.slots[empty.unwrap_or(victim)..][..self.key + self.value]
            .iter_mut()
            .zip(words)
            .for_each(|(slot, word)| *slot = word);
    }

    /// If the watch stops, the entries that were not yet moved are forgotten, as any may be.
    fn rebuild(&mut self, capacity: usize, value: usize, watch: &Watch) {
        let old = std::mem::replace(&mut self.slots, vec![0; capacity.max(WAYS) * (self.key + value)]);
        let stride = self.key + std::mem::replace(&mut self.value, value);
        self.filled = 0;
        for slot in old.chunks_exact(stride).take_while(|_| watch.spend(stride).is_ok()) {
            let (key, count) = slot.split_at(self.key);
            if key.iter().any(|&word| word != 0) {
                self.store(key, count.iter().copied());
            }
        }
        free(old);
    }
}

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

pub struct Memo {
    table: Table,
    masks: Vec<u64>,
    /// A state is this many words of open items, then `live` words of live options.
    open: usize,
    live: usize,
    cache: Cache,
    /// States that were looked up and found, and that were not.
    pub hits: u64,
    pub misses: u64,
}

impl Memo {
    /// For a matrix without multiplicities, in which every option has a primary item. `None` if it is too large.
    pub fn within(matrix: &Matrix, bytes: usize, watch: &Watch) -> Result<Option<Self>, Stop> {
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
        table.fill(&(0..table.options() as u32).collect::<Vec<_>>(), live, &mut masks);
        let key = open + if matrix.secondary > 0 { live } else { 0 };
        let capacity = (bytes / 8 / (key + 1) / 4).clamp(WAYS, 1024);
        let cache =
            Cache { slots: vec![0; capacity * (key + 1)], key, value: 1, filled: 0, most_words: bytes / 8 };
        Ok(Some(Self { table, masks, open, live, cache, hits: 0, misses: 0 }))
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
                self.cache.put(&states[depth * size..][..self.cache.key], &count, &watch);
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
        let found = self.cache.get(&state[..self.cache.key]);
        *if found.is_some() { &mut self.hits } else { &mut self.misses } += 1;
        found.ok_or(first)
    }
}
