//! The end of a search without multiplicities, once its live options fit in one word.
//!
//! Taking an option is then one AND. The items are not told apart as open and closed: a taken option stays *available*, so
//! a closed item looks like one that is forced. One loop without branches looks at all of them, several at a time.

use super::failures::Failures;
use super::level::Level;
use super::table::Table;
use crate::meter::{Meter, Visitor};

/// Items that the loop takes at a time with AVX2.
const LANES: usize = 8;

/// This search does not heed failures, so it hands back what is left after so many nodes: four times what it is
/// expected to take at most.
const MOST_NODES: u32 = if cfg!(test) { 6 } else { 16_384 };

/// A level of one word, as this search wants it.
pub struct Word {
    /// The options of the items that were open, with the first again to fill the last lanes.
    rows: Vec<u64>,
    /// One for each of those items.
    records: Vec<Record>,
    /// For each option, the others that it rules out.
    conflicts: [u64; 64],
}

/// The options of an item that were tried, and those of them that failed at once.
struct Record {
    item: usize,
    tries: u32,
    failures: u32,
}

/// A state that is being branched on.
#[derive(Clone, Copy, Default)]
struct Branching {
    state: State,
    /// The item's place among the rows.
    place: usize,
    untried: u64,
}

/// Where the search reports to.
pub struct Listener<'l> {
    pub meter: &'l mut Meter,
    pub visit: Visitor<'l, u32>,
    /// The options that were taken before, and those that the bits stand for.
    pub taken: &'l mut Vec<u32>,
    pub options: &'l [u32],
}

/// The options that are taken or live, and those of them that are taken.
#[derive(Clone, Copy, Default)]
struct State {
    available: u64,
    taken: u64,
}

impl Default for Word {
    fn default() -> Self {
        Self { rows: Vec::new(), records: Vec::new(), conflicts: [0; 64] }
    }
}

impl Word {
    /// Takes the `open` items, of which there is at least one, and the level's `live` options.
    #[inline(always)]
    pub fn prepare(&mut self, table: &Table, level: &Level, open: &[u64], live: u64) {
        self.rows.clear();
        self.records.clear();
        for word in 0..open.len() {
            let mut items = open[word];
            while items != 0 {
                let item = 64 * word + items.trailing_zeros() as usize;
                self.rows.push(level.masks[item]);
                self.records.push(Record { item, tries: 0, failures: 0 });
                items &= items - 1;
            }
        }
        self.rows.resize(self.rows.len().next_multiple_of(LANES), self.rows[0]);
        let mut options = live;
        while options != 0 {
            let (place, mut left) = (options.trailing_zeros() as usize, [u64::MAX]);
            table.remove_conflicts(level.options[place], &level.masks, &mut left);
            self.conflicts[place] = !left[0] ^ 1 << place;
            options &= options - 1;
        }
    }

    /// Lists the covers, and says whether the search may go on. If that takes too long, each cover that it has not come
    /// to has just one of the sets of options in `left`.
    #[inline(always)]
    pub fn search(&mut self, live: u64, listener: &mut Listener, left: &mut Vec<u64>) -> bool {
        // Each of them takes an option.
        let (mut above, mut depth) = ([Branching::default(); 64], 0);
        let mut here = self.choose(State { available: live, taken: 0 });
        for _ in 0..MOST_NODES {
            while here.untried == 0 {
                if depth == 0 {
                    return true;
                }
                depth -= 1;
                here = above[depth];
            }
            let option = here.untried & here.untried.wrapping_neg();
            here.untried ^= option;
            if !listener.meter.node() {
                return false;
            }
            let below = self.take(here.state, option);
            let record = &mut self.records[here.place];
            record.tries = record.tries.saturating_add(1);
            record.failures = record.failures.saturating_add(below.is_none().into());
            let Some(below) = below else { continue };
            if below.available != below.taken {
                above[depth] = std::mem::replace(&mut here, self.choose(below));
                depth += 1;
            } else if !listener.hear(below.taken) {
                return false;
            }
        }
        above[depth] = here;
        left.extend(above[..=depth].iter().rev().flat_map(Branching::branches_left));
        true
    }

    /// Tells the wider search where this one has failed.
    #[inline(always)]
    pub fn report(&self, failures: &mut Failures) {
        for record in &self.records {
            if record.tries > 0 {
                failures.note_tries(record.item, record.tries, record.failures);
            }
        }
    }

    /// The state after these options and all that they force, unless that leaves an item without any.
    #[inline(always)]
    fn take(&self, mut state: State, mut options: u64) -> Option<State> {
        while options != 0 {
            state.taken |= options;
            while options != 0 {
                state.available &= !self.conflicts[options.trailing_zeros() as usize % 64];
                options &= options - 1;
            }
            if state.taken & !state.available != 0 {
                return None;
            }
            options = self.sole_options(state.available)? & !state.taken;
        }
        Some(state)
    }

    /// The options that are some item's only one. `None` if an item has none.
    #[inline(always)]
    fn sole_options(&self, available: u64) -> Option<u64> {
        let (mut sole, mut empty) = (0, 0);
        for &row in &self.rows {
            let options = row & available;
            let less_one = options.wrapping_sub(1);
            sole |= if options & less_one == 0 { options } else { 0 };
            // Only from nothing does a borrow reach the top bit.
            empty |= less_one & !options;
        }
        (empty >> 63 == 0).then_some(sole)
    }

    /// Branches on an open item that has the fewest options.
    #[inline(always)]
    fn choose(&self, state: State) -> Branching {
        let (mut best, mut fewest) = (0, u32::MAX);
        for place in 0..self.rows.len() {
            // A closed item wraps round to the most.
            let beyond_two = (self.rows[place] & state.available).count_ones().wrapping_sub(2);
            (best, fewest) =
                std::hint::select_unpredictable(beyond_two < fewest, (place, beyond_two), (best, fewest));
            if beyond_two == 0 {
                break;
            }
        }
        Branching { state, place: best, untried: self.rows[best] & state.available }
    }
}

impl Branching {
    /// The options that each untried branch has taken.
    fn branches_left(&self) -> impl Iterator<Item = u64> {
        let options = (0..64).map(|place| 1 << place).filter(|option| self.untried & option != 0);
        options.map(|option| self.state.taken | option)
    }
}

impl Listener<'_> {
    #[inline(always)]
    fn hear(&mut self, mut cover: u64) -> bool {
        self.meter.solution(|| {
            let before = self.taken.len();
            while cover != 0 {
                self.taken.push(self.options[cover.trailing_zeros() as usize]);
                cover &= cover - 1;
            }
            let flow = (self.visit)(self.taken);
            self.taken.truncate(before);
            flow
        })
    }
}
