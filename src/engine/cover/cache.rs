//! The memo's table of counts, which grows as far as the run's memory allows and then overwrites old entries.
//!
//! It uses open addressing. A slot is a key and then a count. Whole keys are compared, and no key is all zeros, which
//! marks an empty slot.

use std::hash::BuildHasher;

use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use crate::meter::{Watch, background};
use crate::schedule::{Lease, Memory};

const WORD_BYTES: usize = size_of::<u64>();
const WORDS_PER_PAGE: usize = 512;

/// Slots that a key may be in. They lie side by side, so a look-up misses the processor's cache about once.
const WAYS: usize = 4;

/// Small enough that a short count does not pay for clearing them.
const FIRST_SLOTS: usize = 1024;

/// The old and the new table are held together, so tripling lets the last one have three quarters of the memory.
const GROWTH: usize = 3;

/// 2⁶⁴ over the golden ratio, which spreads a hash into its high bits.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct Cache<'m> {
    slots: Vec<u64>,
    key_words: usize,
    /// It grows when a count needs more.
    count_words: usize,
    filled: usize,
    memory: &'m Memory,
    lease: Lease<'m>,
}

impl Drop for Cache<'_> {
    /// The system takes memory back page by page, which for gigabytes is worth not waiting for.
    fn drop(&mut self) {
        let pages = self.slots.len() / WORDS_PER_PAGE;
        background::discard(std::mem::take(&mut self.slots), pages);
    }
}

impl<'m> Cache<'m> {
    pub fn new(key_words: usize, memory: &'m Memory) -> Self {
        let stride = key_words + 1;
        let affordable = memory.free() / WORD_BYTES / stride / (GROWTH + 1);
        let slots = vec![0; affordable.clamp(WAYS, FIRST_SLOTS) * stride];
        let lease = memory.require(slots.len() * WORD_BYTES);
        Self { slots, key_words, count_words: 1, filled: 0, memory, lease }
    }

    pub fn key_words(&self) -> usize {
        self.key_words
    }

    fn stride(&self) -> usize {
        self.key_words + self.count_words
    }

    fn capacity(&self) -> usize {
        self.slots.len() / self.stride()
    }

    /// Where the key's slots start, and which of them to overwrite if all are full.
    fn places(&self, key: &[u64]) -> (impl Iterator<Item = usize> + use<>, usize) {
        let hash = FxBuildHasher.hash_one(key).wrapping_mul(SPREAD);
        let stride = self.stride();
        let first = ((u128::from(hash) * (self.capacity() + 1 - WAYS) as u128) >> 64) as usize;
        let victim = first + (hash >> 20) as usize % WAYS;
        ((first..first + WAYS).map(move |slot| slot * stride), victim * stride)
    }

    #[inline]
    pub fn get(&self, key: &[u64]) -> Option<BigUint> {
        let (mut places, _) = self.places(key);
        let place = places.find(|&place| self.slots[place..].iter().zip(key).all(|(a, b)| a == b))?;
        Some(match &self.slots[place + self.key_words..][..self.count_words] {
            &[small] => small.into(),
            words => {
                BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
            }
        })
    }

    pub fn put(&mut self, key: &[u64], count: &BigUint, watch: &Watch) {
        let words = count.iter_u64_digits().len();
        if words > self.count_words {
            self.rebuild(self.capacity(), 2 * words, watch);
        } else if 2 * self.filled > self.capacity() && self.has_room_to_grow() {
            self.rebuild(GROWTH * self.capacity(), self.count_words, watch);
        }
        // Another count may have taken the memory for wider slots.
        if words <= self.count_words {
            self.store(key, count.iter_u64_digits());
        }
    }

    /// Growing by less than a quarter is not worth moving every entry.
    fn has_room_to_grow(&self) -> bool {
        self.memory.free() / WORD_BYTES > self.slots.len() * 5 / 4
    }

    fn store(&mut self, key: &[u64], count: impl Iterator<Item = u64>) {
        let (mut places, victim) = self.places(key);
        let empty = places.find(|&place| is_empty(&self.slots[place..][..self.key_words]));
        self.filled += usize::from(empty.is_some());
        let stride = self.stride();
        let slot = &mut self.slots[empty.unwrap_or(victim)..][..stride];
        let words = key.iter().copied().chain(count).chain(std::iter::repeat(0));
        for (stored, word) in slot.iter_mut().zip(words) {
            *stored = word;
        }
    }

    /// Moves to a table of up to `wanted` slots. If the watch stops, the entries that were not yet moved are
    /// forgotten, as any may be.
    fn rebuild(&mut self, wanted: usize, count_words: usize, watch: &Watch) {
        let (old_stride, stride) = (self.stride(), self.key_words + count_words);
        let capacity = wanted.min(self.memory.free() / WORD_BYTES / stride).max(WAYS);
        let bytes = capacity * stride * WORD_BYTES;
        let lease =
            if capacity == WAYS { Some(self.memory.require(bytes)) } else { self.memory.lease(bytes) };
        let Some(lease) = lease else { return };
        let old = std::mem::replace(&mut self.slots, vec![0; capacity * stride]);
        (self.count_words, self.filled) = (count_words, 0);
        for slot in old.chunks_exact(old_stride).take_while(|_| watch.spend(old_stride).is_ok()) {
            let (key, count) = slot.split_at(self.key_words);
            if !is_empty(key) {
                self.store(key, count.iter().copied());
            }
        }
        drop(old);
        self.lease = lease;
    }
}

fn is_empty(key: &[u64]) -> bool {
    key.iter().all(|&word| word == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn caches_that_grow_together_stay_within_the_memory_and_give_it_back() {
        const BYTES: usize = 1 << 18;
        let memory = Memory::new(BYTES);
        let mut caches = [(); 3].map(|()| Cache::new(1, &memory));
        for key in 1..30_000u64 {
            let count = BigUint::from(key) << (key / 100);
            for cache in &mut caches {
                cache.put(&[key], &count, &Watch::default());
                assert_eq!(cache.get(&[key]).as_ref(), Some(&count));
            }
            assert!(caches.iter().map(|cache| cache.slots.len() * WORD_BYTES).sum::<usize>() <= BYTES);
        }
        drop(caches);
        assert_eq!(memory.free(), BYTES);
    }
}
