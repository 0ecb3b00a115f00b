//! Exact-cover problems: items, options and colours.

mod cnf;
mod write;

pub(crate) use cnf::Cnf;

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

impl From<Item> for Entry {
    fn from(item: Item) -> Self {
        Self { item, colour: 0 }
    }
}

/// Options, of which a cover takes some so that each primary item is used exactly once.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    pub primary: usize,
    pub secondary: usize,
    /// The items' names, or none.
    pub names: Vec<String>,
    entries: Vec<Entry>,
    /// Where each option starts in `entries`, and where the last one ends.
    starts: Vec<u32>,
}

impl Matrix {
    pub fn new(primary: usize, secondary: usize) -> Self {
        Self { primary, secondary, names: Vec::new(), entries: Vec::new(), starts: vec![0] }
    }

    pub fn items(&self) -> usize {
        self.primary + self.secondary
    }

    pub fn push(&mut self, option: impl IntoIterator<Item = Entry>) {
        self.entries.extend(option);
        self.starts.push(self.entries.len() as u32);
    }

    pub fn options(&self) -> impl ExactSizeIterator<Item = &[Entry]> + Clone {
        self.starts.windows(2).map(|ends| &self.entries[ends[0] as usize..ends[1] as usize])
    }

    pub fn has_colours(&self) -> bool {
        self.entries.iter().any(|entry| entry.colour != 0)
    }
}
