//! One request's work: JSON from standard input, the reply's body to standard output, and progress to standard error.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use serde::Serialize;
use xsolve::{Advice, InputError, Monitor};

use super::request::{MOST_MEMORY, Request};
use super::{edits, findings, games};
use crate::cli::output::json;
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::progress;

type Work = fn(&Request) -> Result<Vec<u8>, Failure>;

/// Each is at `/api/NAME`.
pub const JOBS: [(&str, Work); 13] = [
    ("types", games::types),
    ("sample", games::sample),
    ("reach", games::reach),
    ("new", games::new),
    ("play", games::as_written),
    ("hint", games::hint),
    ("pdf", games::pdf),
    ("draw", findings::draw),
    ("count", findings::count),
    ("check", findings::check),
    ("edit", edits::edit),
    ("open", edits::open),
    ("link", edits::link),
];

pub const MOST_TIME: Duration = Duration::from_secs(20);

/// What a line of progress starts with.
pub const REPORT: &str = "progress: ";

/// Twice as often as the page asks.
const REPORT_EVERY: Duration = Duration::from_millis(250);

/// The reply of a job that failed: the message to show, and for a mistake in the input its parts.
#[derive(Serialize)]
struct Failed<'a> {
    error: String,
    #[serde(flatten)]
    mistake: Option<&'a InputError>,
}

#[derive(Serialize)]
struct Report {
    /// The share of a count that is done, once that is known.
    fraction: Option<f64>,
}

pub fn run(name: &str) -> Result<Status, Failure> {
    #[cfg(unix)]
    let _ = rlimit::Resource::DATA.set(MOST_MEMORY, MOST_MEMORY);
    let monitor = Monitor::new();
    std::thread::spawn({
        let monitor = monitor.clone();
        move || watch(&monitor)
    });
    let (status, reply) = match work(name, monitor) {
        Ok(reply) => (Status::Done, reply),
        Err(failure) => {
            let reworded =
                if let Failure::Input(error) = &failure { Some(error.clone().reword(on_page)) } else { None };
            let mistake = reworded.as_ref();
            let error = mistake.map_or_else(|| failure.to_string(), InputError::to_string);
            (Status::BadInput, json::bytes(&Failed { error, mistake }))
        }
    };
    let _ = io::stdout().write_all(&reply).and_then(|()| io::stdout().flush());
    Ok(status)
}

fn work(name: &str, monitor: Monitor) -> Result<Vec<u8>, Failure> {
    let fields = serde_json::from_reader(io::stdin().lock())
        .map_err(|error| Failure::usage(format!("bad request: {error}"), "send a JSON object"))?;
    let job = JOBS.iter().find(|(known, _)| *known == name);
    let (_, work) = job.ok_or_else(|| Failure::usage("there is no such job", "use xsolve serve"))?;
    work(&Request { fields, monitor })
}

/// Reports on the searches, and ends a late job. The server kills that too, but may itself be gone.
fn watch(monitor: &Monitor) {
    let started = Instant::now();
    while started.elapsed() < MOST_TIME + Duration::from_secs(1) {
        std::thread::sleep(REPORT_EVERY);
        let report = json::bytes(&Report { fraction: monitor.fraction() });
        progress::say(format_args!("{REPORT}{}", String::from_utf8_lossy(&report)));
    }
    std::process::exit(Status::GaveUp as i32);
}

/// What someone at the page can do about a setting.
fn on_page(advice: &Advice) -> String {
    match advice {
        Advice::Model(_) => "the model".to_owned(),
        Advice::Symbols(spelling) => format!("the symbols `{spelling}`"),
        Advice::ReadAsCollection => "the command line and the library".to_owned(),
        _ => "the command line".to_owned(),
    }
}
