//! Signals. Ctrl-C cancels the work, so that the command reports what it has and ends. The others do what they
//! always do, except that they wait while an output file is being put in place.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use xsolve::Monitor;

use super::exit::Status;
use super::progress;

/// After Ctrl-C, a command that waits for input gets this long to write the results under way.
const GRACE_WHILE_WAITING: Duration = Duration::from_millis(250);

/// Any other gets this long, which leaves time to exit within half a second. It is what ends the work that has
/// nothing to report: reading a model, drawing, exporting, or writing to a pipe that nobody reads.
const GRACE: Duration = Duration::from_millis(350);

static MONITOR: LazyLock<Monitor> = LazyLock::new(Monitor::new);
static WAITING: AtomicBool = AtomicBool::new(false);

/// Whoever ends the process takes this first.
static RIGHT_TO_END: Mutex<()> = Mutex::new(());

/// Marks a read that may block for ever, which no monitor can cancel.
pub struct Waiting(());

impl Waiting {
    pub fn start() -> Self {
        WAITING.store(true, Relaxed);
        Self(())
    }

    pub fn during<T>(read: impl FnOnce() -> T) -> T {
        let _waiting = Self::start();
        read()
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        WAITING.store(false, Relaxed);
    }
}

pub fn is_waiting() -> bool {
    WAITING.load(Relaxed)
}

/// The monitor that Ctrl-C cancels.
pub fn monitor() -> Monitor {
    MONITOR.clone()
}

/// Why work was cut short, in words.
pub fn cause() -> &'static str {
    if MONITOR.is_cancelled() { "the work was interrupted" } else { "the time ran out" }
}

/// Until the guard is dropped, no signal that can be caught ends the process.
pub fn hold_signals() -> MutexGuard<'static, ()> {
    RIGHT_TO_END.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes over the signals. Call it before any thread is started, since threads inherit what is blocked.
#[cfg(unix)]
pub fn listen() {
    use nix::sys::signal::Signal::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
    use nix::sys::signal::{SigSet, raise};

    // Those that terminals, shells and schedulers send, and that end a process.
    let signals = SigSet::from_iter([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU]);
    let listener = move || {
        while let Ok(signal) = signals.wait() {
            if signal == SIGINT {
                on_ctrl_c();
            }
            // No handler was set, so this ends the process, or does nothing if `nohup` had the signal ignored.
            let _held = hold_signals();
            let only = SigSet::from(signal);
            let _ = only.thread_unblock().and_then(|()| raise(signal));
            let _ = only.thread_block();
        }
    };
    let _ = signals.thread_block();
    if std::thread::Builder::new().spawn(listener).is_err() {
        let _ = signals.thread_unblock();
    }
}

#[cfg(not(unix))]
pub fn listen() {
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(|| on_ctrl_c());
}

fn on_ctrl_c() -> ! {
    MONITOR.cancel();
    std::thread::sleep(GRACE_WHILE_WAITING);
    if !is_waiting() {
        std::thread::sleep(GRACE - GRACE_WHILE_WAITING);
    }
    give_up("interrupted")
}

/// Ends the process from any thread, though not while an output file is being put in place.
pub fn give_up(why: &'static str) -> ! {
    /// Standard error may be the very pipe that nobody reads. This is ample for one line, and with [`GRACE`] it
    /// leaves 100 ms of the half second for exiting.
    const TIME_TO_SAY: Duration = Duration::from_millis(50);

    let _held = hold_signals();
    let (saying, said) = mpsc::channel::<()>();
    let _ = std::thread::Builder::new().spawn(move || {
        progress::say(format_args!("error: {why}"));
        drop(saying);
    });
    let _ = said.recv_timeout(TIME_TO_SAY);
    std::process::exit(Status::GaveUp as i32)
}
