//! Drives the YAML parser so that no scalar is turned into a number, a boolean or null.
//!
//! Only `deserialize_str` gives a scalar as typed, and it must be asked for before the node is seen. So
//! one pass learns which nodes are scalars and a second reads them. The parser tells where a node is
//! only in an error, so finding a node's place is a further pass that fails there on purpose.

use std::fmt;
use std::sync::Arc;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::survey::{self, Hazard};
use super::{Node, Origin, Source, Value};
use crate::error::quote;
use crate::{InputError, limits};

/// Aliases repeat nodes and text; they may not make more than a file at the size limit could hold.
const MOST_NODES: usize = limits::MODEL_BYTES / 2;
const MOST_TEXT: usize = 4 * limits::MODEL_BYTES;

/// The parser compares each `%TAG` directive with all before it. No model needs any.
const MOST_DIRECTIVES: usize = 1000;

/// The lines of `text` end in LF.
pub fn parse(file: &str, text: &str, lines_before: usize) -> Result<Node, InputError> {
    // Web pages and word processors put other spaces where YAML wants a plain one.
    let text =
        &text.trim_start_matches('\u{feff}').replace(['\u{a0}', '\u{2007}', '\u{202f}', '\u{3000}'], " ");
    // A model pasted from a page may bring its code fence along.
    let text = &format!("\n{text}").replace("\n```", "\n#``").split_off(1);
    let source = Arc::new(Source { file: file.to_owned(), text: text.to_owned(), lines_before });
    check(text).map_err(|(offset, error)| source.blame(error, offset))?;
    let mut walk = Walk::new(&source, usize::MAX);
    let mut tree = walk.run();
    if tree.is_ok() && walk.retyped {
        walk.reading = true;
        tree = walk.run();
    }
    if tree.as_ref().is_err_and(|error| error.to_string().contains("invalid Unicode character escape"))
        && let Some(joined) = with_surrogates_joined(text)
    {
        return parse(file, &joined, lines_before);
    }
    tree.map_err(|error| {
        let offset = place(&error, text);
        source.blame(walk.refusal.take().unwrap_or_else(|| syntax_error(&error, text, offset)), offset)
    })
}

/// JSON escapes an emoji as two halves, `\ud83c\udf4e`, where the parser wants `\U0001F34E`. `None` if there is none.
fn with_surrogates_joined(text: &str) -> Option<String> {
    const ESCAPE: usize = r"\ud83c".len();
    let half = |at: usize| u16::from_str_radix(text.get(at..at + ESCAPE)?.strip_prefix(r"\u")?, 16).ok();
    let pair = |at: usize| {
        let whole = char::decode_utf16([half(at)?, half(at + ESCAPE)?]).next()?.ok()?;
        (whole.len_utf16() == 2).then_some(whole)
    };
    let mut joined = String::new();
    let mut copied = 0;
    // A backslash that another escapes is passed over with it.
    let mut escaped = None;
    for (at, _) in text.match_indices('\\') {
        if escaped == Some(at) {
            continue;
        }
        escaped = Some(at + 1);
        if let Some(whole) = pair(at) {
            joined += &text[copied..at];
            joined += &format!("\\U{:08X}", u32::from(whole));
            copied = at + 2 * ESCAPE;
        }
    }
    (copied > 0).then(|| joined + &text[copied..])
}

/// The byte offset of a mistake. The parser misses a key's colon only on a later line, but names the key's own too.
fn place(error: &serde_yaml::Error, text: &str) -> usize {
    let key_line = || {
        let message = error.to_string();
        let (_, rest) = message.split_once("while scanning a simple key at line ")?;
        rest.split(' ').next()?.parse::<usize>().ok()
    };
    match key_line() {
        Some(line) => text.split_inclusive('\n').take(line - 1).map(str::len).sum(),
        None => error.location().map_or(0, |location| location.index()),
    }
}

/// Refuses what the loader would be slow on, misread or fail to place. An error comes with its byte offset.
fn check(text: &str) -> Result<(), (usize, InputError)> {
    let is_barred = |c: char| match c {
        '\t' | '\n' | '\u{85}' => false,
        _ => c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
    };
    if let Some((offset, barred)) = text.char_indices().find(|&(_, c)| is_barred(c)) {
        let cause =
            format!("not valid YAML: the control character U+{:04X} is not allowed", u32::from(barred));
        return Err((offset, InputError::new(cause, "delete it; an editor may not show it")));
    }
    if let Some((offset, _)) = text.match_indices("%TAG").nth(MOST_DIRECTIVES) {
        return Err((offset, InputError::limit("`%TAG` directives", MOST_DIRECTIVES, "remove them")));
    }
    match survey::hazard(text) {
        None => Ok(()),
        Some(Hazard::TooDeep { before }) => Err((offset_of_excess(&text[..before]), too_deep())),
        Some(Hazard::ReusedAnchor(name)) => {
            let anchor = format!("&{name}");
            let goes_on =
                |at: usize| text[at..].starts_with(|c: char| c.is_alphanumeric() || "-_".contains(c));
            let again = text.match_indices(&anchor).filter(|(at, _)| !goes_on(at + anchor.len())).nth(1);
            let cause = format!("the anchor {} is defined more than once", quote(&anchor));
            Err((again.map_or(0, |(at, _)| at), InputError::new(cause, "give each anchor its own name")))
        }
    }
}

/// Where the nesting passes its limit, in text that ends soon after.
fn offset_of_excess(text: &str) -> usize {
    let source = Arc::new(Source { file: String::new(), text: text.to_owned(), lines_before: 0 });
    let mut walk = Walk::new(&source, usize::MAX);
    let stopped = walk.run().err().filter(|_| walk.refusal.is_some());
    stopped.and_then(|error| error.location()).map_or(text.trim_end().len(), |location| location.index())
}

/// The byte offset at which node number `ordinal` starts.
pub fn offset_of(text: &str, ordinal: usize) -> usize {
    let source = Arc::new(Source { file: String::new(), text: text.to_owned(), lines_before: 0 });
    let stopped = Walk::new(&source, ordinal).run().err();
    stopped.and_then(|error| error.location()).map_or(0, |location| location.index())
}

fn too_deep() -> InputError {
    InputError::limit("nesting", limits::NESTING, "close each bracket that you open")
}

fn syntax_error(error: &serde_yaml::Error, text: &str, offset: usize) -> InputError {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let start = text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let cure = if line.contains('\t') {
        "indent with spaces: YAML does not allow tabs there"
    } else if line.split([',', '}', ']', '#']).any(|part| part.trim_end().ends_with(" ?")) {
        "YAML gives a bare `?` a meaning of its own: write `\"?\"`, with the quotes"
    } else if text[..start]
        .lines()
        .rev()
        .find(|line| !line.starts_with(' '))
        .is_some_and(|key| ["layout:", "givens:"].contains(&key.trim_end()))
        && cause.contains("character")
    {
        "a picture needs a `|` after its key, as in `layout: |`"
    } else if cause.contains("`!` tag") {
        "YAML takes `!` for a tag: write `not` in an expression, and put quotes around other text"
    } else if cause.contains("expected ':'") && line.trim_start().starts_with("--") {
        "between two models, put exactly `---`, and do not indent it"
    } else if cause.contains("more than one document") {
        "indent the rows of a picture, and put a line of `---` between models"
    } else {
        "check the indentation and the brackets here and just above, and put quotes around text that holds `: `"
    };
    InputError::new(format!("not valid YAML: {cause}"), cure)
}

/// One pass over a document.
struct Walk<'s> {
    source: &'s Arc<Source>,
    /// For each node in document order, whether it is a scalar. The first pass fills it in.
    scalars: Vec<bool>,
    /// Whether the first pass met a scalar that YAML took for something other than text.
    retyped: bool,
    reading: bool,
    stop_at: usize,
    next: usize,
    depth: usize,
    text_bytes: usize,
    refusal: Option<InputError>,
}

impl<'s> Walk<'s> {
    fn new(source: &'s Arc<Source>, stop_at: usize) -> Self {
        let scalars = Vec::new();
        Self {
            source,
            scalars,
            retyped: false,
            reading: false,
            stop_at,
            next: 0,
            depth: 0,
            text_bytes: 0,
            refusal: None,
        }
    }

    fn run(&mut self) -> Result<Node, serde_yaml::Error> {
        (self.next, self.text_bytes) = (0, 0);
        let source = self.source;
        self.deserialize(serde_yaml::Deserializer::from_str(&source.text))
    }

    fn refuse<E: de::Error>(&mut self, error: InputError) -> E {
        self.refusal = Some(error);
        E::custom("refused")
    }

    /// Numbers the node that starts here.
    fn enter<E: de::Error>(&mut self, scalar: bool) -> Result<Origin, E> {
        let ordinal = self.next;
        self.next += 1;
        if ordinal == self.stop_at {
            return Err(E::custom("found"));
        } else if self.depth > limits::NESTING {
            return Err(self.refuse(too_deep()));
        } else if ordinal > MOST_NODES || self.text_bytes > MOST_TEXT {
            return Err(self.refuse(limits::model_too_long()));
        }
        if !self.reading {
            self.scalars.push(scalar);
        }
        Ok(Origin { source: Arc::clone(self.source), ordinal })
    }

    fn retyped<E: de::Error>(&mut self) -> Result<Node, E> {
        self.retyped = true;
        self.visit_str("")
    }
}

impl<'de> DeserializeSeed<'de> for &mut Walk<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, yaml: D) -> Result<Node, D::Error> {
        // An empty document has no scalar to read.
        let scalar = self.reading && self.scalars.get(self.next) == Some(&true) && self.next > 0;
        if scalar { yaml.deserialize_str(self) } else { yaml.deserialize_any(self) }
    }
}

macro_rules! retyped_scalars {
    ($($method:ident($($kind:ty)?)),*) => {$(
        fn $method<E: de::Error>(self $(, _: $kind)?) -> Result<Node, E> {
            self.retyped()
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Walk<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text, a list or a map, with no `!` tag")
    }

    retyped_scalars! {
        visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128), visit_f64(f64),
        visit_unit(), visit_none()
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.text_bytes += text.len();
        Ok(Node { origin: self.enter(true)?, value: Value::Text(text.to_owned()) })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let origin = self.enter(false)?;
        let mut items = Vec::new();
        self.depth += 1;
        while let Some(item) = list.next_element_seed(&mut *self)? {
            items.push(item);
        }
        self.depth -= 1;
        Ok(Node { origin, value: Value::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let origin = self.enter(false)?;
        let mut pairs = Vec::new();
        self.depth += 1;
        while let Some(key) = map.next_key_seed(&mut *self)? {
            pairs.push((key, map.next_value_seed(&mut *self)?));
        }
        self.depth -= 1;
        Ok(Node { origin, value: Value::Map(pairs) })
    }
}
