//! Changes one entry under a top-level key of a document, and leaves the rest of its text as it is.
//!
//! Each function gives the new text, or `None` if the value is written in a way that it cannot change, such as an alias.

use std::ops::Range;

use super::spans::{Form, Span};

/// One level of indentation, as the bundled models have it.
const INDENT: &str = "  ";

/// A list or a map in brackets goes on to a new line before it passes this column, so that an editor shows it whole.
const WIDTH: usize = 46;

/// What a key holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Collection {
    List,
    Map,
}

/// Adds an entry at the end of a key's list or map, and the key too if it is missing.
pub fn append(text: &str, key: &str, collection: Collection, entry: &str) -> Option<String> {
    let root = Span::root(text)?;
    let margin = margin_at(text, root.children.first()?.bytes.start);
    let fresh = match collection {
        Collection::Map => format!(" {{{entry}}}"),
        Collection::List if root.form == Form::Flow => format!(" [{entry}]"),
        Collection::List => format!("\n{margin}{INDENT}- {entry}"),
    };
    let Some(value) = root.get(key) else {
        return append_to(text, &root, &format!("{key}:{fresh}"), margin);
    };
    match value.form {
        Form::Flow | Form::Block => append_to(text, value, entry, &format!("{margin}{INDENT}")),
        // A comment after the bare key stays on the key's line.
        _ if value.bytes.is_empty() && fresh.starts_with('\n') => {
            Some(inserted(text, line_end(text, value.bytes.end), &fresh))
        }
        _ if value.value.trim().is_empty() => {
            let colon = text[..value.bytes.start].trim_end().len();
            Some(replaced(text, colon..value.bytes.end, &fresh))
        }
        _ => None,
    }
}

/// `margin` indents a further line within brackets.
fn append_to(text: &str, span: &Span, entry: &str, margin: &str) -> Option<String> {
    let Some(last) = span.entries().pop() else {
        return Some(inserted(text, span.bytes.end - "]".len(), entry));
    };
    if span.form == Form::Block {
        let (start, dash) =
            if span.is_map { (last.start, "") } else { (dash_before(text, last.start)?, "- ") };
        let margin = margin_at(text, start);
        return Some(inserted(text, entry_end(text, last.end, margin), &format!("\n{margin}{dash}{entry}")));
    }
    let column = last.end - line_start(text, last.end);
    let gap = if column + entry.len() < WIDTH { " ".to_owned() } else { format!("\n{margin}") };
    Some(inserted(text, last.end, &format!(",{gap}{entry}")))
}

/// Takes an entry out of a key's list or map. A comment beside it stays.
pub fn remove(text: &str, key: &str, place: usize) -> Option<String> {
    let root = Span::root(text)?;
    let value = root.get(key)?;
    let entries = value.entries();
    let entry = entries.get(place)?.clone();
    let is_item = value.form == Form::Block && !value.is_map;
    let start = if is_item { dash_before(text, entry.start)? } else { entry.start };
    let after = &text[entry.end..];
    let bytes = match (after.trim_start().strip_prefix(','), text[..start].trim_end().strip_suffix(',')) {
        _ if value.form == Form::Block => start..entry.end,
        (Some(rest), _) => start..text.len() - rest.len(),
        (None, Some(before)) if place > 0 && before.trim_end().len() == entries[place - 1].end => {
            return Some(replaced(text, before.len()..entry.end, ""));
        }
        (None, _) => start..entry.end,
    };
    Some(without(text, bytes))
}

/// Removes the bytes with the spaces after them, and their line if nothing else is on it.
fn without(text: &str, bytes: Range<usize>) -> String {
    let end = text.len() - text[bytes.end..].trim_start_matches(' ').len();
    if end < line_end(text, end) {
        return replaced(text, bytes.start..end, "");
    }
    let before = text[..bytes.start].trim_end_matches(' ');
    replaced(text, before.strip_suffix('\n').unwrap_or(before).len()..end, "")
}

/// Replaces the value of an entry of a key's map.
pub fn replace_value(text: &str, key: &str, place: usize, value: &str) -> Option<String> {
    let root = Span::root(text)?;
    let old = root.get(key)?.children.get(2 * place + 1)?;
    Some(replaced(text, old.bytes.clone(), value))
}

/// The bytes of a key's scalar as it is written, and its value.
pub fn scalar(text: &str, key: &str) -> Option<(Range<usize>, String)> {
    let root = Span::root(text)?;
    root.get(key).map(|scalar| (scalar.bytes.clone(), scalar.value.clone()))
}

/// Replaces a key's scalar: by `lines` if it is written under `|`, and else by `word`.
pub fn replace_scalar(text: &str, key: &str, lines: &str, word: &str) -> Option<String> {
    let root = Span::root(text)?;
    let old = root.get(key)?;
    if old.form != Form::Lines {
        return Some(replaced(text, old.bytes.clone(), word));
    }
    let heading = &text[old.bytes.start..line_end(text, old.bytes.start)];
    let comment = heading.trim_start_matches(|c| c != ' ');
    // YAML takes the indentation from the first line unless it is told, and that line may be the tip of a star.
    let indentation = if lines.starts_with(' ') { INDENT.len().to_string() } else { String::new() };
    let margin = format!("{}{INDENT}", margin_at(text, root.children[0].bytes.start));
    let body: String = lines.lines().map(|line| format!("\n{margin}{line}")).collect();
    Some(replaced(text, old.bytes.clone(), &format!("|{indentation}{comment}{body}")))
}

/// The end of the line on which an entry ends, or of the comments below it that are indented further than its `margin`.
fn entry_end(text: &str, end: usize, margin: &str) -> usize {
    let end = line_end(text, end);
    let is_within =
        |line: &&str| line.trim_start().starts_with('#') && margin_at(line, 0).len() > margin.len();
    let comments = text[end..].split('\n').skip(1).take_while(is_within);
    end + comments.map(|line| "\n".len() + line.len()).sum::<usize>()
}

/// The dash of the item that starts there. It may be on an earlier line.
fn dash_before(text: &str, item: usize) -> Option<usize> {
    let starts_its_line = |&dash: &usize| text[line_start(text, dash)..dash].trim().is_empty();
    text[..item].rmatch_indices('-').map(|(dash, _)| dash).find(starts_its_line)
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |newline| offset + newline)
}

/// The spaces that the offset's line starts with.
fn margin_at(text: &str, offset: usize) -> &str {
    let line = &text[line_start(text, offset)..];
    &line[..line.len() - line.trim_start_matches(' ').len()]
}

fn inserted(text: &str, offset: usize, new: &str) -> String {
    replaced(text, offset..offset, new)
}

fn replaced(text: &str, bytes: Range<usize>, new: &str) -> String {
    [&text[..bytes.start], new, &text[bytes.end..]].concat()
}
