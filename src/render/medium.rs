//! What to draw on.

use std::path::Path;

use crate::error::choose;

/// A format to draw in.
///
/// ```
/// assert_eq!(xsolve::Medium::of_path("book.PDF"), Some(xsolve::Medium::Pdf));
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

impl Medium {
    /// The format that a file's ending names.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        let endings = [
            ("svg", Self::Svg),
            ("png", Self::Png),
            ("pdf", Self::Pdf),
            ("html", Self::Html),
            ("htm", Self::Html),
        ];
        choose("ending", &path.as_ref().extension()?.to_string_lossy().to_lowercase(), &endings).ok()
    }
}
