//! Whether a font can set a grapheme.

use super::font::Font;
use super::ink::Ink;
use super::presentation::Presentation;

/// Joiners and variation selectors need no glyph.
fn is_ignorable(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e01ef}')
}

/// A damaged glyph counts, so that it is reported when it is set.
pub fn covers(font: &Font, grapheme: &str) -> bool {
    let is_for_emoji = font.is_for_emoji();
    if is_for_emoji && Presentation::of(grapheme) == Presentation::Text {
        return false;
    }
    // The parts of an emoji sequence may be blank until a ligature joins them.
    let may_be_blank = is_for_emoji && grapheme.chars().count() > 1;
    let has_ink = |glyph| !matches!(Ink::of(font, glyph), Some(Ink::Blank));
    grapheme.chars().filter(|&c| !is_ignorable(c)).all(|c| match c.is_whitespace() {
        // The shaper makes the other spaces from this one.
        true => font.glyph(' ').is_some(),
        false => font.glyph(c).is_some_and(|glyph| may_be_blank || has_ink(glyph)),
    })
}
