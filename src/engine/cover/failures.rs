//! Steers the search to the items whose options fail most often (Li, Yin and Li, "Failure based variable ordering
//! heuristics for solving CSPs", 2021).

/// The weight of an item whose options always fail.
const UNIT: f32 = 64.0;

/// A weight times a number of branches must leave room in a word for an item's number.
const HEAVIEST: f32 = 32_767.0;

/// Each item begins as if half of so many tries had failed. With fewer, one that is unlucky at first is never tried again:
/// `knuth-xcc-M` then takes twice as long.
const FIRST_RECORD: Record = Record { tries: 100.0, failures: 50.0 };

/// An item that is left short of options is charged this share of a failure, so that it is tried soon.
/// `knuth-xcc-C`: 1.8 without it.
const BLAME: f32 = 0.06;

/// A record is halved at this many tries, so that it follows the search and a blame is not lost in rounding.
const LONGEST_RECORD: f32 = 65_536.0;

#[derive(Clone, Copy)]
struct Record {
    tries: f32,
    failures: f32,
}

pub struct Failures {
    records: Vec<Record>,
    /// For each item, what one of its branches counts for: its tries for each failure.
    pub weights: Vec<[u32; 64]>,
}

impl Failures {
    pub fn new(items: usize) -> Self {
        Self {
            records: vec![FIRST_RECORD; items],
            weights: vec![[FIRST_RECORD.weight(); 64]; items.div_ceil(64)],
        }
    }

    /// Hears that so many options of the item were tried, and how many of them failed without a further choice.
    #[inline(always)]
    pub fn note_tries(&mut self, item: usize, tries: u32, failures: u32) {
        self.note(item, tries as f32, failures as f32);
    }

    /// Hears that the item was left short of options.
    #[inline(always)]
    pub fn note_shortage(&mut self, item: usize) {
        self.note(item, BLAME, BLAME);
    }

    #[inline(always)]
    fn note(&mut self, item: usize, tries: f32, failures: f32) {
        let record = &mut self.records[item];
        record.tries += tries;
        record.failures += failures;
        if record.tries > LONGEST_RECORD {
            *record = Record { tries: record.tries / 2.0, failures: record.failures / 2.0 };
        }
        self.weights[item / 64][item % 64] = record.weight();
    }
}

impl Record {
    #[inline(always)]
    fn weight(self) -> u32 {
        (UNIT * self.tries / self.failures).min(HEAVIEST) as u32
    }
}
