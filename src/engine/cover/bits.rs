//! Sets of options, a bit for each.

use std::hint::select_unpredictable;

/// A set of a few words is an array, which the compiler keeps in registers. A wider one is a vector.
pub trait Bits: Clone + AsRef<[u64]> + AsMut<[u64]> {
    const IS_WIDE: bool;

    /// An empty set of the same width.
    #[inline(always)]
    fn emptied(&self) -> Self {
        let mut empty = self.clone();
        empty.as_mut().fill(0);
        empty
    }

    fn contains(&self, word: usize, bit: u64) -> bool;

    fn insert(&mut self, word: usize, bit: u64);

    /// Removes the first member, and gives its word and bit.
    fn pop_first(&mut self) -> Option<(usize, u64)>;
}

// An index that is worked out would force an array into memory, so these go through all of its words.
impl<const WIDTH: usize> Bits for [u64; WIDTH] {
    const IS_WIDE: bool = false;

    #[inline(always)]
    fn contains(&self, word: usize, bit: u64) -> bool {
        let mut chosen = self[0];
        for other in 1..WIDTH {
            chosen = select_unpredictable(other == word, self[other], chosen);
        }
        chosen & bit != 0
    }

    #[inline(always)]
    fn insert(&mut self, word: usize, bit: u64) {
        for other in 0..WIDTH {
            self[other] |= select_unpredictable(WIDTH == 1 || other == word, bit, 0);
        }
    }

    #[inline(always)]
    fn pop_first(&mut self) -> Option<(usize, u64)> {
        let (mut word, mut bits) = (WIDTH - 1, self[WIDTH - 1]);
        for other in (0..WIDTH - 1).rev() {
            (word, bits) = select_unpredictable(self[other] != 0, (other, self[other]), (word, bits));
        }
        let bit = bits & bits.wrapping_neg();
        for other in 0..WIDTH {
            self[other] ^= select_unpredictable(other == word, bit, 0);
        }
        (bit != 0).then_some((word, bit))
    }
}

impl Bits for Vec<u64> {
    const IS_WIDE: bool = true;

    #[inline(always)]
    fn contains(&self, word: usize, bit: u64) -> bool {
        self[word] & bit != 0
    }

    #[inline(always)]
    fn insert(&mut self, word: usize, bit: u64) {
        self[word] |= bit;
    }

    #[inline(always)]
    fn pop_first(&mut self) -> Option<(usize, u64)> {
        let word = self.iter().position(|&bits| bits != 0)?;
        let bit = self[word] & self[word].wrapping_neg();
        self[word] ^= bit;
        Some((word, bit))
    }
}

/// The numbers below `count`, in so many words.
pub fn all_below(count: usize, words: usize) -> impl Iterator<Item = u64> {
    (0..words).map(move |word| match count.saturating_sub(64 * word) {
        64.. => u64::MAX,
        few => (1 << few) - 1,
    })
}

/// How many members two sets share.
#[inline(always)]
pub fn common(a: &[u64], b: &[u64]) -> u32 {
    let b = &b[..a.len()];
    let mut count = 0;
    for word in 0..a.len() {
        count += (a[word] & b[word]).count_ones();
    }
    count
}

/// The first member of both sets, from `from` on.
#[inline(always)]
pub fn first_common(a: &[u64], b: &[u64], from: usize) -> Option<usize> {
    let mut wanted = u64::MAX << (from % 64);
    for word in from / 64..a.len() {
        let both = a[word] & b[word] & std::mem::replace(&mut wanted, u64::MAX);
        if both != 0 {
            return Some(64 * word + both.trailing_zeros() as usize);
        }
    }
    None
}

#[inline(always)]
pub fn last_common(a: &[u64], b: &[u64]) -> Option<usize> {
    for word in (0..a.len()).rev() {
        if let Some(bit) = (a[word] & b[word]).checked_ilog2() {
            return Some(64 * word + bit as usize);
        }
    }
    None
}

#[inline(always)]
pub fn is_empty(set: &[u64]) -> bool {
    let mut any = 0;
    for word in 0..set.len() {
        any |= set[word];
    }
    any == 0
}

#[inline(always)]
pub fn subtract(set: &mut [u64], other: &[u64]) {
    let other = &other[..set.len()];
    for word in 0..set.len() {
        set[word] &= !other[word];
    }
}
