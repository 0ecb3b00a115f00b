//! Lays the entries that choose among a list of places, such as dots between cells or clues outside the board.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bench::Bench;
use super::design::{Design, Motif, Quota};
use crate::board::Cell;
use crate::generate::options::GenerateError;
use crate::model::Place;
use crate::spec::{Amount, Style};

/// By default one in so many of the marks that hold stays, even if the puzzle could do without.
const KEPT_MARKS: usize = 6;

/// Under a symmetry, marks are planted until one place in so many has one.
const SYMMETRIC_MARKS: usize = 5;

/// One entry's places.
pub struct Pool {
    pub entry: usize,
    is_outside: bool,
    /// In sets that the symmetry takes to each other, in random order.
    orbits: Vec<Vec<Place>>,
}

/// The same for places on the same cells, unless they are seen from outside at different ends.
fn key(cells: &[Cell], is_outside: bool) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    if !is_outside {
        cells.sort_unstable();
    }
    cells
}

impl Pool {
    /// Without the places that have a fixed mark.
    pub fn new(bench: &mut Bench, entry: usize, places: &[Place], is_outside: bool) -> Self {
        let model = bench.stock.model;
        let mut left: FxHashMap<Vec<Cell>, &Place> =
            places.iter().map(|place| (key(&place.cells, is_outside), place)).collect();
        for rule in model
            .drawn_rules()
            .filter(|rule| (rule.condition.look.style == Some(Style::Outside)) == is_outside)
        {
            left.remove(&key(&rule.cells, is_outside));
        }
        // Marks that another rule spares must be wherever they hold, which leaves no room for a symmetry.
        let is_symmetric = !bench.mirror.is_trivial() && !model.random[entry].is_spared;
        let mut orbits = Vec::new();
        for first in places {
            let mut orbit = Vec::new();
            let mut next = left.remove(&key(&first.cells, is_outside));
            while let Some(place) = next {
                orbit.push(place.clone());
                if !is_symmetric {
                    break;
                }
                let mut image: Vec<Cell> = place.cells.iter().map(|&cell| bench.mirror.image(cell)).collect();
                // Where clues stand on one side only, a line's image is seen from its other end.
                if is_outside && places.iter().all(|place| place.cells != image) {
                    image.reverse();
                }
                next = left.remove(&key(&image, is_outside));
            }
            orbits.extend((!orbit.is_empty()).then_some(orbit));
        }
        bench.random.shuffle(&mut orbits);
        Self { entry, is_outside, orbits }
    }

    /// Sees to it that the solution obeys the entry in enough of its places. What it lays is only to hold on to that.
    pub fn plant(&self, bench: &mut Bench, design: &mut Design) -> Result<(), GenerateError> {
        let entry = &bench.stock.model.random[self.entry];
        let wanted = match entry.count {
            _ if entry.kinds.iter().any(|kind| kind.is_open) => 0,
            Some(Amount::Between(fewest, _)) => fewest,
            _ if bench.mirror.is_trivial() => 1,
            _ => self.orbits.iter().map(Vec::len).sum::<usize>() / SYMMETRIC_MARKS,
        };
        let mut unheld = Vec::new();
        for orbit in &self.orbits {
            if design.count(self.entry) >= wanted {
                return Ok(());
            }
            match bench.fit(self.entry, orbit, !self.is_outside, &design.solution)? {
                Some(motif) => design.motifs.push(motif),
                None => unheld.push(orbit),
            }
        }
        for orbit in unheld {
            if design.count(self.entry) < wanted {
                bench.plant_in(design, self.entry, orbit)?;
            }
        }
        Ok(())
    }
}

/// For each pool, marks that hold, of which no two have one place. Entries that must have all theirs come first, and the others
/// then take turns.
pub fn deal(
    bench: &mut Bench,
    pools: &[Pool],
    solution: &[u8],
) -> Result<Vec<Vec<Rc<Motif>>>, GenerateError> {
    let entries = &bench.stock.model.random;
    let mut offers = Vec::new();
    for (number, pool) in pools.iter().enumerate() {
        let mut turn = 0;
        for orbit in &pool.orbits {
            if let Some(motif) = bench.fit(pool.entry, orbit, !pool.is_outside, solution)? {
                turn += usize::from(!entries[pool.entry].lays_all());
                offers.push((turn, number, motif));
            }
        }
    }
    offers.sort_by_key(|&(turn, ..)| turn);
    let (mut dealt, mut taken) = (vec![Vec::new(); pools.len()], FxHashSet::default());
    for (_, number, motif) in offers {
        let is_outside = pools[number].is_outside;
        let keys = || motif.rules.iter().map(|rule| (is_outside, key(&rule.place.cells, is_outside)));
        if pools.len() == 1 || keys().all(|key| !taken.contains(&key)) {
            taken.extend(keys().filter(|_| pools.len() > 1));
            dealt[number].push(motif);
        }
    }
    Ok(dealt)
}

/// Lays as many of an entry's marks as it must have, and adds the rest to `spare`.
pub fn lay(
    bench: &Bench,
    entry: usize,
    marks: Vec<Rc<Motif>>,
    design: &mut Design,
    spare: &mut Vec<Rc<Motif>>,
) -> Quota {
    let entry = &bench.stock.model.random[entry];
    let places: usize = marks.iter().map(|motif| motif.rules.len()).sum();
    let quota = match entry.count {
        _ if entry.lays_all() => Quota::ALL,
        Some(Amount::Between(fewest, most)) => Quota { fewest, most },
        _ => Quota { fewest: places.div_ceil(KEPT_MARKS), most: usize::MAX },
    };
    let mut laid = 0;
    for motif in marks {
        if laid < quota.fewest && laid + motif.rules.len() <= quota.most {
            laid += motif.rules.len();
            design.motifs.push(motif);
        } else {
            spare.push(motif);
        }
    }
    quota
}
