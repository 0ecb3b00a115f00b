//! Cuts ISS's text into items: `.Type~argument~argument`, of which some hold others as far as an `.End`.

use base64::Engine;

use crate::error::{InputError, quote};
use crate::import::pasted::{self, Link, percent_decoded};
use crate::limits;

/// The types that hold other items.
const HOLDERS: [&str; 4] = ["Or", "And", "Replicate", "Container"];

/// The type of an item that names none, as in `.~R1C1_5`.
const GIVEN: &str = "Given";

/// What the address of ISS's own page has in it.
const SITE: &str = "Interactive-Sudoku-Solver";

#[derive(Clone, Debug)]
pub struct Item {
    pub name: String,
    pub args: Vec<String>,
    pub children: Vec<Item>,
    /// The byte of the text at which it starts.
    pub offset: usize,
}

impl Item {
    fn new(name: &str, args: Vec<String>, offset: usize) -> Self {
        Self { name: name.to_owned(), args, children: Vec::new(), offset }
    }

    /// An argument that is left out is empty.
    pub fn arg(&self, place: usize) -> &str {
        self.args.get(place).map_or("", String::as_str)
    }

    pub fn args_from(&self, place: usize) -> &[String] {
        self.args.get(place..).unwrap_or_default()
    }

    pub fn number(&self, place: usize) -> Result<i64, InputError> {
        self.parse(self.arg(place))
    }

    /// An argument such as `1_2_5`.
    pub fn numbers(&self, place: usize) -> Result<Vec<i64>, InputError> {
        self.arg(place).split('_').map(|word| self.parse(word)).collect()
    }

    /// No clue of a real puzzle comes near 32 bits, and within them no sum of clues overflows.
    pub fn parse(&self, word: &str) -> Result<i64, InputError> {
        let refusal =
            |_| self.error(&format!("has {} where a number belongs", quote(word)), "write a whole number");
        word.parse::<i32>().map(i64::from).map_err(refusal)
    }

    /// The `fault` follows the item's name in a sentence.
    pub fn error(&self, fault: &str, cure: impl Into<String>) -> InputError {
        InputError::new(format!("{} {fault}", quote(&self.name)), cure)
    }
}

/// Whether this is ISS's text or one of its links.
pub fn is_iss(text: &str) -> bool {
    linked(text).is_some() || starts_with_item(pasted::unwrapped(text))
}

/// A plain grid may come before it. A file's name, such as `.Hidden.yaml`, has no `~`.
fn starts_with_item(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !is_comment(line) && !is_grid_row(line));
    let Some(rest) = lines.next().and_then(|line| line.strip_prefix('.')) else { return false };
    // A dot alone is an empty list of givens.
    let rest = rest.trim_start_matches('.');
    let is_name = |word: &str| word.starts_with(|c: char| c.is_ascii_uppercase());
    rest.starts_with('~')
        || is_name(rest) && (text.contains('~') || rest.split('.').all(is_name) && !rest.contains('/'))
}

fn is_comment(line: &str) -> bool {
    line.starts_with('#')
}

fn is_grid_row(line: &str) -> bool {
    line.chars().all(|c| c.is_ascii_digit() || c == '.' || c.is_whitespace())
}

/// `None` if the text is no link to ISS, at its own address or at any other. Else what it has for `q`, if anything.
fn linked(text: &str) -> Option<Option<String>> {
    let joined = pasted::joined(pasted::unwrapped(text));
    let link = Link::parse(&joined)?;
    // It is the value of a form, in which `+` is a space.
    let items = link.parameter("q").map(|items| percent_decoded(&items.replace('+', " ")));
    (link.path.contains(SITE) || items.as_deref().is_some_and(starts_with_item)).then_some(items)
}

/// The text that a link carries, or else the text itself. Its lines keep their numbers.
pub fn unlinked(text: &str) -> Result<String, InputError> {
    let empty = || {
        let cure = "open it, run its script if it has one, and copy the link that has `?q=`";
        InputError::new("this link to ISS has no puzzle in it", cure)
    };
    linked(text).map_or_else(
        || Ok("\n".repeat(pasted::opening_lines(text)) + pasted::unwrapped(text)),
        |items| items.ok_or_else(empty),
    )
}

/// The items at the top of the text, each with those that it holds.
pub fn items(text: &str) -> Result<Vec<Item>, InputError> {
    let mut flat = Vec::new();
    for section in sections(text) {
        match grid(&section) {
            Some(items) => flat.extend(items),
            None => flat.extend(cut(&section).map_err(|error| error.at_offset(text, section[0].0))?),
        }
    }
    nest(text, flat)
}

/// The visible characters between empty lines, each with its offset.
type Section = Vec<(usize, char)>;

fn sections(text: &str) -> Vec<Section> {
    let mut sections = vec![Section::new()];
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        let visible = line.char_indices().filter(|(_, c)| !c.is_whitespace());
        if line.trim().is_empty() {
            sections.push(Section::new());
        } else if let Some(section) = sections.last_mut().filter(|_| !is_comment(line.trim_start())) {
            section.extend(visible.map(|(at, c)| (offset + at, c)));
        }
        offset += line.len();
    }
    sections.retain(|section| !section.is_empty());
    sections
}

/// The shape and the givens of a section that is a plain square grid.
fn grid(section: &Section) -> Option<[Item; 2]> {
    let size = section.len().isqrt();
    let is_plain = section.iter().all(|&(_, c)| c.is_ascii_digit() || c == '.');
    if size * size != section.len() || !(2..=9).contains(&size) || !is_plain {
        return None;
    }
    let filled = section.iter().enumerate().filter(|(_, (_, c))| !['.', '0'].contains(c));
    let givens = filled.map(|(cell, (_, digit))| format!("R{}C{}_{digit}", cell / size + 1, cell % size + 1));
    let offset = section[0].0;
    Some([
        Item::new("Shape", vec![format!("{size}x{size}")], offset),
        Item::new(GIVEN, givens.collect(), offset),
    ])
}

fn cut(section: &Section) -> Result<Vec<Item>, InputError> {
    if section[0].1 != '.' {
        let cure = "start each constraint with `.`, as in `.Thermo~R1C1~R1C2`, and each comment with `#`";
        return Err(InputError::new("this is not a constraint of ISS", cure));
    }
    let item = |characters: &[(usize, char)]| {
        let written: String = characters[1..].iter().map(|&(_, c)| c).collect();
        let mut words = written.split('~');
        let name = words.next().filter(|name| !name.is_empty()).unwrap_or(GIVEN);
        Item::new(name, words.map(str::to_owned).collect(), characters[0].0)
    };
    Ok(section.chunk_by(|_, &(_, next)| next != '.').map(item).collect())
}

fn nest(text: &str, flat: Vec<Item>) -> Result<Vec<Item>, InputError> {
    let mut top = Vec::new();
    let mut open: Vec<Item> = Vec::new();
    for item in flat {
        let offset = item.offset;
        let complete = if item.name == "End" {
            let unopened =
                || item.error("ends nothing", "remove it, or add the `.Or` or `.And` that it ends");
            open.pop().ok_or_else(|| unopened().at_offset(text, offset))?
        } else if !HOLDERS.contains(&item.name.as_str()) {
            item
        } else if open.len() < limits::NESTING / 4 {
            // Each level takes up to four of a model's, which must be able to hold the puzzle as YAML.
            open.push(item);
            continue;
        } else {
            let error =
                InputError::limit("nesting", limits::NESTING / 4, "put fewer constraints inside others");
            return Err(error.at_offset(text, offset));
        };
        open.last_mut().map_or(&mut top, |holder| &mut holder.children).push(complete);
    }
    match open.pop() {
        Some(item) => {
            Err(item.error("has no end", "add `.End` after its last part").at_offset(text, item.offset))
        }
        None => Ok(top),
    }
}

/// The bits of a key, six to a character and the lowest first.
pub fn key_bits(item: &Item, key: &str) -> Result<Vec<bool>, InputError> {
    let mut bits = Vec::new();
    for character in key.chars() {
        let six = base64::alphabet::URL_SAFE.as_str().find(character).ok_or_else(|| damaged(item))?;
        bits.extend((0..6).map(|bit| six >> bit & 1 == 1));
    }
    Ok(bits)
}

pub fn key_bytes(item: &Item, key: &str) -> Result<Vec<u8>, InputError> {
    base64::engine::general_purpose::URL_SAFE_NO_PAD.decode(key).map_err(|_| damaged(item))
}

pub fn damaged(item: &Item) -> InputError {
    item.error("has a damaged key", "copy the puzzle from ISS again")
}

/// The lists among the cells of a `Pair`, an `NFA` or a `Regex`, each with its name. An empty argument starts another
/// list, and one such as `_name` also names it and those that follow.
pub fn named_lists(args: &[String]) -> Vec<(String, &[String])> {
    let is_break = |word: &String| word.is_empty() || word.starts_with('_');
    let mut lists = Vec::new();
    let mut name = "";
    for run in args.chunk_by(|a, b| !is_break(a) && !is_break(b)) {
        if let Some(next) = run[0].strip_prefix('_') {
            name = next;
        } else if !run[0].is_empty() {
            /// A name is repeated for each of its lists, and no real one is longer.
            const LONGEST_NAME: usize = 200;
            lists.push((percent_decoded(&name.chars().take(LONGEST_NAME).collect::<String>()), run));
        }
    }
    lists
}
