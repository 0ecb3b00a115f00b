//! Finds the cells that a list means: names, `rRcC`, rectangles and straight lines.

use rustc_hash::FxHashSet;

use crate::board::{Cell, Layout, Point, Rectangle};
use crate::error::{InputError, nearest, quote};
use crate::limits;
use crate::spec::Cells;

/// No list is longer than this, although a rule may visit cells again.
const LONGEST: usize = 4 * limits::CELLS;

/// One word of a cell list.
enum Span {
    One(Point),
    Rectangle(Point, Point),
    Line(Point, Point),
}

impl Span {
    fn parse(layout: &Layout, word: &str) -> Result<Self, InputError> {
        let place =
            |name: &str| layout.named(name).map(|cell| layout.point(cell)).or_else(|| Point::parse(name));
        // Names may hold dashes and dots themselves, so every split is tried.
        let ends = |joint: &str| {
            word.match_indices(joint)
                .take(16)
                .find_map(|(at, _)| place(&word[..at]).zip(place(&word[at + joint.len()..])))
        };
        if let Some(point) = place(word) {
            Ok(Self::One(point))
        } else if let Some((from, to)) = ends("..") {
            let (rows, columns) = ((to.row - from.row).abs(), (to.column - from.column).abs());
            if rows != 0 && columns != 0 && rows != columns {
                let cure = "`..` runs along a row, a column or a diagonal; a rectangle is written with `-`";
                return Err(InputError::new(format!("{} is not a straight line", quote(word)), cure));
            }
            Ok(Self::Line(from, to))
        } else if let Some((from, to)) = ends("-") {
            Ok(Self::Rectangle(from, to))
        } else {
            let cure = match nearest(word, layout.names()) {
                Some(name) => format!("did you mean `{name}`?"),
                None if word.contains(',') => "separate cells with spaces, not commas".to_owned(),
                None => {
                    "write a name from the layout, `r1c2`, a rectangle `r1c1-r3c3` or a line `r1c1..r3c3`"
                        .to_owned()
                }
            };
            Err(InputError::new(format!("unknown cell {}", quote(word)), cure))
        }
    }

    fn cells(&self, layout: &Layout) -> Vec<Cell> {
        match *self {
            Self::One(point) => layout.at(point).into_iter().collect(),
            Self::Line(from, to) => layout.along(from, to),
            Self::Rectangle(from, to) => {
                let mut cells = layout.inside(Rectangle::spanning(from, to));
                cells.sort_by_key(|&cell| steps(from, layout.point(cell)));
                cells
            }
        }
    }
}

/// The rows and columns between two points.
fn steps(from: Point, to: Point) -> (i32, i32) {
    ((to.row - from.row).abs(), (to.column - from.column).abs())
}

/// The places on the straight line between two points.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (rows, columns) = (to.row - from.row, to.column - from.column);
    (0..=rows.abs().max(columns.abs()))
        .map(move |step| from.shifted(step * rows.signum(), step * columns.signum()))
}

/// Calls `visit` on each word of a list, and blames the word for its error.
fn for_each_word(
    list: &Cells,
    mut visit: impl FnMut(&str) -> Result<(), InputError>,
) -> Result<(), InputError> {
    let mut empty = true;
    for item in list.items.iter() {
        for word in item.split_whitespace() {
            empty = false;
            visit(word).map_err(|error| item.blame_word(word, error))?;
        }
    }
    if empty {
        Err(list.items.error("the cell list is empty", format!("write it like `{}`", Cells::EXAMPLE)))
    } else {
        Ok(())
    }
}

/// Whether a list may visit a cell twice.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeats {
    Allowed,
    Refused,
}

pub fn cell_list(layout: &Layout, list: &Cells, repeats: Repeats) -> Result<Vec<Cell>, InputError> {
    let mut cells = Vec::new();
    let mut seen = FxHashSet::default();
    for_each_word(list, |word| {
        let more = Span::parse(layout, word)?.cells(layout);
        if more.is_empty() {
            let area = Rectangle::around(layout.points());
            let cure = format!("the board's cells lie between {} and {}", area.top_left, area.bottom_right());
            return Err(InputError::new(format!("there is no cell at {}", quote(word)), cure));
        }
        if let Some(&again) = more.iter().find(|&&cell| repeats == Repeats::Refused && !seen.insert(cell)) {
            return Err(repeated(layout, again));
        }
        cells.extend(more);
        if cells.len() > LONGEST { Err(limits::too_many_cells()) } else { Ok(()) }
    })?;
    Ok(cells)
}

/// The places of a shape, whether or not they hold cells.
pub fn point_list(layout: &Layout, list: &Cells) -> Result<Vec<Point>, InputError> {
    let mut points = Vec::new();
    for_each_word(list, |word| {
        match Span::parse(layout, word)? {
            Span::One(point) => points.push(point),
            Span::Line(from, to) => points.extend(line(from, to)),
            Span::Rectangle(from, to) => {
                let start = points.len();
                points.extend(Rectangle::spanning(from, to).points().take(LONGEST + 1));
                points[start..].sort_by_key(|&point| steps(from, point));
            }
        }
        if points.len() > LONGEST { Err(limits::too_many_cells()) } else { Ok(()) }
    })?;
    Ok(points)
}

pub fn repeated(layout: &Layout, cell: Cell) -> InputError {
    let cause = format!("{} is listed twice where no symbol may repeat", layout.describe(cell));
    InputError::new(cause, "list each cell once")
}
