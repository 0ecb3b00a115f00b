//! The top level of a model's text: its keys, a title above them, and the slips that could pass for one.

use crate::error::{ErrorKind, InputError, nearest, quote};
use crate::spec::yaml::{self, Node, Value};
use crate::text::offset_in;

pub const KEYS: [&str; 14] = [
    "format",
    "name",
    "description",
    "extends",
    "symbols",
    "values",
    "grid",
    "layout",
    "lattice",
    "layers",
    "groups",
    "define",
    "rules",
    "givens",
];

/// The colon, and what is typed in place of one.
const COLONS: [char; 4] = [':', '：', '=', ';'];

/// Whether a line at the top may be a title. Any that could be a mistyped part of the model is not.
pub fn is_title(line: &str) -> bool {
    // Files in format 1 may have a title that starts like `layers`.
    let keys = || KEYS.into_iter().filter(|&key| key != "layers");
    let is_key = |word| !line.starts_with(char::is_uppercase) && nearest(word, keys()).is_some();
    !line.contains([':', '[', '{', '|']) && !line.starts_with(['-', ' ']) && !is_key(first_word(line))
}

/// A line's text up to a space or a colon.
fn first_word(line: &str) -> &str {
    line.trim_start().split(|c: char| c.is_whitespace() || COLONS.contains(&c)).next().unwrap_or_default()
}

/// The first line that has a key and then anything but `: `. YAML runs such a line into the next, and blames that.
fn mistyped_colon(text: &str) -> Option<InputError> {
    text.lines().find_map(|line| {
        let key = first_word(line);
        let rest = line.strip_prefix(key)?.trim_start();
        let value = rest.strip_prefix(':');
        let is_right = value.is_some_and(|value| value.chars().next().is_none_or(char::is_whitespace));
        if is_right || !KEYS.contains(&key) {
            return None;
        }
        let cause = format!("the key {} has no `: ` after it", quote(key));
        let error = InputError::new(cause, format!("write `{key}: `, with a plain colon and a space"));
        Some(error.at_offset(text, offset_in(text, rest)))
    })
}

/// The map of keys that a model's text holds, perhaps under a title.
pub fn root(file: &str, text: &str, lines_before: usize) -> Result<Node, InputError> {
    let root = yaml::parse(file, text, lines_before).or_else(|error| {
        let titles = title_lines(text);
        let rest: String = text.split_inclusive('\n').skip(titles).collect();
        if titles == 0 || rest.trim().is_empty() {
            Err(error)
        } else {
            yaml::parse(file, &rest, lines_before + titles)
        }
    });
    root.and_then(only_map).map_err(|error| {
        let slip = mistyped_colon(text).map(|slip| slip.in_file(file).below(lines_before));
        slip.filter(|slip| error.kind() == ErrorKind::Invalid && slip.line() <= error.line()).unwrap_or(error)
    })
}

fn only_map(root: Node) -> Result<Node, InputError> {
    let (cause, cure) = match &root.value {
        Value::Map(_) => return Ok(root),
        Value::List(_) => (
            "expected a model, found a list",
            "write keys such as `symbols: 9`, and a line of `---` between models",
        ),
        Value::Text(text) if text.is_empty() => {
            ("there is no model here", "write one, such as `extends: sudoku`")
        }
        Value::Text(_) => (
            "expected a model, found text with no keys",
            "write keys such as `symbols: 9`; an exact-cover file's name must end in `.dlx`",
        ),
    };
    Err(root.error(cause, cure))
}

fn title_lines(text: &str) -> usize {
    text.lines().take_while(|line| line.starts_with('#') || line.trim().is_empty() || is_title(line)).count()
}
