//! Finds the links and game IDs in a text, among their titles and comments.

use super::pasted::{self, Link};
use crate::error::InputError;

/// The most lines of a title that are told from the end of a wrapped code above it. Each costs a reading of that code.
const LONGEST_TITLE: usize = 3;

/// A link or a game ID, with the lines joined into which it was wrapped.
pub struct Code {
    pub text: String,
    pub lines_before: usize,
}

/// What the formats know of a text.
pub struct Tests {
    /// Whether a code starts on this line.
    pub starts: fn(&str) -> bool,
    /// Whether this code can be read.
    pub is_sound: fn(&str) -> bool,
    /// Whether these lines are a picture of a puzzle, though each might be a title.
    pub is_picture: fn(&str) -> bool,
}

#[derive(Default)]
pub struct Codes {
    pub found: Vec<Code>,
    /// Each line or picture that is neither a code, a title nor a comment.
    pub strays: Vec<Code>,
}

impl Codes {
    /// A code runs on to an empty line, a comment, or the next code or its title.
    pub fn of(text: &str, tests: &Tests) -> Self {
        let lines = text
            .lines()
            .enumerate()
            .flat_map(|(before, line)| side_by_side(line, tests).map(move |line| (before, line)));
        let lines: Vec<(usize, &str)> = lines.collect();
        let is_gap = |line: &str| line.is_empty() || line.starts_with('#');
        let last_start = lines.iter().rposition(|(_, line)| (tests.starts)(line));
        let (mut codes, mut seen) = (Self::default(), 0);
        for run in lines.chunk_by(|(_, a), (_, b)| !is_gap(a) && !is_gap(b) && !(tests.starts)(b)) {
            let (lines_before, first) = run[0];
            let run: Vec<&str> = run.iter().map(|&(_, line)| line).collect();
            seen += run.len();
            if (tests.starts)(first) {
                let own = if Some(seen) <= last_start { without_title(&run, tests) } else { &run };
                codes.found.push(Code { text: own.concat(), lines_before });
            } else if !is_gap(first) {
                let stray = run.iter().position(|line| !pasted::is_title(line));
                let stray = stray.or_else(|| (tests.is_picture)(&run.join("\n")).then_some(0));
                codes.strays.extend(
                    stray.map(|at| Code { text: run[at].to_owned(), lines_before: lines_before + at }),
                );
            }
        }
        codes
    }

    /// The error for the first stray text, on its line.
    pub fn leftover(&self) -> Option<InputError> {
        self.strays.first().map(|stray| pasted::leftover(&stray.text).on_line(stray.lines_before + 1))
    }
}

/// The line, cut before each further link if it starts with a code.
fn side_by_side<'t>(line: &'t str, tests: &Tests) -> impl Iterator<Item = &'t str> + use<'t> {
    let line = pasted::unwrapped(line);
    let mut cuts = vec![0];
    if (tests.starts)(line) {
        let is_link = |word: &&str| {
            Link::parse(pasted::unwrapped(word)).is_some() && (tests.starts)(pasted::unwrapped(word))
        };
        let links = line.split_whitespace().skip(1).filter(is_link);
        cuts.extend(links.map(|word| word.as_ptr().addr() - line.as_ptr().addr()));
    }
    cuts.push(line.len());
    (1..cuts.len()).map(move |end| pasted::unwrapped(&line[cuts[end - 1]..cuts[end]]))
}

/// The lines of a code that has another after it. Its last ones are that one's title if it is sound only without them.
fn without_title<'r>(run: &'r [&'r str], tests: &Tests) -> &'r [&'r str] {
    let is_title = |line: &&&str| pasted::is_title(line) && line.contains(char::is_alphabetic);
    let titles = run[1..].iter().rev().take(LONGEST_TITLE).take_while(is_title).count();
    let mut shortened = (0..=titles).map(|dropped| &run[..run.len() - dropped]);
    shortened.find(|own| titles == 0 || (tests.is_sound)(&own.concat())).unwrap_or(run)
}
