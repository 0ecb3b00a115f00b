//! Dancing Links, from the `dlx` crate, with node counts, limits and cancellation added.

use std::ops::ControlFlow;

use dlx::choose::{self, Choose};
use dlx::{Dance, Int, OptOrder, Solve, Uint};

use super::haltable::Haltable;
use crate::matrix::{Entry, Matrix};
use crate::meter::{Meter, Visitor, background};

/// Buffers kept between searches, since the crate wants one `Vec` per option.
#[derive(Default)]
pub struct DancingLinks {
    plain: Vec<Vec<Uint>>,
    coloured: Vec<Vec<(Uint, Int)>>,
    heeds_failures: bool,
}

impl DancingLinks {
    /// On a matrix with colours, it may branch where it has failed before.
    pub fn new(heeds_failures: bool) -> Self {
        Self { heeds_failures, ..Self::default() }
    }

    pub fn search(&mut self, matrix: &Matrix, meter: &mut Meter, visit: Visitor<u32>) {
        let (primary, secondary) = (matrix.primary as Uint, matrix.secondary as Uint);
        let coloured = |entry: &Entry| (entry.item.0, entry.colour as Int);
        // The crate panics on these two.
        if primary == 0 || matrix.options().len() == 0 {
            if (0..matrix.primary).all(|item| matrix.bounds(item).low == 0) {
                meter.solution(|| visit(&[]));
            }
        } else if matrix.has_multiplicities() {
            let bounds = (0..matrix.primary).map(|item| matrix.bounds(item));
            let bounds: Vec<_> = bounds.map(|bounds| (bounds.low as Int, bounds.high as Int)).collect();
            let problem = link(&mut self.coloured, matrix, meter, coloured, move |options| {
                let links = dlx::c::ONodes::new(primary + secondary, primary, options, OptOrder::Seq);
                dlx::mc::Problem::new(dlx::m::INodes::new(bounds, secondary), links)
            });
            let choice = choose::mrv_chooser(choose::prefer_any(), choose::knuth_tiebreak());
            dance(problem, choice, meter, visit);
        } else if matrix.has_colours() {
            let problem = link(&mut self.coloured, matrix, meter, coloured, move |options| {
                dlx::c::make_problem(primary, secondary, options, OptOrder::Seq)
            });
            if self.heeds_failures {
                dance(problem, MostFailures::new(matrix.primary), meter, visit);
            } else {
                dance(problem, FewestOptions, meter, visit);
            }
        } else {
            let plain = |entry: &Entry| entry.item.0;
            let problem = link(&mut self.plain, matrix, meter, plain, move |options| {
                dlx::x::make_problem(primary, secondary, options, OptOrder::Seq)
            });
            dance(problem, FewestOptions, meter, visit);
        }
    }
}

/// The problem that `build` makes of the options. `None` if the meter stopped.
fn link<T: Send + 'static, P: Send + 'static>(
    buffers: &mut Vec<Vec<T>>,
    matrix: &Matrix,
    meter: &mut Meter,
    convert: impl Fn(&Entry) -> T,
    build: impl FnOnce(&[Vec<T>]) -> P + Send + 'static,
) -> Option<P> {
    if !background::is_large(matrix.entries()) {
        return Some(build(refill(buffers, matrix, convert)));
    }
    meter.watched(|watch| {
        // Millions of small lists take long to free too, so that is left to the background.
        let mut options = Vec::with_capacity(matrix.options().len());
        for option in matrix.options() {
            if let Err(stop) = watch.spend(option.len()) {
                background::discard(options, matrix.entries());
                return Err(stop);
            }
            options.push(option.iter().map(&convert).collect());
        }
        background::run(watch, move || build(&options))
    })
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

fn dance<P: Solve>(problem: Option<P>, choice: impl Choose<P>, meter: &mut Meter, visit: Visitor<u32>) {
    let Some(problem) = problem else { return };
    let mut problem = Haltable { problem, is_halted: false };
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
struct Metered<'a, C>(&'a mut Meter, C);

impl<P: Solve, C: Choose<P>> Choose<Haltable<P>> for Metered<'_, C> {
    #[inline]
    fn choose(&mut self, dance: &mut Haltable<P>) -> Uint {
        if self.0.node() {
            return self.1.choose(&mut dance.problem);
        }
        dance.is_halted = true;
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

/// Branches on an item that is forced, or else on the one with the fewest options for each time that it has had none
/// (Boussemart and others, 2004).
struct MostFailures {
    /// One more than its failures, for each item from 1.
    weights: Vec<u64>,
}

impl MostFailures {
    fn new(primary: usize) -> Self {
        Self { weights: vec![1; primary + 1] }
    }
}

impl<D: Dance> Choose<D> for MostFailures {
    fn choose(&mut self, dance: &mut D) -> Uint {
        let (mut best, mut fewest, mut heaviest) = (0, 1, 0);
        let mut forced = None;
        let mut item = *dance.rlink(0);
        while item != 0 {
            let (options, weight) = (dance.branch_degree(item) as u64, &mut self.weights[item as usize]);
            if options == 0 {
                *weight += 1;
                return item;
            } else if options == 1 {
                forced.get_or_insert(item);
            } else if options * heaviest < fewest * *weight {
                (best, fewest, heaviest) = (item, options, *weight);
            }
            item = *dance.rlink(item);
        }
        forced.unwrap_or(best)
    }
}
