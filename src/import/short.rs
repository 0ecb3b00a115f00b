//! Links that only point at a puzzle.

use super::imported::Imported;
use super::pasted::Link;
use crate::error::{InputError, quote};

/// Without a scheme, a link to any other host may as well be a file's path.
const HOSTS: [&str; 7] = [
    "tinyurl.com",
    "bit.ly",
    "f-puzzles.com",
    "sudokupad.app",
    "crackingthecryptic.com",
    "sudokumaker.app",
    "logic-masters.de",
];

pub fn starts(line: &str) -> bool {
    Link::parse(line).is_some_and(|link| link.has_scheme) || is_on_known_host(line)
}

pub fn is_on_known_host(text: &str) -> bool {
    Link::parse(text).is_some_and(|link| HOSTS.iter().any(|host| link.host.ends_with(host)))
}

pub fn refuse(code: &str) -> Result<Imported, InputError> {
    let host = Link::parse(code).map(|link| link.host).unwrap_or_default();
    Err(InputError::new(
        format!(
            "the link to {} holds no puzzle in a form that is read, and xsolve does not use the network",
            quote(&host)
        ),
        "if it is a short link, open it in a browser and give the long one, which has `?load=`, `/fpuzzles` or `?q=`; \
         in f-puzzles, `Export` makes it",
    ))
}
