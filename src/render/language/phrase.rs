//! Phrases with `{placeholders}`: taking them apart, filling them in, and knowing one that has been filled in.

/// The text before the first placeholder, that one's name, and the text after it.
fn cut(phrase: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = phrase.split_once('{')?;
    let (name, after) = rest.split_once('}')?;
    Some((before, name, after))
}

pub fn placeholders(phrase: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(cut(phrase), |&(_, _, after)| cut(after)).map(|(_, name, _)| name)
}

/// What a list's phrase has between two items.
pub fn separator(phrase: &str) -> Option<&str> {
    phrase.strip_prefix("{item}")?.strip_suffix("{next}").filter(|between| cut(between).is_none())
}

/// The values go in as they are, even if they hold braces. A placeholder that has no value stays.
pub fn fill(phrase: &str, values: &[(&str, &str)]) -> String {
    let (mut text, mut rest) = (String::new(), phrase);
    while let Some((before, name, after)) = cut(rest) {
        let written = &rest[before.len()..rest.len() - after.len()];
        text += before;
        text += values.iter().find(|value| value.0 == name).map_or(written, |value| value.1);
        rest = after;
    }
    text + rest
}

/// The values that make `text` of the phrase, if there are any. Each but the last is as short as it can be.
pub fn values_in<'p, 't>(phrase: &'p str, text: &'t str) -> Option<Vec<(&'p str, &'t str)>> {
    let (mut values, mut phrase, mut text) = (Vec::new(), phrase, text);
    while let Some((before, name, after)) = cut(phrase) {
        text = text.strip_prefix(before)?;
        let length = match cut(after) {
            Some((between, ..)) => text.find(between)?,
            None => text.strip_suffix(after)?.len(),
        };
        values.push((name, &text[..length]));
        (phrase, text) = (after, &text[length..]);
    }
    (phrase == text).then_some(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_not_filled_in_again() {
        assert_eq!(fill("{b}: {a} {c}", &[("a", "{b}"), ("b", "{a}")]), "{a}: {b} {c}");
    }

    #[test]
    fn a_filled_phrase_gives_its_values_back() {
        let phrase = "every {rows}x{columns} box";
        assert_eq!(values_in(phrase, "every 2x13 box"), Some(vec![("rows", "2"), ("columns", "13")]));
        assert_eq!(values_in(phrase, "every 2x13 square"), None);
        assert_eq!(values_in("every row", "every row and more"), None);
    }
}
