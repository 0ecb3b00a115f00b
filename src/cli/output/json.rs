//! The lines of JSON for which the library has no result: lists that are still being found, work that never
//! began, and totals.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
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

/// Writes the solutions while `search` finds them, and then its outcome. There is none if the output had failed
/// before the search could begin.
pub fn put_listing<T>(out: &mut Output, search: impl FnOnce(Visitor) -> Outcome<T>) -> Option<Outcome<T>> {
    #[derive(Serialize)]
    struct Listing<L, O> {
        solutions: L,
        #[serde(flatten)]
        outcome: O,
    }

    let outcome = RefCell::new(None);
    let search = |visit: Visitor| *outcome.borrow_mut() = Some(search(visit));
    let listing = Listing { solutions: Solutions(Cell::new(Some(search))), outcome: &outcome };
    // The output keeps its own failure.
    let _ = serde_json::to_writer(&mut *out, &listing);
    out.buffer.push(b'\n');
    outcome.take()
}

/// A search that runs when it is serialised, so that no list is kept.
struct Solutions<F>(Cell<Option<F>>);

impl<F: FnOnce(Visitor)> Serialize for Solutions<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let search = self.0.take().expect("a listing is written once");
        let mut list = serializer.serialize_seq(None)?;
        let mut written = Ok(());
        search(&mut |line| {
            written = list.serialize_element(line);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        list.end()
    }
}
