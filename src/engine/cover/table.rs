//! A matrix as bit sets of options.

use rustc_hash::FxHashMap;

use crate::matrix::Matrix;
use crate::meter::{Stop, Watch};

/// What each option conflicts with, as rows. A row is a set of options: first one for each item's users, then
/// one for each item and colour.
pub struct Table {
    pub primary: usize,
    pub rows: usize,
    /// Each option's uncoloured items, end to end.
    plain: Vec<u32>,
    /// Each option's coloured items, each with the row of those who agree on the colour.
    coloured: Vec<(u32, u32)>,
    starts: Vec<(u32, u32)>,
}

impl Table {
    pub fn new(matrix: &Matrix, watch: &Watch) -> Result<Self, Stop> {
        let mut table = Self {
            primary: matrix.primary,
            rows: 0,
            plain: Vec::new(),
            coloured: Vec::new(),
            starts: vec![(0, 0)],
        };
        let mut rows = FxHashMap::default();
        for option in matrix.options() {
            watch.spend(option.len())?;
            for entry in option {
                let fresh = (matrix.items() + rows.len()) as u32;
                match entry.colour {
                    0 => table.plain.push(entry.item.0),
                    _ => table.coloured.push((entry.item.0, *rows.entry(*entry).or_insert(fresh))),
                }
            }
            table.starts.push((table.plain.len() as u32, table.coloured.len() as u32));
        }
        Ok(Self { rows: matrix.items() + rows.len(), ..table })
    }

    pub fn options(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn entries(&self) -> usize {
        self.plain.len() + 2 * self.coloured.len()
    }

    #[inline(always)]
    pub fn entries_of(&self, option: u32) -> (&[u32], &[(u32, u32)]) {
        let (from, to) = (self.starts[option as usize], self.starts[option as usize + 1]);
        (&self.plain[from.0 as usize..to.0 as usize], &self.coloured[from.1 as usize..to.1 as usize])
    }

    /// Writes every row as `words` words, in which bit `n` stands for `options[n]`.
    #[inline(always)]
    pub fn fill(&self, options: &[u32], words: usize, masks: &mut Vec<u64>) {
        masks.clear();
        masks.resize(self.rows * words, 0);
        for (place, &option) in options.iter().enumerate() {
            let (plain, coloured) = self.entries_of(option);
            let mut set = |row: u32| masks[row as usize * words + place / 64] |= 1 << (place % 64);
            plain.iter().for_each(|&row| set(row));
            for &(item, agreeing) in coloured {
                set(item);
                set(agreeing);
            }
        }
    }

    /// Takes out of `live` every option that conflicts with `option`, itself among them.
    #[inline(always)]
    pub fn remove_conflicts(&self, option: u32, masks: &[u64], live: &mut [u64]) {
        let (words, (plain, coloured)) = (live.len(), self.entries_of(option));

        for &item in plain {
            let users = &masks[item as usize * words..][..words];
            for word in 0..words {
                live[word] &= !users[word];
            }
        }
        for &(item, agreeing) in coloured {
            let (users, agree) =
                (&masks[item as usize * words..][..words], &masks[agreeing as usize * words..][..words]);
            for word in 0..words {
                live[word] &= !users[word] | agree[word];
            }
        }
    }
}

/// The places of the set bits.
#[inline(always)]
pub fn ones(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words
        .enumerate()
        .flat_map(|(index, word)| crate::constraint::Mask::symbols(word).map(move |bit| 64 * index + bit))
}
