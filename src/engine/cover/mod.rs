//! Exact cover with colours, on bit sets.
//!
//! The live options are one bit set, so taking an option is a few AND-NOTs, there is nothing to undo, and an
//! item's options are counted by `popcnt`. As the live options thin out they are renumbered into fewer
//! words, so that most nodes work on one or two.
#![allow(clippy::needless_range_loop)]

mod cache;
mod memo;
mod order;
mod table;

pub use memo::Memo;

use crate::matrix::Matrix;
use crate::meter::{Meter, Visitor};
use crate::platform::cpu::Cpu;
use table::{Table, ones};

/// The widths that the search is compiled for, in words.
const WIDTHS: [usize; 9] = [1, 2, 3, 4, 8, 16, 32, 128, 1024];

/// The search recurses once per option taken.
const MOST_PRIMARY: usize = 1500;

/// Rows that take more words than this in all are better left to Dancing Links, which does not scan them.
const MOST_WORDS: usize = 1 << 20;

fn width_for(options: usize) -> Option<usize> {
    WIDTHS.into_iter().find(|width| 64 * width >= options)
}

/// How many options two sets share. Iterator adapters are not inlined into code with extra CPU features, so
/// the hot loops are written with indices.
#[inline(always)]
fn common<const W: usize>(a: &[u64; W], b: &[u64; W]) -> u32 {
    let mut count = 0;
    for word in 0..W {
        count += (a[word] & b[word]).count_ones();
    }
    count
}

/// The options under one numbering.
#[derive(Default)]
struct Level {
    masks: Vec<u64>,
    options: Vec<u32>,
}

struct Search<'a> {
    table: &'a Table,
    meter: &'a mut Meter,
    visit: Visitor<'a, u32>,
    taken: Vec<u32>,
    /// For each depth, a running average of the nodes below a node.
    typical: Vec<u64>,
    spare: Vec<Level>,
    /// The width for each number of words.
    widths: Vec<usize>,
    entries_per_option: usize,
    popcnt: bool,
}

/// Unused stack space for live sets and for lists of open items.
struct Room<'r> {
    words: &'r mut [u64],
    items: &'r mut [u16],
}

/// Searches a matrix without multiplicities, in which every option has a primary item. Returns `false`,
/// having done nothing, if it is too large.
pub fn search(matrix: &Matrix, cpu: Cpu, meter: &mut Meter, visit: Visitor<u32>) -> bool {
    let Some(width) =
        width_for(matrix.options().len()).filter(|_| (1..=MOST_PRIMARY).contains(&matrix.primary))
    else {
        return false;
    };
    let Some(table) = meter.watched(|watch| Table::new(matrix, watch)) else { return true };
    if table.rows * width > MOST_WORDS {
        return false;
    }
    let depth = matrix.primary + 2;
    let (mut words, mut items) =
        (vec![0; depth * width + WIDTHS.iter().sum::<usize>()], vec![0; depth * depth / 2 + depth]);
    let mut counts = vec![0; matrix.items()];
    matrix.options().flatten().for_each(|entry| counts[entry.item.index()] += 1);
    let mut open: Vec<u16> = (0..matrix.primary as u16).collect();
    let first = open.iter().copied().min_by_key(|&item| counts[usize::from(item)]).unwrap_or(0);
    let level = Level { masks: Vec::new(), options: (0..table.options() as u32).collect() };
    let widths = (0..=width).filter_map(|words| width_for(64 * words)).collect();
    let entries_per_option = table.entries() / table.options().max(1);
    let popcnt = cpu.has_avx2();
    let mut search = Search {
        table: &table,
        meter,
        visit,
        taken: Vec::new(),
        typical: vec![1 << 16; depth],
        spare: Vec::new(),
        widths,
        entries_per_option,
        popcnt,
    };
    search.renumbered(level, &mut open, first.into(), Room { words: &mut words, items: &mut items });
    true
}

impl Search<'_> {
    /// Goes on with just `level`'s options, in the narrowest width that holds them.
    #[inline(never)]
    fn renumbered(&mut self, mut level: Level, open: &mut [u16], item: usize, room: Room) -> bool {
        let width = width_for(level.options.len()).unwrap_or(0);
        self.table.fill(&level.options, width, &mut level.masks);
        let (live, words) = room.words.split_at_mut(width);
        live.fill(u64::MAX);
        for (index, word) in live.iter_mut().enumerate().skip(level.options.len() / 64) {
            *word = (1 << level.options.len().saturating_sub(64 * index)) - 1;
        }
        let room = Room { words, items: room.items };
        macro_rules! at_width {
            ($($width:literal)*) => {
                match width {
                    $($width => self.branch::<$width>(&level, live, open, item, room),)*
                    _ => unreachable!("the options only get fewer"),
                }
            };
        }
        let go_on = at_width!(1 2 3 4 8 16 32 128 1024);
        self.spare.push(level);
        go_on
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn branch<const W: usize>(
        &mut self,
        level: &Level,
        live: &[u64],
        open: &mut [u16],
        item: usize,
        room: Room,
    ) -> bool {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "bmi1,bmi2,popcnt")]
        fn fast<const W: usize>(
            search: &mut Search,
            level: &Level,
            live: &[u64],
            open: &mut [u16],
            item: usize,
            room: Room,
        ) -> bool {
            search.try_options::<W>(level, live, open, item, room)
        }
        #[inline(never)]
        fn plain<const W: usize>(
            search: &mut Search,
            level: &Level,
            live: &[u64],
            open: &mut [u16],
            item: usize,
            room: Room,
        ) -> bool {
            search.try_options::<W>(level, live, open, item, room)
        }
        if self.popcnt {
            // SAFETY: the flag is set only if this CPU has those features.
            #[cfg(target_arch = "x86_64")]
            return unsafe { fast::<W>(self, level, live, open, item, room) };
        }
        plain::<W>(self, level, live, open, item, room)
    }

    /// Tries each live option of `item`. Returns whether the search may go on.
    #[inline(always)]
    fn try_options<const W: usize>(
        &mut self,
        level: &Level,
        live: &[u64],
        open: &mut [u16],
        item: usize,
        room: Room,
    ) -> bool {
        let (rows, live) = (level.masks.as_chunks::<W>().0, &live[..W]);
        let (below, words) = room.words.split_at_mut(W);
        let Some(left) = below.first_chunk_mut::<W>() else { return false };
        for index in 0..W {
            let mut untried = live[index] & rows[item][index];
            'options: while untried != 0 {
                let bit = untried & untried.wrapping_neg();
                untried ^= bit;
                let option = level.options[64 * index + bit.trailing_zeros() as usize];
                if !self.meter.node() {
                    return false;
                }
                left.copy_from_slice(live);
                self.table.remove_conflicts(option, &level.masks, left);

                let (mut still_open, mut best) = (0, u32::MAX);
                for place in 0..open.len() {
                    let other = open[place];
                    let row = &rows[usize::from(other)];
                    let count = common(row, left);
                    let covered = row[index] & bit != 0;
                    let rank = count << 15 | u32::from(other) | u32::from(covered) << 31;
                    if rank < 1 << 15 {
                        // An item that starves one option often starves the next, so it is looked at first.
                        open.swap(0, place);
                        continue 'options;
                    }
                    best = best.min(rank);
                    room.items[still_open] = other;
                    still_open += usize::from(!covered);
                }

                self.taken.push(option);
                let go_on = if still_open == 0 {
                    self.meter.solution(|| (self.visit)(&self.taken))
                } else {
                    let (open, items) = room.items.split_at_mut(still_open);
                    self.descend::<W>(level, left, open, (best & 0x7fff) as usize, Room { words, items })
                };
                self.taken.pop();
                if !go_on {
                    return false;
                }
            }
        }
        true
    }

    /// Renumbers first if the nodes expected below will save more than that costs.
    #[inline(always)]
    fn descend<const W: usize>(
        &mut self,
        level: &Level,
        live: &[u64; W],
        open: &mut [u16],
        item: usize,
        room: Room,
    ) -> bool {
        if W == 1 {
            return self.branch::<W>(level, live, open, item, room);
        }
        let (depth, before) = (self.taken.len(), self.meter.nodes());
        let count = common(live, live) as usize;
        let (width, entries) = (self.widths[count.div_ceil(64)], self.entries_per_option + 2);
        let cost = 4 * count * entries + self.table.rows * width / 2;
        let go_on = if self.typical[depth] as usize * (open.len() + entries) * (W - width) > 2 * cost {
            let mut narrower = self.spare.pop().unwrap_or_default();
            narrower.options.clear();
            ones(live.iter().copied()).for_each(|place| narrower.options.push(level.options[place]));
            self.renumbered(narrower, open, item, room)
        } else {
            self.branch::<W>(level, live, open, item, room)
        };
        self.typical[depth] = (7 * self.typical[depth] + (self.meter.nodes() - before).min(1 << 20) + 4) / 8;
        go_on
    }
}
