//! Counts work, and says when it must stop.
//!
//! A search is given a [`Goal`], reports to a [`Meter`], and ends with an [`Account`]. Work that has no nodes reports
//! to a [`Watch`]. Both heed an [`Alarm`]: a deadline, and a [`Monitor`] that can be cancelled.

mod alarm;
pub mod background;
mod counter;
mod goal;
mod loan;
mod monitor;
mod stride;
mod watch;

pub use alarm::{Alarm, Stop};
pub use counter::{Account, Meter, Visitor};
pub use goal::{Goal, Patience};
pub use loan::Loan;
pub use monitor::Monitor;
pub use watch::Watch;
