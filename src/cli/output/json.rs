//! The lines of JSON for which the library has no result: lists that are still being found, work that never
//! began, and totals.

use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::value::RawValue;
use xsolve::{Count, Estimate, Magnitude, Outcome};

use super::writer::Output;

#[cfg(feature = "web")]
pub fn bytes(reply: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(reply).expect("replies have only strings as keys")
}

/// A list with nothing in it.
pub type Empty = [(); 0];

/// What stands in for a result that could not be had.
#[derive(Serialize)]
pub struct Refused<'a> {
    pub error: &'a str,
}

/// The keys of an [`Outcome`], for a count that is not one search's.
#[derive(Default, Serialize)]
pub struct Total {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Empty>,
    pub count: Count,
    pub exact: bool,
}

/// An [`Estimate`] with its numbers as they display. JSON's may be of any size, but serde's end with `f64`.
#[derive(Serialize)]
pub struct Estimated {
    estimate: Box<RawValue>,
    low: Box<RawValue>,
    high: Option<Box<RawValue>>,
    samples: u64,
}

impl Estimated {
    pub fn new(Estimate { estimate, low, high, samples, .. }: &Estimate) -> Self {
        let shown = |magnitude: &Magnitude| number(magnitude.to_string());
        Self { estimate: shown(estimate), low: shown(low), high: high.as_ref().map(shown), samples: *samples }
    }

    pub fn unsampled() -> Self {
        let zero = number("0".to_owned());
        Self { estimate: zero.clone(), low: zero, high: None, samples: 0 }
    }
}

fn number(text: String) -> Box<RawValue> {
    RawValue::from_string(text).expect("a magnitude displays as a JSON number")
}

/// Takes each solution's line, and may stop the search.
pub type Visitor<'v> = &'v mut dyn FnMut(&str) -> ControlFlow<()>;

/// Writes the solutions while `search` finds them, so that no list is kept, and then its outcome. Nothing is sent
/// before the first solution, since a terminal's progress line would erase it.
pub fn put_listing<T>(out: &mut Output, search: impl FnOnce(Visitor) -> Outcome<T>) -> Outcome<T> {
    out.put(r#"{"solutions":["#);
    let mut separator = "";
    let outcome = search(&mut |line| {
        out.put(separator);
        separator = ",";
        serde_json::to_writer(&mut out.buffer, line).expect("a buffer takes any string");
        out.flush_if_full()
    });
    let record = serde_json::to_string(&outcome).expect("an outcome has only strings as keys");
    let keys = record.trim_start_matches('{');
    out.put(format_args!("],{keys}\n"));
    // The line is ended before any note follows it. The output keeps its own failure.
    let _ = out.flush_if_full();
    outcome
}
