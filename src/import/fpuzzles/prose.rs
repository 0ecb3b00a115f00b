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

/// A sentence or a clause with one of these denies what it names. The `t` is that of `doesn't`.
const DENIALS: [&str; 5] = ["no", "not", "t", "none", "without"];

/// How far a denial may stand before `all`, as in `does not mean that all`.
const DENIAL_REACH: usize = 3;

/// The words of a claim such as `All possible Xs and Vs are given`: its first, its marks, its last, and the rest.
const ALL: [&str; 2] = ["all", "every"];
const DOTS: [&str; 3] = ["dot", "dots", "kropki"];
const XS_AND_VS: [&str; 6] = ["x", "v", "xs", "vs", "xv", "xvs"];
const GIVEN: [&str; 4] = ["given", "shown", "marked", "drawn"];
const FILLERS: [&str; 15] = [
    "possible", "such", "of", "the", "white", "black", "and", "or", "s", "clues", "pairs", "are", "is",
    "have", "been",
];

/// The first such sentence. `negatives` is the puzzle's list `negative`, and `has` tells whether it has a key.
pub fn unexplained<'t>(
    text: &'t str,
    negatives: &[&str],
    has: impl Fn(&'static str) -> bool,
) -> Option<&'t str> {
    let explained = explained_words(&has);
    sentences(text).find(|sentence| {
        let words = words(sentence);
        let mentions = |stem: &str| words.iter().any(|word| is_form_of(word, stem));
        let lacks_key = UNMARKED.into_iter().any(|(word, key)| mentions(word) && !has(key));
        let is_foreign = words.len() >= SHORTEST_RULE && !explained.iter().copied().any(mentions);
        RULE_WORDS.into_iter().any(mentions) && (lacks_key || is_foreign)
            || lacks_negative(&words, negatives, &has)
    })
}

/// Whether the words say that neighbours without a mark obey a rule, for which the puzzle has no key.
fn lacks_negative(words: &[String], negatives: &[&str], has: impl Fn(&'static str) -> bool) -> bool {
    let (bars_white, bars_black) = (has("nonconsecutive"), negatives.contains(&"ratio"));
    let (bars_dots, bars_xv) = (bars_white || bars_black, negatives.contains(&"xv"));
    let lacks_key = |claim: &[String]| {
        let (white, black) = match (has_any(claim, &["white"]), has_any(claim, &["black"])) {
            (false, false) => (has("difference"), has("ratio")),
            named => named,
        };
        let lacks_dots = !bars_dots || white && !bars_white || black && !bars_black;
        has_any(claim, &DOTS) && lacks_dots || has_any(claim, &XS_AND_VS) && !bars_xv
    };
    let is_named = words.windows(2).any(|pair| pair[0] == "negative" && is_form_of(&pair[1], "constraint"));
    is_named && !has_any(words, &DENIALS) && !bars_dots && !bars_xv
        || (0..words.len()).filter_map(|start| all_given(words, start)).any(lacks_key)
}

/// The words between an `all` at `start` and its `given`, unless they are denied.
fn all_given(words: &[String], start: usize) -> Option<&[String]> {
    let before = &words[start.saturating_sub(DENIAL_REACH)..start];
    if !ALL.contains(&words[start].as_str()) || has_any(before, &DENIALS) {
        return None;
    }
    let rest = &words[start + 1..];
    let belongs = |word: &str| FILLERS.contains(&word) || DOTS.contains(&word) || XS_AND_VS.contains(&word);
    let end = rest.iter().position(|word| !belongs(word))?;
    GIVEN.contains(&rest[end].as_str()).then(|| &rest[..end])
}

fn has_any(words: &[String], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.as_str()))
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
