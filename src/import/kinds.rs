//! Loads the kinds that a format needs beside the bundled ones.

use crate::spec::read::{self, files::Document};
use crate::spec::{Definition, Located};

/// Those that the formats share, and then those of a format's own `define` map.
pub fn with_shared(file: &str, own: &str) -> Vec<Located<Definition>> {
    let definitions = |yaml: &str| {
        let document = Document::from_text(file, &format!("symbols: 1\ngrid: 1x1\n{yaml}"));
        document.and_then(read::spec).expect("the embedded kinds are sound").0.definitions
    };
    [include_str!("kinds.yaml"), own].into_iter().flat_map(definitions).collect()
}
