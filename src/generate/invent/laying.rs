//! Lays the entries that do not cover the board: lines, areas, and marks in some of a list of places.
//!
//! A rule is first tried where the solution already obeys it. Long lines and symmetric ones are seldom there by chance, so
//! failing that it is planted, and another solution is sought that obeys all that has been laid.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bench::Bench;
use super::design::{Design, Motif};
use super::strokes::Canvas;
use crate::board::Cell;
use crate::generate::options::GenerateError;
use crate::model::{Laying, Place, RandomEntry, Sizes};
use crate::spec::Amount;

/// By default lines or areas take up to this many hundredths of the board, and at least three quarters of that.
const COVERED_PERCENT: usize = 48;

/// Strokes that are tried on the solution as it is, and that are planted, before a shorter one is tried.
const FITTINGS: usize = 150;
const PLANTINGS: usize = 4;

/// By default one in so many of the marks that hold stays, even if the puzzle could do without.
const KEPT_MARKS: usize = 6;

/// Under a symmetry, marks are planted until one place in so many has one.
const SYMMETRIC_MARKS: usize = 5;

/// How many places an entry may end up with.
#[derive(Clone, Copy)]
pub struct Quota {
    pub fewest: usize,
    pub most: usize,
}

impl Quota {
    const ALL: Self = Self { fewest: usize::MAX, most: usize::MAX };
}

/// What a puzzle may be given beyond what it starts with.
pub struct Supply {
    /// For each entry.
    pub quotas: Vec<Quota>,
    /// Marks that hold and have not been laid, in random order.
    pub marks: Vec<Rc<Motif>>,
}

pub struct Setter<'b, 'a> {
    pub bench: &'b mut Bench<'a>,
    pub design: &'b mut Design,
    pub may_change_solution: bool,
    /// Whether every mark that holds must be laid.
    pub lays_all: bool,
}

/// The same for places on the same cells, unless they are seen from outside at different ends.
fn key(place: &Place, is_outside: bool) -> Vec<Cell> {
    let mut cells = place.cells.clone();
    if !is_outside {
        cells.sort_unstable();
    }
    cells
}

impl Setter<'_, '_> {
    /// `Err` within is the number of an entry that has too few places.
    pub fn lay(&mut self) -> Result<Result<Supply, usize>, GenerateError> {
        let model = self.bench.stock.model;
        let mut canvas = Canvas::new(&model.layout);
        let mut quotas = vec![Quota::ALL; model.random.len()];
        let strokes = model
            .random
            .iter()
            .filter(|entry| matches!(entry.laying, Laying::Lines(_) | Laying::Areas(_)))
            .count();
        let mut orbits: Vec<Vec<Vec<Place>>> = vec![Vec::new(); model.random.len()];
        for (number, entry) in model.random.iter().enumerate() {
            match &entry.laying {
                Laying::Lines(sizes) | Laying::Areas(sizes) => {
                    quotas[number] = stroke_quota(entry, sizes, model.layout.len() / strokes);
                    self.lay_strokes(number, sizes, quotas[number], &mut canvas)?;
                }
                Laying::Among { places, is_outside } => {
                    orbits[number] = self.orbits(places, *is_outside);
                    self.plant_marks(number, &orbits[number], places.len(), !is_outside)?;
                }
                Laying::Tiles(_) | Laying::Runs(_) => {}
            }
        }
        // The solution is settled, so clues can be taken from it, and the marks that hold are known.
        for motif in std::mem::take(&mut self.design.motifs) {
            if !matches!(model.random[motif.entry].laying, Laying::Among { .. }) {
                let Some(refitted) = self.bench.refit(&motif, &self.design.solution)? else {
                    return Ok(Err(motif.entry));
                };
                self.design.motifs.push(refitted);
            }
        }
        let (mut marks, mut taken) = (Vec::new(), FxHashSet::default());
        for (number, entry) in model.random.iter().enumerate() {
            if let Laying::Among { is_outside, .. } = entry.laying {
                orbits[number]
                    .retain(|orbit| orbit.iter().all(|place| !taken.contains(&key(place, is_outside))));
                let holding = self.holding(number, &orbits[number], !is_outside)?;
                taken.extend(
                    holding.iter().flat_map(|motif| &motif.rules).map(|rule| key(&rule.place, is_outside)),
                );
                quotas[number] = self.lay_marks(entry, holding, &mut marks);
            }
            let asked = if let Some(Amount::Between(fewest, _)) = entry.count { fewest } else { 1 };
            if !entry.covers() && self.design.count(number) < asked {
                return Ok(Err(number));
            }
        }
        self.bench.random.shuffle(&mut marks);
        Ok(Ok(Supply { quotas, marks }))
    }

    fn lay_strokes(
        &mut self,
        entry: usize,
        sizes: &Sizes,
        quota: Quota,
        canvas: &mut Canvas,
    ) -> Result<(), GenerateError> {
        /// It stops after so many strokes in a row that found no place at any length.
        const MOST_FAILURES: usize = 3;
        let is_line = matches!(self.bench.stock.model.random[entry].laying, Laying::Lines(_));
        let wanted = quota.fewest + self.bench.random.below((quota.most - quota.fewest).saturating_add(1));
        let mut failures = 0;
        while self.design.count(entry) < wanted && failures < MOST_FAILURES {
            let room = quota.most - self.design.count(entry);
            let mut length = sizes.start() + self.bench.random.below(sizes.clone().count());
            while length >= *sizes.start() && !self.lay_stroke(entry, length, is_line, room, canvas)? {
                length -= 1 + (length - sizes.start()) / 4;
            }
            failures = if length < *sizes.start() { failures + 1 } else { 0 };
        }
        Ok(())
    }

    /// Says whether it could, with at most `room` copies.
    fn lay_stroke(
        &mut self,
        entry: usize,
        length: usize,
        is_line: bool,
        room: usize,
        canvas: &mut Canvas,
    ) -> Result<bool, GenerateError> {
        let mut plantings = 0;
        for attempt in 0..2 * FITTINGS {
            let proposed = canvas.propose(length, is_line, &self.bench.mirror, self.bench.random);
            let Some(places) = proposed.filter(|places| places.len() <= room) else { continue };
            let is_laid = if attempt < FITTINGS || !self.may_change_solution {
                let motif = self.bench.fit(entry, &places, is_line, &self.design.solution)?;
                motif.map(|motif| self.design.motifs.push(motif)).is_some()
            } else {
                plantings += 1;
                self.plant(entry, &places)?
            };
            if is_laid {
                places.iter().for_each(|place| canvas.draw(&place.cells, is_line));
            }
            if is_laid || plantings == PLANTINGS {
                return Ok(is_laid);
            }
        }
        Ok(false)
    }

    /// Says whether a solution was found that obeys it too.
    fn plant(&mut self, entry: usize, places: &[Place]) -> Result<bool, GenerateError> {
        let Some(motif) = self.bench.plant(entry, places)? else { return Ok(false) };
        self.design.motifs.push(motif);
        let Some(solution) = self.bench.fill(&self.design.motifs)? else {
            self.design.motifs.pop();
            return Ok(false);
        };
        self.design.solution = solution;
        Ok(true)
    }

    /// The places in sets that the symmetry takes to each other, in random order.
    fn orbits(&mut self, places: &[Place], is_outside: bool) -> Vec<Vec<Place>> {
        let mut left: FxHashMap<Vec<Cell>, &Place> =
            places.iter().map(|place| (key(place, is_outside), place)).collect();
        let mut orbits = Vec::new();
        for first in places {
            let mut orbit = Vec::new();
            let mut next = left.remove(&key(first, is_outside));
            while let Some(place) = next {
                orbit.push(place.clone());
                let image = Place::from(
                    place.cells.iter().map(|&cell| self.bench.mirror.image(cell)).collect::<Vec<_>>(),
                );
                // Where clues stand on one side only, a line's image is seen from its other end.
                let is_listed = || places.iter().any(|place| place.cells == image.cells);
                let seen = if is_outside && !is_listed() { image.reversed() } else { image };
                next = left.remove(&key(&seen, is_outside));
            }
            orbits.extend((!orbit.is_empty()).then_some(orbit));
        }
        self.bench.random.shuffle(&mut orbits);
        orbits
    }

    fn holding(
        &mut self,
        entry: usize,
        orbits: &[Vec<Place>],
        may_turn: bool,
    ) -> Result<Vec<Rc<Motif>>, GenerateError> {
        let fitted = orbits.iter().map(|orbit| self.bench.fit(entry, orbit, may_turn, &self.design.solution));
        fitted.filter_map(Result::transpose).collect()
    }

    /// Sees to it that the solution obeys the entry in enough of its places.
    fn plant_marks(
        &mut self,
        number: usize,
        orbits: &[Vec<Place>],
        places: usize,
        may_turn: bool,
    ) -> Result<(), GenerateError> {
        let entry = &self.bench.stock.model.random[number];
        let wanted = match entry.count {
            _ if !self.may_change_solution || entry.kinds.iter().any(|kind| kind.is_open) => 0,
            Some(Amount::Between(fewest, _)) => fewest,
            _ if self.bench.mirror.is_trivial() => 1,
            _ => places / SYMMETRIC_MARKS,
        };
        let mut unheld = Vec::new();
        for orbit in orbits {
            if self.design.count(number) >= wanted {
                return Ok(());
            }
            match self.bench.fit(number, orbit, may_turn, &self.design.solution)? {
                Some(motif) => self.design.motifs.push(motif),
                None => unheld.push(orbit),
            }
        }
        for orbit in unheld {
            if self.design.count(number) < wanted {
                self.plant(number, orbit)?;
            }
        }
        Ok(())
    }

    /// Lays as many as the entry must have, and adds the rest to `spare`.
    fn lay_marks(
        &mut self,
        entry: &RandomEntry,
        holding: Vec<Rc<Motif>>,
        spare: &mut Vec<Rc<Motif>>,
    ) -> Quota {
        let places: usize = holding.iter().map(|motif| motif.rules.len()).sum();
        let quota = match entry.count {
            _ if self.lays_all => Quota::ALL,
            Some(Amount::All) => Quota::ALL,
            Some(Amount::Between(fewest, most)) => Quota { fewest, most },
            None => Quota { fewest: places.div_ceil(KEPT_MARKS), most: usize::MAX },
        };
        let mut laid = 0;
        for motif in holding {
            if laid < quota.fewest && laid + motif.rules.len() <= quota.most {
                laid += motif.rules.len();
                self.design.motifs.push(motif);
            } else {
                spare.push(motif);
            }
        }
        quota
    }
}

/// For an entry that has so many cells to itself.
fn stroke_quota(entry: &RandomEntry, sizes: &Sizes, cells: usize) -> Quota {
    if let Some(Amount::Between(fewest, most)) = entry.count {
        return Quota { fewest, most };
    }
    let most = (2 * cells * COVERED_PERCENT / 100 / (sizes.start() + sizes.end())).max(1);
    Quota { fewest: (3 * most).div_ceil(4), most }
}
