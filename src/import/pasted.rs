//! Takes a link or a code out of what people paste along with it.

use percent_encoding::percent_decode_str;

use crate::error::{InputError, quote};
use crate::spec::read::MODEL_KEYS;
use crate::text::offset_in;

/// What mail, chat and shells put around a link.
const WRAPPERS: [char; 9] = ['"', '\'', '`', '<', '>', '“', '”', '‘', '’'];

/// What markup puts straight before a link, and what then ends the link.
const BRACKETS: [(char, &str); 13] = [
    ('(', ")"),
    ('[', "]"),
    (']', "["),
    ('<', ">"),
    ('>', "<"),
    ('=', "]>"),
    ('"', "\""),
    ('\'', "'"),
    ('`', "`"),
    ('“', "”"),
    ('‘', "’"),
    ('*', "*"),
    ('|', "|"),
];

/// The slice without a code fence, quotes, angle brackets or white space around it.
pub fn unwrapped(text: &str) -> &str {
    let text = text.trim();
    let fenced = text.strip_prefix("```").and_then(|rest| rest.split_once('\n'));
    let inner = fenced.map_or(text, |(_language, inner)| inner);
    inner.trim_matches(|c: char| c.is_whitespace() || WRAPPERS.contains(&c))
}

/// How many lines of the text come before what is [`unwrapped`].
pub fn opening_lines(text: &str) -> usize {
    text[..offset_in(text, unwrapped(text))].matches('\n').count()
}

/// What lies between white space and markup. A link's scheme starts a word too, as in `URL=https://…`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_mark = |c: char| c != '=' && BRACKETS.iter().any(|&(open, ends)| c == open || ends.contains(c));
    text.split(move |c: char| c.is_whitespace() || is_mark(c)).flat_map(|word| {
        let scheme = ["https://", "http://"].iter().filter_map(|scheme| word.find(scheme)).min();
        let (label, link) = word.split_at(scheme.filter(|&at| !word[..at].contains('/')).unwrap_or(0));
        [label, link].into_iter().filter(|word| !word.is_empty())
    })
}

/// A link or a code as it stands in a line.
pub struct Cutting<'t> {
    /// What comes before it, back to the one before.
    pub label: &'t str,
    pub code: &'t str,
    /// What comes after the last one of the line.
    pub tail: &'t str,
    /// Whether its end is marked, so that it does not run on in the next line.
    pub is_closed: bool,
}

/// Takes the line apart at these slices of it. Each starts a code, which runs to its closing bracket or to the next.
pub fn cuttings<'t>(line: &'t str, starts: impl Iterator<Item = &'t str>) -> Vec<Cutting<'t>> {
    let cuts: Vec<usize> = starts.map(|start| offset_in(line, start)).chain([line.len()]).collect();
    let mut taken = 0;
    let cutting = |cut: &[usize]| {
        let (label, rest) = (&line[taken..cut[0]], &line[cut[0]..cut[1]]);
        let bracket = BRACKETS.iter().find(|(open, _)| label.ends_with(*open));
        let end = bracket.and_then(|(_, ends)| rest.find(|c| ends.contains(c)));
        let code = unwrapped(&rest[..end.unwrap_or(rest.len())]);
        taken = offset_in(line, code) + code.len();
        let tail = if cut[1] == line.len() { &line[taken..] } else { "" };
        // In a shortcut's file, each line is a setting.
        Cutting { label, code, tail, is_closed: end.is_some() || label == "URL=" }
    };
    cuts.windows(2).map(cutting).collect()
}

/// Whether a line that is no comment has a key of a model, as YAML or JSON would write it.
pub fn has_model_key(text: &str) -> bool {
    let entries = text
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'))
        .flat_map(|line| line.split(['{', ',']));
    let mut keys = entries.filter_map(|entry| Some(entry.split_once(':')?.0));
    keys.any(|key| MODEL_KEYS.contains(&key.trim().trim_matches(['"', '\''])))
}

/// Whether the line may be a title. What may be a constraint, a link or JSON is not.
pub fn is_title(line: &str) -> bool {
    !line.starts_with(['.', '{']) && !line.contains('~') && !line.contains("://")
}

/// The error for text beside a link or a game ID that is neither part of it nor a title.
pub fn leftover(text: &str) -> InputError {
    let cause = format!("{} stands beside the puzzle's link or ID, but is not part of it", quote(text));
    InputError::new(
        cause,
        "give the link or ID alone, or put the rest on a line that starts with `#`; add any rule to the puzzle",
    )
}

/// With each `%2B` and the like as the character that it stands for.
pub fn percent_decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The parts of an address, none of them decoded.
#[derive(Debug, PartialEq)]
pub struct Link<'t> {
    pub has_scheme: bool,
    /// In lower case, and without `www.`.
    pub host: String,
    /// Without the `/` in front.
    pub path: &'t str,
    query: &'t str,
    pub fragment: &'t str,
}

impl<'t> Link<'t> {
    /// People leave the scheme out, so a text without one counts if it starts with a host such as `example.com/`.
    pub fn parse(text: &'t str) -> Option<Self> {
        // Both a scheme and a host start so. Every line of a puzzle's text is tried, and most end here.
        if !text.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '-') {
            return None;
        }
        let is_web = |scheme: &str| ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web));
        let after_scheme = text.split_once(":/").filter(|(scheme, _)| is_web(scheme)).map(|(_, rest)| rest);
        // What takes a link for a path leaves only one of its two slashes.
        let rest = after_scheme.map_or(text, |rest| rest.trim_start_matches('/'));
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let is_label =
            |label: &str| !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        let is_host = host.contains('.') && host.split('.').all(is_label) && host.len() < text.len();
        let has_scheme = after_scheme.is_some();
        if !has_scheme && !is_host {
            return None;
        }
        let host = host.to_ascii_lowercase().trim_start_matches("www.").to_owned();
        Some(Self { has_scheme, host, path, query, fragment })
    }

    /// The value of a key in the query. A `+` stays one, since these links hold base64 and not forms.
    pub fn parameter(&self, key: &str) -> Option<&'t str> {
        self.query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
    }
}

#[cfg(test)]
mod tests {
    use super::{Link, unwrapped};

    #[test]
    fn what_is_around_a_link_is_dropped() {
        for text in ["a.b/c", " \"a.b/c\"\n", "<a.b/c>", "```text\na.b/c\n```\n", "“a.b/c”", "`a.b/c`"] {
            assert_eq!(unwrapped(text), "a.b/c", "{text}");
        }
    }

    #[test]
    fn a_link_needs_a_scheme_or_a_host_with_more_after_it() {
        let link = Link::parse("HTTPS://www.Example.com/a/b?x=1&load=p+q#end").unwrap();
        assert_eq!((link.host.as_str(), link.path, link.fragment), ("example.com", "a/b", "end"));
        assert_eq!((link.parameter("load"), link.parameter("oad")), (Some("p+q"), None));
        assert_eq!(Link::parse("example.com?x=1").unwrap().parameter("x"), Some("1"));
        for text in ["mine.yaml", "./a.b/c", "../x", "models/x.yaml", "/tmp/a.b"] {
            assert_eq!(Link::parse(text), None, "{text}");
        }
    }
}
