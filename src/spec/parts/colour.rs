//! The colours that a rule's mark may have.

use super::located::Text;
use crate::error::{InputError, nearest, quote};

/// The colours that have names, in the light shades that setters use under digits.
const COLOURS: [(&str, [u8; 3]); 14] = [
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

/// A named colour's name, or else that of the hue.
pub fn colour_name(colour: [u8; 3]) -> &'static str {
    /// Each hue's name, and the angle on the colour wheel at which it ends.
    const HUES: [(&str, f32); 8] = [
        ("red", 15.0),
        ("orange", 45.0),
        ("yellow", 70.0),
        ("green", 160.0),
        ("teal", 185.0),
        ("blue", 255.0),
        ("purple", 310.0),
        ("pink", 345.0),
    ];
    /// Nearer to the wheel's middle than this, of 510, no hue can be seen.
    const LEAST_CHROMA: f32 = 40.0;
    let [red, green, blue] = colour.map(f32::from);
    let (x, y) = (2.0 * red - green - blue, 3f32.sqrt() * (green - blue));
    if x.hypot(y) < LEAST_CHROMA {
        return "grey";
    }
    let angle = y.atan2(x).to_degrees().rem_euclid(360.0);
    let hue = HUES.iter().find(|&&(_, end)| angle < end).map_or("red", |hue| hue.0);
    COLOURS.iter().find(|named| named.1 == colour).map_or(hue, |named| named.0)
}

#[cfg(test)]
mod tests {
    use super::colour_name;

    #[test]
    fn a_colour_is_called_by_its_hue() {
        let colours = [[0x2a, 0x9d, 0x4b], [0xff, 0, 0], [0xff, 0xcc, 0xaa], [0, 0, 0xff], [0x33; 3]];
        assert_eq!(colours.map(colour_name), ["green", "red", "peach", "blue", "grey"]);
    }
}
