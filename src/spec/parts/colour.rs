//! The colours that a rule's mark may have.

use super::located::Text;
use crate::error::{InputError, nearest, quote};

/// The colours that have names, in the light shades that setters use under digits.
pub const COLOURS: [(&str, [u8; 3]); 14] = [
    ("red", [0xff, 0x80, 0x80]),
    ("orange", [0xff, 0xa9, 0x4d]),
    ("peach", [0xff, 0xcc, 0xaa]),
    ("yellow", [0xf0, 0xd0, 0x30]),
    ("green", [0x67, 0xe0, 0x67]),
    ("teal", [0x44, 0xc4, 0xb4]),
    ("blue", [0x5c, 0xc8, 0xff]),
    ("lavender", [0xc4, 0xbc, 0xf8]),
    ("purple", [0xd8, 0x88, 0xf0]),
    ("pink", [0xff, 0xa8, 0xd4]),
    ("brown", [0xc0, 0x98, 0x68]),
    ("grey", [0xcf; 3]),
    ("gray", [0xcf; 3]),
    ("black", [0; 3]),
];

/// The red, green and blue of `#rgb`, `#rrggbb` or a name.
pub fn rgb(written: &Text) -> Result<[u8; 3], InputError> {
    let word = written.trim().to_lowercase();
    let named = COLOURS.iter().find(|(name, _)| *name == word).map(|&(_, colour)| colour);
    named.or_else(|| from_hex(&word)).ok_or_else(|| {
        let cure = match nearest(&word, COLOURS.map(|(name, _)| name)) {
            Some(name) => format!("did you mean `{name}`?"),
            None => "write it like `\"#2a9d4b\"` or `\"#2a4\"`, or use a name such as `green`".to_owned(),
        };
        written.error(format!("{} is not a colour", quote(written)), cure)
    })
}

fn from_hex(word: &str) -> Option<[u8; 3]> {
    let digits = word.strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8));
    match digits.collect::<Option<Vec<u8>>>()?[..] {
        [red, green, blue] => Some([red, green, blue].map(|digit| digit * 0x11)),
        [r1, r2, g1, g2, b1, b2] => Some([(r1, r2), (g1, g2), (b1, b2)].map(|(high, low)| high << 4 | low)),
        _ => None,
    }
}
