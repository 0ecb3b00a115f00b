//! Finds a sentence of a puzzle's rules text that none of its keys accounts for.
//!
//! Nearly every puzzle has a rules text, which mostly restates its keys. This goes by English words alone, so it is
//! good for a warning and no more.

use super::keys::{Form, KEYS};

/// A sentence with one of these states a rule, and is no greeting or credit.
const RULE_WORDS: [&str; 9] =
    ["digit", "cell", "number", "value", "sum", "rule", "constraint", "must", "cannot"];

/// A sentence with fewer words is a heading, or the start of a list.
const SHORTEST_RULE: usize = 4;

/// The words for what every puzzle has, or changes no solution.
const SUDOKU_WORDS: [&str; 13] = [
    "sudoku", "normal", "standard", "classic", "fill", "row", "column", "box", "region", "repeat", "given",
    "empty", "fog",
];

/// The rules that have no mark, and their keys. They are often named in one breath with those that the puzzle has.
const UNMARKED: [(&str, &str); 4] = [
    ("knight", "antiknight"),
    ("king", "antiking"),
    ("disjoint", "disjointgroups"),
    ("nonconsecutive", "nonconsecutive"),
];

/// Keys, and the words for what they mark. Any line, any outside clue and each key's own name count as well.
const MARK_WORDS: [(&[&str], &[&str]); 17] = [
    (&["killercage"], &["cage", "killer"]),
    (&["littlekillersum"], &["killer", "arrow", "diagonal"]),
    (&["diagonal+", "diagonal-", "antiking"], &["diagonal"]),
    (&["sandwichsum"], &["sandwich"]),
    (&["thermometer", "slowthermometer", "slowthermo"], &["thermo", "bulb"]),
    (&["arrow", "doublearrow"], &["arrow", "circle", "pill"]),
    (&["quadruple", "betweenline", "odd"], &["circle", "quad"]),
    (&["difference", "ratio"], &["dot", "kropki", "circle"]),
    (&["nonconsecutive", "difference", "renban", "nabner"], &["consecutive"]),
    (&["difference", "ratio", "xv"], &["negative"]),
    (&["xv"], &["x", "v", "xs", "vs"]),
    (&["odd", "even"], &["square", "parity"]),
    (&["minimum", "maximum"], &["min", "max", "fortress", "adjacent"]),
    (&["minimum", "maximum", "clone", "extraregion"], &["grey", "gray", "shaded"]),
    (&["disjointgroups"], &["position"]),
    (&["whispers", "germanwhispers", "dutchwhispers"], &["whisper"]),
    (&["columnindexer", "rowindexer", "boxindexer"], &["index", "159"]),
];

/// The first such sentence. `has` tells whether the puzzle has a key.
pub fn unexplained(text: &str, has: impl Fn(&'static str) -> bool) -> Option<&str> {
    let explained = explained_words(&has);
    sentences(text).find(|sentence| {
        let words = words(sentence);
        let mentions = |stem: &str| words.iter().any(|word| is_form_of(word, stem));
        let lacks_key = UNMARKED.into_iter().any(|(word, key)| mentions(word) && !has(key));
        let is_foreign = words.len() >= SHORTEST_RULE && !explained.iter().copied().any(mentions);
        RULE_WORDS.into_iter().any(mentions) && (lacks_key || is_foreign)
    })
}

/// A sentence goes on where a small letter follows, as after `i.e.` or in wrapped lines.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let is_break = |&at: &usize| text[..at].ends_with('.') || text[at..].starts_with('\n');
    let goes_on = |at: usize| text[at..].chars().nth(1).is_some_and(char::is_lowercase);
    let gaps = text.match_indices(char::is_whitespace).map(|(at, _)| at);
    let ends = gaps.filter(is_break).filter(move |&at| !goes_on(at)).chain([text.len()]);
    ends.scan(0, |start, end| Some(text[std::mem::replace(start, end)..end].trim()))
}

fn explained_words(has: impl Fn(&'static str) -> bool) -> Vec<&'static str> {
    let mut words = SUDOKU_WORDS.to_vec();
    words.extend(UNMARKED.into_iter().filter(|(_, key)| has(key)).map(|(word, _)| word));
    for (keys, own) in MARK_WORDS {
        if keys.iter().any(|key| has(key)) {
            words.extend(own);
        }
    }
    for key in KEYS.iter().filter(|key| has(key.name)) {
        words.push(key.name);
        match key.form {
            Form::Lines => words.push("line"),
            Form::Outside | Form::Diagonal => words.extend(["outside", "clue"]),
            _ => {}
        }
    }
    words
}

/// In lower case, and spelled alike whether or not a prefix has its hyphen.
fn words(sentence: &str) -> Vec<String> {
    let sentence = sentence.to_lowercase().replace("non-", "non");
    let words = sentence.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word.trim_start_matches("anti").to_owned()).collect()
}

/// A stem may have an ending, unless it is so short that many words start with it.
fn is_form_of(word: &str, stem: &str) -> bool {
    word == stem || stem.len() > 2 && word.starts_with(stem)
}
