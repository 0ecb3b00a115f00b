//! JSON that is put together as text. A tree of values for 260,000 rules would take seconds to build and to free.

use std::fmt::{self, Display, Write};

/// A list of items that display as JSON.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = String::from("[");
    for (place, item) in items.into_iter().enumerate() {
        if place > 0 {
            text.push(',');
        }
        // Writing to a `String` cannot fail.
        let _ = write!(text, "{item}");
    }
    text + "]"
}

/// Keys that need no escapes, each with a value that is JSON already.
pub struct Object(pub Vec<(&'static str, String)>);

impl Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char('{')?;
        for (place, (key, value)) in self.0.iter().enumerate() {
            let comma = if place > 0 { "," } else { "" };
            write!(f, "{comma}\"{key}\":{value}")?;
        }
        f.write_char('}')
    }
}
