//! Drives the YAML parser so that no scalar is turned into a number, a boolean or null.
//!
//! Only `deserialize_str` gives a scalar as typed, and it must be asked for before the node is seen. So
//! one pass learns which nodes are scalars and a second reads them. The parser tells where a node is
//! only in an error, so finding a node's place is a further pass that fails there on purpose.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::error::InputError;
use crate::limits;

/// Aliases repeat nodes and text; they may not make more than a file at the size limit could hold.
const MOST_NODES: usize = limits::MODEL_BYTES / 2;
const MOST_TEXT: usize = 4 * limits::MODEL_BYTES;

/// A node of a document. The nodes inside it follow it.
pub enum Item {
    Text(String),
    /// A list of so many nodes.
    List(usize),
    /// A map of so many keys, each followed by its value.
    Map(usize),
}

/// The nodes in document order, or the parser's error. If a limit stopped the parser, its error comes too.
pub fn items(text: &str) -> (Result<Vec<Item>, serde_yaml::Error>, Option<InputError>) {
    let mut walk = Walk::default();
    let mut ended = walk.run(text);
    if ended.is_ok() && walk.retyped {
        walk = Walk { first_pass: walk.items, ..Walk::default() };
        ended = walk.run(text);
    }
    (ended.map(|()| walk.items), walk.refusal)
}

/// Where the nesting passes its limit, in text that ends soon after.
pub fn offset_of_excess(text: &str) -> usize {
    let mut walk = Walk::default();
    let stopped = walk.run(text).err().filter(|_| walk.refusal.is_some());
    stopped.and_then(|error| error.location()).map_or(text.trim_end().len(), |location| location.index())
}

/// The byte offset at which node number `ordinal` starts.
pub fn offset_of(text: &str, ordinal: usize) -> usize {
    let mut walk = Walk { stop_at: Some(ordinal), ..Walk::default() };
    let stopped = walk.run(text).err();
    stopped.and_then(|error| error.location()).map_or(0, |location| location.index())
}

pub fn too_deep() -> InputError {
    InputError::limit("nesting", limits::NESTING, "close each bracket that you open")
}

/// One pass over a document.
#[derive(Default)]
struct Walk {
    items: Vec<Item>,
    /// What the first pass found, if this is the second.
    first_pass: Vec<Item>,
    /// Whether it met a scalar that YAML took for something other than text.
    retyped: bool,
    stop_at: Option<usize>,
    depth: usize,
    text_bytes: usize,
    refusal: Option<InputError>,
}

impl Walk {
    fn run(&mut self, text: &str) -> Result<(), serde_yaml::Error> {
        self.deserialize(serde_yaml::Deserializer::from_str(text))
    }

    fn refuse<E: de::Error>(&mut self, error: InputError) -> E {
        self.refusal = Some(error);
        E::custom("refused")
    }

    /// Adds the node that starts here, and gives its number.
    fn enter<E: de::Error>(&mut self, item: Item) -> Result<usize, E> {
        let ordinal = self.items.len();
        if self.stop_at == Some(ordinal) {
            return Err(E::custom("found"));
        } else if self.depth > limits::NESTING {
            return Err(self.refuse(too_deep()));
        } else if ordinal > MOST_NODES || self.text_bytes > MOST_TEXT {
            return Err(self.refuse(limits::model_too_long()));
        }
        self.items.push(item);
        Ok(ordinal)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Walk {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, yaml: D) -> Result<(), D::Error> {
        let next = self.items.len();
        // An empty document has no scalar to read.
        let is_scalar = next > 0 && matches!(self.first_pass.get(next), Some(Item::Text(_)));
        if is_scalar { yaml.deserialize_str(self) } else { yaml.deserialize_any(self) }
    }
}

macro_rules! retyped_scalars {
    ($($method:ident($($kind:ty)?)),*) => {$(
        fn $method<E: de::Error>(self $(, _: $kind)?) -> Result<(), E> {
            self.retyped = true;
            self.visit_str("")
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Walk {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text, a list or a map, with no `!` tag")
    }

    retyped_scalars! {
        visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128), visit_f64(f64),
        visit_unit(), visit_none()
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.text_bytes += text.len();
        self.enter(Item::Text(text.to_owned())).map(drop)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let ordinal = self.enter(Item::List(0))?;
        let mut length = 0;
        self.depth += 1;
        while list.next_element_seed(&mut *self)?.is_some() {
            length += 1;
        }
        self.depth -= 1;
        self.items[ordinal] = Item::List(length);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let ordinal = self.enter(Item::Map(0))?;
        let mut length = 0;
        self.depth += 1;
        while map.next_key_seed(&mut *self)?.is_some() {
            map.next_value_seed(&mut *self)?;
            length += 1;
        }
        self.depth -= 1;
        self.items[ordinal] = Item::Map(length);
        Ok(())
    }
}
