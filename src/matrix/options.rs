//! Items, and the options that use them.

/// An item's number. Primary items come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Item(pub u32);

impl Item {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An option's use of an item. Options may share a secondary item only if they give it the same colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Entry {
    pub item: Item,
    /// From 1; 0 is no colour.
    pub colour: u32,
}

/// How many of a cover's options use a primary item.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct Bounds {
    pub low: u32,
    pub high: u32,
}

pub(super) const ONCE: Bounds = Bounds { low: 1, high: 1 };

/// Options, of which a cover takes some so that each primary item is used within its bounds.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    pub primary: usize,
    pub secondary: usize,
    /// The items' names, or none.
    pub names: Vec<String>,
    /// The colours' names, from colour 1, or none.
    pub colours: Vec<String>,
    /// Empty if every primary item is used once.
    bounds: Vec<Bounds>,
    pub(super) entries: Vec<Entry>,
    /// Where each option starts in `entries`, and where the last one ends.
    starts: Vec<u32>,
}

impl Matrix {
    pub fn new(primary: usize, secondary: usize) -> Self {
        Self {
            primary,
            secondary,
            names: Vec::new(),
            colours: Vec::new(),
            bounds: Vec::new(),
            entries: Vec::new(),
            starts: vec![0],
        }
    }

    pub fn items(&self) -> usize {
        self.primary + self.secondary
    }

    /// Makes room for so many more. Growing bit by bit is much of the time that a tiny problem takes.
    pub fn reserve(&mut self, options: usize, entries: usize) {
        self.starts.reserve(options);
        self.entries.reserve(entries);
    }

    pub fn push(&mut self, option: impl IntoIterator<Item = Entry>) {
        self.entries.extend(option);
        self.starts.push(self.entries.len() as u32);
    }

    pub fn options(&self) -> impl ExactSizeIterator<Item = &[Entry]> + Clone {
        self.starts.windows(2).map(|ends| &self.entries[ends[0] as usize..ends[1] as usize])
    }

    #[inline]
    pub fn option(&self, option: u32) -> &[Entry] {
        &self.entries[self.starts[option as usize] as usize..self.starts[option as usize + 1] as usize]
    }

    /// How many entries the options have in all.
    pub fn entries(&self) -> usize {
        self.entries.len()
    }

    pub fn bounds(&self, item: usize) -> Bounds {
        self.bounds.get(item).copied().unwrap_or(ONCE)
    }

    pub fn set_bounds(&mut self, bounds: Vec<Bounds>) {
        self.bounds = if bounds.iter().all(|&bounds| bounds == ONCE) { Vec::new() } else { bounds };
    }

    pub fn set_bound(&mut self, item: usize, bounds: Bounds) {
        self.bounds.resize(self.primary, ONCE);
        self.bounds[item] = bounds;
    }

    pub fn has_multiplicities(&self) -> bool {
        self.bounds.iter().any(|&bounds| bounds != ONCE)
    }

    pub fn has_colours(&self) -> bool {
        self.entries.iter().any(|entry| entry.colour != 0)
    }
}
