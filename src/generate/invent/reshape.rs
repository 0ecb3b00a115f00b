//! Changes a design whose rules cover the board, so that it needs no givens and has the level that is wanted.
//!
//! Tiles are cut again. Runs cannot be, so there a symbol of the solution changes, and the clues with it.

use super::bench::{Bench, Standard};
use super::design::Design;
use super::tiles::{Appetite, Tiler};
use crate::board::{Board, Cell};
use crate::generate::judge::Work;
use crate::generate::options::GenerateError;
use crate::logic::{Aim, Level};
use crate::model::Model;

/// Easing gives up after so many changes for each cell that bring no progress.
const PATIENCE_WITH_TILES: usize = 4;
const PATIENCE_WITH_RUNS: usize = 20;

/// After so many changes for each open cell have failed to help, one is kept that does some harm. The last few cells are
/// often in a corner that no single change gets them out of.
const IDLE_PER_OPEN_CELL: usize = 4;

/// Hardening gives up after so many changes for each cell.
const HARDENINGS_PER_CELL: usize = 10;

/// Of so many changes at one cell, the tightest or the loosest is tried. Making one is far cheaper than trying it.
const EASIER_COMPARED: usize = 2;
const HARDER_COMPARED: usize = 3;

/// A cell is given up after so many changes that come to nothing.
const ATTEMPTS: usize = 12;

/// What it costs to copy and compare a design.
const WORK_PER_CHANGE: Work = 3;

/// Tiles that are cut again to make a puzzle easier stay small, and those that are to make it harder merge.
const EASING: Appetite = Appetite(0.2);
const HARDENING: Appetite = Appetite(0.8);

pub enum Shaper<'m> {
    Tiles(Tiler),
    /// With the model whose groups and fixed rules a solution must keep to.
    Runs(&'m Model),
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Easier,
    Harder,
}

/// For the first tiles of a puzzle that is to have this level.
pub fn appetite(level: Level) -> Appetite {
    Appetite(match level {
        Level::Beginner | Level::Easy => 0.15,
        Level::Medium => 0.3,
        Level::Hard => 0.4,
        _ => 0.5,
    })
}

impl Shaper<'_> {
    /// The hardest steps that easing counts on. Innies and outies let tiles be larger; runs have none, and easy steps are
    /// far quicker to try.
    pub fn easing_ceiling(&self) -> Level {
        if matches!(self, Self::Tiles(_)) { Level::Medium } else { Level::Easy }
    }

    /// Changes the design where reasoning is stuck, for as long as that helps. Says whether it is then solved.
    pub fn ease(
        &mut self,
        bench: &mut Bench,
        design: &mut Design,
        ceiling: Level,
    ) -> Result<bool, GenerateError> {
        let cells = bench.stock.model.layout.len();
        let patience =
            cells * if matches!(self, Self::Tiles(_)) { PATIENCE_WITH_TILES } else { PATIENCE_WITH_RUNS };
        let mut progress = bench.reason(design, ceiling, None, Aim::Solution)?;
        // Changes since the surplus last fell, and since it was last lower than ever.
        let (mut idle, mut stale, mut least) = (0, 0, progress.surplus());
        while !progress.is_done && stale < patience && !bench.is_spent() {
            (idle, stale) = (idle + 1, stale + 1);
            let open: Vec<Cell> = (0..cells).map(Cell::new).filter(|&cell| progress.is_open(cell)).collect();
            let Some(&focus) = bench.random.pick(&open) else { break };
            let Some(changed) = self.change(bench, design, focus, Direction::Easier)? else { continue };
            let next = bench.reason(&changed, ceiling, None, Aim::Solution)?;
            let (before, after) = (progress.surplus(), next.surplus());
            let is_cornered = idle > IDLE_PER_OPEN_CELL * open.len() && after <= before + idle;
            if after < before || after > before && is_cornered {
                idle = 0;
            }
            if after < least {
                (least, stale) = (after, 0);
            }
            if after <= before || idle == 0 {
                (*design, progress) = (changed, next);
            }
        }
        Ok(progress.is_done)
    }

    /// Loosens a design that meets the standard, and keeps it so, until `is_enough` says of it and its level that it is.
    pub fn harden(
        &mut self,
        bench: &mut Bench,
        design: &mut Design,
        standard: Standard,
        mut is_enough: impl FnMut(&mut Bench, &Design, Level) -> Result<bool, GenerateError>,
    ) -> Result<(), GenerateError> {
        let cells = bench.stock.model.layout.len();
        for _ in 0..HARDENINGS_PER_CELL * cells {
            let focus = Cell::new(bench.random.below(cells));
            let Some(changed) = self.change(bench, design, focus, Direction::Harder)? else { continue };
            if let Some(level) = bench.meets(&changed, standard, None, None)? {
                *design = changed;
                if is_enough(bench, design, level)? {
                    break;
                }
            }
            if bench.is_spent() {
                break;
            }
        }
        Ok(())
    }

    fn change(
        &mut self,
        bench: &mut Bench,
        design: &Design,
        focus: Cell,
        direction: Direction,
    ) -> Result<Option<Design>, GenerateError> {
        let mut changes = Vec::new();
        for _ in 0..ATTEMPTS {
            bench.spend(WORK_PER_CHANGE);
            changes.extend(match self {
                Self::Tiles(tiler) => {
                    let appetite = if direction == Direction::Easier { EASING } else { HARDENING };
                    let others = 1 + bench.random.below(2);
                    tiler.recut(bench, design, focus, others, appetite)?
                }
                Self::Runs(model) => with_other_symbol(bench, model, design, focus)?,
            });
            changes.retain(|changed| !changed.is_like(design));
            if changes.len() == if direction == Direction::Easier { EASIER_COMPARED } else { HARDER_COMPARED }
            {
                break;
            }
        }
        changes.sort_by(|a, b| a.looseness_beside(design).total_cmp(&b.looseness_beside(design)));
        Ok(if direction == Direction::Easier { changes.into_iter().next() } else { changes.pop() })
    }
}

/// `None` if the symbol that it happens to pick breaks something.
fn with_other_symbol(
    bench: &mut Bench,
    model: &Model,
    design: &Design,
    cell: Cell,
) -> Result<Option<Design>, GenerateError> {
    let mut changed = design.clone();
    changed.solution[cell.index()] = bench.random.below(model.values.len()) as u8;
    if design.is_given(cell) || changed.solution == design.solution {
        return Ok(None);
    }
    for motif in changed.motifs.iter_mut().filter(|motif| motif.reads(cell)) {
        let Some(refitted) = bench.refit(motif, &changed.solution)? else { return Ok(None) };
        *motif = refitted;
    }
    Ok(model.is_solution(&Board::new(changed.solution.clone())).then_some(changed))
}
