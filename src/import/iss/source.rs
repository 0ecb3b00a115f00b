//! Tells ISS's text and its links from other text, and takes the puzzle out of them.

use super::types::Type;
use super::{grids, text};
use crate::error::InputError;
use crate::import::pasted::{self, Link, percent_decoded};

/// What the address of ISS's own page has in it.
const SITE: &str = "Interactive-Sudoku-Solver";

/// Whether some line starts with an item. A file's name, such as `.Hidden.yaml`, has no `~`.
pub fn is_text(text: &str) -> bool {
    let has_arguments = text.contains('~');
    let is_name = |word: &str| word.starts_with(|c: char| c.is_ascii_uppercase());
    let is_item = |rest: &str| {
        rest.starts_with('~')
            || is_name(rest) && (has_arguments || rest.split('.').all(is_name) && !rest.contains('/'))
    };
    // A dot alone is an empty list of givens.
    let dotted = pasted::unwrapped(text).lines().map(str::trim).filter(|line| line.starts_with('.'));
    dotted.map(|line| line.trim_start_matches('.')).any(is_item)
}

/// Whether a link to ISS starts on this line, or a killer in the long form.
pub fn starts(line: &str) -> bool {
    grids::starts_long_killer(line) || link(line).is_some()
}

/// Whether it is one of ISS's grids. A word of four letters may be a jigsaw by chance.
pub fn is_picture(text: &str) -> bool {
    text.len() > 4 && grids::as_items(text).is_some()
}

/// If the text is a link to ISS, at its own address or at any other.
fn link(text: &str) -> Option<Link<'_>> {
    let is_puzzle = |text: String| is_text(&text) || is_picture(&text);
    Link::parse(text).filter(|link| link.path.contains(SITE) || carried(link).is_some_and(is_puzzle))
}

/// It is the value of a form, in which `+` is a space.
fn carried(link: &Link) -> Option<String> {
    link.parameter("q").map(|items| percent_decoded(&items.replace('+', " ")))
}

/// The text that a link carries, or else the text itself without its title. Its lines keep their numbers.
pub fn puzzle(written: &str) -> Result<String, InputError> {
    let inner = pasted::unwrapped(written);
    if let Some(link) = link(inner).filter(|_| !inner.contains('\n')) {
        return linked(inner, &link);
    }
    let text = "\n".repeat(pasted::opening_lines(written)) + inner;
    let is_link = |line: &str| !text::is_comment(line) && link(pasted::unwrapped(line)).is_some();
    if let Some(before) = text.lines().position(is_link) {
        let cause = "this link stands beside more of a puzzle";
        return Err(
            InputError::new(cause, "give the link alone, or all of the puzzle as text").on_line(before + 1)
        );
    }
    let titles = title_lines(&text);
    let rest: String = text.split_inclusive('\n').skip(titles).collect();
    // A code fence may start under the title.
    Ok("\n".repeat(titles + pasted::opening_lines(&rest)) + pasted::unwrapped(&rest))
}

fn linked(written: &str, link: &Link) -> Result<String, InputError> {
    let cure = "open it, run its script if it has one, and copy the link that has `?q=`";
    let items = carried(link).ok_or_else(|| InputError::new("this link to ISS has no puzzle in it", cure))?;
    // Items that were put after the link have become part of whatever it ends in.
    let after = written
        .split_once("q=")
        .and_then(|(_, rest)| rest.split_once(['&', '#']))
        .map_or("", |(_, rest)| rest);
    match after.find('.').map(|dot| &after[dot..]).filter(|rest| is_text(rest)) {
        Some(rest) => Err(pasted::leftover(rest)),
        None => Ok(items),
    }
}

/// How many lines at the top are words, comments or empty.
fn title_lines(text: &str) -> usize {
    if text.trim_start().split("\n\n").next().is_some_and(is_picture) {
        return 0;
    }
    text.lines()
        .map(str::trim)
        .take_while(|line| line.is_empty() || text::is_comment(line) || is_prose(line))
        .count()
}

/// Neither a grid with a slip in it nor an item without its dot must pass for a title.
fn is_prose(line: &str) -> bool {
    /// The shortest grid on one line that has letters in both cases has 81.
    const LONGEST_WORD: usize = 40;
    if !pasted::is_title(line) {
        return false;
    }
    let is_word = |two: &[char]| two[0].is_alphabetic() && two[1].is_alphabetic() && !two[1].is_uppercase();
    let has_words = line.chars().collect::<Vec<_>>().windows(2).any(is_word);
    let is_row = line.bytes().all(|byte| byte.is_ascii_lowercase()) || line.contains(['^', '<']);
    let is_short = line.split_whitespace().all(|word| word.chars().count() <= LONGEST_WORD);
    let is_item = line.split('.').any(Type::exists);
    has_words && is_short && !is_row && !is_item
}
