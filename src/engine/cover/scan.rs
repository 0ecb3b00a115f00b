//! Looks at the open items: whether one has too few options left, which options are forced, and where to branch.

use super::bits::{Bits, common};
use super::level::Level;

/// The options of a level that may still be taken, and those that have been.
#[derive(Clone)]
pub struct State<B> {
    pub live: B,
    pub taken: B,
}

impl<B: Bits> State<B> {
    #[inline(always)]
    pub fn new(live: B) -> Self {
        Self { taken: live.emptied(), live }
    }

    #[inline(always)]
    pub fn width(&self) -> usize {
        self.live.as_ref().len()
    }

    /// The number of live options.
    #[inline(always)]
    pub fn count(&self) -> usize {
        common(self.live.as_ref(), self.live.as_ref()) as usize
    }

    /// The options that are taken or live.
    #[inline(always)]
    fn available(&self) -> B {
        let mut available = self.live.clone();
        for word in 0..self.width() {
            available.as_mut()[word] |= self.taken.as_ref()[word];
        }
        available
    }

    /// How many more options an open item has than it needs.
    #[inline(always)]
    pub fn spare<const MANY: bool>(&self, level: &Level, item: usize) -> i32 {
        level.count(item, &self.available()) as i32 - if MANY { level.need(item) } else { 1 }
    }
}

/// What is left once all forced options are taken.
pub enum Scan {
    /// An item has too few options.
    Short,
    /// No item needs another.
    Done,
    /// The item to branch on.
    Choice(usize),
}

pub struct Findings<B> {
    /// The live options of the items that have none to spare.
    pub forced: B,
    /// Of the other items, the one whose branches weigh least.
    pub choice: Option<usize>,
}

/// Closes the items that need no more options than are taken or forced. The error is an item that has too few.
#[inline(always)]
pub fn scan<B: Bits, const MANY: bool>(
    level: &Level,
    open: &mut [u64],
    state: &State<B>,
    weights: &[[u32; 64]],
) -> Result<Findings<B>, usize> {
    const ITEM_BITS: u32 = 22;
    let (available, width) = (state.available(), state.width());
    let (mut forced, mut best) = (available.emptied(), u64::MAX);
    for word in 0..open.len() {
        let (block, weights) = (level.block(word, width), &weights[word]);
        let mut items = open[word];
        if MANY {
            items ^= block.satisfied(items, &state.taken);
        }
        let (mut unseen, mut tight) = (items, 0);
        while unseen != 0 {
            let (place, bit) = (unseen.trailing_zeros() as usize % 64, unseen & unseen.wrapping_neg());
            unseen ^= bit;
            let branches =
                block.count(place, &available) as i32 - if MANY { block.needs[place] - 1 } else { 0 };
            if branches <= 0 {
                return Err(64 * word + place);
            }
            // The choice counts only if nothing is forced, and then the tight items are those that are closed.
            let is_tight = branches == 1;
            let rank =
                (branches as u64 * u64::from(weights[place])) << ITEM_BITS | (64 * word + place) as u64;
            best = best.min(std::hint::select_unpredictable(is_tight, u64::MAX, rank));
            tight |= std::hint::select_unpredictable(is_tight, bit, 0);
        }
        open[word] = items ^ tight;
        while tight != 0 {
            let place = tight.trailing_zeros() as usize % 64;
            tight &= tight - 1;
            let row = block.row(place);
            for word in 0..width {
                forced.as_mut()[word] |= row[word] & state.live.as_ref()[word];
            }
        }
    }
    let choice = (best < u64::MAX).then_some(best as usize % (1 << ITEM_BITS));
    Ok(Findings { forced, choice })
}
