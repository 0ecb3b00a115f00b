//! Lists the covers, depth first.

use super::bits::{Bits, all_below, common, first_common, is_empty};
use super::effort::Effort;
use super::failures::Failures;
use super::level::Level;
use super::scan::{Findings, Scan, State, scan};
use super::table::Table;
use super::taker::Taker;
use super::word::{Listener, Word};
use crate::meter::{Meter, Visitor};
use crate::platform::cpu::Cpu;

/// For so many nodes a search just branches on the item with the fewest options. A short one has nothing to gain from
/// more, and the order of its covers is part of the released output.
const PLAIN_NODES: u64 = if cfg!(test) { 5 } else { 2000 };

/// The same where no cover is shown. The many small parts of a count would otherwise never get further.
const PLAIN_NODES_UNSEEN: u64 = PLAIN_NODES / 20;

/// Once the search in one word has overrun, it is not used for so many nodes, in which the failures may show a better way.
const PAUSE_AFTER_OVERRUN: u64 = if cfg!(test) { 10 } else { 100_000 };

/// What searches of one matrix have learnt, and their buffers.
pub struct Lessons {
    failures: Failures,
    /// By the number of options taken.
    efforts: Vec<Effort>,
    /// The item that was last left short of options, by the same number.
    starved: Vec<u32>,
    /// Nodes of the searches that have ended.
    nodes: u64,
    spare_levels: Vec<Level>,
    word: Word,
}

impl Lessons {
    pub fn new(primary_items: usize, depths: usize) -> Self {
        Self {
            failures: Failures::new(primary_items),
            efforts: vec![Effort::UNKNOWN; depths],
            starved: vec![0; depths],
            nodes: 0,
            spare_levels: Vec::new(),
            word: Word::default(),
        }
    }
}

pub struct Search<'s> {
    table: &'s Table,
    taker: Taker<'s>,
    lessons: &'s mut Lessons,
    meter: &'s mut Meter,
    visit: Visitor<'s, u32>,
    has_avx2: bool,
    /// The meter's last node that is plain.
    plain_until: u64,
    /// Its last node before the search in one word may be used.
    word_after: u64,
}

/// A point of the search. The stack begins with its open items, a bit for each, and has room for those below.
pub struct Node<'n> {
    pub level: &'n Level,
    pub stack: &'n mut [u64],
}

/// How the search comes to a level.
#[derive(Clone, Copy)]
enum Entrance<'g> {
    /// With options to take first.
    Root(&'g [u32]),
    /// With an item to branch on.
    Renumbered(usize),
}

// `MANY` says whether the matrix has multiplicities. A `bool` that is returned says whether the search may go on.
impl<'s> Search<'s> {
    pub fn new(
        table: &'s Table,
        lessons: &'s mut Lessons,
        cpu: Cpu,
        meter: &'s mut Meter,
        visit: Visitor<'s, u32>,
    ) -> Self {
        let plain_nodes = if meter.goal().shown > 0 { PLAIN_NODES } else { PLAIN_NODES_UNSEEN };
        let plain_until = meter.nodes() + plain_nodes.saturating_sub(lessons.nodes);
        let has_avx2 = cpu.has_avx2();
        Self {
            table,
            taker: Taker::new(table),
            lessons,
            meter,
            visit,
            has_avx2,
            plain_until,
            word_after: plain_until,
        }
    }

    /// Lists the covers that have the `given` options of the root's level.
    pub fn run<const MANY: bool>(mut self, root: Node, given: &[u32]) {
        let before = self.meter.nodes();
        self.enter::<MANY>(root, Entrance::Root(given));
        self.lessons.nodes += self.meter.nodes() - before;
    }

    /// Goes on with all of a level's options live, in the type that fits its width.
    #[inline(never)]
    fn enter<const MANY: bool>(&mut self, node: Node, entrance: Entrance) -> bool {
        let (options, width) = (node.level.options.len(), node.level.width());
        macro_rules! at_width {
            ($($width:literal)*) => {
                match width {
                    $($width => {
                        let mut words = all_below(options, $width);
                        let live = [(); $width].map(|()| words.next().unwrap_or(0));
                        self.enter_with::<_, MANY>(node, State::new(live), entrance)
                    })*
                    _ => self.enter_with::<_, MANY>(node, State::new(Vec::from_iter(all_below(options, width))), entrance),
                }
            };
        }
        at_width!(1 2 3 4 6 8)
    }

    #[inline(always)]
    fn enter_with<B: Bits, const MANY: bool>(
        &mut self,
        node: Node,
        state: State<B>,
        entrance: Entrance,
    ) -> bool {
        match entrance {
            Entrance::Root(given) => self.call(
                #[inline(always)]
                |search| search.begin::<B, MANY>(node, state, given),
            ),
            Entrance::Renumbered(item) => self.branch::<B, MANY>(node, &state, item),
        }
    }

    #[inline(always)]
    fn begin<B: Bits, const MANY: bool>(
        &mut self,
        mut node: Node,
        mut state: State<B>,
        given: &[u32],
    ) -> bool {
        for &option in given {
            self.taker.take::<B, MANY>(node.level, &mut state, option as usize / 64, 1 << (option % 64));
        }
        match self.settle::<B, MANY>(&mut node, &mut state) {
            Scan::Short => true,
            Scan::Done => self.complete::<B, MANY>(node.level, &state),
            Scan::Choice(item) => self.descend::<B, MANY>(node, state, item),
        }
    }

    #[inline(always)]
    fn branch<B: Bits, const MANY: bool>(&mut self, node: Node, state: &State<B>, item: usize) -> bool {
        self.call(
            #[inline(always)]
            move |search| search.try_options::<B, MANY>(node, state, item),
        )
    }

    /// Does `work` in a function of its own, which is compiled for this processor.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn call(&mut self, work: impl FnOnce(&mut Self) -> bool) -> bool {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn fast<T>(search: T, work: impl FnOnce(T) -> bool) -> bool {
            work(search)
        }
        #[inline(never)]
        fn portable<T>(search: T, work: impl FnOnce(T) -> bool) -> bool {
            work(search)
        }
        if self.has_avx2 {
            // SAFETY: the flag is set only if this CPU has those features.
            #[cfg(target_arch = "x86_64")]
            return unsafe { fast(self, work) };
        }
        portable(self, work)
    }

    /// Takes each live option of the item in turn, and then gives it up, for as long as the item has enough left.
    #[inline(always)]
    fn try_options<B: Bits, const MANY: bool>(&mut self, node: Node, state: &State<B>, item: usize) -> bool {
        let Node { level, stack } = node;
        let (open, stack) = stack.split_at_mut(self.table.primary.div_ceil(64));
        let (mut state, depth) = (state.clone(), self.taker.options.len());
        let row = level.row(item, state.width());
        let branches = state.spare::<MANY>(level, item) as u32 + 1;
        let (mut word, mut untried, mut failures) = (0, state.live.as_ref()[0] & row[0], 0);
        for _ in 0..branches {
            while untried == 0 {
                word += 1;
                untried = state.live.as_ref()[word] & row[word];
            }
            let bit = untried & untried.wrapping_neg();
            untried ^= bit;
            if !self.meter.node() {
                return false;
            }
            let mut below = state.clone();
            self.taker.take::<B, MANY>(level, &mut below, word, bit);
            if MANY {
                state.live.as_mut()[word] ^= bit;
            }
            // An item that one option starves is often starved by the next, so it is looked at first.
            let starved = self.lessons.starved[depth + 1] as usize;
            let mut node = Node { level, stack };
            let scan =
                if open[starved / 64] >> (starved % 64) & 1 == 1 && below.spare::<MANY>(level, starved) < 0 {
                    Scan::Short
                } else {
                    copy(open, node.stack);
                    self.settle::<B, MANY>(&mut node, &mut below)
                };
            let go_on = match scan {
                Scan::Short => {
                    failures += 1;
                    true
                }
                Scan::Done => self.complete::<B, MANY>(level, &below),
                Scan::Choice(item) => self.descend::<B, MANY>(node, below, item),
            };
            self.taker.return_to::<MANY>(depth);
            if !go_on {
                return false;
            }
        }
        if self.meter.nodes() > self.plain_until {
            self.lessons.failures.note_tries(item, branches, failures);
        }
        true
    }

    /// Takes forced options until there are none, and closes the items that are done with.
    #[inline(always)]
    fn settle<B: Bits, const MANY: bool>(&mut self, node: &mut Node, state: &mut State<B>) -> Scan {
        let open = &mut node.stack[..self.table.primary.div_ceil(64)];
        loop {
            let Findings { forced, choice } =
                match scan::<B, MANY>(node.level, open, state, &self.lessons.failures.weights) {
                    Ok(findings) => findings,
                    Err(item) => {
                        self.lessons.starved[self.taker.options.len()] = item as u32;
                        if self.meter.nodes() > self.plain_until {
                            self.lessons.failures.note_shortage(item);
                        }
                        return Scan::Short;
                    }
                };
            if is_empty(forced.as_ref()) {
                return choice.map_or(Scan::Done, Scan::Choice);
            }
            // On wide sets a long chain of forced options takes seconds, so it must be possible to stop it.
            if !self.taker.take_all::<B, MANY>(node.level, state, &forced) || B::IS_WIDE && !self.meter.node()
            {
                return Scan::Short;
            }
        }
    }

    /// No item needs another option, so those taken are a cover. So are they with any live options that fit together.
    #[inline(always)]
    fn complete<B: Bits, const MANY: bool>(&mut self, level: &Level, state: &State<B>) -> bool {
        self.meter.solution(|| (self.visit)(&self.taker.options))
            && (!MANY || is_empty(state.live.as_ref()) || self.add_extras(level, state.clone()))
    }

    #[inline(never)]
    fn add_extras<B: Bits>(&mut self, level: &Level, mut state: State<B>) -> bool {
        let depth = self.taker.options.len();
        while let Some(place) = first_common(state.live.as_ref(), state.live.as_ref(), 0) {
            let (word, bit, mut below) = (place / 64, 1 << (place % 64), state.clone());
            self.taker.take::<B, true>(level, &mut below, word, bit);
            if !self.meter.node() || !self.complete::<B, true>(level, &below) {
                return false;
            }
            self.taker.return_to::<true>(depth);
            state.live.as_mut()[word] ^= bit;
        }
        true
    }

    /// Branches on the item. Where many nodes are to be expected, it first prepares for them.
    #[inline(always)]
    fn descend<B: Bits, const MANY: bool>(&mut self, node: Node, state: State<B>, item: usize) -> bool {
        let (depth, before) = (self.taker.options.len(), self.meter.nodes());
        let go_on = if self.lessons.efforts[depth].is_slight() {
            self.branch::<B, MANY>(node, &state, item)
        } else {
            self.call(
                #[inline(always)]
                move |search| search.prepare::<B, MANY>(node, state, item),
            )
        };
        self.lessons.efforts[depth].note_nodes(self.meter.nodes() - before);
        go_on
    }

    /// Gives up blocked options, and renumbers the rest, as far as either pays.
    #[inline(always)]
    fn prepare<B: Bits, const MANY: bool>(
        &mut self,
        mut node: Node,
        mut state: State<B>,
        mut item: usize,
    ) -> bool {
        let (depth, words) = (self.taker.options.len(), self.table.primary.div_ceil(64));
        let open = common(&node.stack[..words], &node.stack[..words]) as usize;
        if self.meter.nodes() > self.plain_until && self.lessons.efforts[depth].pays_to_look(self.table, open)
        {
            let before = state.count();
            let tries = self.taker.remove_blocked::<B, MANY>(node.level, &node.stack[..words], &mut state);
            self.lessons.efforts[depth].note_look(tries, (before - state.count()) as f32 / before as f32);
            item = match self.settle::<B, MANY>(&mut node, &mut state) {
                Scan::Short => return true,
                Scan::Done => return self.complete::<B, MANY>(node.level, &state),
                Scan::Choice(item) => item,
            };
        }
        let fits_word = !MANY && state.count() <= 64 && self.meter.nodes() > self.word_after;
        if fits_word
            && self.lessons.efforts[depth].pays_to_go_by_word(self.table, open, state.count(), state.width())
        {
            return self.finish_in_word(node, &state);
        } else if !self.lessons.efforts[depth].pays_to_renumber(
            self.table,
            open,
            state.count(),
            state.width(),
        ) {
            return self.branch::<B, MANY>(node, &state, item);
        }
        let mut narrower = self.lessons.spare_levels.pop().unwrap_or_default();
        narrower.select::<MANY>(self.table, node.level, state.live.as_ref(), state.taken.as_ref());
        let go_on = self.enter::<MANY>(Node { level: &narrower, ..node }, Entrance::Renumbered(item));
        self.lessons.spare_levels.push(narrower);
        go_on
    }

    #[inline(always)]
    fn finish_in_word<B: Bits>(&mut self, node: Node, state: &State<B>) -> bool {
        let mut narrower = self.lessons.spare_levels.pop().unwrap_or_default();
        let (mut level, mut live, mut left) = (node.level, state.live.as_ref()[0], Vec::new());
        if state.width() > 1 {
            narrower.select::<false>(self.table, level, state.live.as_ref(), state.taken.as_ref());
            (level, live) = (&narrower, u64::MAX >> (64 - narrower.options.len()));
        }
        let open = &node.stack[..self.table.primary.div_ceil(64)];
        let go_on = self.call(
            #[inline(always)]
            |Self { table, taker, lessons, meter, visit, .. }| {
                let listener = &mut Listener {
                    meter,
                    visit: *visit,
                    taken: &mut taker.options,
                    options: &level.options,
                };
                lessons.word.prepare(table, level, open, live);
                let go_on = lessons.word.search(live, listener, &mut left);
                lessons.word.report(&mut lessons.failures);
                go_on
            },
        );
        let go_on = go_on && (left.is_empty() || self.take_back(node, state, &level.options, &left));
        self.lessons.spare_levels.push(narrower);
        go_on
    }

    /// Searches the branches that the search in one word has left. Their bits stand for these `options`.
    #[cold]
    #[inline(never)]
    fn take_back<B: Bits>(&mut self, node: Node, state: &State<B>, options: &[u32], left: &[u64]) -> bool {
        let Node { level, stack } = node;
        let (open, stack) = stack.split_at_mut(self.table.primary.div_ceil(64));
        let depth = self.taker.options.len();
        self.word_after = self.meter.nodes() + PAUSE_AFTER_OVERRUN;
        left.iter().all(|branch| {
            let taken: Vec<u32> =
                (0..64).filter(|bit| branch >> bit & 1 == 1).map(|bit| options[bit]).collect();
            let places = (0..).zip(&level.options).filter(|(_, option)| taken.contains(option));
            let given: Vec<u32> = places.map(|(place, _)| place).collect();
            copy(open, stack);
            let go_on =
                self.meter.node() && self.begin::<B, false>(Node { level, stack }, state.clone(), &given);
            self.taker.return_to::<false>(depth);
            go_on
        })
    }
}

/// A call to `memcpy` would take longer than these few words.
#[inline(always)]
fn copy(from: &[u64], to: &mut [u64]) {
    if let ([word], [first, ..]) = (from, &mut *to) {
        *first = *word;
    } else {
        to[..from.len()].copy_from_slice(from);
    }
}
