//! Turns text into a tree of nodes, and the parser's complaints into errors with a cure.

use std::sync::Arc;

use super::node::{Node, Value};
use super::origin::{Origin, Source};
use super::survey::{self, Hazard};
use super::walk::{self, Item};
use crate::error::{InputError, quote};

/// The parser compares each `%TAG` directive with all before it. No model needs any.
const MOST_DIRECTIVES: usize = 1000;

/// What web pages and word processors put where YAML wants a plain space. Each is read as one.
pub const STRAY_SPACES: [char; 4] = ['\u{a0}', '\u{2007}', '\u{202f}', '\u{3000}'];

/// The lines of `text` end in LF.
pub fn parse(file: &str, text: &str, lines_before: usize) -> Result<Node, InputError> {
    let text = &text.trim_start_matches('\u{feff}').replace(STRAY_SPACES, " ");
    // A model pasted from a page may bring its code fence along.
    let text = &format!("\n{text}").replace("\n```", "\n#``").split_off(1);
    let source = Arc::new(Source { file: file.to_owned(), text: text.to_owned(), lines_before });
    check(text).map_err(|(offset, error)| source.blame(error, offset))?;
    let (items, refusal) = walk::items(text);
    if items.as_ref().is_err_and(|error| error.to_string().contains("invalid Unicode character escape"))
        && let Some(joined) = with_surrogates_joined(text)
    {
        return parse(file, &joined, lines_before);
    }
    let items = items.map_err(|error| {
        let offset = place(&error, text);
        source.blame(refusal.unwrap_or_else(|| syntax_error(&error, text, offset)), offset)
    })?;
    Ok(tree(&source, &mut items.into_iter().enumerate()))
}

/// Takes the next node, and all below it, from the numbered `items`.
fn tree(source: &Arc<Source>, items: &mut impl Iterator<Item = (usize, Item)>) -> Node {
    let (ordinal, item) = items.next().expect("a list or a map counts the nodes inside it");
    let mut child = || tree(source, items);
    let value = match item {
        Item::Text(text) => Value::Text(text),
        Item::List(length) => Value::List((0..length).map(|_| child()).collect()),
        Item::Map(length) => Value::Map((0..length).map(|_| (child(), child())).collect()),
    };
    Node { origin: Origin::new(source, ordinal), value }
}

/// JSON escapes an emoji as two halves, `\ud83c\udf4e`, where the parser wants `\U0001F34E`. `None` if there is none.
fn with_surrogates_joined(text: &str) -> Option<String> {
    const ESCAPE: usize = r"\ud83c".len();
    let half = |at: usize| u16::from_str_radix(text.get(at..at + ESCAPE)?.strip_prefix(r"\u")?, 16).ok();
    let pair = |at: usize| {
        let whole = char::decode_utf16([half(at)?, half(at + ESCAPE)?]).next()?.ok()?;
        (whole.len_utf16() == 2).then_some(whole)
    };
    let mut joined = String::new();
    let mut copied = 0;
    // A backslash that another escapes is passed over with it.
    let mut escaped = None;
    for (at, _) in text.match_indices('\\') {
        if escaped == Some(at) {
            continue;
        }
        escaped = Some(at + 1);
        if let Some(whole) = pair(at) {
            joined += &text[copied..at];
            joined += &format!("\\U{:08X}", u32::from(whole));
            copied = at + 2 * ESCAPE;
        }
    }
    (copied > 0).then(|| joined + &text[copied..])
}

/// The byte offset of a mistake. The parser misses a key's colon only on a later line, but names the key's own too.
fn place(error: &serde_yaml::Error, text: &str) -> usize {
    let key_line = || {
        let message = error.to_string();
        let (_, rest) = message.split_once("while scanning a simple key at line ")?;
        rest.split(' ').next()?.parse::<usize>().ok()
    };
    match key_line() {
        Some(line) => text.split_inclusive('\n').take(line - 1).map(str::len).sum(),
        None => error.location().map_or(0, |location| location.index()),
    }
}

/// Refuses what the loader would be slow on, misread or fail to place. An error comes with its byte offset.
fn check(text: &str) -> Result<(), (usize, InputError)> {
    let is_barred = |c: char| match c {
        '\t' | '\n' | '\u{85}' => false,
        _ => c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
    };
    if let Some((offset, barred)) = text.char_indices().find(|&(_, c)| is_barred(c)) {
        let cause =
            format!("not valid YAML: the control character U+{:04X} is not allowed", u32::from(barred));
        return Err((offset, InputError::new(cause, "delete it; an editor may not show it")));
    }
    if let Some((offset, _)) = text.match_indices("%TAG").nth(MOST_DIRECTIVES) {
        return Err((offset, InputError::limit("`%TAG` directives", MOST_DIRECTIVES, "remove them")));
    }
    match survey::hazard(text) {
        None => Ok(()),
        Some(Hazard::TooDeep { before }) => Err((walk::offset_of_excess(&text[..before]), walk::too_deep())),
        Some(Hazard::ReusedAnchor(name)) => {
            let anchor = format!("&{name}");
            let goes_on =
                |at: usize| text[at..].starts_with(|c: char| c.is_alphanumeric() || "-_".contains(c));
            let again = text.match_indices(&anchor).filter(|(at, _)| !goes_on(at + anchor.len())).nth(1);
            let cause = format!("the anchor {} is defined more than once", quote(&anchor));
            Err((again.map_or(0, |(at, _)| at), InputError::new(cause, "give each anchor its own name")))
        }
    }
}

fn syntax_error(error: &serde_yaml::Error, text: &str, offset: usize) -> InputError {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let start = text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let cure = if line.contains('\t') {
        "indent with spaces: YAML does not allow tabs there"
    } else if line.split([',', '}', ']', '#']).any(|part| part.trim_end().ends_with(" ?")) {
        "YAML gives a bare `?` a meaning of its own: write `\"?\"`, with the quotes"
    } else if text[..start]
        .lines()
        .rev()
        .find(|line| !line.starts_with(' '))
        .is_some_and(|key| ["layout:", "givens:"].contains(&key.trim_end()))
        && cause.contains("character")
    {
        "a picture needs a `|` after its key, as in `layout: |`"
    } else if cause.contains("`!` tag") {
        "YAML takes `!` for a tag: write `not` in an expression, and put quotes around other text"
    } else if cause.contains("expected ':'") && line.trim_start().starts_with("--") {
        "between two models, put exactly `---`, and do not indent it"
    } else if cause.contains("more than one document") {
        "indent the rows of a picture, and put a line of `---` between models"
    } else {
        "check the indentation and the brackets here and just above, and put quotes around text that holds `: `"
    };
    InputError::new(format!("not valid YAML: {cause}"), cure)
}
