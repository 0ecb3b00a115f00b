//! What belongs to the process as a whole: its exit status, signals, standard error and time.

pub mod exit;
pub mod interrupt;
pub mod progress;
pub mod time_limit;
