//! Standard error: messages and, on a terminal, one line of progress that stays out of their way.

use std::fmt::Arguments;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

const FIRST_AFTER: Duration = Duration::from_secs(1);
const EVERY: Duration = Duration::from_millis(250);

/// Whether the progress line is on the screen.
static SHOWN: Mutex<bool> = Mutex::new(false);

/// Runs `print` with the progress line wiped.
pub fn aside<T>(print: impl FnOnce() -> T) -> T {
    let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if std::mem::take(&mut *shown) {
        let _ = io::stderr().write_all(b"\r\x1b[K");
    }
    print()
}

/// Writes a line to standard error. A closed one is no reason to fail.
pub fn say(message: Arguments) {
    let _ = aside(|| io::stderr().write_all(format!("{message}\n").as_bytes()));
}

/// Runs `work`, and shows what `describe` says if it takes long.
pub fn during<T>(describe: impl Fn(Duration) -> String + Send, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() || std::env::var_os("TERM").is_some_and(|kind| kind == "dumb") {
        return work();
    }
    let started = Instant::now();
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut wait = FIRST_AFTER;
            while ended.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout) {
                let line =
                    format!("\r\x1b[K{} s: {}", started.elapsed().as_secs(), describe(started.elapsed()));
                let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
                *shown = io::stderr().write_all(line.as_bytes()).is_ok();
                wait = EVERY;
            }
            aside(|| ());
        });
        let _running = running;
        work()
    })
}
