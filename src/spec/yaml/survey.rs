//! Looks over a document's events before it is loaded.
//!
//! `serde_yaml` parses a whole document before it shows any of it, which takes quadratic time on deep nesting. Here
//! the same parser, libyaml, is asked for one event at a time, so it can be stopped.

use std::io::{self, Read};

use libyaml::{Event, Parser};
use rustc_hash::FxHashMap;

use crate::limits;

/// The parser gets this much at a time, so that it is never far ahead of its events.
const CHUNK_BYTES: usize = 256;

/// What keeps a document from being loaded. Mistakes of syntax are left to the loader, which can place them.
pub enum Hazard {
    /// The nesting passes the limit shortly before this byte.
    TooDeep { before: usize },
    /// The loader would give an alias of this anchor the value of a later anchor: it numbers an anchor by how many
    /// names came before it, so one whose name is not new shares its number with the next.
    ReusedAnchor(String),
}

pub fn hazard(text: &str) -> Option<Hazard> {
    let mut unread = ChunkedReader(text.as_bytes());
    let mut anchors = Anchors::default();
    if is_too_deep(&mut unread, &mut anchors) {
        return Some(Hazard::TooDeep { before: text.floor_char_boundary(text.len() - unread.0.len()) });
    }
    anchors.misread().map(Hazard::ReusedAnchor)
}

fn is_too_deep(source: &mut ChunkedReader, anchors: &mut Anchors) -> bool {
    let Ok(parser) = Parser::new(source) else { return false };
    let mut depth = 0;
    for event in parser.into_iter().map_while(Result::ok) {
        match event {
            Event::SequenceStart { anchor, .. } | Event::MappingStart { anchor, .. } => {
                if depth > limits::NESTING {
                    return true;
                }
                depth += 1;
                anchors.define(anchor);
            }
            Event::SequenceEnd | Event::MappingEnd => depth -= 1,
            Event::Scalar { anchor, .. } => anchors.define(anchor),
            Event::Alias { anchor } => anchors.mention(anchor),
            _ => {}
        }
    }
    false
}

/// The text that is still unread, which it gives out [`CHUNK_BYTES`] at a time.
struct ChunkedReader<'t>(&'t [u8]);

impl Read for ChunkedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = buffer.len().min(CHUNK_BYTES);
        self.0.read(&mut buffer[..size])
    }
}

#[derive(Default)]
struct Anchors {
    count: usize,
    /// For each name, its latest anchor's place from 1, unless that is its first.
    redefined: FxHashMap<String, Option<usize>>,
    /// The earliest such anchor that an alias means.
    mentioned: Option<(usize, String)>,
}

impl Anchors {
    fn define(&mut self, name: Option<String>) {
        let Some(name) = name else { return };
        self.count += 1;
        self.redefined.entry(name).and_modify(|place| *place = Some(self.count)).or_insert(None);
    }

    fn mention(&mut self, name: String) {
        if let Some(&Some(place)) = self.redefined.get(&name)
            && self.mentioned.as_ref().is_none_or(|(earliest, _)| place < *earliest)
        {
            self.mentioned = Some((place, name));
        }
    }

    fn misread(self) -> Option<String> {
        self.mentioned.filter(|(place, _)| *place < self.count).map(|(_, name)| name)
    }
}
