//! A pattern's symmetry, applied to cells and to lists of them.

use crate::board::{Cell, Layout};
use crate::error::InputError;
use crate::generate::pattern::Pattern;

pub struct Mirror {
    /// The sets of cells that it takes to each other.
    pub orbits: Vec<Vec<Cell>>,
    images: Vec<Cell>,
    /// How often it must be applied to give every cell back.
    order: usize,
}

impl Mirror {
    pub fn new(pattern: Pattern, layout: &Layout) -> Result<Self, InputError> {
        let orbits = pattern.orbits(layout)?;
        let mut images: Vec<Cell> = layout.all_cells().collect();
        for orbit in &orbits {
            for (cell, &next) in orbit.iter().zip(orbit.iter().cycle().skip(1)) {
                images[cell.index()] = next;
            }
        }
        Ok(Self { order: orbits.iter().map(Vec::len).max().unwrap_or(1), orbits, images })
    }

    pub fn is_trivial(&self) -> bool {
        self.order == 1
    }

    pub fn image(&self, cell: Cell) -> Cell {
        self.images[cell.index()]
    }

    /// The cells, and then each image of them that lies on another set of cells.
    pub fn copies(&self, cells: Vec<Cell>) -> Vec<Vec<Cell>> {
        let mut copies = vec![cells];
        while copies.len() < self.order {
            let next: Vec<Cell> = copies[copies.len() - 1].iter().map(|&cell| self.image(cell)).collect();
            if next.iter().all(|cell| copies[0].contains(cell)) {
                break;
            }
            copies.push(next);
        }
        copies
    }
}
