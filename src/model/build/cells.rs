//! Finds the cells that a list means: names, `rRcC`, rectangles, straight lines and layers.

use rustc_hash::FxHashSet;

use crate::board::{Cell, Layout, Point, Rectangle};
use crate::error::{InputError, nearest, quote};
use crate::limits;
use crate::model::parts::cut_at;
use crate::spec::{Cells, GRID};

/// No list is longer than this, although a rule may visit cells again.
const LONGEST: usize = 4 * limits::CELLS;

/// One word of a cell list.
enum Span {
    One(Point),
    Rectangle(Point, Point),
    Line(Point, Point),
    Whole,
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

    fn add_cells(&self, layout: &Layout, cells: &mut Vec<Cell>) {
        match *self {
            Self::One(point) => cells.extend(layout.at(point)),
            Self::Line(from, to) => cells.extend(layout.along(from, to)),
            Self::Whole => cells.extend(layout.cells()),
            Self::Rectangle(from, to) => {
                let mut inside = layout.inside(Rectangle::spanning(from, to));
                inside.sort_by_key(|&cell| steps(from, layout.point(cell)));
                cells.extend(inside);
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

/// What a word of a list says.
enum Word {
    /// On a layer, or on the board itself.
    Span(Option<usize>, Span),
    /// The `|` between parts.
    Bar,
}

/// Whatever the board's own names can mean, they do.
fn read_word(layout: &Layout, word: &str) -> Result<Word, InputError> {
    let (head, tail) = word.split_once('.').unwrap_or((word, ""));
    if let Some(layer) = layout.layer_named(head).filter(|_| layout.named(word).is_none()) {
        return Ok(Word::Span(Some(layer), on_layer(layout, layer, tail)?));
    }
    match Span::parse(layout, word) {
        Ok(span) => Ok(Word::Span(None, span)),
        Err(_) if word == "|" => Ok(Word::Bar),
        Err(_) if word == GRID => Ok(Word::Span(None, Span::Whole)),
        Err(_) if word.contains('|') => Err(InputError::new(
            format!("unknown cell {}", quote(word)),
            "put spaces around the `|` between parts",
        )),
        Err(error) => match nearest(head, layout.layers.iter().map(|layer| layer.name.as_str())) {
            Some(name) => Err(InputError::new(
                format!("there is no layer {}", quote(head)),
                format!("did you mean `{name}`?"),
            )),
            None => Err(error),
        },
    }
}

/// What comes after a layer's name and a dot.
fn on_layer(layout: &Layout, layer: usize, word: &str) -> Result<Span, InputError> {
    let (name, own) = (&layout.layers[layer].name, &layout.layers[layer].layout);
    if word.is_empty() {
        return Ok(Span::Whole);
    }
    let Some(number) = word.parse::<usize>().ok().filter(|_| own.named(word).is_none()) else {
        // The far end of a rectangle or a line may name the layer again.
        return Span::parse(own, &word.replace(&format!("{name}."), ""));
    };
    let point = number.checked_sub(1).and_then(|place| own.points().get(place));
    let cure = format!("its cells are numbered from 1 to {}", own.len());
    let missing = || InputError::new(format!("the layer {} has no cell {number}", quote(name)), cure);
    point.map(|&point| Span::One(point)).ok_or_else(missing)
}

/// Calls `visit` on each word of a list, and blames the word for its error. `visit` says how long the list has become.
/// Gives the ends of its parts, if it has any and `may_have_parts`.
fn for_each_word(
    layout: &Layout,
    list: &Cells,
    may_have_parts: bool,
    mut visit: impl FnMut(&str, Option<usize>, Span) -> Result<usize, InputError>,
) -> Result<Vec<usize>, InputError> {
    let empty_part = || InputError::new("a part has no cells", "put `|` only between cells");
    let (mut length, mut ends) = (0, Vec::new());
    for item in list.items.iter() {
        for word in item.split_whitespace() {
            let read = read_word(layout, word).and_then(|read| match read {
                Word::Span(layer, span) => {
                    length = visit(word, layer, span)?;
                    if length > LONGEST { Err(limits::too_many_cells()) } else { Ok(()) }
                }
                Word::Bar if !may_have_parts => {
                    Err(InputError::new("only a rule's cells come in parts", "remove the `|`"))
                }
                Word::Bar if length == ends.last().copied().unwrap_or(0) => Err(empty_part()),
                Word::Bar => {
                    ends.push(length);
                    Ok(())
                }
            });
            read.map_err(|error| item.blame_word(word, error))?;
        }
    }
    if length == 0 {
        return Err(list
            .items
            .error("the cell list is empty", format!("write it like `{}`", Cells::EXAMPLE)));
    } else if ends.last() == Some(&length) {
        return Err(list.items.blame(empty_part()));
    } else if !ends.is_empty() {
        ends.push(length);
    }
    Ok(ends)
}

/// Cells in order, with where each part ends if a `|` separates any.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Listed {
    pub cells: Vec<Cell>,
    pub ends: Vec<usize>,
}

impl Listed {
    pub fn whole(cells: Vec<Cell>) -> Self {
        Self { cells, ends: Vec::new() }
    }

    pub fn has_parts(&self) -> bool {
        !self.ends.is_empty()
    }

    pub fn parts(&self) -> impl Iterator<Item = &[Cell]> {
        cut_at(&self.cells, &self.ends)
    }
}

/// Whether a list may visit a cell twice.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeats {
    Allowed,
    Refused,
}

pub fn cell_list(layout: &Layout, list: &Cells, repeats: Repeats) -> Result<Vec<Cell>, InputError> {
    listed(layout, list, repeats, false).map(|listed| listed.cells)
}

pub fn in_parts(layout: &Layout, list: &Cells, repeats: Repeats) -> Result<Listed, InputError> {
    listed(layout, list, repeats, true)
}

fn listed(
    layout: &Layout,
    list: &Cells,
    repeats: Repeats,
    may_have_parts: bool,
) -> Result<Listed, InputError> {
    let mut cells = Vec::new();
    let mut seen = FxHashSet::default();
    let ends = for_each_word(layout, list, may_have_parts, |word, layer, span| {
        let (plane, first) = layout.plane(layer);
        let before = cells.len();
        span.add_cells(plane, &mut cells);
        let more = &mut cells[before..];
        if more.is_empty() {
            let area = Rectangle::around(plane.points());
            let whose = if layer.is_some() { "layer" } else { "board" };
            let cure =
                format!("the {whose}'s cells lie between {} and {}", area.top_left, area.bottom_right());
            return Err(InputError::new(format!("there is no cell at {}", quote(word)), cure));
        }
        for cell in more.iter_mut() {
            *cell = Cell::new(first + cell.index());
        }
        if let Some(&again) = more.iter().find(|&&cell| repeats == Repeats::Refused && !seen.insert(cell)) {
            return Err(repeated(layout, again));
        }
        Ok(cells.len())
    })?;
    Ok(Listed { cells, ends })
}

/// The places of a shape, whether or not they hold cells.
pub struct Stencil {
    /// Each with its layer.
    pub spots: Vec<(Option<usize>, Point)>,
    /// Of its parts.
    pub ends: Vec<usize>,
}

pub fn stencil(layout: &Layout, list: &Cells) -> Result<Stencil, InputError> {
    let mut spots = Vec::new();
    let ends = for_each_word(layout, list, true, |_, layer, span| {
        let points = match span {
            Span::One(point) => vec![point],
            Span::Line(from, to) => line(from, to).collect(),
            Span::Whole => layout.plane(layer).0.points().to_vec(),
            Span::Rectangle(from, to) => {
                let mut points: Vec<Point> =
                    Rectangle::spanning(from, to).points().take(LONGEST + 1).collect();
                points.sort_by_key(|&point| steps(from, point));
                points
            }
        };
        spots.extend(points.into_iter().map(|point| (layer, point)));
        Ok(spots.len())
    })?;
    Ok(Stencil { spots, ends })
}

pub fn repeated(layout: &Layout, cell: Cell) -> InputError {
    let cause = format!("{} is listed twice where no symbol may repeat", layout.describe(cell));
    InputError::new(cause, "list each cell once")
}
