//! The strategy for the classic 9x9: two passes over its triads, and a guess where it disturbs most.
#![allow(clippy::needless_range_loop)]

use super::opening;
use super::strategy::{Branch, Strategy, Swept};
use super::triads::{BAND_CELLS, CELLS, audit, bands, narrow};
use super::vector::{LANES, Lanes, Vector};

/// A sweep that removes no more candidates than this is the last before a guess.
const NEARLY_SETTLED: u16 = 12;

/// `ALONE` is for a search of one puzzle.
pub struct Classic<const ALONE: bool> {
    /// Whether the opening has just narrowed the only board.
    is_opened: bool,
    /// Each lane's number of candidates after the last sweep.
    totals: Lanes,
    /// Each lane's best cell with two candidates, in the low seven bits; 0 if it has none.
    ranks: Lanes,
    has_two: [[Lanes; BAND_CELLS]; 3],
}

impl<const ALONE: bool> Classic<ALONE> {
    pub fn new() -> Self {
        Self {
            is_opened: false,
            totals: Lanes::default(),
            ranks: Lanes::default(),
            has_two: [[Lanes::default(); BAND_CELLS]; 3],
        }
    }

    #[inline(always)]
    fn look<V: Vector>(&mut self, cells: &[Lanes], fresh: u16) -> Swept {
        V::outlined(
            #[inline(always)]
            || {
                let before = V::load(&self.totals);
                let sound = audit::<V>(cells).is_zero().without(self.survey::<V>(cells).is_zero());
                let total = V::load(&self.totals);
                let stalled =
                    (before - total).minus_or_zero(V::splat(NEARLY_SETTLED)).is_zero().bits() & !fresh;
                Swept {
                    failed: !sound.bits(),
                    settled: stalled | total.equals(V::splat(CELLS as u16)).bits(),
                }
            },
        )
    }

    /// Counts candidates, and ranks each cell by those of its houses: a guess disturbs most where there are
    /// most. Returns the least count of any cell.
    #[inline(always)]
    fn survey<V: Vector>(&mut self, cells: &[Lanes]) -> V {
        let [mut rows, mut boxes] = [[[V::splat(0); 3]; 3]; 2];
        let mut columns = [V::splat(0); 9];
        let (mut total, mut least, mut best) = (V::splat(0), V::splat(9), V::splat(0));
        for band in bands() {
            let (cells, has_two) = (&cells[BAND_CELLS * band..][..BAND_CELLS], &mut self.has_two[band]);
            let [mut own_rows, mut own_boxes] = [[V::splat(0); 3]; 2];
            for row in 0..3 {
                for stack in 0..3 {
                    let mut in_triad = V::splat(0);
                    for column in 3 * stack..3 * stack + 3 {
                        let count = V::load(&cells[9 * row + column]).count_ones();
                        has_two[9 * row + column] = count.equals(V::splat(2)).store();
                        in_triad = in_triad + count;
                        columns[column] = columns[column] + count;
                        least = least.min(count);
                    }
                    own_rows[row] = own_rows[row] + in_triad;
                    own_boxes[stack] = own_boxes[stack] + in_triad;
                }
                total = total + own_rows[row];
            }
            // A rank has its cell in the low seven bits. A box counts twice.
            for index in 0..3 {
                rows[band][index] =
                    own_rows[index].shift_left(7) + V::splat((BAND_CELLS * band + 9 * index) as u16);
                boxes[band][index] = own_boxes[index].shift_left(8);
            }
        }
        for column in 0..9 {
            columns[column] = columns[column].shift_left(7) + V::splat(column as u16);
        }
        for band in bands() {
            for row in 0..3 {
                for stack in 0..3 {
                    let shared = rows[band][row] + boxes[band][stack];
                    for column in 3 * stack..3 * stack + 3 {
                        best = best
                            .max((shared + columns[column]) & V::load(&self.has_two[band][9 * row + column]));
                    }
                }
            }
        }
        (self.totals, self.ranks) = (total.store(), best.store());
        least
    }
}

impl<const ALONE: bool> Strategy for Classic<ALONE> {
    const PREPARES: bool = ALONE;
    const CELLS: Option<usize> = Some(CELLS);

    #[inline(always)]
    fn prepare<V: Vector>(&mut self, root: &mut [u16], _: &mut [Lanes], _: &mut dyn FnMut() -> bool) {
        V::outlined(
            #[inline(always)]
            || opening::narrow::<V>(root),
        );
        self.is_opened = true;
    }

    #[inline(always)]
    fn sweep<V: Vector>(&mut self, cells: &mut [Lanes], fresh: u16) -> Swept {
        if ALONE && std::mem::take(&mut self.is_opened) {
            return Swept { settled: u16::MAX, ..self.look::<V>(cells, fresh) };
        }
        // Looking after every pass costs more than the passes that it saves.
        narrow::<V>(cells);
        narrow::<V>(cells);
        self.look::<V>(cells, fresh)
    }

    #[inline(always)]
    fn branch<V: Vector>(&mut self, cells: &[Lanes], lane: usize) -> Option<Branch> {
        let lane = lane % LANES;
        let cell = match self.ranks.0[lane] {
            _ if usize::from(self.totals.0[lane]) == CELLS => return None,
            0 => (0..CELLS).min_by_key(|&cell| cells[cell].0[lane].count_ones().wrapping_sub(2))?,
            rank => usize::from(rank % 128),
        };
        Some(Branch::lowest(cells, cell, lane))
    }
}
