//! What to draw on.

use std::path::Path;

use super::spot::{Spot, spot};
use crate::error::{InputError, choose};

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

/// A booklet's page size.
///
/// ```
/// assert_eq!("letter".parse::<xsolve::Paper>()?, xsolve::Paper::Letter);
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    pub(super) fn size(self) -> Spot {
        match self {
            Self::A4 => spot(595.276, 841.89),
            Self::Letter => spot(612.0, 792.0),
        }
    }
}

impl std::str::FromStr for Paper {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        choose("paper", &name.to_lowercase(), &[("a4", Self::A4), ("letter", Self::Letter)])
    }
}
