//! Whether a grapheme is an emoji.

use unicode_width::UnicodeWidthChar;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presentation {
    /// Ordinary text that emoji fonts may have too: digits, spaces, `#`, `*`, `©`, `®` and `™`.
    Text,
    /// A sign such as `♥`, which is in colour if an emoji font sets it.
    Either,
    Emoji,
    /// Other scripts and signs.
    Unrelated,
}

impl Presentation {
    pub fn of(grapheme: &str) -> Self {
        const AS_TEXT: char = '\u{fe0e}';
        /// The selector of colour, and the frame of a keycap.
        const AS_EMOJI: [char; 2] = ['\u{fe0f}', '\u{20e3}'];
        let is_ordinary = |c: char| c <= 'ÿ' || c == '™' || c.is_whitespace();
        let is_sign =
            |c: char| matches!(c, '‼' | '⁉' | 'ℹ' | '\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}');
        let is_half_of_flag = |c: char| matches!(c, '\u{1f1e6}'..='\u{1f1ff}');
        // Of those signs, Unicode makes the emoji wide.
        let is_emoji = |c: char| is_sign(c) && (c.width() == Some(2) || is_half_of_flag(c));
        if grapheme.contains(AS_TEXT) || grapheme.chars().all(is_ordinary) {
            Self::Text
        } else if grapheme.contains(AS_EMOJI) || grapheme.starts_with(is_emoji) {
            Self::Emoji
        } else if grapheme.starts_with(is_sign) {
            Self::Either
        } else {
            Self::Unrelated
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn emoji_are_told_from_signs_and_text() {
        for (graphemes, expected) in [
            (&["1", "©", "⭐\u{fe0e}"][..], Presentation::Text),
            (&["♥", "★", "♞"], Presentation::Either),
            (&["🍎", "⭐", "♥\u{fe0f}", "1\u{20e3}", "🇯🇵"], Presentation::Emoji),
            (&["一", "α"], Presentation::Unrelated),
        ] {
            for grapheme in graphemes {
                assert_eq!(Presentation::of(grapheme), expected, "{grapheme}");
            }
        }
    }
}
