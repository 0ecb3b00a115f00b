//! Where things lie on and around f-puzzles' grid, for reading and for writing.

use std::collections::BTreeMap;
use std::iter;

use crate::import::cells::Position;
use crate::import::houses;
use crate::spec::GroupSpec;

/// A row and a column as f-puzzles counts them: from 1, with 0 and one past the size outside the grid.
pub type Spot = (usize, usize);

/// The steps in rows and columns from a clue beside the grid.
pub const SIDES: [(isize, isize); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

pub fn inside((row, column): Spot, size: usize) -> Option<Position> {
    [row, column].iter().all(|line| (1..=size).contains(line)).then(|| (row - 1, column - 1))
}

/// The cells that a ray from a spot outside passes.
pub fn ray(from: Spot, (down, right): (isize, isize), size: usize) -> Vec<Position> {
    let next =
        |&(row, column): &Spot| Some((row.checked_add_signed(down)?, column.checked_add_signed(right)?));
    iter::successors(next(&from), next).map_while(|spot| inside(spot, size)).collect()
}

/// Which region each cell of a square lies in.
#[derive(Default)]
pub struct Regions {
    pub size: usize,
    /// In reading order.
    pub labels: Vec<Option<usize>>,
}

impl Regions {
    /// Those of a grid whose cells name none. Where the size is prime, they are the rows.
    pub fn usual(size: usize) -> Self {
        Self { size, labels: houses::box_numbers(size, houses::usual_box(size)).map(Some).collect() }
    }

    pub fn of(&self, (row, column): Position) -> Option<usize> {
        self.labels[row * self.size + column]
    }

    /// The cells of each, in reading order.
    pub fn all(&self) -> Vec<Vec<Position>> {
        let mut regions = BTreeMap::<usize, Vec<Position>>::new();
        for (cell, label) in
            self.labels.iter().enumerate().filter_map(|(cell, label)| Some((cell, (*label)?)))
        {
            regions.entry(label).or_default().push((cell / self.size, cell % self.size));
        }
        regions.into_values().collect()
    }

    /// A cell's place in its region, from 1.
    pub fn place_of(&self, (row, column): Position) -> Option<i64> {
        let label = self.of((row, column))?;
        let so_far = &self.labels[..=row * self.size + column];
        Some(so_far.iter().filter(|&&other| other == Some(label)).count() as i64)
    }

    /// The sets that `disjointgroups` means: the first cell of each region, the second, and so on.
    pub fn disjoint_sets(&self) -> Vec<Vec<Position>> {
        let regions = self.all();
        let set = |place| regions.iter().filter_map(|region| region.get(place).copied()).collect::<Vec<_>>();
        (0..self.size).map(set).filter(|set| set.len() > 1).collect()
    }

    /// `None` if they add nothing to the rows.
    pub fn entry(&self) -> Option<GroupSpec> {
        let entry = houses::regions(self.size, &self.labels);
        (self.labels.iter().any(Option::is_some) && entry != GroupSpec::boxes(1, self.size)).then_some(entry)
    }
}

/// The cells of `diagonal+`, which rises, and of `diagonal-`.
pub fn diagonals(size: usize) -> [(&'static str, Vec<Position>); 2] {
    [
        ("diagonal+", (0..size).map(|place| (size - 1 - place, place)).collect()),
        ("diagonal-", (0..size).map(|place| (place, place)).collect()),
    ]
}
