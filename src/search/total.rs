//! What a search in parts has found.

use num_bigint::BigUint;

use crate::meter::{Account, Goal, Stop};

/// An account whose count may have any size.
pub struct Total<S> {
    pub count: BigUint,
    pub nodes: u64,
    pub stop: Option<Stop>,
    pub solution: Option<S>,
}

impl<S> Total<S> {
    pub fn new(account: Account, solution: Option<S>) -> Self {
        Self { count: account.count.into(), nodes: account.nodes, stop: account.stop, solution }
    }

    pub fn nothing() -> Self {
        Self::new(Account::default(), None)
    }

    pub fn stopped(stop: Stop) -> Self {
        Self::new(stop.into(), None)
    }

    /// After another try at the same search. Each count is a lower bound, and the later try says how it ended.
    pub fn retried(self, later: Self) -> Self {
        Self {
            count: later.count.max(self.count),
            nodes: later.nodes + self.nodes,
            stop: later.stop,
            solution: later.solution.or(self.solution),
        }
    }

    pub fn reaches(&self, goal: &Goal) -> bool {
        goal.limit < u64::MAX && self.count >= goal.limit.into()
    }
}
