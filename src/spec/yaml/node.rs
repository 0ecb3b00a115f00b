//! Takes text, numbers, lists and maps from a node, with an error that points at it if it is something else.

use super::origin::Origin;
use crate::error::{InputError, nearest, quote, suggest};

/// A node and all below it.
#[derive(Debug)]
pub struct Node {
    pub origin: Origin,
    pub value: Value,
}

/// Scalars stay text as typed: the model format decides what they mean, not YAML.
#[derive(Debug)]
pub enum Value {
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

impl Node {
    pub fn blame(&self, error: InputError) -> InputError {
        self.origin.blame(error)
    }

    pub fn error(&self, cause: impl Into<String>, cure: impl Into<String>) -> InputError {
        self.blame(InputError::new(cause, cure))
    }

    /// Whether this scalar was written on several lines that YAML has joined.
    pub fn is_folded(&self) -> bool {
        let first = self.as_text().and_then(|text| text.trim().lines().next()).unwrap_or_default();
        let written = self.origin.document();
        // An escape also makes a value differ from what was written.
        !written.contains(first) && !written.contains('\\') && !written.contains("''")
    }

    fn is_quoted(&self) -> bool {
        self.origin.written().starts_with(['"', '\''])
    }

    /// Whether this is a map, or a list with a map in it.
    fn holds_maps(&self) -> bool {
        match &self.value {
            Value::Text(_) => false,
            Value::List(items) => items.iter().any(Self::holds_maps),
            Value::Map(_) => true,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    fn mismatch(&self, wanted: &str, example: &str) -> InputError {
        let found = match &self.value {
            Value::Text(text) if text.is_empty() => "nothing".to_owned(),
            Value::Text(text) => quote(text.trim_end()),
            Value::List(_) => "a list".to_owned(),
            Value::Map(_) => "a map".to_owned(),
        };
        self.error(format!("expected {wanted}, found {found}"), format!("write it like `{example}`"))
    }

    pub fn text(&self, example: &str) -> Result<&str, InputError> {
        self.as_text().ok_or_else(|| self.mismatch("text", example))
    }

    pub fn integer(&self, example: &str) -> Result<i64, InputError> {
        self.as_text()
            .and_then(|text| crate::text::narrow(text).parse().ok())
            .ok_or_else(|| self.mismatch("a whole number", example))
    }

    pub fn flag(&self, example: &str) -> Result<bool, InputError> {
        match self.as_text().map(str::to_ascii_lowercase).as_deref() {
            Some("true" | "yes") => Ok(true),
            Some("false" | "no") => Ok(false),
            _ => Err(self.mismatch("`true` or `false`", example)),
        }
    }

    /// The items of a list, or a scalar as the only item.
    pub fn one_or_many(&self, example: &str) -> Result<&[Node], InputError> {
        if self.as_text().is_some() { Ok(std::slice::from_ref(self)) } else { self.list(example) }
    }

    /// A map's keys and values, unchecked; nothing for any other node.
    pub fn pairs(&self) -> &[(Node, Node)] {
        if let Value::Map(pairs) = &self.value { pairs } else { &[] }
    }

    /// A key with nothing after it is an empty list.
    pub fn list(&self, example: &str) -> Result<&[Node], InputError> {
        match &self.value {
            Value::List(items) => Ok(items),
            Value::Text(text) if text.is_empty() => Ok(&[]),
            _ => Err(self.mismatch("a list", example)),
        }
    }

    /// The entries of a map, whose keys are text and do not repeat.
    pub fn map(&self, example: &str) -> Result<Map<'_>, InputError> {
        let pairs = match &self.value {
            Value::Map(pairs) => pairs.as_slice(),
            Value::Text(text) if text.is_empty() => &[],
            _ => return Err(self.mismatch("a map", example)),
        };
        let mut seen = rustc_hash::FxHashSet::default();
        let entries = pairs.iter().map(|(key, value)| {
            let name = key.text(example)?;
            if name == MERGE_KEY && value.holds_maps() && !key.is_quoted() {
                return Err(merge_error(key));
            } else if !seen.insert(name) {
                let cure = if self.origin.is_root() {
                    "merge the two or remove one; between two models, put a line of `---`"
                } else {
                    "merge the two, or remove one"
                };
                return Err(key.error(format!("the key {} appears twice", quote(name)), cure));
            }
            Ok(Entry { name, key, value })
        });
        Ok(Map { entries: entries.collect::<Result<_, _>>()? })
    }
}

const MERGE_KEY: &str = "<<";

fn merge_error(key: &Node) -> InputError {
    key.error(
        "YAML's merge key `<<` is not supported",
        "write the keys out, or share them: rules through a kind under `define`, and models through `extends`",
    )
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub name: &'a str,
    pub key: &'a Node,
    pub value: &'a Node,
}

impl Entry<'_> {
    pub fn unknown<'k>(&self, known: impl IntoIterator<Item = &'k str>) -> InputError {
        if self.name == MERGE_KEY {
            return merge_error(self.key);
        }
        // Inside `{…}`, a comma ends the value, and what follows it becomes a key with no value.
        let known: Vec<&str> = known.into_iter().collect();
        let is_slip =
            self.name.chars().all(char::is_alphabetic) && nearest(self.name, known.iter().copied()).is_some();
        let cure = if self.value.as_text() == Some("") && !is_slip {
            "a comma ends a value inside `{…}`: put quotes around an expression, and spaces between cells"
                .to_owned()
        } else {
            suggest(self.name, known)
        };
        self.key.error(format!("unknown key {}", quote(self.name)), cure)
    }
}

#[derive(Clone, Default)]
pub struct Map<'a> {
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Map<'a> {
    pub fn get(&self, name: &str) -> Option<&'a Node> {
        self.entries.iter().find(|entry| entry.name == name).map(|entry| entry.value)
    }

    /// Refuses any key that is not `known`.
    pub fn only(self, known: &[&str]) -> Result<Self, InputError> {
        match self.entries.iter().find(|entry| !known.contains(&entry.name)) {
            Some(entry) => Err(entry.unknown(known.iter().copied())),
            None => Ok(self),
        }
    }
}
