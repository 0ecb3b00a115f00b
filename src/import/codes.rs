//! Finds the links and game IDs in a text, among their titles, labels, markup and comments.

use super::pasted::{self, Cutting, Link};
use crate::error::InputError;

/// The most lines of a title that are told from the end of a wrapped code above it. Each costs a reading of that code.
const LONGEST_TITLE: usize = 3;

/// What may end a sentence or an aside after a code.
const PUNCTUATION: [char; 11] = ['.', ',', ';', '!', '?', ')', ']', '*', '_', '|', ' '];

/// The endings of the links that a shortcut's file has for its own sake: its type, and its icon.
const ASSETS: [&str; 2] = [".dtd", ".ico"];

/// A link or a game ID, with the lines joined into which it was wrapped.
pub struct Code {
    pub text: String,
    pub lines_before: usize,
}

/// What the formats know of a text.
pub struct Tests {
    /// Whether a code starts on this line.
    pub starts: fn(&str) -> bool,
    /// Whether this word starts a code even among other words.
    pub stands_out: fn(&str) -> bool,
    /// Whether this code can be read.
    pub is_sound: fn(&str) -> bool,
    /// Whether these lines are a picture of a puzzle, though each might be a title.
    pub is_picture: fn(&str) -> bool,
    /// Whether this is one of a puzzle's constraints.
    pub is_constraint: fn(&str) -> bool,
}

#[derive(Default)]
pub struct Codes {
    pub found: Vec<Code>,
    /// Each line or picture that is neither a code, a title nor a comment.
    pub strays: Vec<Code>,
    /// Whether some code has neither a label nor markup before it.
    pub has_bare: bool,
}

impl Codes {
    /// A code runs on to an empty line, a comment, or the next code or its title.
    pub fn of(text: &str, tests: &Tests) -> Self {
        let (mut codes, mut lines, mut seen) = (Self::default(), Vec::new(), 0);
        for (before, line) in text.lines().enumerate() {
            lines.extend(codes.bare_lines(line, before, tests).into_iter().map(|line| (before, line)));
        }
        let is_gap = |line: &str| line.is_empty() || line.starts_with('#');
        let last_start = lines.iter().rposition(|(_, line)| (tests.starts)(line));
        for run in lines.chunk_by(|(_, a), (_, b)| !is_gap(a) && !is_gap(b) && !(tests.starts)(b)) {
            let (lines_before, first) = run[0];
            let run: Vec<&str> = run.iter().map(|&(_, line)| line).collect();
            seen += run.len();
            if (tests.starts)(first) {
                let own = if Some(seen) <= last_start { without_title(&run, tests) } else { &run };
                codes.found.push(Code { text: without_punctuation(own.concat(), tests), lines_before });
            } else if !is_gap(first) {
                let stray = run.iter().position(|line| !pasted::is_title(line));
                let stray = stray.or_else(|| (tests.is_picture)(&run.join("\n")).then_some(0));
                codes.strays.extend(
                    stray.map(|at| Code { text: run[at].to_owned(), lines_before: lines_before + at }),
                );
            }
        }
        codes.strays.sort_by_key(|stray| stray.lines_before);
        codes
    }

    /// A line for each code in this one, and an empty one after each that is closed; or else the line itself.
    fn bare_lines<'t>(&mut self, line: &'t str, lines_before: usize, tests: &Tests) -> Vec<&'t str> {
        let inner = pasted::unwrapped(line);
        let is_bare = (tests.starts)(inner);
        let mut cuttings = if is_bare {
            let is_link = |word: &str| Link::parse(word).is_some() && (tests.starts)(word);
            let further =
                pasted::words(inner).skip(1).filter(|word| is_link(word) || (tests.stands_out)(word));
            pasted::cuttings(inner, [inner].into_iter().chain(further))
        } else if inner.starts_with(['#', '.', '~']) {
            Vec::new()
        } else {
            pasted::cuttings(line.trim(), pasted::words(line).filter(|word| (tests.stands_out)(word)))
        };
        if cuttings.is_empty() {
            return vec![inner];
        }
        let strays = cuttings.iter().filter_map(|cutting| stray_beside(cutting, tests));
        self.strays.extend(strays.map(|text| Code { text: text.trim().to_owned(), lines_before }));
        if !is_bare {
            cuttings.retain(|cutting| !ASSETS.iter().any(|ending| cutting.code.ends_with(ending)));
            // Markup may have a link as its own caption.
            cuttings.dedup_by(|next, first| first.is_closed && next.code == first.code);
        }
        self.has_bare |= is_bare;
        let own = |cutting: &Cutting<'t>| [cutting.code].into_iter().chain(cutting.is_closed.then_some(""));
        [""].into_iter().chain(cuttings.iter().flat_map(own)).collect()
    }

    /// The error for the first stray text, on its line.
    pub fn leftover(&self) -> Option<InputError> {
        self.strays.first().map(|stray| pasted::leftover(&stray.text).on_line(stray.lines_before + 1))
    }
}

/// Text around a code that may be part of a puzzle, or words after it that are outside its markup.
fn stray_beside<'t>(&Cutting { label, tail, .. }: &Cutting<'t>, tests: &Tests) -> Option<&'t str> {
    let is_part =
        |text: &str| text.contains(['~', '{']) || (tests.is_constraint)(text) || (tests.is_picture)(text);
    let has_part = |text: &&str| is_part(text) || pasted::words(text).any(is_part);
    let has_words = tail.contains(char::is_alphanumeric) && !tail.ends_with(['>', ']']);
    // The tail starts with the bracket that closes the code.
    let after = tail.trim_start_matches(|c: char| !c.is_alphanumeric() && !". ".contains(c));
    if has_words { Some(after) } else { [label, tail].into_iter().find(has_part) }
}

/// The code without the punctuation at its end, if it is sound only so.
fn without_punctuation(code: String, tests: &Tests) -> String {
    let trimmed = code.trim_end_matches(PUNCTUATION);
    let is_better = trimmed != code && !(tests.is_sound)(&code) && (tests.is_sound)(trimmed);
    if is_better { trimmed.to_owned() } else { code }
}

/// The lines of a code that has another after it. Its last ones are that one's title if it is sound only without them.
fn without_title<'r>(run: &'r [&'r str], tests: &Tests) -> &'r [&'r str] {
    let is_title = |line: &&&str| pasted::is_title(line) && line.contains(char::is_alphabetic);
    let titles = run[1..].iter().rev().take(LONGEST_TITLE).take_while(is_title).count();
    let mut shortened = (0..=titles).map(|dropped| &run[..run.len() - dropped]);
    shortened.find(|own| titles == 0 || (tests.is_sound)(&own.concat())).unwrap_or(run)
}
