//! Dancing Links, from the `dlx` crate, with node counts, limits and cancellation added.

use std::ops::ControlFlow;

use dlx::choose::{self, Choose};
use dlx::{Dance, Int, OptOrder, Solve, Uint};

use crate::matrix::{Entry, Matrix};
use crate::meter::{Meter, Visitor};

/// Buffers kept between searches, since the crate wants one `Vec` per option.
#[derive(Default)]
pub struct DancingLinks {
    plain: Vec<Vec<Uint>>,
    coloured: Vec<Vec<(Uint, Int)>>,
}

impl DancingLinks {
    pub fn search(&mut self, matrix: &Matrix, meter: &mut Meter, visit: Visitor<u32>) {
        let (primary, secondary) = (matrix.primary as Uint, matrix.secondary as Uint);
        // The crate panics on these two.
        if primary == 0 || matrix.options().len() == 0 {
            if (0..matrix.primary).all(|item| matrix.bounds(item).low == 0) {
                meter.solution(|| visit(&[]));
            }
        } else if matrix.has_multiplicities() {
            let options = refill(&mut self.coloured, matrix, |entry| (entry.item.0, entry.colour as Int));
            let bounds = (0..matrix.primary)
                .map(|item| matrix.bounds(item))
                .map(|bounds| (bounds.low as Int, bounds.high as Int));
            let links = dlx::c::ONodes::new(primary + secondary, primary, options, OptOrder::Seq);
            let choice = choose::mrv_chooser(choose::prefer_any(), choose::knuth_tiebreak());
            dance(dlx::mc::Problem::new(dlx::m::INodes::new(bounds, secondary), links), choice, meter, visit);
        } else if matrix.has_colours() {
            let options = refill(&mut self.coloured, matrix, |entry| (entry.item.0, entry.colour as Int));
            dance(
                dlx::c::make_problem(primary, secondary, options, OptOrder::Seq),
                FewestOptions,
                meter,
                visit,
            );
        } else {
            let options = refill(&mut self.plain, matrix, |entry| entry.item.0);
            dance(
                dlx::x::make_problem(primary, secondary, options, OptOrder::Seq),
                FewestOptions,
                meter,
                visit,
            );
        }
    }
}

fn refill<'b, T>(
    buffers: &'b mut Vec<Vec<T>>,
    matrix: &Matrix,
    convert: impl Fn(&Entry) -> T,
) -> &'b [Vec<T>] {
    let count = matrix.options().len();
    buffers.resize_with(count.max(buffers.len()), Vec::new);
    for (buffer, option) in buffers.iter_mut().zip(matrix.options()) {
        buffer.clear();
        buffer.extend(option.iter().map(&convert));
    }
    &buffers[..count]
}

fn dance<P: Solve>(mut problem: P, choice: impl Choose<P>, meter: &mut Meter, visit: Visitor<u32>) {
    let mut solver = dlx::Solver::new(&mut problem);
    let mut chooser = Metered(meter, choice);
    while solver.next_solution(&mut chooser) {
        let show = || -> ControlFlow<()> {
            visit(&solver.fmt_solution().iter().map(|&option| option as u32).collect::<Vec<_>>())
        };
        if !chooser.0.solution(show) {
            return;
        }
    }
}

/// Counts a node at each choice of an item.
struct Metered<'a, 'b, C>(&'a mut Meter<'b>, C);

impl<D: Dance, C: Choose<D>> Choose<D> for Metered<'_, '_, C> {
    #[inline]
    fn choose(&mut self, dance: &mut D) -> Uint {
        if self.0.node() {
            return self.1.choose(dance);
        }
        // The crate cannot be cancelled, but naming the list's head, once that has no branches, unwinds it.
        *dance.len(0) = 0;
        *dance.len(0) = -dance.branch_degree(0);
        0
    }
}

/// Branches on the first item with the fewest options.
struct FewestOptions;

impl<D: Dance> Choose<D> for FewestOptions {
    #[inline]
    fn choose(&mut self, dance: &mut D) -> Uint {
        let (mut best, mut fewest) = (0, Int::MAX);
        let mut item = *dance.rlink(0);
        while item != 0 && fewest > 1 {
            let options = dance.branch_degree(item);
            if options < fewest {
                (best, fewest) = (item, options);
            }
            item = *dance.rlink(item);
        }
        best
    }
}
