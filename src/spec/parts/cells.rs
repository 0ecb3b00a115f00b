//! A list of cells, before there is a board to find them on.

use std::fmt::{self, Write};

use super::located::{Located, Text};

/// Cells in order. Make a list from positions, as `(row, column)` from 0, or from the words of a model's file: names,
/// `r1c2`, rectangles such as `r1c1-r3c3` and lines such as `r1c1..r3c3`. A `|` among a rule's words separates its
/// parts. It displays as words.
///
/// ```
/// use xsolve::spec::Cells;
/// assert_eq!(Cells::from([(0, 0), (1, 2)]), Cells::from("r1c1 r2c3"));
/// let row: Cells = (0..3).map(|column| (4, column)).collect();
/// assert_eq!(row.to_string(), "r5c1 r5c2 r5c3");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Cells {
    /// Each has any number of words. They stay words because a name may look like a rectangle or a line, so that only
    /// the layout can tell what they mean.
    pub(crate) items: Located<Vec<Text>>,
}

impl Cells {
    /// What errors show of how to write one.
    pub(crate) const EXAMPLE: &str = "r1c1 r1c2 r2c1-r2c3";

    /// The words, if they are all in one string.
    pub(crate) fn as_text(&self) -> Option<&Text> {
        if let [text] = self.items.as_slice() { Some(text) } else { None }
    }
}

impl From<String> for Cells {
    fn from(words: String) -> Self {
        Self { items: vec![words.into()].into() }
    }
}

impl From<&str> for Cells {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl FromIterator<(usize, usize)> for Cells {
    fn from_iter<I: IntoIterator<Item = (usize, usize)>>(positions: I) -> Self {
        let mut words = String::new();
        for (row, column) in positions {
            // Writing to a `String` cannot fail.
            let _ = write!(words, "r{}c{} ", row.saturating_add(1), column.saturating_add(1));
        }
        words.pop();
        words.into()
    }
}

impl<const N: usize> From<[(usize, usize); N]> for Cells {
    fn from(positions: [(usize, usize); N]) -> Self {
        positions.into_iter().collect()
    }
}

impl From<Vec<(usize, usize)>> for Cells {
    fn from(positions: Vec<(usize, usize)>) -> Self {
        positions.into_iter().collect()
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words: Vec<&str> = self.items.iter().flat_map(|item| item.split_whitespace()).collect();
        f.write_str(&words.join(" "))
    }
}
