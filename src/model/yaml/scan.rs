//! Bounds nesting before the YAML parser sees the text, since that takes quadratic time on it.

use crate::limits;

/// The offset of the first bracket that opens past the nesting limit.
pub fn too_deep(text: &str) -> Option<usize> {
    let (mut depth, mut offset) = (0, 0);
    let mut quote = None;
    // The indent of the line that opened the `|` or `>` block being skipped.
    let mut block = None;
    for line in text.split_inclusive('\n') {
        let start = offset;
        offset += line.len();
        let indent = line.len() - line.trim_start_matches([' ', '-']).len();
        if block.is_some_and(|opened| indent > opened || line.trim().is_empty()) {
            continue;
        }
        block = None;
        if depth == 0 && quote.is_none() && line[..indent].matches("- ").count() > limits::NESTING {
            return Some(start);
        }
        // Quotes and brackets are only special where a value may start.
        let mut may_start = true;
        let bytes = line.as_bytes();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            let spaced = bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace);
            match (quote, byte) {
                (Some(b'"'), b'\\') => at += 1,
                (Some(open), _) => quote = (byte != open).then_some(open),
                (_, b'#') if at == 0 || bytes[at - 1].is_ascii_whitespace() => break,
                (_, b'"' | b'\'') if may_start => quote = Some(byte),
                (_, b'|' | b'>') if may_start && depth == 0 => block = Some(indent),
                (_, b'[' | b'{') if may_start || depth > 0 => {
                    (depth, may_start) = (depth + 1, true);
                    if depth > limits::NESTING {
                        return Some(start + at);
                    }
                }
                (_, b']' | b'}') if depth > 0 => depth -= 1,
                (_, b',') if depth > 0 => may_start = true,
                (_, b':') if spaced => may_start = true,
                (_, b'-' | b'?') if may_start => {}
                // An anchor or a tag comes before the value.
                (_, b'&' | b'!') if may_start => {
                    at += bytes[at + 1..].iter().take_while(|b| b.is_ascii_alphanumeric()).count()
                }
                _ => may_start &= byte.is_ascii_whitespace(),
            }
            at += 1;
        }
    }
    None
}
