//! A user's words in a message: made safe to show, quoted, and matched with known ones.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Comparing two words takes the product of their lengths, so only this many characters count.
const LONGEST_COMPARED: usize = 64;

/// Whether a terminal would act on `c` instead of showing it.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with control characters spelled out, so that it stays text in a terminal, and with the two that no YAML
/// or XML file may hold.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) || matches!(c, '\u{fffe}' | '\u{ffff}') {
            shown.extend(c.escape_default())
        } else {
            shown.push(c)
        }
    }
    shown
}

/// Printable, and with single spaces for any white space.
pub(crate) fn one_line(text: &str) -> String {
    let is_plain = text.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    if is_plain && !text.contains("  ") {
        return text.trim().to_owned();
    }
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// A user's word in backticks, cut short if it is long.
pub(crate) fn quote(word: &str) -> String {
    format!("`{}`", shortened(word))
}

pub(super) fn shortened(word: &str) -> String {
    /// Half of a terminal's line, which leaves room for the message.
    const SHOWN: usize = 40;
    match word.char_indices().nth(SHOWN) {
        Some((cut, _)) => format!("{}…", &word[..cut]),
        None => word.to_owned(),
    }
}

/// The start of a word without letter case and variant forms, such as the full-width `ｒ`.
fn folded(word: &str) -> Cow<'_, str> {
    if !word.is_ascii() {
        return word.nfkc().take(LONGEST_COMPARED).collect::<String>().to_lowercase().into();
    }
    let start = &word[..word.len().min(LONGEST_COMPARED)];
    if start.contains(|c: char| c.is_ascii_uppercase()) {
        start.to_ascii_lowercase().into()
    } else {
        start.into()
    }
}

/// The known word that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = folded(word);
    let length = word.chars().count();
    let tolerance = (length + 1) / 3;
    let distance = |other: &str| {
        let other = folded(other);
        let abbreviated = word.len() >= 3 && other.starts_with(&*word);
        // Each character that the other lacks takes an edit, which rules most words out far sooner.
        let lacking = || word.chars().filter(|&c| !other.contains(c)).take(tolerance + 1).count();
        if abbreviated {
            1
        } else if length.abs_diff(other.chars().count()) > tolerance || lacking() > tolerance {
            tolerance + 1
        } else {
            strsim::osa_distance(&word, &other)
        }
    };
    let scored = known.into_iter().map(|other| (distance(other), other));
    scored.filter(|&(far, _)| far <= tolerance).min_by_key(|&(far, _)| far).map(|(_, other)| other)
}

/// A cure for an unknown `word`: the nearest known one, or else the choices.
pub(crate) fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 40;
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(word, known.iter().copied()) {
        Some(other) => format!("did you mean `{other}`?"),
        None if known.len() > LISTED => format!("use one of {}, …", known[..LISTED].join(", ")),
        None => format!("use one of {}", known.join(", ")),
    }
}
