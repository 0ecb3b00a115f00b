//! Some of a table's options under a numbering of their own, and the rows as sets of those.

use super::bits::{Bits, common};
use super::table::Table;
use crate::matrix::Matrix;

/// Sets of up to this many words are arrays.
pub const WIDEST_ARRAY: usize = 8;

/// The words of a set of so many options. Each width of array costs code, so some are left out.
#[inline(always)]
pub fn width_for(options: usize) -> usize {
    match options.div_ceil(64) {
        0 => 1,
        5 => 6,
        7 => 8,
        words => words,
    }
}

#[derive(Default)]
pub struct Level {
    /// The option that each bit stands for.
    pub options: Vec<u32>,
    /// The rows, end to end.
    pub masks: Vec<u64>,
    /// What else there is to know of the primary items, by the 64.
    blocks: Vec<Details>,
}

#[derive(Clone)]
struct Details {
    /// How many of the level's options each item needs.
    needs: [i32; 64],
    /// The items that take more options than they need.
    slack: u64,
    /// On a wide level, the words of each item's row outside which it is empty.
    spans: [(u32, u32); 64],
}

/// The primary items that one word of a set of items stands for.
pub struct Block<'l> {
    rows: &'l [u64],
    width: usize,
    details: &'l Details,
    pub needs: &'l [i32; 64],
}

impl Level {
    /// With all the options, under their own numbers.
    pub fn whole(table: &Table, matrix: &Matrix) -> Self {
        let nothing = Details { needs: [0; 64], slack: 0, spans: [(0, 0); 64] };
        let mut blocks = vec![nothing; matrix.primary.div_ceil(64)];
        for item in 0..matrix.primary {
            let (bounds, block) = (matrix.bounds(item), &mut blocks[item / 64]);
            block.needs[item % 64] = bounds.low.try_into().unwrap_or(i32::MAX);
            block.slack |= u64::from(bounds.high > bounds.low) << (item % 64);
        }
        let mut level = Self { options: (0..table.options() as u32).collect(), masks: Vec::new(), blocks };
        level.fill(table);
        level
    }

    pub fn width(&self) -> usize {
        width_for(self.options.len())
    }

    /// Becomes the level of another's `live` options, for what is left after those that are `taken`.
    #[inline(always)]
    pub fn select<const MANY: bool>(&mut self, table: &Table, wider: &Self, live: &[u64], taken: &[u64]) {
        self.options.clear();
        for word in 0..live.len() {
            let mut bits = live[word];
            while bits != 0 {
                self.options.push(wider.options[64 * word + bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
        }
        if self.blocks.is_empty() {
            self.blocks.clone_from(&wider.blocks);
        }
        if MANY {
            for item in 0..table.primary {
                let uses = common(taken, wider.row(item, taken.len()));
                self.blocks[item / 64].needs[item % 64] = wider.need(item) - uses as i32;
            }
        }
        self.fill(table);
    }

    fn fill(&mut self, table: &Table) {
        let width = self.width();
        table.fill(&self.options, width, &mut self.masks);
        if width > WIDEST_ARRAY {
            for (item, row) in self.masks.chunks_exact(width).take(table.primary).enumerate() {
                let start = row.iter().position(|&word| word != 0).unwrap_or(0);
                let end = row.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
                self.blocks[item / 64].spans[item % 64] = (start as u32, end as u32);
            }
        }
    }

    #[inline(always)]
    pub fn row(&self, row: usize, width: usize) -> &[u64] {
        &self.masks[row * width..row * width + width]
    }

    #[inline(always)]
    pub fn block(&self, word: usize, width: usize) -> Block<'_> {
        let details = &self.blocks[word];
        Block { rows: self.row(word, 64 * width), width, details, needs: &details.needs }
    }

    #[inline(always)]
    pub fn need(&self, item: usize) -> i32 {
        self.blocks[item / 64].needs[item % 64]
    }

    /// How many of a primary item's options are in the set.
    #[inline(always)]
    pub fn count<B: Bits>(&self, item: usize, set: &B) -> u32 {
        self.block(item / 64, set.as_ref().len()).count(item % 64, set)
    }
}

impl Block<'_> {
    #[inline(always)]
    pub fn row(&self, place: usize) -> &[u64] {
        &self.rows[place * self.width..place * self.width + self.width]
    }

    #[inline(always)]
    pub fn count<B: Bits>(&self, place: usize, set: &B) -> u32 {
        if B::IS_WIDE {
            let (start, end) = self.details.spans[place];
            common(&set.as_ref()[start as usize..end as usize], &self.row(place)[start as usize..])
        } else {
            common(set.as_ref(), self.row(place))
        }
    }

    /// Those of the items that have all the options that they need, and could take more.
    #[inline(always)]
    pub fn satisfied<B: Bits>(&self, items: u64, taken: &B) -> u64 {
        let (mut unseen, mut satisfied) = (items & self.details.slack, 0);
        while unseen != 0 {
            let place = unseen.trailing_zeros() as usize % 64;
            unseen &= unseen - 1;
            satisfied |= u64::from(self.count(place, taken) as i32 >= self.needs[place]) << place;
        }
        satisfied
    }
}
