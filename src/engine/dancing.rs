//! Dancing Links, from the `dlx` crate, with node counts, limits and cancellation added.

use std::ops::ControlFlow;

use dlx::choose::Choose;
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
        if primary == 0 {
            meter.solution(|| visit(&[]));
        } else if matrix.options().len() == 0 {
        } else if matrix.has_colours() {
            let options = refill(&mut self.coloured, matrix, |entry| (entry.item.0, entry.colour as Int));
            dance(dlx::c::make_problem(primary, secondary, options, OptOrder::Seq), meter, visit);
        } else {
            let options = refill(&mut self.plain, matrix, |entry| entry.item.0);
            dance(dlx::x::make_problem(primary, secondary, options, OptOrder::Seq), meter, visit);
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

fn dance<P: Solve>(mut problem: P, meter: &mut Meter, visit: Visitor<u32>) {
    let mut solver = dlx::Solver::new(&mut problem);
    let mut chooser = FewestOptions(meter);
    while solver.next_solution(&mut chooser) {
        let show = || -> ControlFlow<()> {
            visit(&solver.fmt_solution().iter().map(|&option| option as u32).collect::<Vec<_>>())
        };
        if !chooser.0.solution(show) {
            return;
        }
    }
}

/// Branches on the item with the fewest options, and counts a node each time.
struct FewestOptions<'a, 'b>(&'a mut Meter<'b>);

impl<D: Dance> Choose<D> for FewestOptions<'_, '_> {
    #[inline]
    fn choose(&mut self, dance: &mut D) -> Uint {
        // The crate cannot be cancelled, but the list's head has no options, so naming it unwinds the search.
        if !self.0.node() {
            return 0;
        }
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
