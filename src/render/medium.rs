//! What to draw on.

use std::path::Path;
use std::str::FromStr;

use crate::error::{InputError, choose};

/// A format to draw in.
///
/// ```
/// assert_eq!(xsolve::Medium::of_path("book.PDF"), Some(xsolve::Medium::Pdf));
/// assert_eq!("svg".parse().ok(), Some(xsolve::Medium::Svg));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// One vector sheet.
    Svg,
    /// One sheet of pixels.
    Png,
    /// A booklet.
    Pdf,
    /// A page to play on, which needs no network.
    Html,
    /// What that page's player reads. Its form may change in any release.
    #[doc(hidden)]
    PlayerData,
}

const ENDINGS: [(&str, Medium); 5] = [
    ("svg", Medium::Svg),
    ("png", Medium::Png),
    ("pdf", Medium::Pdf),
    ("html", Medium::Html),
    ("htm", Medium::Html),
];

impl Medium {
    /// The format that a file's ending names.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        path.as_ref().extension()?.to_string_lossy().parse().ok()
    }
}

/// From a file's ending without its dot, in either letter case.
impl FromStr for Medium {
    type Err = InputError;

    fn from_str(ending: &str) -> Result<Self, InputError> {
        choose("format", &ending.to_lowercase(), &ENDINGS)
    }
}
