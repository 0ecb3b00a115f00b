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

/// A node and all below it, each with an origin of type `O`.
#[derive(Debug)]
pub struct Tree<O> {
    pub origin: O,
    pub value: Value<O>,
}

/// Scalars stay text as typed: the model format decides what they mean, not YAML.
#[derive(Debug)]
pub enum Value<O> {
    Text(String),
    List(Vec<Tree<O>>),
    Map(Vec<(Tree<O>, Tree<O>)>),
}

/// The document's tree, or the parser's error. If a limit stopped the parser, its error comes too.
pub fn tree<O>(
    text: &str,
    origin_of: impl Fn(usize) -> O,
) -> (Result<Tree<O>, serde_yaml::Error>, Option<InputError>) {
    let mut walk = Walk::new(text, usize::MAX, origin_of);
    let mut tree = walk.run();
    if tree.is_ok() && walk.retyped {
        walk.reading = true;
        tree = walk.run();
    }
    (tree, walk.refusal)
}

/// Where the nesting passes its limit, in text that ends soon after.
pub fn offset_of_excess(text: &str) -> usize {
    let mut walk = Walk::new(text, usize::MAX, drop);
    let stopped = walk.run().err().filter(|_| walk.refusal.is_some());
    stopped.and_then(|error| error.location()).map_or(text.trim_end().len(), |location| location.index())
}

/// The byte offset at which node number `ordinal` starts.
pub fn offset_of(text: &str, ordinal: usize) -> usize {
    let stopped = Walk::new(text, ordinal, drop).run().err();
    stopped.and_then(|error| error.location()).map_or(0, |location| location.index())
}

pub fn too_deep() -> InputError {
    InputError::limit("nesting", limits::NESTING, "close each bracket that you open")
}

/// One pass over a document.
struct Walk<'t, F> {
    text: &'t str,
    /// Makes a node's origin from its number in document order.
    origin_of: F,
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

impl<'t, O, F: Fn(usize) -> O> Walk<'t, F> {
    fn new(text: &'t str, stop_at: usize, origin_of: F) -> Self {
        Self {
            text,
            origin_of,
            scalars: Vec::new(),
            retyped: false,
            reading: false,
            stop_at,
            next: 0,
            depth: 0,
            text_bytes: 0,
            refusal: None,
        }
    }

    fn run(&mut self) -> Result<Tree<O>, serde_yaml::Error> {
        (self.next, self.text_bytes) = (0, 0);
        let text = self.text;
        self.deserialize(serde_yaml::Deserializer::from_str(text))
    }

    fn refuse<E: de::Error>(&mut self, error: InputError) -> E {
        self.refusal = Some(error);
        E::custom("refused")
    }

    /// Numbers the node that starts here.
    fn enter<E: de::Error>(&mut self, scalar: bool) -> Result<O, E> {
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
        Ok((self.origin_of)(ordinal))
    }

    fn retyped<E: de::Error>(&mut self) -> Result<Tree<O>, E> {
        self.retyped = true;
        self.visit_str("")
    }
}

impl<'de, O, F: Fn(usize) -> O> DeserializeSeed<'de> for &mut Walk<'_, F> {
    type Value = Tree<O>;

    fn deserialize<D: Deserializer<'de>>(self, yaml: D) -> Result<Tree<O>, D::Error> {
        // An empty document has no scalar to read.
        let scalar = self.reading && self.scalars.get(self.next) == Some(&true) && self.next > 0;
        if scalar { yaml.deserialize_str(self) } else { yaml.deserialize_any(self) }
    }
}

macro_rules! retyped_scalars {
    ($($method:ident($($kind:ty)?)),*) => {$(
        fn $method<E: de::Error>(self $(, _: $kind)?) -> Result<Tree<O>, E> {
            self.retyped()
        }
    )*};
}

impl<'de, O, F: Fn(usize) -> O> Visitor<'de> for &mut Walk<'_, F> {
    type Value = Tree<O>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text, a list or a map, with no `!` tag")
    }

    retyped_scalars! {
        visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128), visit_f64(f64),
        visit_unit(), visit_none()
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Tree<O>, E> {
        self.text_bytes += text.len();
        Ok(Tree { origin: self.enter(true)?, value: Value::Text(text.to_owned()) })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Tree<O>, A::Error> {
        let origin = self.enter(false)?;
        let mut items = Vec::new();
        self.depth += 1;
        while let Some(item) = list.next_element_seed(&mut *self)? {
            items.push(item);
        }
        self.depth -= 1;
        Ok(Tree { origin, value: Value::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Tree<O>, A::Error> {
        let origin = self.enter(false)?;
        let mut pairs = Vec::new();
        self.depth += 1;
        while let Some(key) = map.next_key_seed(&mut *self)? {
            pairs.push((key, map.next_value_seed(&mut *self)?));
        }
        self.depth -= 1;
        Ok(Tree { origin, value: Value::Map(pairs) })
    }
}
