//! Cuts ISS's text into items: `.Type~argument~argument`, of which some hold others as far as an `.End`.

use base64::Engine;

use super::grids;
use crate::error::{InputError, quote};
use crate::import::pasted::percent_decoded;
use crate::limits;

/// The types that hold other items.
const HOLDERS: [&str; 4] = ["Or", "And", "Replicate", "Container"];

/// The type of an item that names none, as in `.~R1C1_5`.
const GIVEN: &str = "Given";

#[derive(Debug)]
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

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// The items at the top of the text, each with those that it holds.
pub fn items(text: &str) -> Result<Vec<Item>, InputError> {
    let mut flat = Vec::new();
    for paragraph in paragraphs(text) {
        let written: String = paragraph.iter().map(|&(_, c)| c).collect();
        let start = paragraph[0].0;
        let mut visible = match grids::as_items(&written) {
            Some(items) => items.chars().map(|c| (start, c)).collect(),
            None => paragraph,
        };
        visible.retain(|(_, c)| !c.is_whitespace());
        flat.extend(cut(&visible).map_err(|error| error.at_offset(text, start))?);
    }
    nest(text, flat)
}

/// The characters between empty lines and comments, each with its offset.
type Paragraph = Vec<(usize, char)>;

fn paragraphs(text: &str) -> Vec<Paragraph> {
    let mut paragraphs = Vec::<Paragraph>::new();
    let (mut offset, mut is_open) = (0, false);
    for line in text.split_inclusive('\n') {
        let characters = line.char_indices().map(|(at, c)| (offset + at, c));
        let is_gap = line.trim().is_empty() || is_comment(line);
        // A comment may stand among the arguments of an item.
        let goes_on = is_open || line.trim_start().starts_with('~');
        match paragraphs.last_mut() {
            _ if is_gap => {}
            Some(paragraph) if goes_on => paragraph.extend(characters),
            _ => paragraphs.push(characters.collect()),
        }
        is_open = !is_gap;
        offset += line.len();
    }
    paragraphs
}

fn cut(visible: &Paragraph) -> Result<Vec<Item>, InputError> {
    if visible[0].1 != '.' {
        let cure = "start each constraint with `.`, as in `.Thermo~R1C1~R1C2`, and each comment with `#`; give a \
                    square grid, a jigsaw, a killer or pencil marks in full, as a paragraph of its own";
        return Err(InputError::new("this is neither a constraint nor a grid of ISS", cure));
    }
    let item = |characters: &[(usize, char)]| {
        let written: String = characters[1..].iter().map(|&(_, c)| c).collect();
        let mut words = written.split('~');
        let name = words.next().filter(|name| !name.is_empty()).unwrap_or(GIVEN);
        Item::new(name, words.map(str::to_owned).collect(), characters[0].0)
    };
    Ok(visible.chunk_by(|_, &(_, next)| next != '.').map(item).collect())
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
