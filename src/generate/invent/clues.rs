//! Adds marks and givens until a design is a puzzle, and then takes away whatever it can do without.

use std::rc::Rc;

use super::bench::{Bench, Standard};
use super::design::{Design, Motif};
use super::laying::Supply;
use crate::board::{Cell, SymbolSet};
use crate::generate::options::GenerateError;
use crate::generate::ration::Ration;
use crate::logic::{Aim, Level, Progress};

/// So many clues are tried on a design that is too hard, to bring it down to its level.
const MOST_HELPS: usize = 24;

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
    /// What pruning has left, and what it has taken away.
    kept: Vec<Clue>,
    spare: Vec<Clue>,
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
        Self { bench, design, supply, ration, added, unshown, kept: Vec::new(), spare: Vec::new() }
    }

    /// Adds clues that say something new until steps up to `level` solve the design, or no more may be added. Marks come
    /// before givens.
    pub fn complete(&mut self, level: Level) -> Result<Progress, GenerateError> {
        let mut progress = self.bench.reason(self.design, level, None, Aim::Solution)?;
        while !progress.is_done {
            let Some(clue) = self.next_mark(&progress).or_else(|| self.next_givens(&progress)) else { break };
            put(self.design, &clue);
            let next = self.bench.reason(self.design, level, Some(&progress.candidates), Aim::Solution)?;
            let before = std::mem::replace(&mut progress, next);
            progress.level = progress.level.max(before.level);
            self.added.push(Added { clue, before: Some(before.candidates) });
        }
        Ok(progress)
    }

    fn next_mark(&mut self, progress: &Progress) -> Option<Clue> {
        while let Some(motif) = self.supply.marks.pop() {
            if self.may_help(&motif, self.design, progress) {
                return Some(Clue::Rules(motif));
            }
        }
        None
    }

    /// Whether the design has room for the motif, and some cell of that is still open.
    fn may_help(&self, motif: &Motif, design: &Design, progress: &Progress) -> bool {
        let has_room = design.count(motif.entry) + motif.rules.len() <= self.supply.quotas[motif.entry].most;
        has_room && motif.cells().any(|cell| progress.is_open(cell))
    }

    fn next_givens(&mut self, progress: &Progress) -> Option<Clue> {
        let is_news = |orbit: &Vec<Cell>| orbit.iter().any(|&cell| progress.is_open(cell));
        let next = self.unshown.iter().rposition(is_news).filter(|_| !self.ration.is_fixed)?;
        Some(Clue::Givens(self.unshown.remove(next)))
    }

    /// Adds givens until there are as many as the ration asks for.
    pub fn pad(&mut self) {
        while self.design.given_count() < self.ration.fewest
            && let Some(orbit) = self.unshown.pop()
        {
            if self.design.given_count() + orbit.len() <= self.ration.most {
                self.design.show(&orbit);
                self.added.push(Added { clue: Clue::Givens(orbit), before: None });
            }
        }
    }

    pub fn meets(&mut self, standard: Standard) -> Result<bool, GenerateError> {
        Ok(self.bench.meets(self.design, standard, None, None)?.is_some())
    }

    /// Whether there is nothing to prune.
    pub fn is_empty(&self) -> bool {
        self.added.is_empty()
    }

    /// The design without a clue, if it would still have enough of that sort.
    fn without(&self, clue: &Clue, fewest_givens: usize) -> Option<Design> {
        let mut fewer = self.design.clone();
        take(&mut fewer, clue);
        self.has_enough(&fewer, clue, fewest_givens).then_some(fewer)
    }

    fn has_enough(&self, design: &Design, like: &Clue, fewest_givens: usize) -> bool {
        match like {
            Clue::Rules(motif) => design.count(motif.entry) >= self.supply.quotas[motif.entry].fewest.max(1),
            Clue::Givens(_) => design.given_count() >= fewest_givens,
        }
    }

    /// Takes away each clue without which the design still meets the standard. A soft ration yields for as long as an easy puzzle is too easy.
    pub fn prune(&mut self, standard: Standard) -> Result<(), GenerateError> {
        while let Some(Added { clue, before }) = self.added.pop() {
            let has_reached_share = matches!(&clue, Clue::Givens(cells) if self.design.given_count() < self.ration.fewest + cells.len());
            let yields = self.ration.is_soft
                && has_reached_share
                && standard == Standard::Reasoned(Level::Easy)
                && self.is_for_beginners()?;
            let fewest_givens = if yields { 0 } else { self.ration.fewest };
            let hidden = if let Clue::Givens(cells) = &clue { Some(cells.as_slice()) } else { None };
            self.bench.is_doubtful |= self.bench.is_spent();
            if let Some(fewer) = self.without(&clue, fewest_givens).filter(|_| !self.bench.is_spent())
                && self.bench.meets(&fewer, standard, before.as_deref(), hidden)?.is_some()
            {
                *self.design = fewer;
                self.spare.push(clue);
            } else {
                self.kept.push(clue);
            }
        }
        Ok(())
    }

    fn is_for_beginners(&mut self) -> Result<bool, GenerateError> {
        Ok(self.bench.reason(self.design, Level::Beginner, None, Aim::Solution)?.is_done)
    }

    /// Takes more clues from a design that was pruned for the easy steps, until it needs the level that is wanted and has
    /// no more givens than its ration. Gives the level that it then needs.
    pub fn raise(&mut self, wanted: Level) -> Result<Level, GenerateError> {
        let mut level = Level::Easy;
        self.spare.extend(self.supply.marks.drain(..).map(Clue::Rules));
        self.spare.extend(self.unshown.drain(..).map(Clue::Givens));
        for clue in std::mem::take(&mut self.kept) {
            if level == wanted && self.design.given_count() <= self.ration.most || self.bench.is_spent() {
                break;
            }
            let mut fewer = self.design.clone();
            take(&mut fewer, &clue);
            let skimmed = self.bench.skim(&fewer, None, Aim::Solution)?;
            if skimmed.is_done || self.bench.is_plainly_ambiguous(&fewer, &skimmed)? {
                continue;
            }
            let deduced = self.bench.deduce(&fewer, wanted, Some(&skimmed.candidates), Aim::Solution)?;
            let reached = if deduced.is_done {
                Some((fewer, deduced.level.max(Level::Easy)))
            } else {
                self.help(fewer, skimmed, wanted)?.map(|helped| (helped, wanted))
            };
            if let Some((mut design, needed)) = reached {
                self.make_up(&mut design)?;
                if self.has_enough(&design, &clue, self.ration.fewest)
                    && design.given_count() <= self.ration.most.max(self.design.given_count())
                {
                    (*self.design, level) = (design, needed);
                }
            }
        }
        Ok(level)
    }

    /// Adds clues to a design that is too hard, but none that makes it too easy, until it has the level that is wanted.
    /// Then it takes back those that the last has made needless.
    fn help(
        &mut self,
        mut design: Design,
        mut skimmed: Progress,
        wanted: Level,
    ) -> Result<Option<Design>, GenerateError> {
        self.bench.random.shuffle(&mut self.spare);
        self.spare.sort_by_key(|clue| matches!(clue, Clue::Givens(_)));
        let (mut helps, mut tries) = (Vec::new(), 0);
        for clue in &self.spare {
            let is_of_use = match clue {
                Clue::Rules(motif) => self.may_help(motif, &design, &skimmed) && !design.has(motif),
                Clue::Givens(cells) => {
                    !self.ration.is_fixed && cells.iter().any(|&cell| skimmed.is_open(cell))
                }
            };
            if !is_of_use {
                continue;
            }
            let mut helped = design.clone();
            put(&mut helped, clue);
            let further = self.bench.skim(&helped, Some(&skimmed.candidates), Aim::Solution)?;
            if further.is_done || further.candidates == skimmed.candidates {
                continue;
            }
            let deduced = self.bench.deduce(&helped, wanted, Some(&further.candidates), Aim::Solution)?;
            if !deduced.is_done {
                (design, skimmed) = (helped, further);
                helps.push(clue);
            } else if deduced.level == wanted {
                for help in helps {
                    let mut fewer = helped.clone();
                    take(&mut fewer, help);
                    if self.bench.meets(&fewer, Standard::Reasoned(wanted), None, None)?.is_some() {
                        helped = fewer;
                    }
                }
                return Ok(Some(helped));
            }
            tries += 1;
            if tries == MOST_HELPS {
                break;
            }
        }
        Ok(None)
    }

    /// Brings the givens up to the ration with some that the easy steps find anyway, and that so leave the level as it is.
    fn make_up(&mut self, design: &mut Design) -> Result<(), GenerateError> {
        if design.given_count() >= self.ration.fewest {
            return Ok(());
        }
        let skimmed = self.bench.skim(design, None, Aim::Solution)?;
        for clue in &self.spare {
            if let Clue::Givens(cells) = clue
                && design.given_count() < self.ration.fewest
                && cells.iter().all(|&cell| !skimmed.is_open(cell))
            {
                design.show(cells);
            }
        }
        Ok(())
    }
}

fn put(design: &mut Design, clue: &Clue) {
    match clue {
        Clue::Rules(motif) => design.motifs.push(Rc::clone(motif)),
        Clue::Givens(cells) => design.show(cells),
    }
}

fn take(design: &mut Design, clue: &Clue) {
    match clue {
        Clue::Rules(motif) => design.motifs.retain(|other| !Rc::ptr_eq(other, motif)),
        Clue::Givens(cells) => design.hide(cells),
    }
}
