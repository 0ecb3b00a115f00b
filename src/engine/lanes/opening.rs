//! The classic 9x9 before its first guess, when a puzzle searched alone would leave fifteen lanes idle.
//!
//! Its three bands take a lane each instead, so one pass over a band's 27 vectors narrows the whole board. Turning the
//! board over its diagonal makes bands of the stacks. That takes half the time of sweeping all 81 vectors.

use super::triads::{self, BAND_CELLS};
use super::vector::{Lanes, Vector};

/// The masks of a solved board add up to this: all nine symbols in each of nine rows.
const SOLVED_TOTAL: u16 = 9 * 0x1ff;

/// Cell `9 * line + column` of each band, in the band's lane. The other lanes stay 0.
type Bands = [Lanes; BAND_CELLS];

/// Narrows until the board may be solved, or nothing changes. Contradictions are left for the audit to see.
#[inline(always)]
pub fn narrow<V: Vector>(board: &mut [u16]) {
    let (mut first, mut second) = ([Lanes::default(); BAND_CELLS], [Lanes::default(); BAND_CELLS]);
    let (mut bands, mut spare) = (&mut first, &mut second);
    for (cell, &candidates) in board[..3 * BAND_CELLS].iter().enumerate() {
        bands[cell % BAND_CELLS].0[cell / BAND_CELLS] = candidates;
    }
    // The totals after the latest pass on the bands, and on the stacks. Masks only lose bits, so any change shows.
    let mut totals = [0; 2];
    let mut is_turned = false;
    loop {
        triads::narrow_band::<V, false, true>(bands);
        let total = bands.iter().fold(V::splat(0), |total, cell| total + V::load(cell)).total();
        if total == SOLVED_TOTAL || total == totals[usize::from(is_turned)] {
            break;
        }
        totals[usize::from(is_turned)] = total;
        turn(bands, spare);
        std::mem::swap(&mut bands, &mut spare);
        is_turned = !is_turned;
    }
    if is_turned {
        turn(bands, spare);
        bands = spare;
    }
    for (cell, candidates) in board[..3 * BAND_CELLS].iter_mut().enumerate() {
        *candidates = bands[cell % BAND_CELLS].0[cell / BAND_CELLS];
    }
}

/// Swaps rows with columns.
#[inline(always)]
fn turn(from: &Bands, to: &mut Bands) {
    for line in 0..3 {
        for column in 0..3 {
            for band in 0..3 {
                let in_stack = |stack: usize| from[9 * line + 3 * stack + column].0[band];
                // Four lanes are one store.
                to[9 * column + 3 * band + line].0[..4].copy_from_slice(&[
                    in_stack(0),
                    in_stack(1),
                    in_stack(2),
                    0,
                ]);
            }
        }
    }
}
