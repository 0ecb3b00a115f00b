//! Progress and cancellation, as other threads see them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// A handle for watching and cancelling searches from another thread. Clones share their state.
///
/// ```
/// use xsolve::{End, Model, Monitor, Search, Solver};
/// let model = Model::bundled("sudoku")?;
/// let monitor = Monitor::new();
/// monitor.cancel();
/// let outcome = Solver::new(&model)?.solve(model.givens(), &Search::new().monitor(&monitor));
/// assert_eq!(outcome.end, End::Cancelled);
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    nodes: AtomicU64,
    solutions: AtomicU64,
    /// The bits of an `f64`.
    fraction: AtomicU64,
    parent: Option<Monitor>,
    /// Whether the parent is not to hear of solutions.
    is_discreet: bool,
    /// It is cancelled when this many looks have been used up.
    #[cfg(test)]
    looks_left: Option<std::sync::atomic::AtomicI64>,
}

impl Monitor {
    /// A monitor that has seen no work.
    pub fn new() -> Self {
        Self::default()
    }

    /// A monitor that reports to this one and is cancelled with it, but can also be cancelled alone.
    pub(crate) fn child(&self) -> Self {
        Self(Arc::new(Shared { parent: Some(self.clone()), ..Shared::default() }))
    }

    /// A child for a search whose solutions are not those of the parent's.
    pub(crate) fn discreet_child(&self) -> Self {
        Self(Arc::new(Shared { parent: Some(self.clone()), is_discreet: true, ..Shared::default() }))
    }

    /// A monitor that is cancelled once it has been looked at so often, which stops work at a chosen point.
    #[cfg(test)]
    pub(crate) fn cancelled_after(looks: i64) -> Self {
        Self(Arc::new(Shared { looks_left: Some(looks.into()), ..Shared::default() }))
    }

    /// How often it has been looked at since it said stop, or `None` if it has not.
    #[cfg(test)]
    pub(crate) fn late_looks(&self) -> Option<u64> {
        u64::try_from(-1 - self.0.looks_left.as_ref()?.load(Relaxed)).ok()
    }

    /// Asks every search that uses this monitor to stop soon and report what it has.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        #[cfg(test)]
        if self.0.looks_left.as_ref().is_some_and(|left| left.fetch_sub(1, Relaxed) <= 0) {
            return true;
        }
        self.0.cancelled.load(Relaxed) || self.0.parent.as_ref().is_some_and(Self::is_cancelled)
    }

    /// Roughly how many nodes the searches have visited so far.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// Roughly how many solutions the searches have met so far.
    pub fn solutions(&self) -> u64 {
        self.0.solutions.load(Relaxed)
    }

    /// Roughly what share of the latest long count is done, once that is known.
    pub fn fraction(&self) -> Option<f64> {
        Some(f64::from_bits(self.0.fraction.load(Relaxed))).filter(|&fraction| fraction > 0.0)
    }

    pub(crate) fn set_fraction(&self, fraction: f64) {
        self.0.fraction.store(fraction.min(1.0).to_bits(), Relaxed);
        if let Some(parent) = &self.0.parent {
            parent.set_fraction(fraction);
        }
    }

    pub(super) fn add(&self, nodes: u64, solutions: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
        self.0.solutions.fetch_add(solutions, Relaxed);
        if let Some(parent) = &self.0.parent {
            parent.add(nodes, if self.0.is_discreet { 0 } else { solutions });
        }
    }
}
