//! Searches any matrix, and scans its items at each step.

use dlx::choose::{self, Choose};
use dlx::{Dance, Int, OptOrder, Uint};

use super::run::{dance, link};
use crate::matrix::{Entry, Matrix};
use crate::meter::{Meter, Visitor};

/// Buffers kept between searches, since the crate wants one `Vec` per option.
#[derive(Default)]
pub struct DancingLinks {
    plain: Vec<Vec<Uint>>,
    coloured: Vec<Vec<(Uint, Int)>>,
    /// Whether, on a matrix with colours, it branches where it has failed before.
    pub heeds_failures: bool,
}

impl DancingLinks {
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
