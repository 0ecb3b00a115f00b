//! What one search is to find, and when it must give up.

use super::alarm::Alarm;

#[derive(Clone, Debug)]
pub struct Goal {
    /// Stop at this many solutions.
    pub limit: u64,
    /// How many solutions the visitor gets; the rest are only counted.
    pub shown: u64,
    /// The most nodes that the caller allows, over all the ways that are tried.
    pub budget: u64,
    pub patience: Patience,
    pub alarm: Alarm,
}

impl Goal {
    /// Counts up to `limit`, and shows nothing.
    pub fn count(limit: u64, alarm: Alarm) -> Self {
        Self { limit, shown: 0, budget: u64::MAX, patience: Patience::ENDLESS, alarm }
    }

    pub fn with_limit(&self, limit: u64) -> Self {
        Self { limit, ..self.clone() }
    }

    pub fn with_patience(self, patience: Patience) -> Self {
        Self { patience, ..self }
    }

    pub fn has_budget(&self) -> bool {
        self.budget < u64::MAX
    }

    /// The goal for what follows work of this many nodes.
    pub fn after(&self, nodes: u64) -> Self {
        let budget = if self.has_budget() { self.budget.saturating_sub(nodes) } else { self.budget };
        Self { budget, ..self.clone() }
    }
}

/// How long one way of searching is tried before it counts as stalled.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    pub nodes: u64,
    /// What each solution adds to them.
    pub nodes_per_solution: u64,
    /// A search that has found this many solutions never stalls.
    pub productive: u64,
}

impl Patience {
    pub const ENDLESS: Self = Self::nodes(u64::MAX);

    /// So many nodes, whatever they find.
    pub const fn nodes(nodes: u64) -> Self {
        Self { nodes, nodes_per_solution: 0, productive: u64::MAX }
    }

    pub fn may_run_out(self, solutions: u64) -> bool {
        self.nodes < u64::MAX && solutions < self.productive
    }

    pub(super) fn has_run_out(self, nodes: u64, solutions: u64) -> bool {
        let earned = solutions.saturating_mul(self.nodes_per_solution);
        self.may_run_out(solutions) && nodes >= self.nodes.saturating_add(earned)
    }
}
