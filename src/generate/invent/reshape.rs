//! Changes a design whose rules cover the board, so that it needs no givens and has the level that is wanted.
//!
//! Tiles are cut again. Runs cannot be, so there a symbol of the solution changes, and the clues with it.

use super::bench::{Bench, Standard};
use super::design::Design;
use super::tiles::{Appetite, Tiler};
use crate::board::{Board, Cell};
use crate::constraint::Mask;
use crate::generate::options::GenerateError;
use crate::logic::{Aim, Level, Progress};
use crate::model::Model;

/// Easing gives up after so many changes for each cell that bring no progress.
const PATIENCE_PER_CELL: usize = 4;

/// Hardening gives up after so many changes for each cell.
const HARDENINGS_PER_CELL: usize = 2;

/// Of so many changes at one cell, the tightest or the loosest is tried. Making one is far cheaper than trying it.
const COMPARED: usize = 3;

/// A cell is given up after so many changes that come to nothing.
const ATTEMPTS: usize = 12;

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
    /// Changes the design where reasoning is stuck, for as long as that helps. Gives how far it then gets.
    pub fn ease(
        &mut self,
        bench: &mut Bench,
        design: &mut Design,
        ceiling: Level,
    ) -> Result<Progress, GenerateError> {
        let cells = bench.stock.model.layout.len();
        let mut best = bench.reason(design, ceiling, None, Aim::Solution)?;
        let mut idle = 0;
        while !best.is_done && idle < PATIENCE_PER_CELL * cells && !bench.is_spent() {
            idle += 1;
            let open: Vec<Cell> =
                (0..cells).filter(|&cell| best.candidates[cell].is_open()).map(Cell::new).collect();
            let Some(&focus) = bench.random.pick(&open) else { break };
            let Some(changed) = self.change(bench, design, focus, Direction::Easier)? else { continue };
            let progress = bench.reason(&changed, ceiling, None, Aim::Solution)?;
            if progress.surplus < best.surplus {
                idle = 0;
            }
            if progress.surplus <= best.surplus {
                (*design, best) = (changed, progress);
            }
        }
        Ok(best)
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
            changes.extend(match self {
                Self::Tiles(tiler) => {
                    let appetite = if direction == Direction::Easier { EASING } else { HARDENING };
                    let others = 1 + bench.random.below(2);
                    tiler.recut(bench, design, focus, others, appetite)?
                }
                Self::Runs(model) => with_other_symbol(bench, model, design, focus)?,
            });
            changes.retain(|changed| !changed.is_like(design));
            if changes.len() == COMPARED {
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
