//! Cells that each have a symbol and a region, of which no two have the same of both.

use super::domains::{Conflict, Domains, Narrowed, Scratch};
use super::mask::Mask;
use super::primitive::Primitive;

/// Its first places are the cells' symbols, and the others their regions, in the same order.
#[derive(Debug)]
pub struct Apart {
    pub symbols: usize,
    pub regions: usize,
}

impl Apart {
    /// Whether so many cells leave no symbol out of any region.
    pub fn is_complete(&self, cells: usize) -> bool {
        cells == self.symbols * self.regions
    }

    /// Places each symbol that has one cell left in its region.
    fn place_hidden<D: Domains>(&self, domains: &mut D, cells: usize) -> Narrowed {
        let (mut once, mut twice) = (vec![D::Mask::NONE; self.regions], vec![D::Mask::NONE; self.regions]);
        for cell in 0..cells {
            let symbols = domains.get(cell);
            for region in domains.get(cells + cell).symbols() {
                twice[region] |= once[region] & symbols;
                once[region] |= symbols;
            }
        }
        if once.iter().any(|symbols| (symbols.len() as usize) < self.symbols) {
            return Err(Conflict);
        }
        for cell in 0..cells {
            let symbols = domains.get(cell);
            for region in domains.get(cells + cell).symbols() {
                let hidden = symbols & !twice[region];
                if hidden.any() {
                    domains.keep(cell, hidden.if_single())?;
                    domains.keep(cells + cell, D::Mask::only(region))?;
                }
            }
        }
        Ok(())
    }
}

impl Primitive for Apart {
    #[inline(never)]
    fn narrow<D: Domains>(&self, domains: &mut D, _: &mut Scratch) -> Narrowed {
        let cells = domains.places() / 2;
        let is_open = |cell: &usize| domains.get(*cell).is_open() || domains.get(cells + cell).is_open();
        let (open, settled): (Vec<usize>, Vec<usize>) = (0..cells).partition(is_open);
        let mut taken = vec![D::Mask::NONE; self.regions];
        for cell in settled {
            let (symbol, region) = (domains.get(cell), domains.get(cells + cell).first());
            if (taken[region] & symbol).any() {
                return Err(Conflict);
            }
            taken[region] |= symbol;
        }
        for cell in open {
            let (mut symbols, mut regions) = (D::Mask::NONE, D::Mask::NONE);
            for region in domains.get(cells + cell).symbols() {
                let free = domains.get(cell) & !taken[region];
                symbols |= free;
                regions |= if free.any() { D::Mask::only(region) } else { D::Mask::NONE };
            }
            domains.keep(cell, symbols)?;
            domains.keep(cells + cell, regions)?;
        }
        if self.is_complete(cells) { self.place_hidden(domains, cells) } else { Ok(()) }
    }

    fn steps(&self, places: usize) -> usize {
        2 * places * self.regions
    }
}
