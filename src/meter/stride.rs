//! Fits the number of nodes between looks at the alarm to the speed of the nodes.

use std::time::Duration;

use super::alarm::{Alarm, Stop};
use crate::platform::clock::{self, Instant};

/// The stride for quick nodes. Patience runs out only at its multiples, so the seeds' puzzles depend on it.
pub const LONGEST: u64 = 128;

/// Where nodes are slow, the alarm is looked at about this often.
const LOOK_EVERY: Duration = Duration::from_millis(2);

/// Quick nodes reach the longest stride in four looks, and slow ones leave it in as many.
const GROWTH: u64 = 4;

#[derive(Clone)]
pub struct Stride {
    nodes: u64,
    latest_look: Option<Instant>,
}

impl Stride {
    /// It starts at one, since a node of a large problem can take a tenth of a second.
    pub fn new() -> Self {
        Self { nodes: 1, latest_look: None }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Looks at the alarm after a stride.
    pub fn look(&mut self, alarm: &Alarm) -> Option<Stop> {
        // Quick nodes without a deadline do not pay for the clock.
        let is_timed = alarm.deadline.is_some() || alarm.can_ring() && self.nodes < LONGEST;
        if !is_timed {
            self.nodes = LONGEST;
            return alarm.ring();
        }
        let now = clock::now();
        self.nodes = match self.latest_look.replace(now) {
            None => self.nodes,
            Some(before) if now > before + LOOK_EVERY => self.nodes.div_ceil(GROWTH),
            Some(_) => (self.nodes * GROWTH).min(LONGEST),
        };
        alarm.ring_at(Some(now))
    }
}
