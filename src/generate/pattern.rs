//! Symmetric patterns of clues.

use std::str::FromStr;

use crate::board::{Cell, Lattice, Layout, Point};
use crate::error::{InputError, choose, suggest};

/// The symmetry that a puzzle's clues are laid out in.
///
/// [`Generate`](crate::Generate) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// No symmetry.
    #[default]
    None,
    /// A half turn.
    Rotate180,
    /// A quarter turn.
    Rotate90,
    /// A sixth of a turn, on a hex lattice.
    Rotate60,
    /// Left to right.
    Mirror,
    /// About the falling diagonal.
    Diagonal,
}

const PATTERNS: [(&str, Pattern); 6] = [
    ("none", Pattern::None),
    ("rotate180", Pattern::Rotate180),
    ("rotate90", Pattern::Rotate90),
    ("rotate60", Pattern::Rotate60),
    ("mirror", Pattern::Mirror),
    ("diagonal", Pattern::Diagonal),
];

impl FromStr for Pattern {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        choose("symmetry", name, &PATTERNS)
    }
}

impl Pattern {
    /// Where each cell goes, if the board has this symmetry.
    fn images(self, layout: &Layout) -> Option<Vec<Cell>> {
        let cells = layout.len() as i64;
        let total =
            |of: fn(&Point) -> i32| layout.points().iter().map(|point| i64::from(of(point))).sum::<i64>();
        let (rows, columns) = (total(|point| point.row), total(|point| point.column));
        let hex = layout.lattice == Lattice::Hex;
        // Offsets from the centre are scaled by the number of cells, and images by two more, to stay whole.
        let image = |point: &Point| {
            let (y, x) = (i64::from(point.row) * cells - rows, i64::from(point.column) * cells - columns);
            let (y, x) = match self {
                Self::None => (2 * y, 2 * x),
                Self::Rotate180 => (-2 * y, -2 * x),
                Self::Mirror => (2 * y, -2 * x),
                Self::Rotate90 if !hex => (2 * x, -2 * y),
                Self::Diagonal if !hex => (2 * x, 2 * y),
                Self::Rotate60 if hex => (x + y, x - 3 * y),
                Self::Diagonal => (x + y, 3 * y - x),
                Self::Rotate90 | Self::Rotate60 => return None,
            };
            let whole = |scaled: i64| (scaled % (2 * cells) == 0).then_some((scaled / (2 * cells)) as i32);
            layout.at(Point::new(whole(y + 2 * rows)?, whole(x + 2 * columns)?))
        };
        layout.points().iter().map(image).collect()
    }

    /// The sets of cells that are shown or hidden together.
    pub(super) fn orbits(self, layout: &Layout) -> Result<Vec<Vec<Cell>>, InputError> {
        let Some(images) = self.images(layout) else {
            let name = PATTERNS.iter().find(|(_, pattern)| *pattern == self).map_or("", |(name, _)| name);
            let fitting = PATTERNS
                .iter()
                .filter(|(_, pattern)| pattern.images(layout).is_some())
                .map(|(name, _)| *name);
            return Err(InputError::new(
                format!("the board does not have the symmetry `{name}`"),
                suggest("", fitting),
            ));
        };
        let orbit = |first: Cell| {
            let cells: Vec<Cell> = std::iter::successors(Some(first), |cell| {
                Some(images[cell.index()]).filter(|&next| next != first)
            })
            .collect();
            cells.iter().all(|&cell| cell >= first).then_some(cells)
        };
        let mut orbits: Vec<Vec<Cell>> = layout.cells().filter_map(orbit).collect();
        let mut on_layers = Vec::new();
        for layer in &layout.layers {
            if layer.is_overlay {
                let lifted = |orbit: &Vec<Cell>| {
                    orbit.iter().map(|cell| Cell::new(layer.first + cell.index())).collect()
                };
                on_layers.extend(orbits.iter().map(lifted));
            } else {
                on_layers.extend(layer.cells().map(|cell| vec![cell]));
            }
        }
        orbits.extend(on_layers);
        Ok(orbits)
    }
}
