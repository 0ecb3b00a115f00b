//! Reads Knuth's text format: a line of items, then one option per line.

use rustc_hash::FxHashMap;

use super::options::{Bounds, Entry, Item, Matrix};
use crate::error::{InputError, nearest, quote};
use crate::limits;
use crate::text::offset_in;

/// The matrix, and a warning for each option that lacks a primary item and each item that lacks an option.
pub fn read(file: &str, text: &str) -> Result<(Matrix, Vec<InputError>), InputError> {
    let text = text.trim_start_matches('\u{feff}');
    let blame = |word: &str, error: InputError| error.in_file(file).at_offset(text, offset_in(text, word));
    // A line ends in LF, CRLF or CR.
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim_start).zip(1..);
    let mut lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('|'));
    let nothing = || {
        InputError::new("there is no line of items", "list the items, then one option per line").in_file(file)
    };
    let (item_line, item_line_number) =
        lines.find(|(line, _)| !line.starts_with("//")).ok_or_else(nothing)?;
    let (mut matrix, items) = read_items(item_line).map_err(|(word, error)| blame(word, error))?;
    // Knuth has no `//` comments, so an item's name may start like one.
    let is_option = |line: &str| {
        line.split_whitespace().all(|word| items.contains_key(word.split(':').next().unwrap_or_default()))
    };
    let lines = lines.filter(|(line, _)| !line.starts_with("//") || is_option(line));

    // Counting first spares the memory that the entries would take.
    if text.len() / 2 > limits::MATRIX_ENTRIES
        && let Some(word) =
            lines.clone().flat_map(|(line, _)| line.split_ascii_whitespace()).nth(limits::MATRIX_ENTRIES)
    {
        return Err(blame(word, limits::too_many_entries()));
    }
    let mut colours = FxHashMap::default();
    let mut last_used = vec![0; matrix.items()];
    let (mut option, mut warnings, mut entries) = (Vec::new(), Vec::new(), 0);
    for (line, number) in lines {
        for word in line.split_whitespace() {
            let fault = |cause: String, cure: &str| blame(word, InputError::new(cause, cure));
            let (name, colour) =
                word.split_once(':').map_or((word, None), |(name, colour)| (name, Some(colour)));
            let unknown = || fault(format!("unknown item {}", quote(name)), &cure_for(name, &matrix.names));
            let item = *items.get(name).ok_or_else(unknown)?;
            if std::mem::replace(&mut last_used[item.index()], number) == number {
                return Err(fault(format!("the option has {} twice", quote(name)), "remove one"));
            } else if colour.is_some() && item.index() < matrix.primary {
                return Err(fault(
                    format!("the primary item {} has a colour", quote(name)),
                    "remove it, or move the item after the `|`",
                ));
            } else if colour == Some("") {
                return Err(fault(
                    format!("{} has no colour after its `:`", quote(name)),
                    "write `item:colour`, or the item alone",
                ));
            }
            let fresh = colours.len() as u32 + 1;
            option.push(Entry {
                item,
                colour: colour.map_or(0, |colour| *colours.entry(colour).or_insert(fresh)),
            });
        }
        entries += option.len();
        if entries > limits::MATRIX_ENTRIES {
            return Err(blame(line, limits::too_many_entries()));
        } else if option.iter().all(|entry| entry.item.index() >= matrix.primary) {
            warnings.push(
                InputError::new(
                    "the option has no primary item, so it is dropped",
                    "give it one, or remove it",
                )
                .in_file(file)
                .on_line(number),
            );
        }
        matrix.push(option.drain(..));
    }
    let is_missed = |&item: &usize| last_used[item] == 0 && matrix.bounds(item).low > 0;
    for item in (0..matrix.primary).filter(is_missed) {
        let name = &matrix.names[item];
        let cause = format!("no option has the item {}, so there is no solution", quote(name));
        let cure = if starts_comment(name) { ON_COMMENTS } else { "give it an option, or remove it" };
        warnings.push(InputError::new(cause, cure).in_file(file).on_line(item_line_number));
    }
    matrix.colours = vec![String::new(); colours.len()];
    colours.into_iter().for_each(|(name, colour)| matrix.colours[colour as usize - 1] = name.to_owned());
    Ok((matrix, warnings))
}

/// Knuth's format allows these words as names, but they are more likely meant as in other formats.
fn starts_comment(word: &str) -> bool {
    word.starts_with(['#', '%']) || word.starts_with("//")
}

const ON_COMMENTS: &str = "a comment has a line of its own, which starts with `|`";

/// What to do about a word of an option that is none of the items' `names`.
fn cure_for(word: &str, names: &[String]) -> String {
    let has_commas = |word: &str| word.contains([',', ';']);
    let is_row = match names {
        [only] => has_commas(only),
        _ => has_commas(word) && !names.iter().any(|name| has_commas(name)),
    };
    if let Some(near) = nearest(word, names.iter().map(String::as_str)) {
        format!("did you mean `{near}`?")
    } else if starts_comment(word) || names.first().is_some_and(|first| starts_comment(first)) {
        ON_COMMENTS.to_owned()
    } else if is_row {
        "separate items with spaces".to_owned()
    } else {
        "add it to the first line".to_owned()
    }
}

type Items<'t> = FxHashMap<&'t str, Item>;

fn read_items(line: &str) -> Result<(Matrix, Items<'_>), (&str, InputError)> {
    let (mut matrix, mut items, mut secondary) = (Matrix::new(0, 0), Items::default(), false);
    let mut bounds = Vec::new();
    for word in line.split_whitespace() {
        let fault =
            |cause: &str, cure: &str| (word, InputError::new(format!("{} {cause}", quote(word)), cure));
        // As in Knuth's programs, the `|` needs no space after it.
        let (is_divider, word) = word.strip_prefix('|').map_or((false, word), |rest| (true, rest));
        if is_divider && std::mem::replace(&mut secondary, true) {
            return Err(fault("has a second `|`", "put one `|` before all the secondary items"));
        } else if word.is_empty() {
            continue;
        }
        let (range, name) = word.split_once('|').map_or((None, word), |(range, name)| (Some(range), name));
        let ends = range.map_or(("1", "1"), |range| range.split_once(':').unwrap_or((range, range)));
        // DLX3 reads `:3|name` as `0:3|name`.
        let low = if ends.0.is_empty() { Ok(0) } else { ends.0.parse() };
        let (Ok(low), Ok(high)) = (low, ends.1.parse()) else {
            return Err(fault(
                "has no valid multiplicity",
                "write `2|name` or `2:3|name`, and a space before the `|` that starts the secondary items",
            ));
        };
        if name.is_empty() || name.contains([':', '|']) {
            return Err(fault("cannot name an item", "a name is not empty, and holds no `:` or `|`"));
        } else if low > high {
            return Err(fault("has its bounds the wrong way round", "write the lower first"));
        } else if secondary && range.is_some() {
            return Err(fault("is secondary, and cannot have a multiplicity", "move it before the `|`"));
        } else if items.insert(name, Item(matrix.names.len() as u32)).is_some() {
            return Err(fault("is listed twice", "give each item its own name"));
        }
        matrix.names.push(name.to_owned());
        bounds.extend((!secondary).then_some(Bounds { low, high }));
    }
    (matrix.primary, matrix.secondary) = (bounds.len(), matrix.names.len() - bounds.len());
    matrix.set_bounds(bounds);
    Ok((matrix, items))
}
