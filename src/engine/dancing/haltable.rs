//! A way to end the `dlx` crate's search, which has none of its own.

use dlx::{Dance, Int, Solve, Uint};

/// Once halted, no item has a branch and no level has another try, so the search returns without touching a link.
/// Merely refusing to go deeper would have it try every option that is left on every level.
pub struct Haltable<P> {
    pub problem: P,
    pub is_halted: bool,
}

impl<P: Solve> Solve for Haltable<P> {
    #[inline]
    fn try_again(&mut self, item: Uint, level: Uint, node: &mut Uint) -> bool {
        !self.is_halted && self.problem.try_again(item, level, node)
    }

    #[inline]
    fn enter_level(&mut self, item: Uint, level: Uint, node: Uint) {
        self.problem.enter_level(item, level, node);
    }

    #[inline]
    fn prepare_to_branch(&mut self, item: Uint, level: Uint, node: Uint) {
        self.problem.prepare_to_branch(item, level, node);
    }

    #[inline]
    fn try_item(&mut self, item: Uint, level: Uint, node: Uint) -> bool {
        self.problem.try_item(item, level, node)
    }

    #[inline]
    fn restore_item(&mut self, item: Uint, level: Uint, node: Uint) {
        self.problem.restore_item(item, level, node);
    }
}

impl<P: Dance> Dance for Haltable<P> {
    type I = P::I;
    type O = P::O;

    #[inline]
    fn branch_degree(&mut self, item: Uint) -> Int {
        if self.is_halted { 0 } else { self.problem.branch_degree(item) }
    }

    #[inline]
    fn items(&mut self) -> &mut Self::I {
        self.problem.items()
    }

    #[inline]
    fn opts(&mut self) -> &mut Self::O {
        self.problem.opts()
    }

    #[inline]
    fn updates(&mut self) -> &mut isize {
        self.problem.updates()
    }

    #[inline]
    fn cover(&mut self, item: Uint) {
        self.problem.cover(item);
    }

    #[inline]
    fn uncover(&mut self, item: Uint) {
        self.problem.uncover(item);
    }

    #[inline]
    fn commit(&mut self, node: Uint, item: Uint) {
        self.problem.commit(node, item);
    }

    #[inline]
    fn uncommit(&mut self, node: Uint, item: Uint) {
        self.problem.uncommit(node, item);
    }

    #[inline]
    fn hide(&mut self, node: Uint) {
        self.problem.hide(node);
    }

    #[inline]
    fn unhide(&mut self, node: Uint) {
        self.problem.unhide(node);
    }
}
