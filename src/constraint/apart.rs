//! Cells that each have a symbol and a region, of which no two have the same of both.

use super::domains::{Conflict, Domains, Narrowed, Scratch};
use super::mask::Mask;
use super::primitive::Primitive;
use crate::board::{SymbolSet, members};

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

    /// A cell, and after it the settled cells that have taken every symbol in every region that it could have.
    fn crowded_out(&self, candidates: &[SymbolSet]) -> Option<Vec<usize>> {
        let (symbols, regions) = candidates.split_at(candidates.len() / 2);
        let mut holders = vec![None; self.symbols * self.regions];
        for cell in (0..symbols.len()).filter(|&cell| !symbols[cell].is_open() && !regions[cell].is_open()) {
            holders[regions[cell].first() * self.symbols + symbols[cell].first()] = Some(cell);
        }
        let holders = &holders;
        (0..symbols.len()).find_map(|cell| {
            let in_region =
                |region| members(symbols[cell]).map(move |symbol| holders[region * self.symbols + symbol]);
            let others = members(regions[cell]).flat_map(in_region);
            let others = others.map(|holder| holder.filter(|&holder| holder != cell));
            [Some(cell)].into_iter().chain(others).collect()
        })
    }

    /// A region and a symbol that no cell can have together, although one must.
    fn missing(&self, candidates: &[SymbolSet]) -> Option<(usize, usize)> {
        let (symbols, regions) = candidates.split_at(candidates.len() / 2);
        (0..self.regions).filter(|_| self.is_complete(symbols.len())).find_map(|region| {
            let inside = (0..symbols.len()).filter(|&cell| regions[cell] >> region & 1 == 1);
            let absent = !inside.fold(0, |all, cell| all | symbols[cell]);
            Some((region, absent.first())).filter(|&(_, symbol)| symbol < self.symbols)
        })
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

    fn relax(&self, candidates: &mut [SymbolSet], ceiling: &[SymbolSet], scratch: &mut Scratch) {
        let (cells, widest) = (candidates.len() / 2, &mut scratch.sets);
        ceiling.clone_into(widest);
        if let Some(crowd) = self.crowded_out(candidates) {
            for place in crowd.into_iter().flat_map(|cell| [cell, cells + cell]) {
                widest[place] = candidates[place];
            }
        } else if let Some((region, symbol)) = self.missing(candidates) {
            for cell in 0..cells {
                let is_inside = candidates[cells + cell] >> region & 1 == 1;
                if is_inside || widest[cell] >> symbol & 1 == 0 {
                    widest[cell] &= !(1 << symbol);
                } else {
                    widest[cells + cell] &= !(1 << region);
                }
            }
        } else {
            return;
        }
        candidates.copy_from_slice(widest);
    }

    fn steps(&self, places: usize) -> usize {
        2 * places * self.regions
    }
}
