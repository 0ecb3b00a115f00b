//! Ctrl-C: cancel the search, so that the command reports what it has and ends.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use xsolve::Monitor;

use super::{Status, progress};

static WAITING: AtomicBool = AtomicBool::new(false);

/// The unfinished output file, to remove if the process must be ended from here.
pub static UNFINISHED: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Marks a read that may block for ever, which no monitor can cancel.
pub struct Waiting(());

impl Waiting {
    pub fn start() -> Self {
        WAITING.store(true, Relaxed);
        Self(())
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        WAITING.store(false, Relaxed);
    }
}

/// A monitor that Ctrl-C cancels.
pub fn monitor() -> Monitor {
    const TICK: Duration = Duration::from_millis(250);
    const TICKS: usize = 20;
    let monitor = Monitor::new();
    let handle = monitor.clone();
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || {
        handle.cancel();
        for _ in 0..TICKS {
            std::thread::sleep(TICK);
            if WAITING.load(Relaxed) {
                break;
            }
        }
        if let Some(path) = UNFINISHED.lock().ok().and_then(|mut path| path.take()) {
            let _ = std::fs::remove_file(path);
        }
        progress::say(format_args!("error: interrupted"));
        std::process::exit(Status::GaveUp as i32);
    });
    monitor
}
