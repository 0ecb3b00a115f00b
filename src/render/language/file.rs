//! Reads a language's file, and holds its phrases to the English list.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::phrase::{placeholders, separator};
use crate::error::{InputError, nearest, printable, quote};
use crate::spec::read::files::plain;
use crate::spec::yaml::{self, Entry, Node};

pub const ENGLISH: &str = include_str!("../../../assets/languages/en.yaml");

const EXAMPLE: &str = r#""Puzzle {number}": "Rätsel {number}""#;

/// The maps of phrases.
const PARTS: [&str; 2] = ["book", "page"];

/// All the phrases of each of the [`PARTS`].
static PHRASES: LazyLock<[Vec<String>; 2]> = LazyLock::new(|| {
    let root = yaml::parse("en.yaml", &plain(ENGLISH), 0).expect("the English list is YAML");
    let keys = root.map(EXAMPLE).expect("the English list is a map");
    let phrase = |(key, _): &(Node, Node)| key.as_text().map(str::to_owned);
    PARTS.map(|part| keys.get(part).into_iter().flat_map(Node::pairs).filter_map(phrase).collect())
});

/// Translations by their English.
pub type Phrases = BTreeMap<String, String>;

/// What a language's file says.
#[derive(Debug)]
pub struct File {
    pub code: String,
    pub book: Phrases,
    pub page: Phrases,
    pub warning: Option<InputError>,
}

pub fn is_book_phrase(phrase: &str) -> bool {
    PHRASES[0].iter().any(|known| known == phrase)
}

pub fn read(file: &str, text: &str) -> Result<File, InputError> {
    let root = yaml::parse(file, &plain(text), 0)?;
    let keys = root.map("code: de")?.only(&["code", PARTS[0], PARTS[1]])?;
    let no_code = || root.error("the language has no `code`", "add a line such as `code: de`");
    let code = code(keys.get("code").ok_or_else(no_code)?)?;
    let book = phrases(keys.get(PARTS[0]), &PHRASES[0])?;
    let page = phrases(keys.get(PARTS[1]), &PHRASES[1])?;
    let is_english = code.split('-').next().is_some_and(|language| language.eq_ignore_ascii_case("en"));
    let warning = untranslated([&book, &page]).filter(|_| !is_english).map(|warning| warning.in_file(file));
    Ok(File { code, book, page, warning })
}

/// A tag in the form of BCP 47: a language's two or three letters, and then subtags after hyphens.
fn code(node: &Node) -> Result<String, InputError> {
    const LONGEST_SUBTAG: usize = 8;
    let code = node.text("code: de")?.trim();
    let is_language = |tag: &str| matches!(tag.len(), 2 | 3) && tag.bytes().all(|c| c.is_ascii_alphabetic());
    let is_subtag = |tag: &str| {
        (1..=LONGEST_SUBTAG).contains(&tag.len()) && tag.bytes().all(|c| c.is_ascii_alphanumeric())
    };
    let mut tags = code.split('-');
    if tags.next().is_some_and(is_language) && tags.all(is_subtag) {
        return Ok(code.to_owned());
    }
    let cause = format!("{} is not a language's code", quote(code));
    Err(node.error(cause, "write a BCP 47 tag, such as `de` or `pt-BR`"))
}

fn phrases(part: Option<&Node>, known: &[String]) -> Result<Phrases, InputError> {
    let entries = part.map(|part| part.map(EXAMPLE)).transpose()?.unwrap_or_default().entries;
    let mut phrases = Phrases::new();
    for entry in entries {
        if !known.iter().any(|phrase| phrase == entry.name) {
            return Err(unknown_phrase(entry, known));
        }
        // A no-break space is part of a language's punctuation, so only plain ones are tidied.
        let words: Vec<&str> = entry.value.text(EXAMPLE)?.split_ascii_whitespace().collect();
        if !words.is_empty() {
            let translation = printable(&words.join(" "));
            check_placeholders(entry.name, &translation).map_err(|error| entry.value.blame(error))?;
            phrases.insert(entry.name.to_owned(), translation);
        }
    }
    Ok(phrases)
}

fn unknown_phrase(entry: Entry, known: &[String]) -> InputError {
    let cure = match nearest(entry.name, known.iter().map(String::as_str)) {
        Some(phrase) => format!("did you mean `{phrase}`?"),
        None => {
            "keep the English before the colon as the bundled language `en` has it, under the same heading"
                .to_owned()
        }
    };
    entry.key.error(format!("unknown phrase {}", quote(entry.name)), cure)
}

fn check_placeholders(english: &str, translation: &str) -> Result<(), InputError> {
    let braced = |name: &str| quote(&format!("{{{name}}}"));
    let only_in = |one, other| placeholders(one).find(|name| placeholders(other).all(|its| its != *name));
    if let Some(name) = only_in(translation, english) {
        let known: Vec<String> = placeholders(english).map(braced).collect();
        let cure = match known.is_empty() {
            true => "remove it: this phrase has none".to_owned(),
            false => format!("leave the words in braces in English: {}", known.join(", ")),
        };
        Err(InputError::new(format!("unknown placeholder {}", braced(name)), cure))
    } else if let Some(name) = only_in(english, translation) {
        let cause = format!("the translation lacks {}", braced(name));
        Err(InputError::new(cause, "put it where its value belongs, in plain braces"))
    } else if separator(english).is_some() && separator(translation).is_none() {
        let cure = "start with `{item}`, end with `{next}`, and change only what is between them";
        Err(InputError::new("this phrase joins the items of a list, but its translation does not", cure))
    } else {
        Ok(())
    }
}

fn untranslated(parts: [&Phrases; 2]) -> Option<InputError> {
    let by_part = parts.into_iter().zip(&*PHRASES);
    let mut missing = by_part.flat_map(|(part, all)| all.iter().filter(|phrase| !part.contains_key(*phrase)));
    let first = quote(missing.next()?);
    let cause = match missing.count() {
        0 => format!("the phrase {first} has no translation, and stays in English"),
        more => format!("the phrase {first} and {more} more have no translation, and stay in English"),
    };
    Some(InputError::new(cause, "the bundled language `en` lists all the phrases"))
}
