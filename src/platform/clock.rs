//! The clock.

use std::time::Duration;
pub use std::time::Instant;

pub fn now() -> Instant {
    Instant::now()
}

pub fn since(earlier: Instant) -> Duration {
    now().saturating_duration_since(earlier)
}

/// Zero once the deadline has passed.
pub fn until(deadline: Instant) -> Duration {
    deadline.saturating_duration_since(now())
}

/// `None` if that is later than the clock can tell, which is as good as never.
pub fn after(time: Duration) -> Option<Instant> {
    now().checked_add(time)
}
