//! Builds and runs the crate's search, with node counts, limits and cancellation added.

use std::ops::ControlFlow;

use dlx::choose::Choose;
use dlx::{Solve, Uint};

use super::haltable::Haltable;
use crate::matrix::{Entry, Matrix};
use crate::meter::{Meter, Visitor, background};

/// The problem that `build` makes of the options. `None` if the meter stopped.
pub fn link<T: Send + 'static, P: Send + 'static>(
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

pub fn dance<P: Solve>(problem: Option<P>, choice: impl Choose<P>, meter: &mut Meter, visit: Visitor<u32>) {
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
