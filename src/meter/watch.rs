//! Lets work that has no nodes to count, such as building a matrix, notice a time-out or a cancellation.

use std::cell::Cell;

use super::alarm::{Alarm, Stop};

/// Steps between looks at the clock. A step takes some nanoseconds and a look about 25, so looking is free and still
/// happens every millisecond. Unit tests look far more often, to stop small problems in every phase.
const STEPS_PER_LOOK: usize = if cfg!(test) { 16 } else { 1 << 16 };

/// One thread's count of steps, and the alarm that it heeds.
#[derive(Clone, Default)]
pub struct Watch {
    alarm: Alarm,
    /// Steps since the latest look, and those before it.
    recent: Cell<usize>,
    earlier: Cell<u64>,
    most_steps: Option<u64>,
    stop: Cell<Option<Stop>>,
}

impl Watch {
    pub fn new(alarm: Alarm) -> Self {
        Self { alarm, ..Self::default() }
    }

    /// One that also stops, as stalled, at its first look after so many steps.
    pub fn for_steps(steps: u64, alarm: Alarm) -> Self {
        Self { most_steps: Some(steps), ..Self::new(alarm) }
    }

    /// Runs `work` to its end, under a watch that never stops it.
    pub fn unlimited<T>(work: impl FnOnce(&Watch) -> Result<T, Stop>) -> T {
        work(&Watch::default()).expect("there is neither a deadline nor a monitor")
    }

    /// Gives `work` about so many steps, which count here too. `None` if it needs more, or finds its task too large.
    pub fn attempt<T>(
        &self,
        steps: u64,
        work: impl FnOnce(&Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let watch = Self::for_steps(steps, self.alarm.clone());
        let result = match work(&watch) {
            Ok(result) => Some(result),
            Err(Stop::Stalled | Stop::TooLarge) => None,
            Err(stop) => return Err(stop),
        };
        self.spend(watch.steps() as usize)?;
        Ok(result)
    }

    pub fn alarm(&self) -> &Alarm {
        &self.alarm
    }

    pub fn can_stop(&self) -> bool {
        self.alarm.can_ring()
    }

    pub fn steps(&self) -> u64 {
        self.earlier.get() + self.recent.get() as u64
    }

    pub fn steps_left(&self) -> u64 {
        self.most_steps.map_or(u64::MAX, |most| most.saturating_sub(self.steps()))
    }

    /// Why the work must stop, if a look has shown that it must.
    #[inline]
    pub fn stop(&self) -> Option<Stop> {
        self.stop.get()
    }

    /// Accounts for about this many steps, and looks if enough have added up.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<(), Stop> {
        let recent = self.recent.get() + steps;
        self.recent.set(recent);
        if recent < STEPS_PER_LOOK { Ok(()) } else { self.look() }
    }

    /// Looks at the alarm now. Once it has said stop, so does every further step.
    #[cold]
    pub fn look(&self) -> Result<(), Stop> {
        let steps = self.steps();
        let is_spent = self.most_steps.is_some_and(|most| steps >= most);
        let stop = self.alarm.ring().or(is_spent.then_some(Stop::Stalled));
        self.earlier.set(steps);
        self.recent.set(if stop.is_some() { STEPS_PER_LOOK } else { 0 });
        self.stop.set(stop);
        stop.map_or(Ok(()), Err)
    }
}
