//! Takes options, and gives up those that conflict with them.

use super::bits::{Bits, first_common, is_empty, last_common, subtract};
use super::level::Level;
use super::scan::State;
use super::table::{Limit, Table};

/// An item with more options than this seldom blocks any, and takes long to tell.
const MOST_BLOCKERS: u32 = 32;

/// A look for blocked options cannot be stopped, so it reads no more words than this: some milliseconds' worth.
const LONGEST_LOOK: usize = 1 << 24;

pub struct Taker<'t> {
    table: &'t Table,
    /// Those that are taken, by their numbers in the table.
    pub options: Vec<u32>,
    /// For each counted item, how many more it takes.
    room: Vec<u32>,
}

// `MANY` says whether the matrix has multiplicities.
impl<'t> Taker<'t> {
    pub fn new(table: &'t Table) -> Self {
        let room = |limit: &Limit| if let &Limit::Counted(high) = limit { high } else { 0 };
        Self {
            table,
            options: Vec::with_capacity(table.largest_cover),
            room: table.limits.iter().map(room).collect(),
        }
    }

    /// Takes the live option at this word and bit.
    #[inline(always)]
    pub fn take<B: Bits, const MANY: bool>(
        &mut self,
        level: &Level,
        state: &mut State<B>,
        word: usize,
        bit: u64,
    ) {
        let option = level.options[64 * word + bit.trailing_zeros() as usize];
        state.taken.insert(word, bit);
        self.table.remove_conflicts(option, &level.masks, state.live.as_mut());
        if MANY {
            subtract(state.live.as_mut(), state.taken.as_ref());
            self.remove_crowded(level, option, state.live.as_mut());
            for &item in self.table.counted_items_of(option) {
                self.room[item as usize] -= 1;
            }
        }
        self.options.push(option);
    }

    /// Takes out of `live` the options of the counted items that have room for just `option`.
    #[inline(always)]
    fn remove_crowded(&self, level: &Level, option: u32, live: &mut [u64]) {
        for &item in self.table.counted_items_of(option) {
            if self.room[item as usize] == 1 {
                subtract(live, level.row(item as usize, live.len()));
            }
        }
    }

    /// Takes these live options, and says whether they fit together.
    #[inline(always)]
    pub fn take_all<B: Bits, const MANY: bool>(
        &mut self,
        level: &Level,
        state: &mut State<B>,
        options: &B,
    ) -> bool {
        let mut untaken = options.clone();
        while let Some((word, bit)) = untaken.pop_first() {
            if !state.live.contains(word, bit) {
                return false;
            }
            self.take::<B, MANY>(level, state, word, bit);
        }
        true
    }

    /// Gives back all but the first `depth` options.
    #[inline(always)]
    pub fn return_to<const MANY: bool>(&mut self, depth: usize) {
        if MANY {
            for &option in &self.options[depth..] {
                for &item in self.table.counted_items_of(option) {
                    self.room[item as usize] += 1;
                }
            }
        }
        self.options.truncate(depth);
    }

    /// Gives up the options that conflict with every option of some open item, as Knuth's DLX-PRE does before a search.
    /// Returns how many items and options it has tried.
    #[inline(always)]
    pub fn remove_blocked<B: Bits, const MANY: bool>(
        &self,
        level: &Level,
        open: &[u64],
        state: &mut State<B>,
    ) -> u32 {
        let live = &mut state.live;
        let (mut blocked, mut left, mut tries) = (live.clone(), live.clone(), 0);
        let mut next_item = first_common(open, open, 0);
        let most_tries = LONGEST_LOOK / (self.table.entries_per_option * live.as_ref().len());
        while let Some(item) = next_item.filter(|_| (tries as usize) < most_tries) {
            next_item = first_common(open, open, item + 1);
            tries += 1;
            if level.count(item, live) > MOST_BLOCKERS {
                continue;
            }
            let row = level.row(item, live.as_ref().len());
            blocked.as_mut().copy_from_slice(live.as_ref());
            subtract(blocked.as_mut(), row);
            // The last and the first option tend to differ most, and so to leave nothing blocked soonest.
            let last = last_common(live.as_ref(), row);
            let (mut next, mut from) = (last, 0);
            while let Some(place) = next {
                tries += 1;
                left.as_mut().copy_from_slice(blocked.as_ref());
                self.table.remove_conflicts(level.options[place], &level.masks, left.as_mut());
                if MANY {
                    self.remove_crowded(level, level.options[place], left.as_mut());
                }
                subtract(blocked.as_mut(), left.as_ref());
                if is_empty(blocked.as_ref()) {
                    break;
                }
                next = first_common(live.as_ref(), row, from).filter(|&place| Some(place) != last);
                from = next.unwrap_or(0) + 1;
            }
            subtract(live.as_mut(), blocked.as_ref());
        }
        tries
    }
}
