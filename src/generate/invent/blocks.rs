//! Cuts blocks out of a board, so that what is left is connected and falls into runs of some lengths.

use super::mirror::Mirror;
use crate::board::{Cell, Layout, steps};
use crate::meter::{Stop, Watch};
use crate::model::{Sizes, runs_of};
use crate::random::Random;

/// This many hundredths of the cells become blocks. With 30, unique kakuros take over twice as long to find.
const BLOCKED_PERCENT: usize = 33;

/// A block may leave runs too short, which then go too: up to so many times as many cells as it has images.
const MOST_KNOCKED_ON: usize = 2;

/// A block goes on whichever of so many cells has the longest runs, since wide open fields are hard to make unique.
const COMPARED: usize = 3;

/// Blocks that are tried, for each cell.
const TRIES_PER_CELL: usize = 4;

/// A try goes through all the runs a few times, and through the cells to see that they are joined.
const STEPS_PER_CELL: usize = 64;

pub struct Mason<'m> {
    pub layout: &'m Layout,
    pub mirror: &'m Mirror,
    pub sizes: Sizes,
    /// Whether each cell must stay.
    pub is_pinned: Vec<bool>,
}

impl Mason<'_> {
    /// Whether each cell stays. `None` if some run is left too long or too short.
    pub fn cut(&self, random: &mut Random, watch: &Watch) -> Result<Option<Vec<bool>>, Stop> {
        let (cells, lines) = (self.layout.len(), runs_of(self.layout));
        let mut stays = vec![true; cells];
        for _ in 0..TRIES_PER_CELL * cells {
            watch.spend(STEPS_PER_CELL * cells)?;
            let has_enough = 100 * blocked(&stays) >= BLOCKED_PERCENT * cells;
            let is_overlong = |run: &&[Cell]| run.len() > *self.sizes.end();
            let choices: Vec<&Cell> =
                runs(&lines, &stays).filter(|run| !has_enough || is_overlong(run)).flatten().collect();
            let mut openness = vec![1; cells];
            for run in runs(&lines, &stays) {
                run.iter().for_each(|cell| openness[cell.index()] *= run.len());
            }
            let compared = (0..COMPARED).filter_map(|_| random.pick(&choices));
            let Some(&&cell) = compared.max_by_key(|cell| openness[cell.index()]) else { break };
            if let Some(fewer) = self.with_block(&lines, &stays, cell) {
                stays = fewer;
            }
        }
        let are_runs_right = runs(&lines, &stays).all(|run| self.sizes.contains(&run.len()));
        Ok(are_runs_right.then_some(stays))
    }

    /// `None` if the block takes too many cells with it, or one that must stay, or a whole line; or if it makes a large
    /// clump, or cuts the board in two.
    fn with_block(&self, lines: &[Vec<Cell>], stays: &[bool], cell: Cell) -> Option<Vec<bool>> {
        let mut left = stays.to_vec();
        let mut falling = vec![cell];
        let most = blocked(stays) + MOST_KNOCKED_ON * self.mirror.copies(vec![cell]).len();
        while !falling.is_empty() {
            for cell in self.mirror.copies(falling).into_iter().flatten() {
                left[cell.index()] = false;
            }
            falling =
                runs(lines, &left).filter(|run| run.len() < *self.sizes.start()).flatten().copied().collect();
        }
        let kept: Vec<Cell> = self.layout.cells().filter(|cell| left[cell.index()]).collect();
        let is_block = |cell: Option<Cell>| cell.is_some_and(|cell| !left[cell.index()]);
        let is_buried = |cell: Cell| {
            is_block(Some(cell))
                && steps::KING.iter().all(|&(rows, columns)| is_block(self.layout.step(cell, rows, columns)))
        };
        let is_fine = blocked(&left) <= most
            && left.iter().zip(&self.is_pinned).all(|(&stays, &is_pinned)| stays || !is_pinned)
            && lines.iter().all(|line| line.iter().any(|cell| left[cell.index()]))
            && !self.layout.cells().any(is_buried)
            && self.layout.is_joined(&kept);
        is_fine.then_some(left)
    }
}

fn blocked(stays: &[bool]) -> usize {
    stays.iter().filter(|&&stays| !stays).count()
}

fn runs<'l>(lines: &'l [Vec<Cell>], stays: &'l [bool]) -> impl Iterator<Item = &'l [Cell]> {
    lines.iter().flat_map(|line| line.split(|cell| !stays[cell.index()])).filter(|run| !run.is_empty())
}
