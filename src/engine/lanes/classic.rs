//! The sweep for the classic 9x9, unrolled, on triads: the three cells that a line shares with a box.
//!
//! In a band, a symbol must go in a triad if it is placed there, or has no room in the rest of the line or
//! of the box. It then leaves the other four triads of that line and box. That step, on bands and then on
//! stacks, is naked singles and locked candidates together. Hidden singles need only be placed in one of the
//! two passes, since the other reduces them to the same triad.
#![allow(clippy::needless_range_loop)]

use super::strategy::{Branch, Strategy, Swept};
use super::vector::{LANES, Lanes, Vector};
use crate::constraint::Variable;
use crate::problem::{Group, Problem};

pub const CELLS: usize = 81;
const ALL: u16 = 0x1ff;

/// A sweep that removes no more candidates than this is the last before a guess.
const NEARLY_SETTLED: u16 = 12;

/// The 27 houses, as sets of places in the standard grid.
fn standard_houses() -> impl Iterator<Item = u128> {
    let set = |place: &dyn Fn(usize) -> usize| (0..9).fold(0, |set, index| set | 1 << place(index));
    (0..9).flat_map(move |n| {
        [set(&|i| 9 * n + i), set(&|i| 9 * i + n), set(&|i| n / 3 * 27 + n % 3 * 3 + i / 3 * 9 + i % 3)]
    })
}

fn as_set(cells: &[Variable], places: impl Fn(usize) -> usize) -> u128 {
    cells.iter().fold(0, |set, cell| set | 1 << places(cell.index()))
}

/// The problem's other groups, if it has all the standard houses in their standard places.
pub fn groups_besides_standard(problem: &Problem) -> Option<Vec<&Group>> {
    if problem.variables() != CELLS || problem.symbols() != 9 {
        return None;
    }
    let standard: Vec<u128> = standard_houses().collect();
    let sets: Vec<u128> =
        problem.groups().iter().map(|group| as_set(&group.variables, |cell| cell)).collect();
    let others = problem.groups().iter().zip(&sets).filter(|(_, set)| !standard.contains(set));
    standard.iter().all(|house| sets.contains(house)).then(|| others.map(|(group, _)| group).collect())
}

/// Each cell's place in the standard grid, if the problem is the classic one in any disguise.
pub fn recognise(problem: &Problem) -> Option<Vec<Variable>> {
    if problem.variables() != CELLS || problem.symbols() != 9 || !problem.has_only_groups() {
        return None;
    }
    let houses: Vec<u128> = problem.houses().map(|house| as_set(house, |cell| cell)).collect();
    // A box shares a triad with six houses, and a line with three: its band's boxes, which name the band.
    let crossing =
        |house: u128| houses.iter().copied().filter(move |other| (house & other).count_ones() == 3);
    let mut lines: Vec<u128> = houses.iter().copied().filter(|&house| crossing(house).count() == 3).collect();
    lines.sort_by_key(|&line| (crossing(line).fold(0, |band, other| band | other), line));
    let first = *lines.first()?;
    let (rows, columns): (Vec<u128>, Vec<u128>) =
        lines.into_iter().partition(|&line| line == first || line & first == 0);
    let find = |lines: &[u128], cell: usize| lines.iter().take(9).position(|line| line >> cell & 1 == 1);
    let places: Vec<usize> =
        (0..CELLS).map(|cell| Some(9 * find(&rows, cell)? + find(&columns, cell)?)).collect::<Option<_>>()?;
    // All of that was a guess; this is the proof.
    let groups: Vec<u128> =
        problem.groups().iter().map(|group| as_set(&group.variables, |cell| places[cell])).collect();
    let standard: Vec<u128> = standard_houses().collect();
    let same = standard.iter().all(|house| groups.contains(house))
        && groups.iter().all(|group| standard.iter().any(|house| group & !house == 0));
    same.then(|| places.into_iter().map(Variable::new).collect())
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

/// One band or stack, from its first cell.
#[inline(always)]
fn narrow_band<V: Vector, const STACK: bool>(cells: &mut [Lanes]) {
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
        if STACK {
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
                narrow_band::<V, false>(&mut cells[27 * band..]);
            }
            for stack in 0..3 {
                narrow_band::<V, true>(&mut cells[3 * stack..]);
            }
        },
    )
}

/// The symbols that some house has no room for. A board of single symbols that lacks none is solved.
#[inline(always)]
pub fn audit<V: Vector>(cells: &[Lanes]) -> V {
    let (mut everywhere, mut columns) = (V::splat(ALL), [V::splat(0); 9]);
    for band in cells[..CELLS].chunks_exact(27) {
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

pub struct Classic {
    /// Each lane's number of candidates after the last sweep.
    totals: Lanes,
    /// Each lane's best cell with two candidates, in the low seven bits; 0 if it has none.
    ranks: Lanes,
    has_two: [Lanes; CELLS],
}

impl Classic {
    pub fn new() -> Self {
        Self { totals: Lanes::default(), ranks: Lanes::default(), has_two: [Lanes::default(); CELLS] }
    }

    /// Counts candidates, and ranks each cell by those of its houses: a guess disturbs most where there are
    /// most. Returns the least count of any cell.
    #[inline(always)]
    fn survey<V: Vector>(&mut self, cells: &[Lanes]) -> V {
        let cells = &cells[..CELLS];
        let [mut rows, mut columns, mut boxes] = [[V::splat(0); 9]; 3];
        let (mut total, mut least, mut best) = (V::splat(0), V::splat(9), V::splat(0));
        for row in 0..9 {
            for stack in 0..3 {
                let mut in_triad = V::splat(0);
                for column in 3 * stack..3 * stack + 3 {
                    let count = V::load(&cells[9 * row + column]).count_ones();
                    self.has_two[9 * row + column] = count.equals(V::splat(2)).store();
                    (in_triad, columns[column], least) =
                        (in_triad + count, columns[column] + count, least.min(count));
                }
                (rows[row], boxes[row / 3 * 3 + stack]) =
                    (rows[row] + in_triad, boxes[row / 3 * 3 + stack] + in_triad);
            }
            total = total + rows[row];
        }
        for index in 0..9 {
            rows[index] = rows[index].shift_left(7) + V::splat(9 * index as u16);
            columns[index] = columns[index].shift_left(7) + V::splat(index as u16);
            boxes[index] = boxes[index].shift_left(8);
        }
        for row in 0..9 {
            for stack in 0..3 {
                let shared = rows[row] + boxes[row / 3 * 3 + stack];
                for column in 3 * stack..3 * stack + 3 {
                    best = best.max((shared + columns[column]) & V::load(&self.has_two[9 * row + column]));
                }
            }
        }
        (self.totals, self.ranks) = (total.store(), best.store());
        least
    }
}

impl Strategy for Classic {
    const CELLS: Option<usize> = Some(CELLS);

    #[inline(always)]
    fn sweep<V: Vector>(&mut self, cells: &mut [Lanes], fresh: u16) -> Swept {
        // Looking after every pass costs more than the passes that it saves.
        narrow::<V>(cells);
        narrow::<V>(cells);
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
