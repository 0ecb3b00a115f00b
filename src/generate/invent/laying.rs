//! Lays all of a template's random entries but its tiles.
//!
//! A rule is first tried where the solution already obeys it. Long lines and symmetric ones are seldom there by chance, so
//! failing that it is planted, and another solution is sought that obeys all that has been laid.

use std::rc::Rc;

use super::bench::Bench;
use super::brief::Setback;
use super::design::{Design, Motif, Quota};
use super::marks::{self, Pool};
use super::strokes::Canvas;
use crate::generate::judge::Work;
use crate::generate::options::GenerateError;
use crate::model::{Laying, Place, RandomEntry, Sizes, runs_of};
use crate::spec::Amount;

/// By default lines or areas take up to this many hundredths of the board, and at least three quarters of that.
const COVERED_PERCENT: usize = 48;

/// Strokes that are tried on the solution as it is, and that are planted, before a shorter one is tried.
const FITTINGS: usize = 150;
const PLANTINGS: usize = 4;

/// What it costs to draw one.
const WORK_PER_STROKE: Work = 2;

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
}

impl Setter<'_, '_> {
    pub fn lay(&mut self) -> Result<Supply, Setback> {
        let model = self.bench.stock.model;
        if let Some((entry, _)) = model.runs_entry() {
            self.plant_runs(entry)?;
        }
        let mut canvas = Canvas::of(model);
        let mut supply = Supply { quotas: vec![Quota::ALL; model.random.len()], marks: Vec::new() };
        let is_stroke = |entry: &&RandomEntry| matches!(entry.laying, Laying::Lines(_) | Laying::Areas(_));
        let cells_each = model.layout.len() / model.random.iter().filter(is_stroke).count().max(1);
        let mut pools = Vec::new();
        for (number, entry) in model.random.iter().enumerate() {
            match &entry.laying {
                Laying::Lines(sizes) | Laying::Areas(sizes) => {
                    supply.quotas[number] = stroke_quota(entry, sizes, cells_each);
                    self.lay_strokes(number, sizes, supply.quotas[number], &mut canvas)?;
                }
                Laying::Among { places, is_outside } => {
                    pools.push(Pool::new(self.bench, number, places, *is_outside))
                }
                Laying::Tiles(_) | Laying::Runs(_) => {}
            }
        }
        for pool in pools.iter().filter(|_| self.may_change_solution) {
            pool.plant(self.bench, self.design)?;
        }
        // The solution is settled, so clues can be taken from it, and the marks that hold are known.
        self.take_clues()?;
        for (pool, dealt) in pools.iter().zip(marks::deal(self.bench, &pools, &self.design.solution)?) {
            supply.quotas[pool.entry] =
                marks::lay(self.bench, pool.entry, dealt, self.design, &mut supply.marks);
        }
        for (number, entry) in model.random.iter().enumerate().filter(|(_, entry)| !entry.covers()) {
            let asked = if let Some(Amount::Between(fewest, _)) = entry.count { fewest } else { 1 };
            if self.design.count(number) < asked {
                return Err(Setback::no_places(entry));
            }
        }
        self.bench.random.shuffle(&mut supply.marks);
        Ok(supply)
    }

    /// Finds the first solution, with the entry on every run.
    fn plant_runs(&mut self, entry: usize) -> Result<(), Setback> {
        let model = self.bench.stock.model;
        let setback = || Setback::no_places(&model.random[entry]);
        for run in runs_of(&model.layout) {
            self.design.motifs.push(self.bench.plant(entry, &[Place::from(run)])?.ok_or_else(setback)?);
        }
        self.design.solution = self.bench.fill(&self.design.motifs)?.ok_or_else(setback)?;
        Ok(())
    }

    /// Gives what has been planted its clues, and takes up the marks again.
    fn take_clues(&mut self) -> Result<(), Setback> {
        let entries = &self.bench.stock.model.random;
        for motif in std::mem::take(&mut self.design.motifs) {
            let entry = &entries[motif.entry];
            if !matches!(entry.laying, Laying::Among { .. }) {
                let refitted = self.bench.refit(&motif, &self.design.solution)?;
                self.design.motifs.push(refitted.ok_or_else(|| Setback::no_places(entry))?);
            }
        }
        Ok(())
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
            self.bench.spend(WORK_PER_STROKE);
            let proposed = canvas.propose(length, is_line, &self.bench.mirror, self.bench.random);
            let Some(places) = proposed.filter(|places| places.len() <= room) else { continue };
            let is_laid = if attempt < FITTINGS || !self.may_change_solution {
                let motif = self.bench.fit(entry, &places, is_line, &self.design.solution)?;
                motif.map(|motif| self.design.motifs.push(motif)).is_some()
            } else {
                plantings += 1;
                self.bench.plant_in(self.design, entry, &places)?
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
}

/// For an entry that has so many cells to itself.
fn stroke_quota(entry: &RandomEntry, sizes: &Sizes, cells: usize) -> Quota {
    if let Some(Amount::Between(fewest, most)) = entry.count {
        return Quota { fewest, most };
    }
    let most = (2 * cells * COVERED_PERCENT / 100 / (sizes.start() + sizes.end())).max(1);
    Quota { fewest: (3 * most).div_ceil(4), most }
}
