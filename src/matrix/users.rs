//! A matrix by columns.

use super::options::Matrix;
use crate::meter::{Stop, Watch};

/// For each item, the options that use it, in order, with their colours. They lie end to end, so that millions of
/// items are freed at once.
pub struct Users {
    list: Vec<(u32, u32)>,
    /// Where each item's users start, and where the last one's end.
    starts: Vec<u32>,
}

impl Users {
    #[cfg(test)]
    pub fn of(matrix: &Matrix) -> Self {
        Watch::unlimited(|watch| Self::new(matrix, watch))
    }

    pub fn new(matrix: &Matrix, watch: &Watch) -> Result<Self, Stop> {
        let mut starts = vec![0; matrix.items() + 1];
        for option in matrix.options() {
            watch.spend(option.len())?;
            option.iter().for_each(|entry| starts[entry.item.index() + 1] += 1);
        }
        for item in 0..matrix.items() {
            starts[item + 1] += starts[item];
        }
        let mut list = vec![(0, 0); matrix.entries()];
        let mut free = starts.clone();
        for (option, entries) in (0..).zip(matrix.options()) {
            watch.spend(entries.len())?;
            for entry in entries {
                list[free[entry.item.index()] as usize] = (option, entry.colour);
                free[entry.item.index()] += 1;
            }
        }
        Ok(Self { list, starts })
    }

    pub fn iter(&self) -> impl Iterator<Item = &[(u32, u32)]> {
        self.starts.windows(2).map(|ends| &self.list[ends[0] as usize..ends[1] as usize])
    }
}

impl std::ops::Index<usize> for Users {
    type Output = [(u32, u32)];

    #[inline]
    fn index(&self, item: usize) -> &Self::Output {
        &self.list[self.starts[item] as usize..self.starts[item + 1] as usize]
    }
}
