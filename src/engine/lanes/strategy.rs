//! What the kernel asks of a way to propagate and to branch.

use super::vector::{Lanes, Vector};

/// What a sweep found, with one bit per lane.
pub struct Swept {
    pub failed: u16,
    /// Lanes that should guess now, unless they failed.
    pub settled: u16,
}

/// A symbol, as a bit, to try in a cell that has other candidates too.
pub struct Branch {
    pub cell: usize,
    pub symbol: u16,
}

impl Branch {
    #[inline(always)]
    pub fn lowest(cells: &[Lanes], cell: usize, lane: usize) -> Self {
        let candidates = cells[cell].0[lane];
        Self { cell, symbol: candidates & candidates.wrapping_neg() }
    }
}

/// A way to propagate and to branch.
pub trait Strategy {
    const PREPARES: bool = false;
    /// The number of cells, if it is fixed, so that copies are unrolled.
    const CELLS: Option<usize> = None;

    /// Narrows the first job's candidates, with `cells` as scratch space, while `go_on` allows.
    fn prepare<V: Vector>(
        &mut self,
        _root: &mut [u16],
        _cells: &mut [Lanes],
        _go_on: &mut dyn FnMut() -> bool,
    ) {
    }

    /// `fresh` lanes were changed since the last sweep.
    fn sweep<V: Vector>(&mut self, cells: &mut [Lanes], fresh: u16) -> Swept;

    /// Where a settled lane should guess. `None` means that it holds a solution.
    fn branch<V: Vector>(&mut self, cells: &[Lanes], lane: usize) -> Option<Branch>;
}
