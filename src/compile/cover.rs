//! A problem as an exact-cover matrix whose covers are its solutions, one to one.
//!
//! Each cell and symbol is an option. Each cell is a primary item. Each group and symbol is an item:
//! primary if the group holds every symbol, else secondary.

use super::{Problem, Query};
use crate::board::{BLANK, Cell, Layout, members};
use crate::matrix::{Entry, Item, Matrix};

/// A matrix, and the way back from its covers to boards.
pub struct Encoding {
    pub matrix: Matrix,
    /// What each option puts on the board.
    placements: Vec<(Cell, u8)>,
    /// The item of each group's first symbol.
    group_items: Vec<u32>,
    cells: usize,
}

impl Encoding {
    /// Options that a given rules out directly are left out.
    pub fn new(problem: &Problem, query: Query) -> Self {
        let (cells, symbols) = (problem.cells(), problem.symbols);
        let houses = problem.groups.iter().filter(|group| problem.is_house(group)).count();
        let mut matrix = Matrix::new(cells + houses * symbols, (problem.groups.len() - houses) * symbols);
        let mut next = [matrix.primary, cells];
        let claim = |group: &Vec<Cell>| {
            let next = &mut next[usize::from(problem.is_house(group))];
            std::mem::replace(next, *next + symbols) as u32
        };
        let group_items: Vec<u32> = problem.groups.iter().map(claim).collect();
        let mut placements = Vec::new();
        for (cell, candidates) in problem.restricted(query).into_iter().enumerate() {
            for symbol in members(candidates) {
                let groups =
                    problem.groups_of[cell].iter().map(|&group| group_items[group as usize] + symbol as u32);
                matrix.push([cell as u32].into_iter().chain(groups).map(|item| Entry::from(Item(item))));
                placements.push((Cell::new(cell), symbol as u8));
            }
        }
        Self { matrix, placements, group_items, cells }
    }

    /// Names cells `rRcC`, and symbol S of group G `gG.S`, both from 1.
    pub fn name_items(&mut self, layout: &Layout, symbols: usize) {
        let mut names: Vec<String> = layout.points().iter().map(ToString::to_string).collect();
        names.resize(self.matrix.items(), String::new());
        for (group, &first) in self.group_items.iter().enumerate() {
            (0..symbols)
                .for_each(|symbol| names[first as usize + symbol] = format!("g{}.{}", group + 1, symbol + 1));
        }
        self.matrix.names = names;
    }

    pub fn decode(&self, cover: &[u32]) -> Vec<u8> {
        let mut cells = vec![BLANK; self.cells];
        for &(cell, symbol) in cover.iter().map(|&option| &self.placements[option as usize]) {
            cells[cell.index()] = symbol;
        }
        cells
    }
}
