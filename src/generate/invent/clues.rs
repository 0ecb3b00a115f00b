//! Adds marks and givens until a design is a puzzle, and then takes away whatever it can do without.

use std::rc::Rc;

use super::bench::{Bench, Standard};
use super::design::{Design, Motif};
use super::laying::Supply;
use crate::board::{Cell, SymbolSet};
use crate::constraint::Mask;
use crate::generate::options::GenerateError;
use crate::generate::ration::Ration;
use crate::logic::{Aim, Level, Progress};

enum Clue {
    Rules(Rc<Motif>),
    Givens(Vec<Cell>),
}

/// A clue, and the candidates that those before it leave, if that is known.
struct Added {
    clue: Clue,
    before: Option<Vec<SymbolSet>>,
}

pub struct Clues<'b, 'a> {
    bench: &'b mut Bench<'a>,
    design: &'b mut Design,
    supply: Supply,
    ration: Ration,
    /// In the order in which they came. They are taken away the other way round, so givens go before rules.
    added: Vec<Added>,
    /// The givens that are not shown yet, the next last.
    unshown: Vec<Vec<Cell>>,
}

impl<'b, 'a> Clues<'b, 'a> {
    pub fn new(bench: &'b mut Bench<'a>, design: &'b mut Design, supply: Supply, ration: Ration) -> Self {
        let model = bench.stock.model;
        let mut unshown = bench.mirror.orbits.clone();
        unshown.retain(|orbit| orbit.iter().all(|&cell| !design.is_given(cell)));
        bench.random.shuffle(&mut unshown);
        // A layer keeps only what even the full grid does not decide.
        unshown.sort_by_key(|orbit| model.layout.layer_of(orbit[0]).is_none());
        let removable = design.motifs.iter().filter(|motif| !model.random[motif.entry].covers());
        let mut added: Vec<Added> =
            removable.map(|motif| Added { clue: Clue::Rules(Rc::clone(motif)), before: None }).collect();
        bench.random.shuffle(&mut added);
        Self { bench, design, supply, ration, added, unshown }
    }

    /// Adds clues that say something new until steps up to `level` solve the design, or no more may be added. Marks come
    /// before givens.
    pub fn complete(&mut self, level: Level) -> Result<Progress, GenerateError> {
        let mut progress = self.bench.reason(self.design, level, None, Aim::Solution)?;
        while !progress.is_done {
            let Some(clue) = self.next_mark(&progress).or_else(|| self.next_givens(&progress)) else { break };
            self.put(&clue);
            let next = self.bench.reason(self.design, level, Some(&progress.candidates), Aim::Solution)?;
            let before = std::mem::replace(&mut progress, next);
            progress.level = progress.level.max(before.level);
            self.added.push(Added { clue, before: Some(before.candidates) });
        }
        Ok(progress)
    }

    fn next_mark(&mut self, progress: &Progress) -> Option<Clue> {
        while let Some(motif) = self.supply.marks.pop() {
            let has_room =
                self.design.count(motif.entry) + motif.rules.len() <= self.supply.quotas[motif.entry].most;
            if has_room && motif.cells().any(|cell| progress.candidates[cell.index()].is_open()) {
                return Some(Clue::Rules(motif));
            }
        }
        None
    }

    fn next_givens(&mut self, progress: &Progress) -> Option<Clue> {
        let is_news =
            |orbit: &Vec<Cell>| orbit.iter().any(|cell| progress.candidates[cell.index()].is_open());
        let next = self.unshown.iter().rposition(is_news).filter(|_| !self.ration.is_fixed)?;
        Some(Clue::Givens(self.unshown.remove(next)))
    }

    /// Adds givens until there are as many as the ration asks for.
    pub fn pad(&mut self) {
        while let Some(orbit) = self.unshown.pop().filter(|_| self.design.given_count() < self.ration.fewest)
        {
            if self.design.given_count() + orbit.len() <= self.ration.most {
                self.design.show(&orbit);
                self.added.push(Added { clue: Clue::Givens(orbit), before: None });
            }
        }
    }

    /// As [`Bench::meets`].
    pub fn meets(&mut self, standard: Standard) -> Result<Option<Level>, GenerateError> {
        self.bench.meets(self.design, standard, None, None)
    }

    fn put(&mut self, clue: &Clue) {
        match clue {
            Clue::Rules(motif) => self.design.motifs.push(Rc::clone(motif)),
            Clue::Givens(cells) => self.design.show(cells),
        }
    }

    /// The design without a clue, if it would still have enough of that sort.
    fn without(&self, clue: &Clue, fewest_givens: usize) -> Option<Design> {
        let mut fewer = self.design.clone();
        let has_enough = match clue {
            Clue::Rules(motif) => {
                fewer.motifs.retain(|other| !Rc::ptr_eq(other, motif));
                fewer.count(motif.entry) >= self.supply.quotas[motif.entry].fewest.max(1)
            }
            Clue::Givens(cells) => {
                fewer.hide(cells);
                fewer.given_count() >= fewest_givens
            }
        };
        has_enough.then_some(fewer)
    }

    /// Takes away each clue without which the design still meets the standard. Gives the highest level that this needed.
    /// A soft ration yields for as long as that is below the standard's.
    pub fn prune(&mut self, standard: Standard, mut level: Level) -> Result<Level, GenerateError> {
        while let Some(Added { clue, before }) = self.added.pop() {
            let is_too_easy = matches!(standard, Standard::Reasoned(wanted) if level < wanted);
            let fewest_givens = if self.ration.is_soft && is_too_easy { 0 } else { self.ration.fewest };
            let Some(fewer) = self.without(&clue, fewest_givens) else { continue };
            if self.bench.is_spent() {
                self.bench.is_doubtful = true;
                break;
            }
            let hidden = if let Clue::Givens(cells) = &clue { Some(cells.as_slice()) } else { None };
            if let Some(needed) = self.bench.meets(&fewer, standard, before.as_deref(), hidden)? {
                (*self.design, level) = (fewer, level.max(needed));
            }
        }
        Ok(level)
    }
}
