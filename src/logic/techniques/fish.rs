//! Fish: some houses that do not overlap have all their places for a symbol in as many other groups, so
//! those groups have it nowhere else. Each such group crosses a house in one cell, as a column does a row.

use super::patterns::first_stale;
use crate::board::{Cell, members};
use crate::logic::state::deduction::{Deduction, Mark, Reason};
use crate::logic::state::grid::Grid;
use crate::logic::state::technique::Technique;

pub fn fish(grid: &mut Grid, technique: Technique, size: usize) -> Option<Deduction> {
    let (mut bases, mut covers, mut narrow) = (Vec::new(), Vec::new(), Vec::new());
    first_stale(
        grid,
        technique,
        |grid| &mut grid.stale_symbols,
        |grid, symbol| {
            narrow.clear();
            narrow.extend((0..grid.structure.houses as u32).filter(|&house| {
                let places = grid.places(house as usize).get(symbol).copied().unwrap_or(0);
                let crossed = |place: usize| !grid.structure.crossings(house as usize)[place].is_empty();
                (2..=size).contains(&(places.count_ones() as usize)) && members(places).all(crossed)
            }));
            let mut hunt =
                Hunt { grid, technique, size, symbol: symbol as u8, bases: &mut bases, covers: &mut covers };
            (0..(narrow.len() + 1).saturating_sub(size)).find_map(|first| hunt.add_base(&narrow[first..]))
        },
    )
}

struct Hunt<'h> {
    grid: &'h Grid<'h>,
    technique: Technique,
    size: usize,
    symbol: u8,
    bases: &'h mut Vec<u32>,
    covers: &'h mut Vec<u32>,
}

impl Hunt<'_> {
    /// Takes the first of `houses` as a base, and any further ones from the rest.
    fn add_base(&mut self, houses: &[u32]) -> Option<Deduction> {
        self.grid.watch.spend(self.size).ok()?;
        self.bases.push(houses[0]);
        let found = self.cover(self.grid.places(houses[0] as usize)[usize::from(self.symbol)], houses);
        self.bases.pop();
        found
    }

    fn cover(&mut self, places: u128, houses: &[u32]) -> Option<Deduction> {
        let Some(place) = members(places).next() else {
            return match self.bases.len() {
                _ if self.latest_overlaps() => None,
                size if size == self.size => self.harvest(),
                _ => self.grow(&houses[1..]),
            };
        };
        let (crossing, rest) =
            (&self.grid.structure.crossings(houses[0] as usize)[place], places & (places - 1));
        if crossing.iter().any(|unit| self.covers.contains(unit)) {
            return self.cover(rest, houses);
        } else if self.covers.len() == self.size {
            return None;
        }
        crossing.iter().find_map(|&unit| {
            self.covers.push(unit);
            let found = self.cover(rest, houses);
            self.covers.pop();
            found
        })
    }

    fn grow(&mut self, houses: &[u32]) -> Option<Deduction> {
        (0..(houses.len() + 1).saturating_sub(self.size - self.bases.len()))
            .find_map(|next| self.add_base(&houses[next..]))
    }

    /// Whether the latest base shares one of its places with an earlier one.
    fn latest_overlaps(&self) -> bool {
        let [earlier @ .., latest] = &self.bases[..] else { return false };
        let places = self.grid.places(*latest as usize)[usize::from(self.symbol)];
        let is_shared =
            |cell| self.grid.structure.houses_of(cell).any(|member| earlier.contains(&member.unit));
        !earlier.is_empty() && self.grid.cells_at(*latest as usize, places).any(is_shared)
    }

    fn is_in_a_base(&self, cell: Cell) -> bool {
        self.grid.structure.houses_of(cell).any(|member| self.bases.contains(&member.unit))
    }

    fn harvest(&self) -> Option<Deduction> {
        let cells = self.covers.iter().flat_map(|&unit| &self.grid.structure.units[unit as usize].cells);
        let outside = cells.filter(|&&cell| self.grid.has(cell, self.symbol) && !self.is_in_a_base(cell));
        let remove = outside.map(|&cell| Mark { cell, symbol: self.symbol }).collect();
        Deduction::removing(self.technique, remove, || Reason::Fish {
            bases: self.bases.clone(),
            covers: self.covers.clone(),
        })
    }
}
