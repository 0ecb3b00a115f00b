//! Propagates the 27 standard houses, unrolled, on triads: the three cells that a line shares with a box.
//!
//! In a band, a symbol must go in a triad if it is placed there, or has no room in the rest of the line or
//! of the box. It then leaves the other four triads of that line and box. That step, on bands and then on
//! stacks, is naked singles and locked candidates together. Hidden singles need only be placed in one of the
//! two passes, since the other reduces them to the same triad.

use std::ops::Range;

use super::vector::{Lanes, Vector};

pub const CELLS: usize = 81;
pub const BAND_CELLS: usize = 27;
const ALL: u16 = 0x1ff;

/// The three bands, hidden from the compiler. If it unrolled them, the search's loop would outgrow the processor's cache
/// of decoded instructions, and take some 7% longer.
#[inline(always)]
pub fn bands() -> Range<usize> {
    0..std::hint::black_box(3)
}

/// Repeats `$body` for the nine triads of a band, so that their tables can live in registers.
macro_rules! each_triad {
    (|$line:ident, $boxed:ident| $body:block) => {
        each_triad!(@ $line $boxed $body (0 0) (0 1) (0 2) (1 0) (1 1) (1 2) (2 0) (2 1) (2 2))
    };
    (@ $line:ident $boxed:ident $body:block $(($l:literal $b:literal))*) => {{
        $({ let ($line, $boxed): (usize, usize) = ($l, $b); $body })*
    }};
}

/// What the other two triads of the line hold, and the other two of the box.
#[inline(always)]
fn rest<V: Vector>(table: &[[V; 3]; 3], line: usize, boxed: usize) -> (V, V) {
    (
        table[line][(boxed + 1) % 3] | table[line][(boxed + 2) % 3],
        table[(line + 1) % 3][boxed] | table[(line + 2) % 3][boxed],
    )
}

#[inline(always)]
fn load_triad<V: Vector>(cells: &[Lanes], first: usize, step: usize) -> [V; 3] {
    [V::load(&cells[first]), V::load(&cells[first + step]), V::load(&cells[first + 2 * step])]
}

/// One band or stack, from its first cell. Hidden singles are placed if `HIDDEN`.
#[inline(always)]
pub fn narrow_band<V: Vector, const STACK: bool, const HIDDEN: bool>(cells: &mut [Lanes]) {
    let (across, along) = if STACK { (1, 9) } else { (9, 1) };
    let cells = &mut cells[..2 * across + 8 * along + 1];
    let mut present = [[V::splat(0); 3]; 3];
    let mut needed = present;
    each_triad!(|line, boxed| {
        let [a, b, c] = load_triad::<V>(cells, line * across + 3 * boxed * along, along);
        present[line][boxed] = a | b | c;
        needed[line][boxed] = a.if_single() | b.if_single() | c.if_single();
    });
    each_triad!(|line, boxed| {
        let (in_line, in_box) = rest(&present, line, boxed);
        needed[line][boxed] = needed[line][boxed] | present[line][boxed].without(in_line & in_box);
    });
    each_triad!(|line, boxed| {
        let (first, (in_line, in_box)) = (line * across + 3 * boxed * along, rest(&needed, line, boxed));
        let [a, b, c] = load_triad::<V>(cells, first, along);
        let (mut a, mut b, mut c) =
            (a.without(in_line | in_box), b.without(in_line | in_box), c.without(in_line | in_box));
        if HIDDEN {
            let must = needed[line][boxed];
            let (x, y, z) = (must.without(b | c), must.without(a | c), must.without(a | b));
            (a, b, c) = (a & (x | x.is_zero()), b & (y | y.is_zero()), c & (z | z.is_zero()));
        }
        (cells[first], cells[first + along], cells[first + 2 * along]) = (a.store(), b.store(), c.store());
    });
}

/// Narrows by all 27 houses. Contradictions are left for [`audit`] to see.
#[inline(always)]
pub fn narrow<V: Vector>(cells: &mut [Lanes]) {
    V::outlined(
        #[inline(always)]
        || {
            for band in 0..3 {
                narrow_band::<V, false, false>(&mut cells[27 * band..]);
            }
            for stack in 0..3 {
                narrow_band::<V, true, true>(&mut cells[3 * stack..]);
            }
        },
    )
}

/// The symbols that some house has no room for. A board of single symbols that lacks none is solved.
#[inline(always)]
pub fn audit<V: Vector>(cells: &[Lanes]) -> V {
    let (mut everywhere, mut columns) = (V::splat(ALL), [V::splat(0); 9]);
    for band in bands() {
        let band = &cells[BAND_CELLS * band..][..BAND_CELLS];
        let [mut rows, mut boxes] = [[V::splat(0); 3]; 2];
        each_triad!(|row, boxed| {
            let [a, b, c] = load_triad::<V>(band, 9 * row + 3 * boxed, 1);
            (rows[row], boxes[boxed]) = (rows[row] | (a | b | c), boxes[boxed] | (a | b | c));
            let column = 3 * boxed;
            (columns[column], columns[column + 1], columns[column + 2]) =
                (columns[column] | a, columns[column + 1] | b, columns[column + 2] | c);
        });
        everywhere = everywhere & rows[0] & rows[1] & rows[2] & boxes[0] & boxes[1] & boxes[2];
    }
    for column in columns {
        everywhere = everywhere & column;
    }
    everywhere ^ V::splat(ALL)
}
